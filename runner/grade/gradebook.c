#include "grade/gradebook.h"

#include "base/nearest.h"
#include "grade/plain.h"
#include "grade/roster.h"
#include "grade/table.h"

#include <math.h>

enum { NONE = -1, HEADER_SEARCH_ROWS = 20 };

/* Columns that identify a student, by their name_key. */
static const struct id_title {
    const char *key, *prefix;
} id_titles[] = {
    {"id", ID_CANVAS},          {"identifier", ID_MOODLE}, {"id", ID_OTHER},        {"sisuserid", ID_OTHER},
    {"sisloginid", ID_OTHER},   {"username", ID_OTHER},    {"studentid", ID_OTHER}, {"idnumber", ID_OTHER},
    {"emailaddress", ID_OTHER}, {"email", ID_OTHER},       {"sid", ID_OTHER},       {"student", ID_OTHER},
    {"fullname", ID_OTHER},
};

struct filling {
    const struct gradebook_request *request;
    struct table *table;
    const char *lab;
    unsigned header, column;
    GHashTable *rows_by_id; /* to a row's number, or NONE for an id that several rows have */
    bool decimal_comma;
    GPtrArray *notes;
};

/* A title's name_key, without Canvas's " (123)" or Blackboard's " [Total Pts: 10 Score] |123". */
static char *title_key(const char *title, bool whole)
{
    g_autofree char *plain = plain_line(title), *line = g_utf8_normalize(plain, -1, G_NORMALIZE_NFKC);
    size_t length =
        g_str_has_suffix(line, ")") ? without_copy_number(line, strlen(line)) : strcspn(line, "[|");
    return name_key(line, whole ? strlen(line) : length);
}

static bool title_is(const char *title, const char *wanted, bool whole)
{
    g_autofree char *key = title_key(title, whole), *wanted_key = title_key(wanted, true);
    return *key && !strcmp(key, wanted_key);
}

static int column_titled(const struct table *table, unsigned row, const char *wanted)
{
    for (unsigned column = 0; column < table_width(table, row); column++)
        if (title_is(table_value(table, row, column), wanted, true))
            return (int)column;
    return NONE;
}

/* Ids are compared without case, and without the zeros that a spreadsheet drops from a number. */
static char *comparable_id(const char *prefix, const char *id)
{
    g_autofree char *line = plain_line(id);
    const char *start = line;
    if (!strcmp(prefix, ID_MOODLE)) /* "Participant 123", in any language */
        start += strcspn(start, "0123456789");
    if (!start[strspn(start, "0123456789")])
        start += strspn(start, "0");
    g_autofree char *folded = g_utf8_casefold(start, -1);
    return *folded ? g_strconcat(prefix, folded, nullptr) : nullptr;
}

static void index_column(struct filling *filling, unsigned column, const char *prefix)
{
    for (unsigned row = filling->header + 1; row < filling->table->rows->len; row++) {
        char *id = comparable_id(prefix, table_value(filling->table, row, column));
        int known = id ? GPOINTER_TO_INT(g_hash_table_lookup(filling->rows_by_id, id)) : 0;
        if (id)
            g_hash_table_insert(filling->rows_by_id, id,
                                GINT_TO_POINTER(known && known != (int)row ? NONE : (int)row));
    }
}

static bool find_header(struct filling *filling, GError **error)
{
    const char *chosen = filling->request->id_column;
    for (unsigned row = 0; row < MIN(filling->table->rows->len, HEADER_SEARCH_ROWS); row++) {
        bool found = false;
        filling->header = row;
        for (size_t i = 0; i < G_N_ELEMENTS(id_titles); i++) {
            int column = column_titled(filling->table, row, chosen ? chosen : id_titles[i].key);
            if (column != NONE)
                index_column(filling, (unsigned)column, id_titles[i].prefix);
            found |= column != NONE;
        }
        if (found)
            return true;
    }
    if (chosen)
        return fail(error, STATUS_USAGE, "%s has no column '%s'", filling->request->from, chosen);
    return fail(error, STATUS_USAGE,
                "%s has no column of students such as ID, Identifier or Username; name it with --id-column",
                filling->request->from);
}

static unsigned count_columns(struct filling *filling, const char *wanted, bool whole)
{
    unsigned count = 0;
    for (unsigned column = 0; wanted && column < table_width(filling->table, filling->header); column++) {
        if (title_is(table_value(filling->table, filling->header, column), wanted, whole)) {
            filling->column = column;
            count++;
        }
    }
    return count;
}

static bool find_column(struct filling *filling, const char *lab_title, GError **error)
{
    const char *chosen = filling->request->column, *from = filling->request->from;
    const char *wanted[] = {chosen ? chosen : filling->lab, chosen ? nullptr : lab_title,
                            chosen ? nullptr : "Grade"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(wanted); i++) {
        unsigned count = count_columns(filling, wanted[i / 2], i % 2 == 0);
        if (count)
            return count == 1 || fail(error, STATUS_USAGE,
                                      "%s has %u columns named '%s'; give one's whole title with --column",
                                      from, count, wanted[i / 2]);
    }
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    for (unsigned column = 0; column < table_width(filling->table, filling->header); column++)
        g_ptr_array_add(titles, (char *)table_value(filling->table, filling->header, column));
    g_ptr_array_add(titles, nullptr);
    g_autofree char *hint = nearest_hint(wanted[0], (const char *const *)titles->pdata);
    return fail(error, STATUS_USAGE, "%s has no column '%s' to fill, so name one with --column%s", from,
                wanted[0], hint);
}

/* NAN unless the text starts with a number. As on Canvas, its last point or comma is the decimal mark. */
static double number_in(const char *text)
{
    g_autoptr(GString) number = g_string_new(nullptr);
    for (; *text; text++) {
        bool is_mark = *text == '.' || *text == ',';
        if (!is_mark || !strspn(text + 1 + strspn(text + 1, "0123456789"), ".,"))
            g_string_append_c(number, is_mark ? '.' : *text);
    }
    char *end;
    double value = g_ascii_strtod(number->str, &end);
    return end != number->str && isfinite(value) ? value : NAN;
}

/* What the platform says the column is worth, or NAN. */
static double column_maximum(const struct filling *filling, unsigned row)
{
    const struct table *table = filling->table;
    const char *blackboard = strcasestr(table_value(table, filling->header, filling->column), "[Total Pts:");
    if (blackboard)
        return number_in(strchr(blackboard, ':') + 1);
    int moodle = column_titled(table, filling->header, "Maximum grade");
    if (moodle != NONE)
        return number_in(table_value(table, row, (unsigned)moodle));
    for (unsigned canvas = filling->header + 1; canvas < MIN(table->rows->len, HEADER_SEARCH_ROWS); canvas++)
        if (column_titled(table, canvas, "Points Possible") != NONE)
            return number_in(table_value(table, canvas, filling->column));
    return NAN;
}

static bool uses_decimal_comma(const struct table *table)
{
    g_autoptr(GRegex) decimal = g_regex_new("^[0-9]+[.,][0-9]{1,2}$", 0, 0, nullptr);
    for (unsigned row = 0; row < table->rows->len; row++)
        for (unsigned column = 0; column < table_width(table, row); column++)
            if (g_regex_match(decimal, table_value(table, row, column), 0, nullptr))
                return strchr(table_value(table, row, column), ',');
    return table->separator == ';';
}

/* The student's row: 0 if there is none, NONE if there are several. */
static int find_row(const struct filling *filling, const struct grade *grade)
{
    int found = 0;
    for (char **id = grade->ids; *id; id++) {
        g_autofree char *prefix = g_strndup(*id, strcspn(*id, ":") + (strchr(*id, ':') != nullptr));
        g_autofree char *comparable = comparable_id(prefix, *id + strlen(prefix));
        int row = comparable ? GPOINTER_TO_INT(g_hash_table_lookup(filling->rows_by_id, comparable)) : 0;
        if (row)
            found = found && found != row ? NONE : row;
    }
    return found;
}

static const char *obstacle(const struct filling *filling, const struct grade *grade, int row,
                            const unsigned *claims)
{
    if (grade_status(grade) != GRADE_GRADED)
        return grade_status_name(grade->status);
    if (row <= 0)
        return row ? "matches several rows" : "is in no row";
    if (claims[row] > 1)
        return "shares a row with another hand-in";
    const char *old = table_value(filling->table, (unsigned)row, filling->column);
    return title_is(old, "EX", true) || title_is(old, "Exempt", true) ? "is excused" : nullptr;
}

/* Returns what the score is now out of. */
static double fill_row(struct filling *filling, const struct grade *grade, unsigned row)
{
    double maximum = column_maximum(filling, row);
    bool scaled = maximum > 0 && grade->max_score > 0 && maximum != grade->max_score;
    double score =
        points_round(scaled ? grade_score(grade) * maximum / grade->max_score : grade_score(grade));
    struct points_text shown = points_text(score);
    const char *old = table_value(filling->table, row, filling->column);
    if (*old && number_in(old) != score && !title_is(old, "Needs Grading", true))
        g_ptr_array_add(filling->notes,
                        g_strdup_printf("%s: %s replaces %s", grade->student, shown.text, old));
    table_set(filling->table, row, filling->column,
              filling->decimal_comma ? g_strdelimit(shown.text, ".", ',') : shown.text);
    return scaled ? maximum : grade->max_score;
}

static bool fill_rows(struct filling *filling, const GPtrArray *grades, GError **error)
{
    g_autofree unsigned *claims = g_new0(unsigned, filling->table->rows->len);
    bool matched = false;
    for (unsigned i = 0; i < grades->len; i++) {
        int row = find_row(filling, grades->pdata[i]);
        claims[MAX(row, 0)]++;
        matched |= row != 0;
    }
    if (!matched)
        return fail(error, STATUS_USAGE, "%s has none of the graded students; is it from the same platform?",
                    filling->request->from);
    unsigned filled = 0;
    double out_of = 0;
    for (unsigned i = 0; i < grades->len; i++) {
        const struct grade *grade = grades->pdata[i];
        int row = find_row(filling, grade);
        const char *why = obstacle(filling, grade, row, claims);
        if (why)
            g_ptr_array_add(filling->notes, g_strdup_printf("%s: not filled in: %s", grade->student, why));
        else
            out_of = fill_row(filling, grade, (unsigned)row);
        filled += !why;
    }
    if (filled)
        g_ptr_array_add(filling->notes,
                        g_strdup_printf("scores are written out of %s", points_text(out_of).text));
    g_ptr_array_add(filling->notes,
                    g_strdup_printf("filled %u of %u scores into '%s' in %s", filled, grades->len,
                                    table_value(filling->table, filling->header, filling->column),
                                    filling->request->to));
    return true;
}

bool gradebook_fill(const struct records *records, const struct gradebook_request *request, GPtrArray *notes,
                    GError **error)
{
    const char *lab = request->lab;
    if (!lab && json_object_size(records->labs) != 1)
        return fail(error, STATUS_USAGE, "%s has grades of several labs; choose one with --lab",
                    records->folder);
    if (!lab)
        lab = json_object_iter_key(json_object_iter(records->labs));
    if (!json_object_get(records->labs, lab))
        return fail(error, STATUS_USAGE, "%s has no grades of the lab '%s'", records->folder, lab);
    g_autoptr(GPtrArray) grades = records_of_lab(records, lab);
    g_autoptr(Table) table = table_read(request->from, error);
    if (!table)
        return false;

    g_autoptr(GHashTable) rows_by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    struct filling filling = {.request = request,
                              .table = table,
                              .lab = lab,
                              .rows_by_id = rows_by_id,
                              .decimal_comma = uses_decimal_comma(table),
                              .notes = notes};
    return find_header(&filling, error) && find_column(&filling, records_lab_title(records, lab), error) &&
           fill_rows(&filling, grades, error) && table_write(table, request->to, error);
}
