/* exports.c: a student's sheet for each grading service. A sheet that is not settled never has a score. */
#include "grade/sheet.h"

#include "report/html.h"

/* One case of one lab. */
struct test {
    char *name;
    const struct sheet_part *part;
    const struct case_mark *mark;
};

static void test_clear(void *test)
{
    g_free(((struct test *)test)->name);
}

static GArray *tests_of(const struct sheet *sheet)
{
    GArray *tests = g_array_new(FALSE, FALSE, sizeof(struct test));
    g_array_set_clear_func(tests, test_clear);
    for (unsigned i = 0; i < sheet->parts->len; i++) {
        const struct sheet_part *part = &g_array_index(sheet->parts, struct sheet_part, i);
        for (unsigned k = 0; k < part->mark->cases->len; k++) {
            const struct case_mark *mark = &g_array_index(part->mark->cases, struct case_mark, k);
            struct test test = {g_strdup_printf("%s: %s", part->grade->lab, mark->name), part, mark};
            g_array_append_val(tests, test);
        }
    }
    return tests;
}

static json_t *json_tests(const struct sheet *sheet, json_t *(*describe)(const struct test *test))
{
    g_autoptr(GArray) tests = tests_of(sheet);
    json_t *list = json_array();
    for (unsigned i = 0; sheet->settled && i < tests->len; i++)
        json_array_append_new(list, describe(&g_array_index(tests, struct test, i)));
    return list;
}

static json_t *gradescope_test(const struct test *test)
{
    return json_pack("{ss sf sf ss ss}", "name", test->name, "score", test->mark->score, "max_score",
                     test->mark->max_score, "status", test->mark->passed ? "passed" : "failed", "visibility",
                     test->mark->hidden ? "after_published" : "visible");
}

/* With neither a score nor tests, Gradescope reports that the autograder failed. */
static char *write_gradescope(const struct sheet *sheet)
{
    g_autofree char *details = sheet_details(sheet);
    json_t *results =
        json_pack("{ss ss ss}", "output", details, "output_format", "text", "test_name_format", "text");
    if (sheet->settled)
        json_object_update_new(results, json_pack("{sf so}", "score", sheet->score, "tests",
                                                  json_tests(sheet, gradescope_test)));
    return json_text(results);
}

static json_t *prairielearn_test(const struct test *test)
{
    return json_pack("{ss sf sf}", "name", test->name, "points", test->mark->score, "max_points",
                     test->mark->max_score);
}

static char *write_prairielearn(const struct sheet *sheet)
{
    g_autofree char *details = sheet_details(sheet);
    bool handed_in = false;
    for (unsigned i = 0; i < sheet->parts->len; i++)
        handed_in |= grade_status(g_array_index(sheet->parts, struct sheet_part, i).grade) != GRADE_MISSING;
    if (!sheet->settled || !handed_in)
        return json_text(json_pack("{sb ss}", "gradable", false, "format_errors", details));
    double share = sheet->max_score > 0 ? MIN(sheet->score / sheet->max_score, 1) : 0;
    return json_text(json_pack("{sb sf ss so}", "gradable", true, "score", share, "output", details, "tests",
                               json_tests(sheet, prairielearn_test)));
}

static json_t *classroom_test(const struct test *test)
{
    return json_pack("{ss ss sf ss ss ss si si}", "name", test->name, "status",
                     test->mark->passed ? "pass" : "fail", "score", test->mark->score, "message",
                     test->part->message, "test_code", "", "filename", "", "line_no", 0, "duration", 0);
}

/* A line for $GITHUB_OUTPUT. The reporter leaves a result worth nothing out of the grade. */
static char *write_classroom(const struct sheet *sheet)
{
    const char *status = !sheet->settled ? "error" : sheet->score < sheet->max_score ? "fail" : "pass";
    g_autofree char *text = json_text(json_pack("{si ss sf so}", "version", 1, "status", status, "max_score",
                                                sheet->settled ? sheet->max_score : 0, "tests",
                                                json_tests(sheet, classroom_test)));
    g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
    return g_strdup_printf("result=%s\n", encoded);
}

static const char *junit_element(const struct test *test)
{
    static const char *const elements[GRADE_STATUSES] = {[GRADE_GRADED] = "failure",
                                                         [GRADE_MISSING] = "failure",
                                                         [GRADE_NEEDS_REVIEW] = "skipped",
                                                         [GRADE_ERROR] = "error"};
    return elements[grade_status(test->part->grade)];
}

static char *write_junit(const struct sheet *sheet)
{
    g_autoptr(GArray) tests = tests_of(sheet);
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    html_add(xml, "  <testsuite name=\"%s\" tests=\"%u\">\n", sheet->student, tests->len);
    for (unsigned i = 0; i < tests->len; i++) {
        const struct test *test = &g_array_index(tests, struct test, i);
        const struct sheet_part *part = test->part;
        g_autofree char *summary = grade_summary(part->grade);
        html_add(xml, "    <testcase classname=\"%s\" name=\"%s\">", part->grade->lab, test->name);
        if (!test->mark->passed)
            html_add(xml, "<%s message=\"%s\">%s%s</%s>", junit_element(test), summary, part->message,
                     test->mark->hidden ? "" : part->mark->report, junit_element(test));
        g_string_append(xml, "</testcase>\n");
    }
    /* Valid in UTF-8, but errors in XML. */
    g_string_replace(xml, "\uFFFE", "\uFFFD", 0);
    g_string_replace(xml, "\uFFFF", "\uFFFD", 0);
    return g_string_free(g_string_append(xml, "  </testsuite>\n</testsuites>\n"), FALSE);
}

const struct export exports[] = {
    {"gradescope", "results.json", write_gradescope},
    {"prairielearn", "results.json", write_prairielearn},
    {"classroom", "output.txt", write_classroom},
    {"junit", "junit.xml", write_junit},
    {nullptr, nullptr, nullptr},
};
