#include "record/output.h"

#include <inttypes.h>
#include <math.h>

static const struct {
    const char *name;
    size_t size;
} types[] = {
    [CULAB_I8] = {"signed char", 1}, [CULAB_U8] = {"unsigned char", 1},
    [CULAB_I16] = {"short", 2},      [CULAB_U16] = {"unsigned short", 2},
    [CULAB_I32] = {"int", 4},        [CULAB_U32] = {"unsigned", 4},
    [CULAB_I64] = {"long long", 8},  [CULAB_U64] = {"unsigned long long", 8},
    [CULAB_F32] = {"float", 4},      [CULAB_F64] = {"double", 8},
};

void output_free(struct output *output)
{
    g_free(output->name);
    g_free(output->symbols);
    g_bytes_unref(output->expected);
    g_bytes_unref(output->actual);
    g_free(output->states);
    g_free(output);
}

size_t output_length(const struct output *output)
{
    return output->shape.rows * output->shape.columns;
}

size_t element_size(enum culab_type type)
{
    return types[type].size;
}

const char *element_type_name(enum culab_type type)
{
    return types[type].name;
}

bool element_is_real(enum culab_type type)
{
    return type == CULAB_F32 || type == CULAB_F64;
}

double element_value(enum culab_type type, const void *array, size_t index)
{
    switch (type) {
    case CULAB_I8:
        return ((const int8_t *)array)[index];
    case CULAB_U8:
        return ((const uint8_t *)array)[index];
    case CULAB_I16:
        return ((const int16_t *)array)[index];
    case CULAB_U16:
        return ((const uint16_t *)array)[index];
    case CULAB_I32:
        return ((const int32_t *)array)[index];
    case CULAB_U32:
        return ((const uint32_t *)array)[index];
    case CULAB_I64:
        return (double)((const int64_t *)array)[index];
    case CULAB_U64:
        return (double)((const uint64_t *)array)[index];
    case CULAB_F32:
        return ((const float *)array)[index];
    default:
        return ((const double *)array)[index];
    }
}

static void write_real(double value, bool single, char *text)
{
    if (isnan(value)) {
        g_strlcpy(text, "nan", ELEMENT_TEXT_SIZE);
        return;
    }
    static const char *const formats[2][4] = {{"%.15g", "%.16g", "%.17g"}, {"%.6g", "%.7g", "%.8g", "%.9g"}};
    for (unsigned i = 0; i < 4 && formats[single][i]; i++) {
        double read_back =
            g_ascii_strtod(g_ascii_formatd(text, ELEMENT_TEXT_SIZE, formats[single][i], value), nullptr);
        if (single ? (float)read_back == value : read_back == value)
            return;
    }
}

char *element_text(enum culab_type type, const void *array, size_t index, char text[ELEMENT_TEXT_SIZE])
{
    if (element_is_real(type))
        write_real(element_value(type, array, index), type == CULAB_F32, text);
    else if (type == CULAB_U64)
        g_snprintf(text, ELEMENT_TEXT_SIZE, "%" PRIu64, ((const uint64_t *)array)[index]);
    else if (type == CULAB_I64)
        g_snprintf(text, ELEMENT_TEXT_SIZE, "%" PRId64, ((const int64_t *)array)[index]);
    else
        g_snprintf(text, ELEMENT_TEXT_SIZE, "%" PRId64, (int64_t)element_value(type, array, index));
    return text;
}

size_t argument_element_size(const struct culab_argument *argument)
{
    return argument->struct_size ? argument->struct_size : element_size(argument->type);
}

size_t argument_size(const struct culab_argument *argument)
{
    return argument_element_size(argument) * argument->shape.rows * argument->shape.columns;
}

bool argument_is_judged(const struct culab_argument *argument)
{
    return argument->role == CULAB_OUTPUT || argument->role == CULAB_INOUT;
}
