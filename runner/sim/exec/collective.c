/* collective.c: shuffles, votes, matches and __syncwarp.
 *
 * The lanes of a mask may arrive at different times, and even at different instructions of the same kind.
 */
#include "sim/exec/block.h"

#include "sim/checks/sync.h"
#include "sim/exec/taint.h"

#ifdef __AVX512F__
#include <immintrin.h>
#endif

enum { MEMBERS, VALUE, LANE, BOUNDS, COLLECTIVE_SOURCES };

/* One warp's lanes at collectives of one kind. */
struct meeting {
    const struct instruction *instruction; /* one of theirs */
    unsigned warp;
    uint32_t present;
    const uint32_t *source[COLLECTIVE_SOURCES];
    const taint *value_taints; /* null when all are set */

    /* Where a shuffle's lanes read, which is mostly the same for all warps. */
    const uint32_t *routed_by[2];
    alignas(64) uint32_t from[WARP_LANES], in_range[WARP_LANES];

    alignas(64) uint32_t result[2][WARP_LANES];
    alignas(64) taint result_taints[WARP_LANES];
    bool tainted;
};

static void set_taint(struct meeting *meeting, unsigned lane, taint value)
{
    for (unsigned other = 0; !meeting->tainted && other < WARP_LANES; other++)
        meeting->result_taints[other] = 0;
    meeting->tainted = true;
    meeting->result_taints[lane] = value;
}

/* As the PTX ISA defines shfl.sync. */
static void route(struct meeting *meeting)
{
    const uint32_t *restrict given = meeting->routed_by[0] = meeting->source[LANE],
                             *restrict bounds = meeting->routed_by[1] = meeting->source[BOUNDS];
    unsigned mode = meeting->instruction->variant;
    int32_t up = -(mode == SHUFFLE_UP), down = -(mode == SHUFFLE_DOWN), across = -(mode == SHUFFLE_XOR),
            index = -(mode == SHUFFLE_INDEX);
    for (int32_t lane = 0; lane < WARP_LANES; lane++) {
        int32_t step = (int32_t)given[lane] & 31, segment = (int32_t)(bounds[lane] >> 8) & 31;
        int32_t first = lane & segment, limit = first | ((int32_t)bounds[lane] & 31 & ~segment);
        int32_t wanted = (up & (lane - step)) | (down & (lane + step)) | (across & (lane ^ step)) |
                         (index & (first | (step & ~segment)));
        int32_t in_range = -((wanted ^ up) <= (limit ^ up));
        meeting->in_range[lane] = (uint32_t)in_range;
        meeting->from[lane] = (uint32_t)(in_range ? wanted : lane);
    }
}

ALWAYS_INLINE void permute_lanes(uint32_t *restrict to, const uint32_t *restrict values,
                                 const uint32_t *restrict from)
{
#ifdef __AVX512F__
    for (unsigned lane = 0; lane < WARP_LANES; lane += 16)
        _mm512_storeu_si512(to + lane, _mm512_permutex2var_epi32(_mm512_loadu_si512(values),
                                                                 _mm512_loadu_si512(from + lane),
                                                                 _mm512_loadu_si512(values + 16)));
#else
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        to[lane] = values[from[lane]];
#endif
}

static void shuffle(struct block *block, struct meeting *meeting, uint32_t group)
{
    if (meeting->routed_by[0] != meeting->source[LANE] || meeting->routed_by[1] != meeting->source[BOUNDS])
        route(meeting);
    const uint32_t *from = meeting->from;
    alignas(64) uint32_t values[WARP_LANES];
    permute_lanes(values, meeting->source[VALUE], from);
    FOR_EACH_BIT (lane, group == ALL_LANES && !meeting->value_taints ? 0 : group) {
        if (!(group >> from[lane] & 1)) {
            values[lane] = 0;
            set_taint(meeting, lane,
                      taint_of_absent_lane(&block->core->scene, meeting->instruction,
                                           meeting->warp * WARP_LANES + lane, from[lane]) |
                          0xf);
        } else if (meeting->value_taints) {
            set_taint(meeting, lane, meeting->value_taints[from[lane]]);
        }
    }
    copy_lanes(meeting->result[0], values, group, 4);
    copy_lanes(meeting->result[1], meeting->in_range, group, 4);
}

static void answer_all(struct meeting *meeting, unsigned result, uint32_t lanes, uint32_t value)
{
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        meeting->result[result][lane] = lanes & lane_bit[lane] ? value : meeting->result[result][lane];
}

static void vote(struct meeting *meeting, uint32_t group)
{
    uint32_t ballot = lanes_where(meeting->source[VALUE]) & group;
    unsigned mode = meeting->instruction->variant;
    bool holds = mode == VOTE_ANY ? ballot != 0 : ballot == group || (mode == VOTE_UNIFORM && ballot == 0);
    answer_all(meeting, 0, group, mode == VOTE_BALLOT ? ballot : -(uint32_t)holds);
}

static void match(struct meeting *meeting, uint32_t group)
{
    const uint32_t *low = meeting->source[VALUE], *high = meeting->source[VALUE + 1];
    for (uint32_t left = group, same; left; left &= ~same) {
        same = lanes_equal(low, low[lowest(left)], UINT32_MAX) &
               lanes_equal(high, high[lowest(left)], UINT32_MAX) & group;
        answer_all(meeting, 0, same, meeting->instruction->variant == MATCH_ANY || same == group ? same : 0);
        answer_all(meeting, 1, same, -(uint32_t)(same == group));
    }
}

static void perform(struct block *block, struct meeting *meeting, uint32_t group)
{
    unsigned kind = meeting->instruction->variant;
    if (kind <= SHUFFLE_INDEX) {
        shuffle(block, meeting, group);
    } else if (kind == SYNC_WARP) {
        order_sync_warp(&block->order, meeting->warp, group, group == block->alive[meeting->warp]);
    } else {
        (kind <= VOTE_BALLOT ? vote : match)(meeting, group);
        FOR_EACH_BIT (voter, meeting->value_taints ? group : 0)
            FOR_EACH_BIT (lane, meeting->value_taints[voter] ? group : 0)
                set_taint(
                    meeting, lane,
                    taint_computed(&block->core->scene, meeting->value_taints[voter], meeting->instruction) |
                        0xf);
    }
}

static const struct instruction *where_is(const struct block *block, unsigned warp, unsigned lane)
{
    for (unsigned i = 0; i < block->waiting->len; i++) {
        const struct path *path = &g_array_index(block->waiting, struct path, i);
        if (path->warps >> warp & 1 && path->lanes[warp] >> lane & 1)
            return path_instruction(block, path);
    }
    return nullptr;
}

/* Performs the operation for each mask whose live lanes are all there. Returns the lanes that may go on. */
static uint32_t meet(struct block *block, struct meeting *meeting, bool force)
{
    const struct scene *scene = &block->core->scene;
    unsigned warp = meeting->warp;
    uint32_t done = 0, alive = block->alive[warp];
    meeting->tainted = false;
    for (uint32_t left = meeting->present, group; left; left &= ~group) {
        uint32_t mask = meeting->source[MEMBERS][lowest(left)];
        group = lanes_equal(meeting->source[MEMBERS], mask, alive) & left;
        uint32_t missing = mask & alive & ~group, outside = group & ~mask;
        if (outside)
            report_outside_mask(scene, meeting->instruction, warp, outside, mask);
        else if (missing && force)
            report_mask_unmet(scene, where_is(block, warp, lowest(group)), warp, mask, missing,
                              where_is(block, warp, lowest(missing)));
        else if (missing)
            continue;
        perform(block, meeting, group);
        done |= group;
    }
    return done;
}

static void deliver(struct block *block, const struct meeting *meeting, const struct instruction *instruction,
                    uint32_t lanes)
{
    for (unsigned i = 0; i < instruction->result_count; i++) {
        copy_lanes(slot_lanes(block, instruction->result[i], meeting->warp), meeting->result[i], lanes, 4);
        if (block->tainted || meeting->tainted)
            taint_set(block, instruction->result[i], meeting->warp, lanes,
                      i == 0 && meeting->tainted ? meeting->result_taints : nullptr);
    }
}

void run_collective(struct block *block, const struct instruction *instruction)
{
    struct path *path = &block->path;
    struct meeting meeting; /* too large to clear */
    meeting.instruction = instruction;
    meeting.routed_by[0] = nullptr;
    FOR_EACH_BIT (warp, path->warps) {
        meeting.warp = warp;
        meeting.present = path->lanes[warp];
        meeting.value_taints = taints_of(block, instruction->source[VALUE], warp);
        for (unsigned i = 0; i < COLLECTIVE_SOURCES; i++)
            meeting.source[i] = slot_lanes(block, instruction->source[i], warp);
        uint32_t done = meet(block, &meeting, false), waiting = meeting.present & ~done;
        deliver(block, &meeting, instruction, done);
        if (waiting) {
            path_park_lanes(block, path, warp, waiting, path->pc, PATH_AT_COLLECTIVE);
            path_remove_lanes(path, warp, waiting);
        }
    }
}

static bool waits_for(const struct block *block, const struct path *path, unsigned warp, unsigned kind)
{
    return path->state == PATH_AT_COLLECTIVE && path->warps >> warp & 1 &&
           path_instruction(block, path)->variant == kind;
}

static bool resolve_in_warp(struct block *block, unsigned warp, const struct instruction *instruction,
                            bool force)
{
    uint32_t sources[COLLECTIVE_SOURCES][WARP_LANES] = {};
    taint taints[WARP_LANES] = {};
    struct meeting meeting = {.instruction = instruction,
                              .warp = warp,
                              .source = {sources[0], sources[1], sources[2], sources[3]},
                              .value_taints = taints};
    for (unsigned i = 0; i < block->waiting->len; i++) {
        const struct path *path = &g_array_index(block->waiting, struct path, i);
        if (!waits_for(block, path, warp, instruction->variant))
            continue;
        const uint32_t *slots = path_instruction(block, path)->source;
        meeting.present |= path->lanes[warp];
        for (unsigned source = 0; source < COLLECTIVE_SOURCES; source++)
            copy_lanes(sources[source], slot_lanes(block, slots[source], warp), path->lanes[warp], 4);
        if (taints_of(block, slots[VALUE], warp))
            copy_lanes(taints, taints_of(block, slots[VALUE], warp), path->lanes[warp], 4);
    }
    uint32_t done = meet(block, &meeting, force);
    for (unsigned i = 0; i < block->waiting->len; i++) {
        struct path path = g_array_index(block->waiting, struct path, i);
        uint32_t lanes = waits_for(block, &path, warp, instruction->variant) ? path.lanes[warp] & done : 0;
        if (!lanes)
            continue;
        deliver(block, &meeting, path_instruction(block, &path), lanes);
        path_remove_lanes(&g_array_index(block->waiting, struct path, i), warp, lanes);
        path_park_lanes(block, &path, warp, lanes, path.pc + 1, PATH_READY);
    }
    return done != 0;
}

bool resolve_collectives(struct block *block, bool force)
{
    bool any = false;
    for (unsigned i = 0; i < block->waiting->len && !(any && force); i++) {
        const struct path *path = &g_array_index(block->waiting, struct path, i);
        const struct instruction *instruction = path_instruction(block, path);
        FOR_EACH_BIT (warp, path->state == PATH_AT_COLLECTIVE ? path->warps : 0)
            any |= resolve_in_warp(block, warp, instruction, force);
    }
    return any;
}
