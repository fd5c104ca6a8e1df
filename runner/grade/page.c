#include "grade/page.h"

#include "grade/plain.h"
#include "grade/sheet.h"
#include "report/html.h"

enum { BANDS = 10, PROBLEMS_SHOWN = 8 };

static const char style[] =
    "<style>.bars td{border:0;padding:.1em .5em;white-space:nowrap}.bars td:last-child{width:100%}"
    ".bars div{background:var(--accent);height:1em;border-radius:2px}"
    ".class{width:100%;margin-bottom:1.5em}.class tr+tr{border-top:1px solid var(--rule)}</style>\n";

static int by_score(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

char *lab_summary(const GPtrArray *grades)
{
    unsigned statuses[GRADE_STATUSES] = {}, count = 0;
    g_autofree double *scores = g_new(double, grades->len + 1);
    double total = 0, max_score = 0;
    for (unsigned i = 0; i < grades->len; i++) {
        const struct grade *grade = grades->pdata[i];
        statuses[grade_status(grade)]++;
        max_score = MAX(max_score, grade->max_score);
        if (grade_status(grade) == GRADE_GRADED)
            total += scores[count++] = grade_score(grade);
    }
    qsort(scores, count, sizeof *scores, by_score);
    GString *line = g_string_new(nullptr);
    for (int status = 0; status < GRADE_STATUSES; status++)
        if (statuses[status] || status == GRADE_GRADED)
            g_string_append_printf(line, "%s%u %s", status ? ", " : "", statuses[status],
                                   grade_status_name(status));
    if (count)
        g_string_append_printf(line, "; mean %s and median %s of %s", points_text(total / count).text,
                               points_text((scores[(count - 1) / 2] + scores[count / 2]) / 2).text,
                               points_text(max_score).text);
    return g_string_free(line, FALSE);
}

static void add_bar(GString *page, const char *label, unsigned count, unsigned longest)
{
    html_add(page,
             "<tr><td>%s</td><td class=\"number\">%u</td><td><div style=\"width:%u%%\"></div></td></tr>\n",
             label, count, count ? MAX(100 * count / longest, 1) : 0);
}

static void add_spread(GString *page, const GPtrArray *grades)
{
    unsigned counts[BANDS + 1] = {}, longest = 1;
    for (unsigned i = 0; i < grades->len; i++) {
        const struct grade *grade = grades->pdata[i];
        if (grade_status(grade) != GRADE_GRADED)
            continue;
        double share = grade->max_score > 0 ? CLAMP(grade_score(grade) / grade->max_score, 0, 1) : 1;
        unsigned count = ++counts[(int)(share * BANDS + 1e-9)];
        longest = MAX(longest, count);
    }
    g_string_append(page, "<div class=\"card\"><h3>Scores</h3><table class=\"bars\">\n");
    add_bar(page, "100%", counts[BANDS], longest);
    for (int band = BANDS - 1; band >= 0; band--) {
        g_autofree char *label =
            g_strdup_printf("%d to %d%%", 100 * band / BANDS, 100 * (band + 1) / BANDS - 1);
        add_bar(page, label, counts[band], longest);
    }
    g_string_append(page, "</table></div>\n");
}

static unsigned count_of(GHashTable *counts, const char *problem)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, problem));
}

static int commonest_first(const void *a, const void *b, void *counts)
{
    int order = (int)count_of(counts, b) - (int)count_of(counts, a);
    return order ? order : strcmp(a, b);
}

static void add_problems(GString *page, GHashTable *counts)
{
    g_autoptr(GList) problems = g_list_sort_with_data(g_hash_table_get_keys(counts), commonest_first, counts);
    g_string_append(page,
                    "<div class=\"card\"><h3>Commonest problems, by students</h3><table class=\"bars\">\n");
    int shown = 0;
    for (const GList *problem = problems; problem && shown++ < PROBLEMS_SHOWN; problem = problem->next)
        add_bar(page, problem->data, count_of(counts, problem->data), count_of(counts, problems->data));
    g_string_append(page, problems ? "</table></div>\n" : "</table><p class=\"muted\">None.</p></div>\n");
}

static void add_student(GString *rows, const struct grade *grade, char **problems)
{
    g_autofree char *feedback = feedback_path(grade->student);
    g_autofree char *link = g_uri_escape_string(feedback, "/", FALSE);
    g_autofree char *summary = grade_summary(grade), *remarks = grade_remarks(grade);
    g_autofree char *listed = problems ? g_strjoinv(", ", problems) : g_strdup("");
    const char *look = grade_status(grade) != GRADE_GRADED      ? "warning"
                       : grade_score(grade) >= grade->max_score ? "pass"
                                                                : "";
    html_add(rows,
             "<tr><td><a href=\"%s\">%s</a></td><td class=\"number %s\">%s</td><td>%s</td><td>%s</td></tr>\n",
             link, grade->student, look, summary, listed, remarks);
}

static void add_table(GString *page, const char *title, const GString *rows)
{
    if (!rows->len)
        return;
    html_add(page,
             "<h3>%s</h3>\n<table class=\"class\"><tr><th>Student</th><th class=\"number\">Score</th>"
             "<th>Problems</th><th>Remarks</th></tr>\n",
             title);
    g_string_append_printf(page, "%s</table>\n", rows->str);
}

static void add_lab(GString *page, const struct records *records, const char *lab)
{
    g_autoptr(GPtrArray) grades = records_of_lab(records, lab);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GString) graded = g_string_new(nullptr), others = g_string_new(nullptr);
    for (unsigned i = 0; i < grades->len; i++) {
        const struct grade *grade = grades->pdata[i];
        g_autoptr(Mark) mark = mark_load(records->folder, &grade->basis);
        for (char **problem = mark ? mark->problems : nullptr; problem && *problem; problem++)
            g_hash_table_insert(counts, g_strdup(*problem), GUINT_TO_POINTER(count_of(counts, *problem) + 1));
        add_student(grade_status(grade) == GRADE_GRADED ? graded : others, grade,
                    mark ? mark->problems : nullptr);
    }
    g_autofree char *summary = lab_summary(grades), *title = plain_line(records_lab_title(records, lab));
    html_add(page, "<h2>%s <span class=\"muted\">%s</span></h2>\n<p>%s</p>\n<div class=\"columns\">\n", lab,
             strcmp(title, lab) ? title : "", summary);
    add_spread(page, grades);
    add_problems(page, counts);
    g_string_append(page, "</div>\n");
    add_table(page, "Without a score", others);
    add_table(page, "Graded", graded);
}

char *class_page(const struct records *records)
{
    GString *page = html_begin("Class results");
    g_string_append(page, style);
    g_string_append(page, "<h1>Class results</h1>\n");
    const char *lab;
    json_t *origin;
    json_object_foreach (records->labs, lab, origin)
        add_lab(page, records, lab);
    return html_end(page);
}
