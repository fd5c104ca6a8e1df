#include "grade/grading.h"

#include "grade/handin.h"
#include "grade/plain.h"
#include "grade/slurm.h"
#include "worker/confine.h"

struct grading {
    const struct grading_request *request;
    struct grading_outcome *outcome;
    struct roster *roster;
    struct records *records;
    GStrv lab_names;       /* of the whole course, and of labs named by their folder */
    GHashTable *lab_index; /* of those names */
    GPtrArray *markers;
    GPtrArray *grades; /* the new ones, with no status yet where they have a source */
    GPtrArray *jobs;
    GHashTable *jobs_by_key;
};

void grading_outcome_clear(struct grading_outcome *outcome)
{
    g_ptr_array_unref(outcome->labs);
    g_ptr_array_unref(outcome->strays);
    g_ptr_array_unref(outcome->changes);
    g_clear_error(&outcome->failure);
}

static bool import(struct grading *grading, const char *folder, GError **error)
{
    const struct grading_request *request = grading->request;
    GPtrArray *files = walk_path(request->handins, folder, error);
    bool is_folder = g_file_test(request->handins, G_FILE_TEST_IS_DIR);
    if (!files || !(grading->roster = roster_new(files, request->student, !is_folder, error)))
        return false;
    for (unsigned i = 0; i < grading->roster->strays->len; i++)
        g_ptr_array_add(grading->outcome->strays, g_strdup(grading->roster->strays->pdata[i]));
    return grading->roster->students->len ||
           fail(error, STATUS_USAGE,
                "%s names no students: give a folder of STUDENT/LAB.cu, a platform's zip, or one student's "
                "files with --student",
                request->handins);
}

static bool add_lab(struct grading *grading, const char *name_or_folder, GError **error)
{
    const struct grading_request *request = grading->request;
    json_t *origin = origin_new(request->course, name_or_folder, &request->overrides);
    /* Only the simulator gives the same grades on every machine, so the card has to be asked for. */
    const char *backend = backend_name(request->backend == BACKEND_GPU ? BACKEND_GPU : BACKEND_SIM);
    struct marker *marker = marker_new(origin, backend, request->confined, error);
    json_decref(origin);
    if (!marker)
        return false;
    g_ptr_array_add(grading->markers, marker);
    if (g_ptr_array_find_with_equal_func(grading->outcome->labs, marker->lab->name, g_str_equal, nullptr))
        return fail(error, STATUS_USAGE, "the lab '%s' is named twice", marker->lab->name);
    g_ptr_array_add(grading->outcome->labs, g_strdup(marker->lab->name));
    return true;
}

static void index_labs(struct grading *grading)
{
    g_autoptr(GPtrArray) labs = course_labs(grading->request->course);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (unsigned i = 0; i < labs->len; i++)
        g_strv_builder_add(names, ((struct lab *)labs->pdata[i])->name);
    for (unsigned i = 0; i < grading->outcome->labs->len; i++)
        g_strv_builder_add(names, grading->outcome->labs->pdata[i]);
    grading->lab_names = g_strv_builder_end(names);
    grading->lab_index = lab_index_new((const char *const *)grading->lab_names);
}

static bool choose_labs(struct grading *grading, GError **error)
{
    for (char **lab = grading->request->labs; lab && *lab; lab++)
        if (!add_lab(grading, *lab, error))
            return false;
    index_labs(grading);
    if (grading->markers->len)
        return true;

    g_autoptr(GHashTable) named = g_hash_table_new(nullptr, nullptr);
    for (unsigned i = 0; i < grading->roster->students->len; i++) {
        const GArray *uploads = ((struct student *)grading->roster->students->pdata[i])->uploads;
        for (unsigned k = 0; k < uploads->len; k++)
            g_hash_table_add(
                named, (char *)upload_lab(&g_array_index(uploads, struct upload, k), grading->lab_index));
    }
    for (char **lab = grading->lab_names; *lab; lab++)
        if (g_hash_table_contains(named, *lab) && !add_lab(grading, *lab, error))
            return false;
    return grading->markers->len ||
           fail(error, STATUS_USAGE, "no file in %s is named after a lab; name it with --lab",
                grading->request->handins);
}

/* Takes `source`, a hash that may be null. */
static struct grade *add_grade(struct grading *grading, struct marker *marker, const char *student,
                               char *source)
{
    struct grade *grade = g_new0(struct grade, 1);
    g_ptr_array_add(grading->grades, grade);
    grade->student = g_strdup(student);
    grade->lab = g_strdup(marker->lab->name);
    grade->max_score = marker->lab->settings->points;
    if (!source)
        return grade;

    basis_copy(&grade->basis, &marker->basis);
    grade->basis.source = source;
    g_autofree char *key = basis_key(&grade->basis);
    g_autoptr(Mark) mark = mark_load(grading->records->folder, &grade->basis);
    if (!mark && !g_hash_table_contains(grading->jobs_by_key, key)) {
        struct job *job = job_new(marker, source);
        g_ptr_array_add(grading->jobs, job);
        g_hash_table_insert(grading->jobs_by_key, g_steal_pointer(&key), job);
    }
    return grade;
}

/* A batch of late hand-ins leaves the rest of the class in place, and under the lab as it is now. */
static void add_earlier_handin(struct grading *grading, struct marker *marker, const struct grade *old)
{
    struct grade *grade = add_grade(grading, marker, old->student, g_strdup(old->basis.source));
    grade->ids = g_strdupv(old->ids);
    grade->file = g_strdup(old->file);
    grade->late = old->late;
    grade->status = old->status;
    grade->handin_remark = g_strdup(old->handin_remark);
}

static bool add_handin(struct grading *grading, struct marker *marker, const struct student *student,
                       GError **error)
{
    struct handin handin =
        handin_pick(student, marker->lab->name, grading->lab_index, grading->markers->len == 1);
    g_autofree char *remark = handin.remark;
    const struct grade *old = records_find(grading->records, student->name, marker->lab->name);
    if (!handin.upload && old && old->basis.source && grading->markers->len > 1 && !handin.needs_review) {
        /* These hand-ins may be for another week's lab, and only one student's file brought this one in. */
        add_earlier_handin(grading, marker, old);
        return true;
    }
    char *source = nullptr;
    if (handin.upload &&
        !(source = source_store(grading->records->folder, handin.upload->file->content, error)))
        return false;
    struct grade *grade = add_grade(grading, marker, student->name, source);
    grade->ids = g_strdupv(student->ids);
    grade->file = handin.upload ? g_strdup(handin.upload->file->path) : nullptr;
    grade->late = handin.upload && handin.upload->late;
    grade->status = handin.needs_review ? GRADE_NEEDS_REVIEW : GRADE_MISSING;
    grade->handin_remark = g_steal_pointer(&remark);
    return true;
}

static bool add_lab_grades(struct grading *grading, struct marker *marker, GError **error)
{
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < grading->roster->students->len; i++) {
        const struct student *student = grading->roster->students->pdata[i];
        g_hash_table_add(present, student->name);
        if (!add_handin(grading, marker, student, error))
            return false;
    }
    g_autoptr(GPtrArray) earlier = records_of_lab(grading->records, marker->lab->name);
    for (unsigned i = 0; i < earlier->len; i++)
        if (!g_hash_table_contains(present, ((struct grade *)earlier->pdata[i])->student))
            add_earlier_handin(grading, marker, earlier->pdata[i]);
    return true;
}

static void take_mark(struct grading *grading, struct grade *grade)
{
    g_autoptr(Mark) mark = mark_load(grading->records->folder, &grade->basis);
    if (mark) {
        grade->status = mark->undecided ? GRADE_NEEDS_REVIEW : GRADE_GRADED;
        grade->score = mark->score;
        grade->grading_remark = g_strdup(mark->undecided);
        return;
    }
    g_autofree char *key = basis_key(&grade->basis);
    const struct job *job = g_hash_table_lookup(grading->jobs_by_key, key);
    g_autoptr(GError) failure = job && job->error
                                    ? g_error_copy(job->error)
                                    : g_error_new(CULAB_ERROR, STATUS_CANNOT, "its mark was lost");
    grade->status = GRADE_ERROR;
    grade->grading_remark = plain_line(failure->message);
    if (!grading->outcome->failure)
        grading->outcome->failure = g_steal_pointer(&failure);
}

static void note_change(struct grading *grading, const struct grade *old, const struct grade *grade,
                        GString *log)
{
    struct grade before = *old, after = *grade;
    before.override_reason = after.override_reason = nullptr;
    g_autofree char *from = grade_summary(&before), *to = grade_summary(&after);
    if (!strcmp(from, to))
        return;
    bool new_source = g_strcmp0(old->basis.source, grade->basis.source);
    g_autofree char *why = g_strconcat(new_source ? "another hand-in" : "graded again",
                                       old->override_reason ? "; the override stands" : "", nullptr);
    g_ptr_array_add(grading->outcome->changes,
                    g_strdup_printf("%s, %s: %s -> %s (%s)", grade->student, grade->lab, from, to, why));
    PLAIN_ROW(log, grade->student, grade->lab, from, to, why);
}

static bool commit(struct grading *grading, GError **error)
{
    g_autoptr(GString) log = g_string_new(nullptr);
    for (unsigned i = 0; i < grading->grades->len; i++) {
        struct grade *grade = grading->grades->pdata[i];
        struct grade *old = records_find(grading->records, grade->student, grade->lab);
        if (grade->basis.source)
            take_mark(grading, grade);
        if (old && old->status == GRADE_GRADED && grade->status == GRADE_ERROR) {
            g_free(old->grading_remark);
            old->grading_remark = g_strconcat("this is the earlier score: ", grade->grading_remark, nullptr);
            grade_free(grade);
            continue;
        }
        if (old) {
            note_change(grading, old, grade, log);
            grade_copy_override(grade, old);
        }
        records_put(grading->records, grade);
    }
    g_ptr_array_set_free_func(grading->grades, nullptr);
    for (unsigned i = 0; i < grading->markers->len; i++) {
        const struct marker *marker = grading->markers->pdata[i];
        json_object_set_new(marker->origin, "title", json_string(lab_title(marker->lab)));
        json_object_set(grading->records->labs, marker->lab->name, marker->origin);
    }
    return records_save(grading->records, log->str, error);
}

static bool grade_all(struct grading *grading, const char *folder, GError **error)
{
    const struct grading_request *request = grading->request;
    if (request->confined && !request->sbatch_options && !confinement_available(error))
        return false;
    if (!import(grading, folder, error) || !choose_labs(grading, error) ||
        !(grading->records = records_open(folder, RECORDS_CREATE, error)))
        return false;
    for (unsigned i = 0; i < grading->markers->len; i++)
        if (!add_lab_grades(grading, grading->markers->pdata[i], error))
            return false;
    grading->outcome->marked = grading->jobs->len;
    if (request->sbatch_options)
        slurm_run(grading->jobs, grading->records->folder, request->sbatch_options);
    else
        jobs_run(grading->jobs, grading->records->folder, request->threads);
    return commit(grading, error);
}

struct records *grading_run(const struct grading_request *request, const char *folder,
                            struct grading_outcome *outcome, GError **error)
{
    *outcome = (struct grading_outcome){.labs = g_ptr_array_new_with_free_func(g_free),
                                        .strays = g_ptr_array_new_with_free_func(g_free),
                                        .changes = g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(GPtrArray) markers = g_ptr_array_new_with_free_func((GDestroyNotify)marker_free);
    g_autoptr(GPtrArray) grades = g_ptr_array_new_with_free_func((GDestroyNotify)grade_free);
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    g_autoptr(GHashTable) jobs_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    struct grading grading = {.request = request,
                              .outcome = outcome,
                              .markers = markers,
                              .grades = grades,
                              .jobs = jobs,
                              .jobs_by_key = jobs_by_key};
    if (!grade_all(&grading, folder, error))
        g_clear_pointer(&grading.records, records_close);
    g_clear_pointer(&grading.roster, roster_free);
    g_clear_pointer(&grading.lab_index, g_hash_table_unref);
    g_strfreev(grading.lab_names);
    return grading.records;
}
