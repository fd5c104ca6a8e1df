#include "author/secrets.h"

/* Shorter texts turn up by chance. */
enum { SHORTEST_CODE = 12, SHORTEST_PROSE = 60, SHORTEST_SEED = 8 };

/* All is squeezed. */
struct secrets {
    struct haystack fixed;
    GPtrArray *repair;      /* its lines that the buggy source lacks */
    GPtrArray *explanation; /* paragraphs */
    GPtrArray *seeds;
};

/* Without white space and NUL bytes. */
static char *squeeze(const char *bytes, size_t size)
{
    char *squeezed = g_malloc(size + 1), *end = squeezed;
    for (size_t i = 0; i < size; i++)
        if (bytes[i] && !g_ascii_isspace(bytes[i]))
            *end++ = bytes[i];
    *end = '\0';
    return squeezed;
}

/* Past the string literal at `at`, or at the end of its line. */
static const char *skip_literal(const char *at)
{
    const char *end = at + 1;
    while (*end && *end != '\n' && *end != *at)
        end += end[0] == '\\' && end[1] ? 2 : 1;
    return end + (*end == *at);
}

static char *without_comments(const char *at)
{
    GString *code = g_string_new(nullptr);
    while (*at) {
        if (at[0] == '/' && at[1] == '/') {
            at = strchrnul(at, '\n');
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : strchr(at, '\0');
        } else {
            const char *end = *at == '"' ? skip_literal(at) : at + 1 + strcspn(at + 1, "/\"");
            g_string_append_len(code, at, end - at);
            at = end;
        }
    }
    return g_string_free(code, false);
}

struct haystack haystack_new(const char *bytes, size_t size)
{
    g_autofree char *source = g_strndup(size ? bytes : "", size);
    g_autofree char *code = without_comments(source);
    return (struct haystack){squeeze(bytes, size), squeeze(code, strlen(code))};
}

void haystack_clear(struct haystack *haystack)
{
    g_free(haystack->all);
    g_free(haystack->code);
}

/* The squeezed pieces of `text` (may be null) that are long enough, and that `known` lacks. */
static GPtrArray *pieces(const char *text, const char *separator, size_t shortest, const char *known)
{
    GPtrArray *list = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *public = squeeze(known, strlen(known));
    g_auto(GStrv) parts = g_strsplit(text ? text : "", separator, -1);
    for (char **part = parts; *part; part++) {
        g_autofree char *piece = squeeze(*part, strlen(*part));
        if (strlen(piece) >= shortest && !strstr(public, piece))
            g_ptr_array_add(list, g_steal_pointer(&piece));
    }
    return list;
}

struct secrets *secrets_new(const struct lab *lab, const struct lesson *lesson, const char *buggy,
                            const char *fixed)
{
    g_autofree char *buggy_code = without_comments(buggy);
    g_autofree char *fixed_code = without_comments(fixed);
    struct secrets *secrets = g_new(struct secrets, 1);
    *secrets = (struct secrets){
        .fixed = haystack_new(fixed, strlen(fixed)),
        .repair = pieces(fixed_code, "\n", SHORTEST_CODE, buggy_code),
        .explanation = pieces(lesson->explanation, "\n\n", SHORTEST_PROSE, buggy_code),
        .seeds = pieces(lab->settings->secret_seed, "\n", SHORTEST_SEED, ""),
    };
    return secrets;
}

void secrets_free(struct secrets *secrets)
{
    haystack_clear(&secrets->fixed);
    g_ptr_array_unref(secrets->repair);
    g_ptr_array_unref(secrets->explanation);
    g_ptr_array_unref(secrets->seeds);
    g_free(secrets);
}

static const char *first_found(const GPtrArray *list, const char *text)
{
    for (unsigned i = 0; i < list->len; i++)
        if (strstr(text, list->pdata[i]))
            return list->pdata[i];
    return nullptr;
}

char *secrets_find(const struct secrets *secrets, struct haystack haystack, bool own_file)
{
    const char *text = haystack.all;
    if (first_found(secrets->seeds, text))
        return g_strdup("the secret seed");
    if (own_file && first_found(secrets->explanation, text))
        return g_strdup("a paragraph of the explanation");
    if (own_file && first_found(secrets->repair, text))
        return g_strdup_printf("a line of the fixed source, '%s'", first_found(secrets->repair, text));
    bool copied = strstr(text, secrets->fixed.all) || strstr(haystack.code, secrets->fixed.code);
    return copied ? g_strdup("the whole fixed source") : nullptr;
}
