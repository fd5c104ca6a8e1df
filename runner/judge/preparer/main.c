/* culab-prepare: runs a lab's `prepare` where a crash or a hang harms nothing. See protocol.h. */
#include "base/nearest.h"
#include "judge/preparer/arrays.h"
#include "judge/preparer/protocol.h"

#include <dlfcn.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

struct preparation {
    struct culab_case calls; /* first, so that the lab's pointer is ours */
    char **parameters;       /* key, value and origin of each */
    GPtrArray *read;
    GString *text;
    uint64_t random_state;
};

G_NORETURN static void refuse_missing(char **parameters, const char *key)
{
    GPtrArray *names = g_ptr_array_new();
    for (char **parameter = parameters; *parameter; parameter += 3)
        g_ptr_array_add(names, *parameter);
    g_ptr_array_add(names, nullptr);
    const char *nearest = nearest_name(key, (const char *const *)names->pdata);
    for (char **parameter = parameters; *parameter; parameter += 3)
        if (*parameter == nearest)
            refuse("lab.c asks for the parameter '%s', which [params] lacks; the nearest is '%s' (%s)", key,
                   nearest, parameter[2]);
    refuse("lab.c asks for the parameter '%s', but the lab's INI file has no [params]", key);
}

static char **find_parameter(struct culab_case *c, const char *key)
{
    struct preparation *preparation = (struct preparation *)c;
    for (char **parameter = preparation->parameters; *parameter; parameter += 3) {
        if (g_ascii_strcasecmp(*parameter, key) == 0) {
            if (!g_ptr_array_find(preparation->read, *parameter, nullptr))
                g_ptr_array_add(preparation->read, *parameter);
            return parameter;
        }
    }
    refuse_missing(preparation->parameters, key);
}

static double real_parameter(struct culab_case *c, const char *key)
{
    return g_ascii_strtod(find_parameter(c, key)[1], nullptr);
}

static int whole_parameter(struct culab_case *c, const char *key)
{
    char **parameter = find_parameter(c, key);
    double value = g_ascii_strtod(parameter[1], nullptr);
    if (strchr(parameter[1], '.') || value != floor(value) || value < INT_MIN || value > INT_MAX)
        refuse("%s: '%s' needs a whole number that fits an int, not %s", parameter[2], key, parameter[1]);
    return (int)value;
}

G_GNUC_PRINTF(2, 0) static void expect_text(struct culab_case *c, const char *format, va_list arguments)
{
    struct preparation *preparation = (struct preparation *)c;
    if (!preparation->text)
        preparation->text = g_string_new(nullptr);
    g_string_append_vprintf(preparation->text, format, arguments);
}

/* SplitMix64. */
static uint64_t next_random(struct culab_case *c)
{
    uint64_t z = ((struct preparation *)c)->random_state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

static const struct culab_lab *load(const char *path)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        refuse("its plugin cannot be loaded: %s", dlerror());
    const struct culab_lab *lab = dlsym(library, "culab_lab");
    if (!lab)
        refuse("%s lacks the entry 'culab_lab'; end lab.c with CULAB_LAB(prepare)", path);
    if (lab->abi != CULAB_ABI)
        refuse("%s has ABI version %u, but this culab has version %d; rebuild it with this culab's headers",
               path, lab->abi, CULAB_ABI);
    return lab;
}

static void hand_over(const struct preparation *preparation)
{
    const char *text = preparation->text ? preparation->text->str : nullptr;
    if (text && !g_utf8_validate(text, -1, nullptr))
        refuse("the text that lab.c expects is not UTF-8");
    GVariant *read =
        g_variant_new_strv((const char *const *)preparation->read->pdata, preparation->read->len);
    GVariant *prepared = g_variant_new("(*ms@as)", arrays_finish(text != nullptr), text, read);
    size_t size = g_variant_get_size(prepared);
    void *file = MAP_FAILED;
    if (ftruncate(PREPARED_DESCRIPTOR, (off_t)size) == 0)
        file = mmap(nullptr, size, PROT_WRITE, MAP_SHARED | MAP_POPULATE, PREPARED_DESCRIPTOR, 0);
    if (file == MAP_FAILED)
        refuse("there is no memory for %zu bytes of inputs and outputs", size);
    g_variant_store(prepared, file);
}

int main(int argc, char **argv)
{
    if (argc != 2 && (argc < 4 || argc % 3 != 1))
        return 2;
    const struct culab_lab *lab = load(argv[1]);
    if (argc > 2) {
        struct preparation preparation = {
            .calls = {whole_parameter, real_parameter, arrays_declare, expect_text, next_random},
            .parameters = argv + 4,
            .read = g_ptr_array_new(),
            .random_state = g_ascii_strtoull(argv[2], nullptr, 16),
        };
        arrays_begin(g_ascii_strtoull(argv[3], nullptr, 10));
        lab->prepare(&preparation.calls);
        hand_over(&preparation);
    }
    _exit(0); /* the variants' destructors would call a runtime that is not here */
}
