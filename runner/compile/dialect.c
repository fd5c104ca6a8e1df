#include "compile/dialect.h"

#include <string.h>

/* Patterns look only so far ahead, and statements are only so long, so that no source makes them slow. */
enum { LONGEST_STATEMENT = 2000 };

/* The text of a file, and the offset in it that an error points at. */
struct spot {
    GString *text;
    size_t offset;
};

static bool replace_between(GString *text, size_t start, size_t end, const char *pattern,
                            const char *replacement)
{
    g_autoptr(GRegex) regex = pattern_new(pattern);
    g_autofree char *before = g_strndup(text->str + start, end - start);
    g_autofree char *after = g_regex_replace(regex, before, -1, 0, replacement, 0, nullptr);
    if (!after || g_str_equal(before, after))
        return false;
    g_string_erase(text, (gssize)start, (gssize)(end - start));
    g_string_insert(text, (gssize)start, after);
    return true;
}

/* A declaration begins after the nearest `;` or brace. */
static size_t statement_start(struct spot spot)
{
    size_t earliest = spot.offset - MIN(spot.offset, LONGEST_STATEMENT);
    while (spot.offset > earliest && !strchr(";{}", spot.text->str[spot.offset - 1]))
        spot.offset--;
    return spot.offset;
}

static size_t statement_end(struct spot spot)
{
    return spot.offset + MIN(strcspn(spot.text->str + spot.offset, ";"), LONGEST_STATEMENT);
}

/* Under nvcc, a __shared__ object's constructor does not run. Each name becomes a reference to bare room. */
static bool skip_constructors(struct spot spot)
{
    size_t start = statement_start(spot), end = statement_end(spot), serial = spot.offset;
    g_autofree char *declarators = g_strndup(spot.text->str + spot.offset, end - spot.offset);
    if (spot.text->str[end] != ';' || strpbrk(declarators, "={"))
        return false;
    g_autofree char *opening = g_strdup_printf("struct __culab_shared_%zu { \\1\\2", serial);
    g_autofree char *reference = g_strdup_printf(
        " auto &\\1 = *[] { __shared__ __culab::unconstructed<decltype(__culab_shared_%zu::\\1)> \\1;"
        " return &\\1.value; }();",
        serial);
    g_autoptr(GRegex) declarator = pattern_new("[\\s*]*(\\w+)\\s*(?:\\[[^]]*\\]\\s*)*(?:,|\\z)");
    g_autofree char *references = g_regex_replace(declarator, declarators, -1, 0, reference, 0, nullptr);
    size_t length = spot.text->len;
    if (!references ||
        !replace_between(
            spot.text, start, spot.offset,
            "(?:static\\s+)?((?:volatile |\\w+ )?)\\b__shared__\\b(?: static\\b)?(?!.*__shared__)(.*)\\z",
            opening))
        return false;
    g_autofree char *closing = g_strconcat(" };", references, nullptr);
    g_string_insert(spot.text, (gssize)(end + 1 + spot.text->len - length), closing);
    return true;
}

/* nvcc only warns when a __host__ __device__ function calls a host function, so a kernel may use the rest. */
static bool divert_calls(struct spot spot, const char *callee)
{
    g_autofree char *call = g_strdup_printf(
        "(?<![\\w.>:]|_HOST_CALL\\()((?:\\w*::)*%s\\s*(\\((?:[^()]|(?2))*+\\)))(?!\\s*\\{)", callee);
    return replace_between(spot.text, statement_start(spot), statement_end(spot), call,
                           "__CULAB_HOST_CALL(\\1)");
}

/* nvcc gives a definition its prototype's __device__, where clang sees a host function of the same name. */
static bool qualify_definition(GString *text, const char *function)
{
    g_autofree char *definition = g_strdup_printf(
        "((?:\\A|[;}]|^#.*\\n)(?:\\s|//.*|/\\*(?s:.*?)\\*/)*+(?:(?!__device__)[\\w\\s*&]){1,200}?)"
        "\\b(%s\\s*\\([^;{}]{0,400}\\)\\s*\\{)",
        function);
    return replace_between(text, 0, text->len, definition, "\\1 __host__ __device__ \\2");
}

/* Where a rule's pattern is looked for. */
enum reach { IN_FILE, BEFORE_SPOT, AROUND_SPOT, BEFORE_SPOTS, BEFORE_BOTH_SPOTS };

/* Two groups: the start of a function's declaration, and the classes that qualify its name. */
#define UP_TO_NAME "((?s:.*?))((?:\\b\\w+\\s*(<(?:[^<>]|(?3))*>)?\\s*::\\s*)*~?)\\z"
#define HOST_OR_DEVICE "(?:__host__|__device__|__host__ __device__)"

static const struct rule {
    const char *error;
    enum reach reach;
    const char *pattern, *replacement;
} rules[] = {
    /* Editors that format CUDA as C++ split the chevrons of a launch. */
    {"^expected", IN_FILE, "(?<!operator)(?<!operator )<<([ \\t]*)<([^;]{0,400}?)>>([ \\t]*)>(?=\\s*\\()",
     "<<<\\1\\2>>>\\3"},
    {"^expected expression", IN_FILE, "(<<<(?:[^;{}>]{0,200},)?\\s*|\\G(?!\\A)[^;{}]{0,200}\\}\\s*,\\s*)\\{",
     "\\1dim3{"},
    /* nvcc only warns when such a function calls the host's. Now it is an error only if a kernel uses it. */
    {"^reference to __host__ \\w+ .* in __host__ __device__ function", IN_FILE,
     "(?<![]] |[]])(__host__ +__device__|__device__ +__host__)\\b(?! __CULAB_IF_USED)",
     "\\1 __CULAB_IF_USED"},
    /* nvcc lets a register's name keep its single percent sign. */
    {"^invalid % escape", IN_FILE,
     "((?:\\b(?:__)?asm(?:__)?\\b[\\w\\s]{0,40}\\(\\s*\"|\\G(?!\\A))(?:[^\"%]|%%|%\\d|\"[\\s\\\\]*\")*+)%",
     "\\1%%"},
    /* nvcc joins the qualifiers of a function's declarations, where clang sees overloads. */
    {"^" HOST_OR_DEVICE " function .* cannot overload " HOST_OR_DEVICE " function", BEFORE_BOTH_SPOTS,
     "\\A" UP_TO_NAME, "\\1 __host__ __device__ \\2"},
    {"^out-of-line definition of .* does not match", BEFORE_SPOTS, "\\A(?!(?s:.*)__device__)" UP_TO_NAME,
     "\\1 __device__ \\2"},
    /* A qualifier is an attribute here, and the standard ones must come first. */
    {"attribute list cannot appear here|attribute cannot be applied to types", IN_FILE,
     "((?:\\b(?:static|extern|__(?:shared|constant|device|host|global)__) +){1,6})(alignas *\\([^()]*\\) "
     "*|\\[\\[[^]]{0,80}\\]\\] *)",
     "\\2\\1"},
    /* The toolkit's own parts of cuda_runtime.h, which people include to quieten an editor. */
    {"file not found", IN_FILE,
     "^[ \\t]*#[ \\t]*include[ "
     "\\t]*[<\"](?:crt/"
     "\\w+|sm_\\d+_\\w+|(?:common|driver|device_double)_functions|device_types|host_config)\\.h[>\"]",
     ""},
    /* Only an array of no size is dynamic shared memory. */
    {"^__shared__ variable .* cannot be 'extern'", BEFORE_SPOT, "\\bextern\\b", "      "},
    {"are not allowed on non-static local variables", IN_FILE,
     "__device__(?=\\s+__shared__)|(?<=__shared__ |[(,]|, )__device__", "          "},
    {"to follow '#pragma unroll'|^invalid value '.*'; must be positive", IN_FILE,
     "^[ \\t]*#[ \\t]*pragma[ \\t]+unroll\\b.*", ""},
    {"requires a type specifier|^a type specifier is required", AROUND_SPOT, "^main\\b", "int main"},
    {"^variable-sized object may not be initialized", AROUND_SPOT,
     "(\\w+)((?:\\s*\\[[^]]*\\])+)\\s*=\\s*\\{ *(?:0\\.?0?f?|false)? *\\}\\z",
     "\\1\\2; __builtin_memset(\\1, 0, sizeof \\1)"},
};

static GString *text_of(const struct build *build, const struct part *part, const char *name)
{
    GString *text = g_hash_table_lookup(part->reworded, name);
    g_autofree char *header = nullptr;
    /* A name can come from a #line directive, so it is no reason to read a file for untrusted code. */
    if (!text && name != part->unit.name && (build->options->confined || !(header = header_text(name))))
        return nullptr;
    if (!text) {
        text = g_string_new(header ? header : part->unit.text);
        g_hash_table_insert(part->reworded, (char *)name, text);
    }
    return text;
}

/* Its text is null where the error is not in a file of the user's. */
static struct spot spot_of(const struct build *build, const struct part *part, const struct finding *error,
                           unsigned index)
{
    struct place place = g_array_index(error->locations, struct location, index).place;
    GString *text = place.column ? text_of(build, part, place.file) : nullptr;
    const char *line = text ? text->str : nullptr;
    for (unsigned i = 1; line && i < place.line; i++)
        line = (line = strchr(line, '\n')) ? line + 1 : nullptr;
    if (!line || place.column > strcspn(line, "\n") + 1)
        return (struct spot){};
    return (struct spot){text, line - text->str + place.column - 1};
}

static bool apply(const struct rule *rule, struct spot spot)
{
    if (!spot.text)
        return false;
    size_t start = rule->reach == IN_FILE ? 0 : statement_start(spot);
    size_t end = rule->reach == IN_FILE       ? spot.text->len
                 : rule->reach == AROUND_SPOT ? statement_end(spot)
                                              : spot.offset;
    return replace_between(spot.text, start, end, rule->pattern, rule->replacement);
}

static bool reword_for(const struct build *build, const struct part *part, const struct finding *error)
{
    if (g_str_has_prefix(error->message, "initialization is not supported for __shared__")) {
        struct spot spot = spot_of(build, part, error, 0);
        return spot.text && skip_constructors(spot);
    }
    g_autofree char *callee =
        text_find("^reference to __host__ function '(\\w+)' in __host__ __device__", error->message);
    struct spot call = callee ? spot_of(build, part, error, 0) : (struct spot){};
    bool changed = call.text && divert_calls(call, callee);
    for (const struct rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++) {
        if (!g_regex_match_simple(rule->error, error->message, G_REGEX_RAW, 0) ||
            (rule->reach == BEFORE_BOTH_SPOTS && error->locations->len < 2))
            continue;
        bool only_first = rule->reach == BEFORE_SPOT || rule->reach == AROUND_SPOT;
        for (unsigned i = 0; i < (only_first ? 1 : error->locations->len); i++)
            changed |= apply(rule, spot_of(build, part, error, i));
    }
    return changed;
}

bool dialect_reword(const struct build *build, const struct part *part, const GPtrArray *errors)
{
    bool changed = false;
    for (unsigned i = 0; i < errors->len; i++)
        changed |= reword_for(build, part, errors->pdata[i]);
    return changed;
}

bool dialect_qualify_definitions(const struct build *build, const GPtrArray *errors)
{
    bool changed = false;
    for (unsigned i = 0; i < errors->len; i++) {
        const struct finding *error = errors->pdata[i];
        g_autofree char *name = text_find("^device function '(\\w+)\\(.* is not defined", error->message);
        for (const struct part *part = build->parts; name && part < build->parts + build->part_count; part++)
            if (part->path && part->language == LANGUAGE_CUDA)
                changed |= qualify_definition(text_of(build, part, part->unit.name), name);
    }
    return changed;
}
