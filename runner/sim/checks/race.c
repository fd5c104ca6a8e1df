#include "sim/checks/race.h"

#include "sim/memory/outline.h"

/* A record is an access's stamp within its launch, above its instruction's number, above its thread. These
 * nearly always fit the low half, and the launch's own stamp is added to the high one. */
enum { THREAD_BITS = 10, THREAD_MASK = (1 << THREAD_BITS) - 1, LAUNCH_SHIFT = 32 };

static const unsigned first_history[] = {
    [ACCESS_READ] = FIRST_READ, [ACCESS_WRITE] = LAST_WRITE, [ACCESS_ATOMIC] = FIRST_ATOMIC};

enum {
    READS = 1 << FIRST_READ | 1 << OTHER_READ,
    ATOMICS = 1 << FIRST_ATOMIC | 1 << OTHER_ATOMIC,
};

/* All of its histories begin outlines together. */
ALWAYS_INLINE bool has_outlines(const struct shadow *shadow)
{
    return shadow->history[LAST_WRITE].outline;
}

bool race_plan(struct allocation *allocation, const struct usage *usage)
{
    struct shadow *shadow = &allocation->shadow;
    bool reads = usage->kinds & 1U << ACCESS_READ, writes = usage->kinds & 1U << ACCESS_WRITE,
         updates = usage->kinds & 1U << ACCESS_ATOMIC;
    shadow->kinds = usage->kinds;
    shadow->reduction = usage->reduction;
    shadow->can_race =
        writes || (updates && (reads || (usage->block_scope && allocation->kind != ALLOCATION_SHARED)));
    shadow->cell_shift = lowest(usage->narrowest | 16);
    atomic_store_explicit(&shadow->recorded, 0, memory_order_relaxed);
    if (!shadow->can_race)
        return true;
    bool has_history = shadow->history[LAST_WRITE].groups || shadow->history[FIRST_ATOMIC].groups;
    if (!has_history || has_outlines(shadow) || shadow->history_shift > shadow->cell_shift) {
        allocation_forget_history(allocation);
        shadow->history_shift = shadow->cell_shift;
    }
    unsigned needed = (writes ? 1 << LAST_WRITE : 0) | (reads ? READS : 0) | (updates ? ATOMICS : 0);
    shadow->may_outline =
        outline_may_pay(allocation->size, allocation->size >> shadow->cell_shift, bit_count(needed));
    FOR_EACH_BIT (history, needed)
        if (!shadow->history[history].groups &&
            !history_make(&shadow->history[history], allocation->size >> shadow->history_shift))
            return false;
    return true;
}

/* What one access needs while it walks over its cells. */
struct cell_walk {
    const struct scene *scene;
    struct block_order *order;
    const struct access *access;
    struct shadow *shadow;
    unsigned own, rivals; /* the history that it adds to, and those that it may conflict with */
    uint64_t record;      /* lacks the lane */

    /* Finished records are ordered before everything, those from `resumed` on are this block's,
     * and those of them before `barrier` are ordered before all of its threads. */
    struct moments moments;
    uint64_t resumed, barrier;
};

ALWAYS_INLINE uint64_t first_record_at(const struct scene *scene, const struct timeline *timeline,
                                       uint32_t stamp)
{
    return ((uint64_t)timeline->launch << LAUNCH_SHIFT) +
           ((uint64_t)(stamp - timeline->launch) << (THREAD_BITS + scene->access_bits));
}

/* For a record of this launch. */
ALWAYS_INLINE uint32_t stamp_of(const struct cell_walk *walk, uint64_t record)
{
    uint32_t launch = walk->order->timeline->launch;
    return launch + (uint32_t)((record - ((uint64_t)launch << LAUNCH_SHIFT)) >>
                               (THREAD_BITS + walk->scene->access_bits));
}

ALWAYS_INLINE bool is_open(const struct cell_walk *walk, uint64_t record, uint64_t thread)
{
    return (record >= walk->moments.finished) &
           ((record < walk->resumed) | ((record >= walk->barrier) & ((record & THREAD_MASK) != thread)));
}

static void note_recorded(struct shadow *shadow, unsigned history)
{
    if (!(atomic_load_explicit(&shadow->recorded, memory_order_relaxed) >> history & 1))
        atomic_fetch_or_explicit(&shadow->recorded, 1U << history, memory_order_relaxed);
}

static struct race_party party_of(const struct cell_walk *walk, uint64_t record)
{
    const struct program *program = walk->scene->program;
    unsigned access = record >> THREAD_BITS & ((1U << walk->scene->access_bits) - 1);
    return (struct race_party){
        .instruction = instruction_at(program->code, g_array_index(program->accesses, uint32_t, access)),
        .block = record >= walk->resumed ? walk->order->block
                                         : timeline_block_at(walk->order->timeline, stamp_of(walk, record)),
        .thread = record & THREAD_MASK,
    };
}

static bool is_volatile_store(const struct instruction *access)
{
    return access->action == DO_STORE && (access->marks & MARK_VOLATILE);
}

/* Whether the two may meet without any order: atomics within their scope, and volatile flags. */
static bool may_overlap(const struct race_party *one, const struct race_party *other)
{
    const struct instruction *a = one->instruction, *b = other->instruction;
    bool in_scope = one->block == other->block || (a->scope == SCOPE_DEVICE && b->scope == SCOPE_DEVICE);
    if (!(a->marks & MARK_ATOMIC))
        return false;
    return in_scope && ((b->marks & MARK_ATOMIC) || (b->action == DO_LOAD && (b->marks & MARK_VOLATILE)));
}

static bool is_flag_protocol(const struct instruction *poll, const struct instruction *store)
{
    return (poll->marks & MARK_POLLS) && is_volatile_store(store);
}

/* The last block to take a ticket may reset the counter: its atomic has read what all others left. */
static bool has_last_ticket(const struct cell_walk *walk, const struct race *race, uint64_t record,
                            uint64_t cell)
{
    if (race->earlier.instruction->action != DO_ATOMIC ||
        (walk->own != LAST_WRITE && !walk->scene->program->releases))
        return false;
    uint64_t last = history_get(&walk->shadow->history[OTHER_ATOMIC], cell);
    if (last < MAX(walk->resumed, walk->moments.finished) || stamp_of(walk, last) < stamp_of(walk, record))
        return false;
    const struct instruction *ticket = party_of(walk, last).instruction;
    return ticket->action == DO_ATOMIC && ticket->result_count &&
           order_within_block(walk->order, last & THREAD_MASK, stamp_of(walk, last), race->later.thread);
}

static uint8_t stored_byte(const struct access *access, unsigned lane, unsigned byte)
{
    unsigned size = ptx_type_size(access->instruction->type);
    return (uint8_t)(lane_get(access->data[byte / size], lane, MAX(size, 4)) >> byte % size * 8);
}

/* Lower lanes of this very store have not reached memory yet. */
static bool stores_same_value(const struct cell_walk *walk, unsigned lane, uint64_t cell)
{
    const struct access *access = walk->access;
    if (!access->data)
        return false;
    unsigned lower = lane;
    while (lower-- > 0 &&
           !(access->lanes >> lower & 1 && access_offset(access, lower) == access_offset(access, lane)))
        ;
    uint64_t start = cell << walk->shadow->cell_shift;
    for (uint64_t offset = start; offset < start + (1U << walk->shadow->cell_shift); offset++) {
        unsigned byte = (unsigned)(offset - access_offset(access, lane));
        if (stored_byte(access, lane, byte) !=
            (lower < lane ? stored_byte(access, lower, byte) : access->allocation->bytes[offset]))
            return false;
    }
    return true;
}

static void judge(const struct cell_walk *walk, uint64_t record, unsigned lane, uint64_t cell)
{
    const struct access *access = walk->access;
    uint32_t stamp = stamp_of(walk, record);
    struct race race = {
        .earlier = party_of(walk, record),
        .later = {access->instruction, walk->order->block, access->warp * WARP_LANES + lane},
        .allocation = access->allocation,
        .offset = cell << walk->shadow->cell_shift,
    };
    const struct race_party *earlier = &race.earlier, *later = &race.later;
    if (earlier->block == later->block &&
        order_within_block(walk->order, earlier->thread, stamp, later->thread))
        return;
    if (may_overlap(earlier, later) || may_overlap(later, earlier) ||
        is_flag_protocol(earlier->instruction, later->instruction) ||
        is_flag_protocol(later->instruction, earlier->instruction) ||
        has_last_ticket(walk, &race, record, cell) ||
        order_through_fences(walk->order, earlier->block, earlier->thread, stamp, later->thread))
        return;
    race.same_value = instruction_access_kind(earlier->instruction) == ACCESS_WRITE &&
                      walk->own == LAST_WRITE && stores_same_value(walk, lane, cell);
    report_race(walk->scene, &race);
}

ALWAYS_INLINE bool is_concurrent(const struct cell_walk *walk, uint64_t record, unsigned thread)
{
    return is_open(walk, record, thread) &&
           (record < walk->resumed ||
            !order_within_block(walk->order, record & THREAD_MASK, stamp_of(walk, record), thread));
}

/* How little it takes to order two records: 0 within a warp, 1 within a block, 2 for another block's. */
ALWAYS_INLINE unsigned separation(const struct cell_walk *walk, uint64_t a, uint64_t b)
{
    if ((a < walk->resumed) != (b < walk->resumed))
        return 2;
    return (a & THREAD_MASK) / WARP_LANES != (b & THREAD_MASK) / WARP_LANES;
}

ALWAYS_INLINE void put(const struct cell_walk *walk, unsigned history, uint64_t group, unsigned cells,
                       uint64_t start)
{
    struct history *into = &walk->shadow->history[history];
    if (into->outline)
        outline_put(into, &into->groups[group], cells, start, walk->moments);
    else
        history_put(into, &into->groups[group], cells, start, walk->moments);
}

ALWAYS_INLINE void remember(const struct cell_walk *walk, uint64_t cell, unsigned lane)
{
    uint64_t record = walk->record + lane;
    unsigned history = walk->own, thread = record & THREAD_MASK;
    uint64_t first = history == LAST_WRITE ? 0 : history_get(&walk->shadow->history[history], cell);
    if (is_concurrent(walk, first, thread)) {
        uint64_t other = history_get(&walk->shadow->history[++history], cell);
        if (is_concurrent(walk, other, thread) &&
            separation(walk, first, record) < separation(walk, first, other))
            return;
        note_recorded(walk->shadow, history);
    }
    put(walk, history, cell / GROUP_CELLS, 1U << cell % GROUP_CELLS, record - cell % GROUP_CELLS);
}

/* Returns whether all was plainly ordered. Reads come first, so that `x += 1` shows as the lost update
 * that it is, not as two equal writes. */
ALWAYS_INLINE bool check_cell(const struct cell_walk *walk, uint64_t cell, unsigned lane)
{
    bool plain = true;
    FOR_EACH_BIT (history, walk->rivals) {
        uint64_t record = history_get(&walk->shadow->history[history], cell);
        if (!is_open(walk, record, (walk->record & THREAD_MASK) + lane))
            continue;
        plain = false;
        judge(walk, record, lane, cell);
        if (walk->own == LAST_WRITE)
            history_forget(&walk->shadow->history[history], cell);
    }
    remember(walk, cell, lane);
    return plain;
}

ALWAYS_INLINE const struct group *group_at(const struct cell_walk *walk, unsigned history, uint64_t offset)
{
    return &walk->shadow->history[history].groups[(offset >> walk->shadow->cell_shift) / GROUP_CELLS];
}

ALWAYS_INLINE void prefetch_groups(const struct cell_walk *walk, uint64_t offset)
{
    FOR_EACH_BIT (history, offset < walk->access->allocation->size ? walk->rivals | 1U << walk->own : 0)
        __builtin_prefetch(group_at(walk, history, offset), 1);
}

ALWAYS_INLINE void prefetch_details(const struct cell_walk *walk, uint64_t offset)
{
    FOR_EACH_BIT (history, walk->rivals | 1U << walk->own)
        __builtin_prefetch(walk->shadow->history[history].low[group_at(walk, history, offset)->row], 1);
}

/* Each lane has 1 << spread cells. */
static void check_lanes_apart(const struct cell_walk *walk, uint32_t lanes, unsigned spread)
{
    const struct access *access = walk->access;
    uint32_t far = reaches_far(access) ? lanes : 0;
    FOR_EACH_BIT (lane, access->warp == 0 ? far : 0)
        prefetch_groups(walk, access_offset(access, lane));
    FOR_EACH_BIT (lane, has_outlines(walk->shadow) ? 0 : far)
        prefetch_details(walk, access_offset(access, lane));
    FOR_EACH_BIT (lane, lanes) {
        if (access->ahead)
            prefetch_groups(walk, offset_ahead(access, lane));
        uint64_t cell = access_offset(access, lane) >> walk->shadow->cell_shift;
        for (unsigned i = 0; i < 1U << spread; i++)
            check_cell(walk, cell + i, lane);
    }
}

/* Those of the cells whose records are not plainly ordered before their new ones, `start` + i. */
ALWAYS_INLINE unsigned open_cells(const struct cell_walk *walk, unsigned history, uint64_t index,
                                  unsigned cells, uint64_t start)
{
    const struct history *records = &walk->shadow->history[history];
    const struct group *group = &records->groups[index];
    if (group_is_before(group, walk->moments.finished) || !(cells &= group->cells))
        return 0;
    if (group->layout == COUNTING)
        return is_open(walk, group->start + lowest(cells), (start + lowest(cells)) & THREAD_MASK) ? cells : 0;
    uint64_t open = 0;
    if (group->layout == LOW_HALVES) {
        for (uint64_t i = 0; i < GROUP_CELLS; i++)
            open |=
                is_open(walk, group_detail(records, group, i), (start + i) & THREAD_MASK) ? lane_bit[i] : 0;
    } else {
        FOR_EACH_BIT (i, cells)
            open |=
                is_open(walk, group_record(records, group, i), (start + i) & THREAD_MASK) ? lane_bit[i] : 0;
    }
    return (unsigned)open & cells;
}

/* Neighbouring lanes on one group's cells: cell i is that of lane `lane` + i. Nearly always all records
 * there are plainly ordered before them. Returns the cells that need a closer look. */
ALWAYS_INLINE unsigned check_group(const struct cell_walk *walk, uint64_t group, unsigned cells, int lane)
{
    uint64_t start = walk->record + (uint64_t)(int64_t)lane;
    unsigned hard = 0, seconds = 0;
    FOR_EACH_BIT (history, walk->rivals)
        hard |= open_cells(walk, history, group, cells, start);
    if (walk->own != LAST_WRITE && (seconds = open_cells(walk, walk->own, group, cells & ~hard, start))) {
        hard |= order_syncs_warp(walk->order, walk->access->warp)
                    ? seconds
                    : open_cells(walk, walk->own + 1, group, seconds, start);
        if (seconds & ~hard) {
            note_recorded(walk->shadow, walk->own + 1);
            put(walk, walk->own + 1, group, seconds & ~hard, start);
        }
    }
    if (cells & ~(hard | seconds))
        put(walk, walk->own, group, cells & ~(hard | seconds), start);
    return hard;
}

ALWAYS_INLINE void check_run(const struct cell_walk *walk, unsigned first, unsigned count)
{
    uint64_t cell = access_offset(walk->access, first) >> walk->shadow->cell_shift,
             group = cell / GROUP_CELLS;
    int lane = (int)first - (int)(cell % GROUP_CELLS);
    for (uint64_t cells = ((UINT64_C(1) << count) - 1) << cell % GROUP_CELLS; cells;
         cells >>= GROUP_CELLS, lane += GROUP_CELLS) {
        uint32_t hard = check_group(walk, group++, cells & WHOLE_GROUP, lane);
        if (hard)
            check_lanes_apart(walk, lane < 0 ? hard >> -lane : hard << lane, 0);
    }
}

/* When all lanes read one cell, and nothing there is open to two of them, nothing is to the others. */
static void check_broadcast(const struct cell_walk *walk, uint32_t lanes)
{
    uint64_t cell = walk->access->offset >> walk->shadow->cell_shift;
    bool plain = true;
    for (int i = 0; i < 2 && lanes; i++, lanes &= lanes - 1)
        plain &= check_cell(walk, cell, lowest(lanes));
    if (!plain)
        check_lanes_apart(walk, lanes, 0);
}

/* An outline has no stamp, so it cannot serve where fences order blocks, or where a block is resumed.
 * Returns false if it has given the launch up. */
static bool prepare_outlines(const struct cell_walk *walk)
{
    struct shadow *shadow = walk->shadow;
    const struct timeline *timeline = walk->order->timeline;
    if (!has_outlines(shadow)) {
        if (timeline->knowledge || !access_is_random(walk->access))
            return true;
        if (scene_abandon(walk->scene))
            return false;
        for (unsigned history = 0; history < HISTORIES; history++)
            outline_begin(&shadow->history[history], ((1U << walk->scene->access_bits) - 1) << THREAD_BITS);
    }
    for (unsigned history = 0; history < HISTORIES && !timeline->interleaves; history++)
        outline_pass(&shadow->history[history], walk->resumed);
    return true;
}

void race_check(const struct scene *scene, struct block_order *order, const struct access *access)
{
    const struct instruction *instruction = access->instruction;
    struct shadow *shadow = &access->allocation->shadow;
    enum access_kind kind = instruction_access_kind(instruction);
    bool shared = access->allocation->kind == ALLOCATION_SHARED;
    const struct timeline *timeline = order->timeline;
    uint64_t present = first_record_at(scene, timeline, timeline->now),
             barrier = first_record_at(scene, timeline, order->barrier);
    note_recorded(shadow, first_history[kind]);
    const struct cell_walk walk = {
        .scene = scene,
        .order = order,
        .access = access,
        .shadow = shadow,
        .own = first_history[kind],
        .rivals = atomic_load_explicit(&shadow->recorded, memory_order_relaxed) &
                  (kind == ACCESS_READ ? ~(unsigned)READS : ~0U),
        .record = present | instruction->access << THREAD_BITS | access->warp * WARP_LANES,
        .moments = {shared ? barrier : first_record_at(scene, timeline, timeline->launch), present},
        .resumed = shared ? 0 : first_record_at(scene, timeline, order->resumed),
        .barrier = barrier,
    };
    if (shadow->may_outline && !prepare_outlines(&walk))
        return;
    unsigned spread = lowest(instruction->width) - shadow->cell_shift;
    const struct pattern *pattern = access->pattern;
    if (spread == 0 && kind == ACCESS_READ && pattern->shape == SHAPE_SINGLE) {
        check_broadcast(&walk, access->lanes);
    } else if (spread > 0 || lanes_lie_apart(access)) {
        check_lanes_apart(&walk, access->lanes, spread);
    } else {
        for (uint32_t left = access->lanes; left;) {
            unsigned first, count = take_run(pattern, &left, &first);
            check_run(&walk, first, count);
        }
    }
}
