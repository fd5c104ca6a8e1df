/* The SIMD video instructions, on two halfwords or four bytes: __vadd4 and its kin. */
#include "sim/ops/scalar/resolve.h"

#include <stdlib.h>

enum action { ADD, SUBTRACT, AVERAGE, DISTANCE, LEAST, GREATEST, EQ, NE, LT, LE, GT, GE };

/* A name is the opcode, the number of parts, and the test. */
static const char *const formats[] = {
    "vadd%u",    "vsub%u",    "vavrg%u",   "vabsdiff%u", "vmin%u",    "vmax%u",
    "vset%u.eq", "vset%u.ne", "vset%u.lt", "vset%u.le",  "vset%u.gt", "vset%u.ge",
};

struct video {
    struct lane_op lanes;
    enum action action;
    unsigned width;
    bool signed_result, signed_a, signed_b, saturates, sums;
};

static int act(enum action action, int a, int b)
{
    const int results[] = {
        [ADD] = a + b,           [SUBTRACT] = a - b,  [AVERAGE] = (a + b + (a + b >= 0)) >> 1,
        [DISTANCE] = abs(a - b), [LEAST] = MIN(a, b), [GREATEST] = MAX(a, b),
        [EQ] = a == b,           [NE] = a != b,       [LT] = (a < b),
        [LE] = a <= b,           [GT] = (a > b),      [GE] = a >= b,
    };
    return results[action];
}

static uint64_t compute(const struct lane_op *op, const uint64_t *sources)
{
    const struct video *video = (const struct video *)op;
    int mask = (1 << video->width) - 1, least = video->signed_result ? -(mask + 1) / 2 : 0;
    uint32_t packed = 0, sum = (uint32_t)sources[2];
    for (unsigned shift = 0; shift < 32; shift += video->width) {
        int part = act(video->action, (int)extend(sources[0] >> shift, video->width, video->signed_a),
                       (int)extend(sources[1] >> shift, video->width, video->signed_b));
        if (video->saturates)
            part = CLAMP(part, least, least + mask);
        packed |= (uint32_t)(part & mask) << shift;
        sum += (uint32_t)part;
    }
    return video->sums ? sum : packed;
}

struct op *video_op_new(const struct op_name *name)
{
    if (name->stem[0] != 'v' || name->type_count < 2)
        return nullptr;
    struct video video = {
        .lanes = {{lane_op_run, PTX_U32, {PTX_U32, PTX_U32, PTX_U32}}, compute},
        .signed_result = ptx_type_is_signed(name->types[0]),
        .signed_a = ptx_type_is_signed(name->types[name->type_count - 2]),
        .signed_b = ptx_type_is_signed(name->types[name->type_count - 1]),
        .saturates = name->sat,
        .sums = g_str_has_suffix(name->stem, ".add"),
    };
    for (video.action = ADD; video.action <= GE; video.action++)
        for (video.width = 8; video.width <= 16; video.width *= 2) {
            g_autofree char *opcode = g_strdup_printf(formats[video.action], 32 / video.width);
            g_autofree char *stem = g_strconcat(opcode, video.sums ? ".add" : "", nullptr);
            if (strcmp(stem, name->stem) == 0)
                return g_memdup2(&video, sizeof video);
        }
    return nullptr;
}
