#include "sim/exec/speculation.h"

#include "sim/exec/access.h"
#include "sim/exec/sole_use.h"
#include "sim/exec/transfer.h"

#include <sched.h>
#include <stdlib.h>

enum { PIECE_BYTES = 256, LOG_BYTES = 24 << 20, LARGEST_COPY = 256 << 10 };

/* An owner is the attempt's number above the core's, or above SAVING while the old bytes are being copied. */
enum { CORE_BITS = 8, SAVING = 255 };

struct logged {
    const struct instruction *instruction;
    struct allocation *allocation;
    uint64_t offset;
    uint32_t now, resumed, barrier, warp_synced;
    uint32_t lanes, run_starts, warp;
    int32_t relative[WARP_LANES];
};

struct speculation {
    uint32_t owner;
    size_t log_limit;
    GArray *log;        /* of struct logged */
    GHashTable *copies; /* from an allocation to this core's partial results */
    struct sole_use sole_use;
};

struct speculation *speculation_new(unsigned attempt, unsigned core, unsigned cores)
{
    struct speculation *speculation = g_new(struct speculation, 1);
    speculation->owner = attempt << CORE_BITS | core;
    speculation->log_limit = LOG_BYTES / sizeof(struct logged) / cores;
    speculation->log = g_array_new(false, false, sizeof(struct logged));
    speculation->copies = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    sole_use_start(&speculation->sole_use);
    return speculation;
}

void speculation_free(struct speculation *speculation)
{
    g_array_unref(speculation->log);
    g_hash_table_unref(speculation->copies);
    g_free(speculation);
}

bool speculation_prepare(const struct run *run, struct allocation *allocation)
{
    struct shadow *shadow = &allocation->shadow;
    if (!(shadow->kinds & ~(1U << ACCESS_READ)))
        return true;
    if (!shadow->owners)
        shadow->owners = zeroed_new((allocation->size / PIECE_BYTES + 1) * sizeof *shadow->owners);
    if (!shadow->saved_bytes)
        shadow->saved_bytes = zeroed_new(allocation->size);
    if (shadow->state && !shadow->saved_state)
        shadow->saved_state = zeroed_new(allocation->size);
    if (!run->needs_records)
        sole_use_prepare(allocation, run->written->len - 1);
    return shadow->owners && shadow->saved_bytes && (!shadow->state || shadow->saved_state);
}

static enum atomic reduction_of(const struct allocation *allocation, enum ptx_type *type)
{
    *type = (enum ptx_type)(allocation->shadow.reduction >> 8);
    return (enum atomic)(allocation->shadow.reduction & 0xff);
}

/* Doing min, max, and or or twice changes nothing, so their copies start from the old values; sums start from
 * 0. */
uint8_t *speculation_bytes(struct core *core, struct allocation *allocation)
{
    const struct shadow *shadow = &allocation->shadow;
    bool reduces =
        shadow->kinds == 1U << ACCESS_ATOMIC && shadow->reduction >= 0 && !shadow->can_race && !shadow->state;
    if (!reduces || allocation->kind == ALLOCATION_SHARED || allocation->size > LARGEST_COPY)
        return allocation->bytes;
    uint8_t *copy = g_hash_table_lookup(core->speculation->copies, allocation);
    if (!copy) {
        enum ptx_type type;
        enum atomic operation = reduction_of(allocation, &type);
        copy = operation == ATOMIC_ADD || operation == ATOMIC_XOR
                   ? g_malloc0(allocation->size)
                   : g_memdup2(allocation->bytes, allocation->size);
        g_hash_table_insert(core->speculation->copies, allocation, copy);
    }
    return copy;
}

static void merge_copy(void *key, void *value, void *)
{
    struct allocation *allocation = key;
    const uint8_t *copy = value;
    enum ptx_type type;
    enum atomic operation = reduction_of(allocation, &type);
    unsigned size = ptx_type_size(type);
    for (uint64_t at = 0; at + size <= allocation->size; at += size) {
        uint64_t old = element_read(allocation->bytes + at, size),
                 merged = atomic_apply(operation, type, old, element_read(copy + at, size), 0);
        if (merged != old)
            element_write(allocation->bytes + at, size, merged);
    }
}

void speculation_commit(const struct speculation *speculation)
{
    g_hash_table_foreach(speculation->copies, merge_copy, nullptr);
}

ALWAYS_INLINE void copy_piece(uint8_t *to, const uint8_t *from, uint64_t piece, uint64_t size)
{
    uint64_t start = piece * PIECE_BYTES;
    if (size - start >= PIECE_BYTES)
        memcpy(to + start, from + start, PIECE_BYTES);
    else
        memcpy(to + start, from + start, size - start);
}

/* Returns the piece's owner, once its old bytes are saved. */
static uint32_t claim_piece(uint32_t me, struct allocation *allocation, uint64_t piece)
{
    struct shadow *shadow = &allocation->shadow;
    _Atomic uint32_t *owner = &shadow->owners[piece];
    uint32_t seen = atomic_load_explicit(owner, memory_order_acquire);
    if ((seen ^ me) >> CORE_BITS && atomic_compare_exchange_strong(owner, &seen, me | SAVING)) {
        copy_piece(shadow->saved_bytes, allocation->bytes, piece, allocation->size);
        if (shadow->state)
            copy_piece(shadow->saved_state, shadow->state, piece, allocation->size);
        atomic_store_explicit(owner, me, memory_order_release);
        return me;
    }
    for (; seen == (me | SAVING); seen = atomic_load_explicit(owner, memory_order_acquire))
        sched_yield();
    return seen;
}

static void log_access(struct block *block, const struct access *access, uint32_t lanes)
{
    struct speculation *speculation = block->core->speculation;
    const struct pattern *pattern = access->pattern;
    bool communicates = access->instruction->marks & (MARK_ATOMIC | MARK_VOLATILE);
    if (communicates || speculation->log->len >= speculation->log_limit ||
        (pattern->below | pattern->above) > INT32_MAX) {
        scene_abandon(&block->core->scene);
        return;
    }
    const struct block_order *order = &block->order;
    struct logged logged = {access->instruction,
                            access->allocation,
                            access->offset,
                            order->timeline->now,
                            order->resumed,
                            order->barrier,
                            MAX(order->warp_synced[access->warp], order->barrier),
                            lanes,
                            pattern->run_starts,
                            access->warp,
                            {}};
    for (unsigned lane = 0; lane < WARP_LANES; lane++)
        logged.relative[lane] = (int32_t)pattern->relative[lane];
    g_array_append_val(speculation->log, logged);
}

/* Returns the lanes in other cores' pieces. */
ALWAYS_INLINE uint32_t claim_pieces(uint32_t me, const struct access *access)
{
    const _Atomic uint32_t *owners = access->allocation->shadow.owners;
    uint32_t foreign = 0;
    for (uint32_t left = access->lanes; left;) {
        unsigned first, count = take_run(access->pattern, &left, &first);
        uint64_t last_piece = access_offset(access, first + count - 1) / PIECE_BYTES;
        for (uint64_t piece = access_offset(access, first) / PIECE_BYTES; piece <= last_piece; piece++) {
            uint32_t owner = atomic_load_explicit(&owners[piece], memory_order_acquire);
            if ((owner ^ me) >> CORE_BITS || owner == (me | SAVING))
                owner = claim_piece(me, access->allocation, piece);
            for (unsigned lane = first; owner != me && lane < first + count; lane++)
                foreign |= (uint32_t)(access_offset(access, lane) / PIECE_BYTES == piece) << lane;
        }
    }
    return foreign;
}

/* A large scatter reaches every piece, and they are saved much sooner in order. */
static void save_pieces(const struct core *core, const struct access *access)
{
    struct allocation *allocation = access->allocation;
    uint32_t me = core->speculation->owner;
    if (atomic_load_explicit(&allocation->shadow.all_saved_in, memory_order_acquire) == me >> CORE_BITS)
        return;
    if (!reaches_far(access) || core->run->blocks * core->run->threads < allocation->size / PIECE_BYTES ||
        !access_is_random(access)) {
        claim_pieces(me, access);
        return;
    }
    for (uint64_t piece = 0; piece * PIECE_BYTES < allocation->size; piece++)
        claim_piece(me, allocation, piece);
    atomic_store_explicit(&allocation->shadow.all_saved_in, me >> CORE_BITS, memory_order_release);
}

static void require_sole_use(struct core *core, bool holds)
{
    if (holds)
        return;
    core->run->needs_records = true;
    scene_abandon(&core->scene);
}

void speculation_finish(struct core *core)
{
    require_sole_use(core, sole_use_finish(&core->speculation->sole_use));
}

uint32_t speculation_claim(struct block *block, const struct access *access)
{
    struct core *core = block->core;
    struct speculation *speculation = core->speculation;
    if (access->allocation->shadow.touched_cells) {
        require_sole_use(core, sole_use_holds(&speculation->sole_use, block->index, access));
        if (access->instruction->action == DO_STORE)
            save_pieces(core, access);
        return 0;
    }
    uint32_t foreign = claim_pieces(speculation->owner, access);
    if (foreign)
        log_access(block, access, foreign);
    return access->lanes & ~foreign;
}

/* Every core counted stamps from the launch's start, so each log moves to a range of its own. */
void speculation_check_log(struct core *core, uint32_t *now)
{
    const GArray *log = core->speculation->log;
    struct timeline timeline = {.launch = core->timeline.launch};
    struct block_order order = {.timeline = &timeline};
    struct pattern pattern = {.shape = SHAPE_SCATTERED};
    uint32_t shift = *now - timeline.launch;
    if (log->len == 0 ||
        (*now > UINT32_MAX - (core->timeline.now - timeline.launch) && scene_abandon(&core->scene)))
        return;
    for (unsigned i = 0; i < log->len && !atomic_load(core->scene.abandoned); i++) {
        const struct logged *logged = &g_array_index(log, struct logged, i);
        timeline.now = logged->now + shift;
        timeline.turn_start = order.resumed = logged->resumed + shift;
        order.barrier = logged->barrier + shift;
        order.warp_synced[logged->warp] = logged->warp_synced + shift;
        pattern.run_starts = logged->run_starts;
        for (unsigned lane = 0; lane < WARP_LANES; lane++)
            pattern.relative[lane] = logged->relative[lane];
        race_check(&core->scene, &order,
                   &(struct access){logged->instruction, logged->allocation, &pattern, logged->offset,
                                    logged->lanes, logged->warp, nullptr});
    }
    *now = core->timeline.now + shift;
}

void speculation_undo(const struct run *run, unsigned attempt)
{
    for (unsigned i = 0; i < run->written->len; i++) {
        struct allocation *allocation = run->written->pdata[i];
        struct shadow *shadow = &allocation->shadow;
        for (uint64_t piece = 0; shadow->owners && piece * PIECE_BYTES < allocation->size; piece++) {
            if (shadow->owners[piece] >> CORE_BITS != attempt)
                continue;
            copy_piece(allocation->bytes, shadow->saved_bytes, piece, allocation->size);
            if (shadow->state)
                copy_piece(shadow->state, shadow->saved_state, piece, allocation->size);
        }
        g_clear_pointer(&shadow->saved_bytes, free);
        g_clear_pointer(&shadow->saved_state, free);
    }
}

void speculation_end(const struct run *run)
{
    for (unsigned i = 0; i < run->written->len; i++) {
        struct shadow *shadow = &((struct allocation *)run->written->pdata[i])->shadow;
        free((void *)g_steal_pointer(&shadow->touched_cells));
    }
}
