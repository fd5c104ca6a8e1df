#include "report/sources.h"

#include "report/view.h"

#include <string.h>

struct sources sources_new(const struct result *result)
{
    return (struct sources){
        result, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
}

void sources_clear(struct sources *sources)
{
    g_hash_table_unref(sources->files);
}

/* With #line, a hand-in can make a finding name any file, such as the solution. */
static bool may_quote(const struct result *result, const char *file)
{
    unsigned quotable = result_is_students(result) ? 1 : result->variants->len;
    bool known = !result->lab || g_hash_table_contains(result->sources, file);
    for (unsigned i = 0; i < quotable; i++)
        known |= g_strcmp0(((struct variant_result *)result->variants->pdata[i])->file, file) == 0;
    return known;
}

const GPtrArray *sources_lines(struct sources *sources, const char *file)
{
    GPtrArray *lines = g_hash_table_lookup(sources->files, file);
    if (lines)
        return lines;
    lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = may_quote(sources->result, file) ? result_source(sources->result, file) : nullptr;
    for (const char *at = text; at && *at;) {
        size_t length = strcspn(at, "\r\n");
        g_ptr_array_add(lines, g_strndup(at, length));
        at += length + (at[length] == '\r');
        at += *at == '\n';
    }
    g_hash_table_insert(sources->files, g_strdup(file), lines);
    return lines;
}

const char *sources_line(struct sources *sources, struct place place)
{
    const GPtrArray *lines = sources_lines(sources, place.file);
    return place.line >= 1 && place.line <= lines->len ? lines->pdata[place.line - 1] : nullptr;
}

static int by_line(const void *a, const void *b, void *file)
{
    struct place left = (*(struct location *const *)a)->place, right = (*(struct location *const *)b)->place;
    unsigned first = left.file == file ? left.line : UINT_MAX;
    unsigned second = right.file == file ? right.line : UINT_MAX;
    return (first > second) - (first < second);
}

GPtrArray *locations_as_quoted(const struct finding *finding, unsigned most, struct sources *sources)
{
    GPtrArray *locations = g_ptr_array_new();
    for (unsigned i = 0; i < MIN(finding->locations->len, most); i++)
        g_ptr_array_add(locations, &g_array_index(finding->locations, struct location, i));
    const struct location *first = locations->len ? locations->pdata[0] : nullptr;
    if (first && sources_line(sources, first->place))
        g_ptr_array_sort_with_data(locations, by_line, (char *)first->place.file);
    return locations;
}
