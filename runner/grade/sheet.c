#include "grade/sheet.h"

#include "base/text.h"
#include "grade/plain.h"

enum { CASE_COLUMN = 28 };

static void part_clear(void *data)
{
    struct sheet_part *part = data;
    mark_free(part->mark);
    g_free(part->message);
}

/* A grading remark is for staff: it can quote paths, or what a hidden case did. */
static char *message_of(const struct grade *grade)
{
    if (grade->override_reason)
        return g_strdup_printf("The staff set this score: %s\n", grade->override_reason);
    switch (grade->status) {
    case GRADE_MISSING:
        return g_strdup_printf("No %s.cu was handed in (%s).\n", grade->lab, grade->handin_remark);
    case GRADE_NEEDS_REVIEW:
        return g_strdup_printf("The staff will look at this (%s).\n",
                               grade->file ? "it uses something that the grader cannot run"
                                           : grade->handin_remark);
    case GRADE_ERROR:
        return g_strdup("The grader failed, which is not your fault. The staff will grade this again.\n");
    default:
        return g_strdup(grade->late ? "This was handed in late.\n" : "");
    }
}

static struct sheet_part part_of(const struct records *records, const struct grade *grade)
{
    struct mark *mark = grade->status == GRADE_GRADED ? mark_load(records->folder, &grade->basis) : nullptr;
    if (!mark) {
        mark = mark_new();
        mark->report = g_strdup("");
    }
    if (grade->override_reason || !mark->cases->len) {
        bool full = grade_status(grade) == GRADE_GRADED && grade_score(grade) >= grade->max_score;
        struct case_mark whole = {g_strdup("all cases"), false, full, grade_score(grade), grade->max_score};
        g_array_set_size(mark->cases, 0);
        g_array_append_val(mark->cases, whole);
    }
    return (struct sheet_part){grade, mark, message_of(grade)};
}

struct sheet sheet_read(const struct records *records, unsigned *next)
{
    struct sheet sheet = {.student = ((struct grade *)records->grades->pdata[*next])->student,
                          .parts = g_array_new(FALSE, FALSE, sizeof(struct sheet_part)),
                          .settled = true};
    g_array_set_clear_func(sheet.parts, part_clear);
    for (; *next < records->grades->len; ++*next) {
        const struct grade *grade = records->grades->pdata[*next];
        if (strcmp(grade->student, sheet.student) != 0)
            break;
        struct sheet_part part = part_of(records, grade);
        g_array_append_val(sheet.parts, part);
        sheet.score = points_round(sheet.score + grade_score(grade));
        sheet.max_score += grade->max_score;
        sheet.settled &= grade_status(grade) == GRADE_GRADED || grade_status(grade) == GRADE_MISSING;
    }
    return sheet;
}

void sheet_clear(struct sheet *sheet)
{
    g_array_unref(sheet->parts);
}

static void add_cases(GString *text, const struct mark *mark)
{
    g_string_append_c(text, '\n');
    for (unsigned i = 0; i < mark->cases->len; i++) {
        const struct case_mark *each = &g_array_index(mark->cases, struct case_mark, i);
        g_string_append_printf(text, "  %s  %-*s %s of %s\n", each->passed ? "pass" : "FAIL", CASE_COLUMN,
                               each->name, points_text(each->score).text, points_text(each->max_score).text);
    }
}

static char *sheet_text(const struct sheet *sheet, bool with_scores)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (unsigned i = 0; i < sheet->parts->len; i++) {
        const struct sheet_part *part = &g_array_index(sheet->parts, struct sheet_part, i);
        g_autofree char *summary = grade_summary(part->grade);
        g_string_append_printf(text, "%s%s, %s%s%s\n%s", i ? "\n" : "", sheet->student, part->grade->lab,
                               with_scores ? ": " : "", with_scores ? summary : "", part->message);
        if (with_scores && part->grade->status == GRADE_GRADED && !part->grade->override_reason)
            add_cases(text, part->mark);
        if (*part->mark->report)
            g_string_append_printf(text, "\n%s", part->mark->report);
    }
    return text_safe(text->str, -1);
}

char *feedback_path(const char *student)
{
    g_autofree char *name = plain_file_name(student);
    return g_strdup_printf("feedback/%s.txt", name);
}

char *sheet_feedback(const struct sheet *sheet)
{
    return sheet_text(sheet, true);
}

char *sheet_details(const struct sheet *sheet)
{
    return sheet_text(sheet, false);
}
