#include "grade/table.h"

#include "grade/plain.h"
#include "grade/records.h"

#include <sys/stat.h>

enum { TABLE_LIMIT_MIB = 16 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static void cell_clear(void *data)
{
    struct table_cell *cell = data;
    g_free(cell->value);
    g_free(cell->replacement);
}

/* Reads the cell at `*at`, and stops on what ends it. Returns false if its quotes never close. */
static bool read_cell(const GString *text, char separator, size_t *at, struct table_cell *cell)
{
    const char ends[] = {separator, '\r', '\n', '\0'};
    g_autoptr(GString) value = g_string_new(nullptr);
    const char *next = text->str + *at + strspn(text->str + *at, " ");
    bool open = *next == '"';
    for (next += open; open && *next; next++) {
        if (*next == '"' && next[1] != '"')
            open = false;
        else
            g_string_append_c(value, *(next += *next == '"'));
    }
    size_t rest = strcspn(next, ends);
    g_string_append_len(value, next, (gssize)rest);
    *cell = (struct table_cell){.start = *at,
                                .end = (size_t)(next - text->str) + rest,
                                .value = g_strstrip(plain_utf8(value->str, "WINDOWS-1252"))};
    *at = cell->end;
    return !open;
}

/* Null if a quote never closes. */
static GPtrArray *split(const GString *text, char separator)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t at = g_str_has_prefix(text->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
         at < text->len;) {
        GArray *row = g_array_new(FALSE, FALSE, sizeof(struct table_cell));
        g_array_set_clear_func(row, cell_clear);
        g_ptr_array_add(rows, row);
        do {
            struct table_cell cell;
            bool closed = read_cell(text, separator, &at, &cell);
            g_array_append_val(row, cell);
            if (!closed)
                return nullptr;
        } while (text->str[at++] == separator);
        at += text->str[at - 1] == '\r' && text->str[at] == '\n';
    }
    return g_steal_pointer(&rows);
}

/* Counts the cells that line up with the row above: only the true separator makes that many. */
static size_t regularity(const GPtrArray *rows)
{
    size_t cells = 0;
    unsigned previous = 0;
    for (unsigned i = 0; i < rows->len; i++) {
        unsigned length = ((GArray *)rows->pdata[i])->len;
        if (length > 1) {
            cells += MIN(previous, length) + 1;
            previous = length;
        }
    }
    return cells;
}

static bool split_best(struct table *table)
{
    for (const char *separator = "\t;,"; *separator; separator++) {
        g_autoptr(GPtrArray) rows = split(table->text, *separator);
        if (rows && (!table->rows || regularity(rows) > regularity(table->rows))) {
            g_clear_pointer(&table->rows, g_ptr_array_unref);
            table->rows = g_steal_pointer(&rows);
            table->separator = *separator;
        }
    }
    return table->rows;
}

static bool read_text(struct table *table, const char *path, GError **error)
{
    g_autofree char *bytes = nullptr, *converted = nullptr;
    size_t size;
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode))
        return fail(error, STATUS_USAGE, "%s is not a file", path);
    if (status.st_size > TABLE_LIMIT_MIB << 20)
        return fail(error, STATUS_USAGE, "%s is larger than the limit of %d MiB", path, TABLE_LIMIT_MIB);
    if (!g_file_get_contents(path, &bytes, &size, error))
        return false;
    /* Blackboard's "xls" download is UTF-16 text. */
    table->encoding = g_str_has_prefix(bytes, "\xFF\xFE")   ? "UTF-16LE"
                      : g_str_has_prefix(bytes, "\xFE\xFF") ? "UTF-16BE"
                                                            : nullptr;
    if (table->encoding)
        converted = g_convert(bytes, (gssize)size, "UTF-8", table->encoding, nullptr, &size, nullptr);
    const char *text = table->encoding ? converted : bytes;
    if (!text || strlen(text) != size)
        return fail(error, STATUS_USAGE, "%s is not text; download or save it as CSV", path);
    g_string_append(table->text, text);
    return true;
}

struct table *table_read(const char *path, GError **error)
{
    g_autoptr(Table) table = g_new0(struct table, 1);
    table->text = g_string_new(nullptr);
    if (!read_text(table, path, error))
        return nullptr;
    if (!split_best(table)) {
        fail(error, STATUS_USAGE, "%s has a quote that is never closed", path);
        return nullptr;
    }
    return g_steal_pointer(&table);
}

void table_free(struct table *table)
{
    g_string_free(table->text, TRUE);
    g_clear_pointer(&table->rows, g_ptr_array_unref);
    g_free(table);
}

unsigned table_width(const struct table *table, unsigned row)
{
    return ((GArray *)table->rows->pdata[row])->len;
}

static struct table_cell *table_cell(const struct table *table, unsigned row, unsigned column)
{
    return &g_array_index((GArray *)table->rows->pdata[row], struct table_cell, column);
}

const char *table_value(const struct table *table, unsigned row, unsigned column)
{
    return column < table_width(table, row) ? table_cell(table, row, column)->value : "";
}

void table_set(struct table *table, unsigned row, unsigned column, const char *value)
{
    unsigned width = table_width(table, row);
    struct table_cell *cell = table_cell(table, row, MIN(column, width - 1));
    const char *old = table->text->str + cell->start;
    GString *text = g_string_new_len(old, column < width ? 0 : (gssize)(cell->end - cell->start));
    for (unsigned missing = width; missing <= column; missing++)
        g_string_append_c(text, table->separator);
    g_string_append_printf(text, *old == '"' || strchr(value, table->separator) ? "\"%s\"" : "%s", value);
    cell->replacement = g_string_free(text, FALSE);
}

bool table_write(const struct table *table, const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    size_t copied = 0;
    for (unsigned row = 0; row < table->rows->len; row++) {
        for (unsigned column = 0; column < table_width(table, row); column++) {
            const struct table_cell *cell = table_cell(table, row, column);
            if (!cell->replacement)
                continue;
            g_string_append_len(text, table->text->str + copied, (gssize)(cell->start - copied));
            g_string_append(text, cell->replacement);
            copied = cell->end;
        }
    }
    g_string_append(text, table->text->str + copied);
    if (!table->encoding)
        return file_update(path, text->str, text->len, error);
    size_t size;
    g_autofree char *bytes = g_convert(text->str, -1, table->encoding, "UTF-8", nullptr, &size, error);
    return bytes && file_update(path, bytes, size, error);
}
