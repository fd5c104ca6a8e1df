/* Library functions that are an instruction, or another function, under a new name. */
#include "sim/ops/scalar/resolve.h"

struct alias {
    const char *name, *meaning;
};

// clang-format off
#define BOTH_WIDTHS(name, stem) {name "f", stem ".f32"}, {name, stem ".f64"}
#define ROUNDS_TO_WHOLE(name, result, mode) {name "f" result, "cvt." mode ".f32.f32"}, {name result, "cvt." mode ".f64.f64"}
#define SINE_AND_COSINE(name, sine, cosine) {name ":1", "__nv_" sine}, {name ":2", "__nv_" cosine}

static const struct alias plain[] = {
    BOTH_WIDTHS("sqrt", "sqrt"), BOTH_WIDTHS("rsqrt", "rsqrt"), BOTH_WIDTHS("fabs", "abs"),
    BOTH_WIDTHS("fmin", "min"), BOTH_WIDTHS("fmax", "max"), BOTH_WIDTHS("fma", "fma"),
    BOTH_WIDTHS("llrint", "cvt.rni.s64"),
    ROUNDS_TO_WHOLE("floor", "", "rmi"), ROUNDS_TO_WHOLE("ceil", "", "rpi"), ROUNDS_TO_WHOLE("trunc", "", "rzi"),
    ROUNDS_TO_WHOLE("rint", "", "rni"), ROUNDS_TO_WHOLE("nearbyint", "", "rni"), ROUNDS_TO_WHOLE("modf", ":1", "rzi"),
    SINE_AND_COSINE("sincos", "sin", "cos"), SINE_AND_COSINE("sincospi", "sinpi", "cospi"),
    SINE_AND_COSINE("sincosf", "sinf", "cosf"), SINE_AND_COSINE("sincospif", "sinpif", "cospif"),
    SINE_AND_COSINE("fast_sincosf", "sinf", "cosf"),
    {"min", "min.s32"}, {"umin", "min.u32"}, {"llmin", "min.s64"}, {"ullmin", "min.u64"},
    {"max", "max.s32"}, {"umax", "max.u32"}, {"llmax", "max.s64"}, {"ullmax", "max.u64"},
    {"abs", "abs.s32"}, {"llabs", "abs.s64"}, {"sad", "sad.s32"}, {"usad", "sad.u32"},
    {"mulhi", "mul.hi.s32"}, {"umulhi", "mul.hi.u32"}, {"mul64hi", "mul.hi.s64"}, {"umul64hi", "mul.hi.u64"},
    {"mul24", "mul24.lo.s32"}, {"umul24", "mul24.lo.u32"},
    {"popc", "popc.b32"}, {"popcll", "popc.b64"}, {"clz", "clz.b32"}, {"clzll", "clz.b64"},
    {"brev", "brev.b32"}, {"brevll", "brev.b64"},
    {"saturatef", "cvt.sat.f32.f32"}, {"half2float", "cvt.f32.f16"}, {"rcp64h", "rcp.f64"},
    {"float_as_int", "cvt.u32.u32"}, {"float_as_uint", "cvt.u32.u32"},
    {"int_as_float", "cvt.u32.u32"}, {"uint_as_float", "cvt.u32.u32"},
    {"double_as_longlong", "cvt.u64.u64"}, {"longlong_as_double", "cvt.u64.u64"}, {"double2loint", "cvt.u32.u64"},
};

/* These names end in a rounding mode, which goes in the place of the question mark. */
#define TO_AND_FROM(integer, type) \
    {"float2" integer, "cvt.r?i." type ".f32"}, {"double2" integer, "cvt.r?i." type ".f64"}, \
    {integer "2float", "cvt.r?.f32." type}, {integer "2double", "cvt.r?.f64." type}
#define ARITHMETIC(name) {"f" name, name ".r?.f32"}, {"d" name, name ".r?.f64"}

static const struct alias rounded[] = {
    ARITHMETIC("add"), ARITHMETIC("sub"), ARITHMETIC("mul"), ARITHMETIC("div"), ARITHMETIC("rcp"), ARITHMETIC("sqrt"),
    TO_AND_FROM("int", "s32"), TO_AND_FROM("uint", "u32"), TO_AND_FROM("ll", "s64"), TO_AND_FROM("ull", "u64"),
    {"fmaf", "fma.r?.f32"}, {"fmaf_ieee", "fma.r?.f32"}, {"fma", "fma.r?.f64"}, {"frsqrt", "rsqrt.r?.f32"},
    {"double2float", "cvt.r?.f32.f64"}, {"float2half", "cvt.r?.f16.f32"},
};

static const struct alias modes[] = {{"_rn", "n"}, {"_rz", "z"}, {"_rd", "m"}, {"_ru", "p"}};
// clang-format on

static const char *meaning_of(const struct alias *aliases, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(aliases[i].name, name) == 0)
            return aliases[i].meaning;
    return nullptr;
}

char *alias_expand(const char *name)
{
    if (!g_str_has_prefix(name, "__nv_"))
        return nullptr;
    name += strlen("__nv_");
    const char *last = strrchr(name, '_');
    const char *mode = last ? meaning_of(modes, G_N_ELEMENTS(modes), last) : nullptr;
    if (!mode)
        return g_strdup(meaning_of(plain, G_N_ELEMENTS(plain), name));
    g_autofree char *stem = g_strndup(name, (size_t)(last - name));
    const char *meaning = meaning_of(rounded, G_N_ELEMENTS(rounded), stem);
    return meaning ? g_strdelimit(g_strdup(meaning), "?", *mode) : nullptr;
}
