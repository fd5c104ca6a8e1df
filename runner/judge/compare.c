#include "judge/compare.h"

#include <math.h>

double tolerance_at(struct tolerance tolerance, double expected)
{
    return tolerance.absolute + tolerance.relative * fabs(expected);
}

static bool reals_match(double expected, double actual, struct tolerance tolerance)
{
    if (!isfinite(expected) || !isfinite(actual))
        return actual == expected;
    return fabs(actual - expected) <= tolerance_at(tolerance, expected);
}

/* One loop for each width, so that the compiler sees whole loads. */
#define MARK_ELEMENTS(Bits, matches)                                                                         \
    for (size_t i = 0; i < length; i++) {                                                                    \
        Bits got = ((const Bits *)actual)[i];                                                                \
        if (got == ((const Bits *)expected)[i])                                                              \
            continue;                                                                                        \
        bool unwritten = starts_unwritten && got == (Bits)(unwritten_byte * (UINT64_MAX / 0xFF));            \
        if (unwritten || !(matches)) {                                                                       \
            output->states[i] = unwritten ? ELEMENT_UNWRITTEN : ELEMENT_DIFFERS;                             \
            output->wrong_count++;                                                                           \
            output->unwritten_count += unwritten;                                                            \
        }                                                                                                    \
    }

static void mark_elements(struct output *output, uint8_t unwritten_byte, struct tolerance tolerance)
{
    const void *expected = g_bytes_get_data(output->expected, nullptr);
    const void *actual = g_bytes_get_data(output->actual, nullptr);
    size_t length = output_length(output), width = element_size(output->type);
    bool starts_unwritten = output->role == CULAB_OUTPUT;
    bool real = element_is_real(output->type) && output->role != CULAB_INPUT;
    if (width == 1)
        MARK_ELEMENTS(uint8_t, false)
    else if (width == 2)
        MARK_ELEMENTS(uint16_t, false)
    else if (width == 4)
        MARK_ELEMENTS(uint32_t,
                      real &&reals_match(((const float *)expected)[i], ((const float *)actual)[i], tolerance))
    else
        MARK_ELEMENTS(uint64_t, real &&reals_match(((const double *)expected)[i], ((const double *)actual)[i],
                                                   tolerance))
}

struct output *compare_argument(const struct trial *trial, unsigned index, void *actual,
                                struct tolerance tolerance)
{
    const struct culab_argument *declared = &trial->arguments[index].declared;
    GBytes *expected = trial->values[index];
    struct output *output = g_new(struct output, 1);
    *output = (struct output){
        .name = g_strdup(declared->name),
        .role = declared->role,
        .type = declared->type,
        .shape = declared->shape,
        .symbols = g_strdup(declared->symbols),
        .expected = g_bytes_ref(expected),
    };
    if (declared->struct_size) {
        if (declared->struct_size % element_size(output->type) != 0)
            output->type = CULAB_U8;
        output->shape = culab_grid(output_length(output), declared->struct_size / element_size(output->type));
    }
    if (!actual && output_length(output) > 0) {
        output->wrong_count = output_length(output);
        return output;
    }
    output->actual = g_bytes_new_take(actual, g_bytes_get_size(expected));
    output->states = g_malloc0(output_length(output) + 1);
    mark_elements(output, trial->unwritten_byte, tolerance);
    return output;
}

bool expects_unwritten_value(const struct trial *trial)
{
    uint64_t unwritten = trial->unwritten_byte * (UINT64_MAX / 0xFF);
    for (unsigned i = 0; i < trial->argument_count; i++) {
        const struct culab_argument *declared = &trial->arguments[i].declared;
        size_t size, width = element_size(declared->type);
        const char *start = g_bytes_get_data(trial->values[i], &size);
        if (declared->role != CULAB_OUTPUT || size == 0)
            continue;
        for (const char *at = start; (at = memmem(at, size - (size_t)(at - start), &unwritten, width)); at++)
            if ((size_t)(at - start) % width == 0)
                return true;
    }
    return false;
}

/* The length of the real number at `text`, which has a point; 0 when there is none. */
static size_t real_at(const char *text, double *value)
{
    const char *digits = text + (*text == '-');
    size_t whole = strspn(digits, "0123456789");
    if (whole == 0 || digits[whole] != '.' || !g_ascii_isdigit(digits[whole + 1]))
        return 0;
    char *end;
    *value = g_ascii_strtod(text, &end);
    return (size_t)(end - text);
}

static bool lines_match(const char *expected, const char *printed, struct tolerance tolerance)
{
    while (*expected) {
        double x = 0, y = 0;
        size_t length_x = real_at(expected, &x), length_y = length_x ? real_at(printed, &y) : 0;
        if (length_y ? !reals_match(x, y, tolerance) : *expected != *printed)
            return false;
        expected += length_y ? length_x : 1;
        printed += length_y ? length_y : 1;
    }
    return !*printed;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static GStrv lines_of(const char *text, bool sorted)
{
    g_autofree char *copy = g_strchomp(g_strdup(text));
    GStrv lines = g_strsplit(copy, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strchomp(*line);
    if (sorted)
        qsort(lines, g_strv_length(lines), sizeof *lines, by_text);
    return lines;
}

/* Moves the first of `printed` that matches to its front. After sorting, only rounding puts one elsewhere. */
static bool take_line(const char *expected, char **printed, struct tolerance tolerance)
{
    for (char **line = printed; *line && (line == printed || tolerance.any_line_order); line++) {
        if (lines_match(expected, *line, tolerance)) {
            char *found = *line;
            memmove(printed + 1, printed, (size_t)(line - printed) * sizeof *line);
            *printed = found;
            return true;
        }
    }
    return false;
}

bool texts_match(const char *expected, const GString *printed, struct tolerance tolerance)
{
    if (strlen(printed->str) != printed->len)
        return false;
    g_auto(GStrv) wanted = lines_of(expected, tolerance.any_line_order);
    g_auto(GStrv) got = lines_of(printed->str, tolerance.any_line_order);
    unsigned i = 0;
    while (wanted[i] && take_line(wanted[i], got + i, tolerance))
        i++;
    return !wanted[i] && !got[i];
}
