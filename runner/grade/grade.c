#include "grade/grade.h"

#include <math.h>

const char *grade_status_name(enum grade_status status)
{
    static const char *const names[GRADE_STATUSES] = {"graded", "missing", "needs-review", "grader-error"};
    return names[status];
}

void basis_copy(struct basis *to, const struct basis *from)
{
    *to = (struct basis){g_strdup(from->source), g_strdup(from->lab_version), g_strdup(from->seed),
                         g_strdup(from->backend), g_strdup(from->culab_version)};
}

void basis_clear(struct basis *basis)
{
    g_free(basis->source);
    g_free(basis->lab_version);
    g_free(basis->seed);
    g_free(basis->backend);
    g_free(basis->culab_version);
}

char *basis_key(const struct basis *basis)
{
    g_autofree char *all = g_strjoin(" ", basis->source, basis->lab_version, basis->seed, basis->backend,
                                     basis->culab_version, nullptr);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

void grade_free(struct grade *grade)
{
    g_free(grade->student);
    g_free(grade->lab);
    g_strfreev(grade->ids);
    g_free(grade->file);
    g_free(grade->handin_remark);
    basis_clear(&grade->basis);
    g_free(grade->grading_remark);
    g_free(grade->override_reason);
    g_free(grade->override_source);
    g_free(grade);
}

/* The texts of a grade that may be absent, by their names in the records. */
static const struct {
    const char *key;
    size_t offset;
} grade_texts[] = {
    {"file", offsetof(struct grade, file)},
    {"handin_remark", offsetof(struct grade, handin_remark)},
    {"source", offsetof(struct grade, basis.source)},
    {"lab_version", offsetof(struct grade, basis.lab_version)},
    {"seed", offsetof(struct grade, basis.seed)},
    {"backend", offsetof(struct grade, basis.backend)},
    {"culab_version", offsetof(struct grade, basis.culab_version)},
    {"grading_remark", offsetof(struct grade, grading_remark)},
    {"override_reason", offsetof(struct grade, override_reason)},
    {"override_source", offsetof(struct grade, override_source)},
};

json_t *texts_to_json(char *const *texts)
{
    json_t *list = json_array();
    for (; texts && *texts; texts++)
        json_array_append_new(list, json_string(*texts));
    return list;
}

GStrv texts_from_json(const json_t *list)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)))
            g_strv_builder_add(texts, json_string_value(json_array_get(list, i)));
    return g_strv_builder_end(texts);
}

json_t *grade_to_json(const struct grade *grade)
{
    json_t *json = json_pack("{ss ss ss sf sf so sb}", "student", grade->student, "lab", grade->lab, "status",
                             grade_status_name(grade->status), "score", grade->score, "max_score",
                             grade->max_score, "ids", texts_to_json(grade->ids), "late", grade->late);
    for (size_t i = 0; i < G_N_ELEMENTS(grade_texts); i++) {
        const char *text = G_STRUCT_MEMBER(char *, grade, grade_texts[i].offset);
        if (text)
            json_object_set_new(json, grade_texts[i].key, json_string(text));
    }
    if (grade->override_reason)
        json_object_set_new(json, "override_score", json_real(grade->override_score));
    return json;
}

struct grade *grade_from_json(json_t *json)
{
    struct grade grade = {};
    const char *student, *lab, *status;
    json_t *ids;
    int late;
    if (json_unpack(json, "{ss ss ss sF sF so sb s?F}", "student", &student, "lab", &lab, "status", &status,
                    "score", &grade.score, "max_score", &grade.max_score, "ids", &ids, "late", &late,
                    "override_score", &grade.override_score))
        return nullptr;
    while (strcmp(status, grade_status_name(grade.status)) != 0)
        if (++grade.status == GRADE_STATUSES)
            return nullptr;
    grade.student = g_strdup(student);
    grade.lab = g_strdup(lab);
    grade.ids = texts_from_json(ids);
    grade.late = late;
    for (size_t i = 0; i < G_N_ELEMENTS(grade_texts); i++)
        G_STRUCT_MEMBER(char *, &grade, grade_texts[i].offset) =
            g_strdup(json_string_value(json_object_get(json, grade_texts[i].key)));
    return g_memdup2(&grade, sizeof grade);
}

void grade_copy_override(struct grade *to, const struct grade *from)
{
    g_free(to->override_reason);
    g_free(to->override_source);
    to->override_reason = g_strdup(from->override_reason);
    to->override_source = g_strdup(from->override_source);
    to->override_score = from->override_score;
}

enum grade_status grade_status(const struct grade *grade)
{
    return grade->override_reason ? GRADE_GRADED : grade->status;
}

double grade_score(const struct grade *grade)
{
    return grade->override_reason ? grade->override_score : grade->score;
}

char *grade_summary(const struct grade *grade)
{
    if (grade_status(grade) != GRADE_GRADED)
        return g_strdup(grade_status_name(grade->status));
    return g_strdup_printf("%s of %s", points_text(grade_score(grade)).text,
                           points_text(grade->max_score).text);
}

char *grade_remarks(const struct grade *grade)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *override = g_strconcat("overridden: ", grade->override_reason, nullptr);
    if (grade->late)
        g_strv_builder_add(builder, "late");
    if (grade->handin_remark)
        g_strv_builder_add(builder, grade->handin_remark);
    if (grade->grading_remark)
        g_strv_builder_add(builder, grade->grading_remark);
    if (grade->override_reason)
        g_strv_builder_add(builder, override);
    if (grade->override_reason && g_strcmp0(grade->override_source, grade->basis.source))
        g_strv_builder_add(builder, "the hand-in has changed since the override");
    g_auto(GStrv) remarks = g_strv_builder_end(builder);
    return g_strjoinv("; ", remarks);
}

static void case_mark_clear(void *mark)
{
    g_free(((struct case_mark *)mark)->name);
}

struct mark *mark_new()
{
    struct mark *mark = g_new0(struct mark, 1);
    mark->cases = g_array_new(FALSE, FALSE, sizeof(struct case_mark));
    g_array_set_clear_func(mark->cases, case_mark_clear);
    return mark;
}

void mark_free(struct mark *mark)
{
    g_free(mark->undecided);
    g_array_unref(mark->cases);
    g_strfreev(mark->problems);
    g_free(mark->report);
    g_free(mark);
}

json_t *mark_to_json(const struct mark *mark)
{
    json_t *cases = json_array();
    for (unsigned i = 0; i < mark->cases->len; i++) {
        const struct case_mark *each = &g_array_index(mark->cases, struct case_mark, i);
        json_array_append_new(cases, json_pack("{ss sb sb sf sf}", "name", each->name, "hidden", each->hidden,
                                               "passed", each->passed, "score", each->score, "max_score",
                                               each->max_score));
    }
    return json_pack("{ss* sf so so ss}", "undecided", mark->undecided, "score", mark->score, "cases", cases,
                     "problems", texts_to_json(mark->problems), "report", mark->report);
}

struct mark *mark_from_json(json_t *json)
{
    g_autoptr(Mark) mark = mark_new();
    const char *undecided = nullptr, *report, *name;
    json_t *cases, *problems;
    if (json_unpack(json, "{s?s sF so so ss}", "undecided", &undecided, "score", &mark->score, "cases",
                    &cases, "problems", &problems, "report", &report))
        return nullptr;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        int hidden, passed;
        double score, max_score;
        if (json_unpack(json_array_get(cases, i), "{ss sb sb sF sF}", "name", &name, "hidden", &hidden,
                        "passed", &passed, "score", &score, "max_score", &max_score))
            return nullptr;
        struct case_mark each = {g_strdup(name), hidden, passed, score, max_score};
        g_array_append_val(mark->cases, each);
    }
    mark->undecided = g_strdup(undecided);
    mark->problems = texts_from_json(problems);
    mark->report = g_strdup(report);
    return g_steal_pointer(&mark);
}

double points_round(double points)
{
    return round(points * 100) / 100;
}

struct points_text points_text(double points)
{
    struct points_text shown;
    g_ascii_formatd(shown.text, sizeof shown.text, "%.12g", points_round(points));
    return shown;
}
