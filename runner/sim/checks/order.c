#include "sim/checks/order.h"

#include <string.h>

/* Blocks that follow each other and each take `ticks` share one entry. */
struct turns {
    uint64_t first_block;
    uint32_t first_stamp, ticks, count;
};

struct thread_order {
    struct knowledge *known;
    struct knowledge
        *unfenced[SCOPES]; /* read by a compare-and-swap: it counts after a fence of that scope */
    struct knowledge *published[SCOPES]; /* what its next atomic write passes on */
    bool shares_node[SCOPES];            /* `published` is still its whole warp's node */

    /* A spinning thread reads one address again and again, and the last reading includes the others. */
    struct knowledge *last_read[SCOPES];
    uint64_t read_address;
    bool read_needs_fence;
    uint64_t written_address;
    struct knowledge *written;

    uint64_t lock;                /* the address of the last one that it took, until it lets go */
    unsigned lock_fences[SCOPES]; /* since then */
};

void timeline_start_launch(struct timeline *timeline, uint32_t stamp, bool keep_turns, bool has_fences)
{
    *timeline = (struct timeline){
        .now = stamp,
        .launch = stamp,
        .turns = keep_turns ? g_array_new(false, false, sizeof(struct turns)) : nullptr,
        .turn_block = NO_BLOCK,
        .knowledge = has_fences ? knowledge_base_new() : nullptr,
    };
}

void timeline_end_launch(struct timeline *timeline)
{
    g_clear_pointer(&timeline->turns, g_array_unref);
    g_clear_pointer(&timeline->raised_flags, g_hash_table_unref);
    g_clear_pointer(&timeline->knowledge, knowledge_base_free);
}

void timeline_grid_barrier(struct timeline *timeline)
{
    timeline->launch = ++timeline->now;
}

static void end_turn(struct timeline *timeline)
{
    GArray *all = timeline->turns;
    struct turns ended = {timeline->turn_block, timeline->turn_start, timeline->now - timeline->turn_start,
                          1};
    struct turns *last = all->len ? &g_array_index(all, struct turns, all->len - 1) : nullptr;
    if (last && last->ticks == ended.ticks && last->first_block + last->count == ended.first_block)
        last->count++;
    else
        g_array_append_val(all, ended);
}

uint64_t timeline_block_at(const struct timeline *timeline, uint32_t stamp)
{
    if (stamp >= timeline->turn_start)
        return timeline->turn_block;
    if (stamp == timeline->launch || !timeline->turns || timeline->turns->len == 0)
        return NO_BLOCK;
    const struct turns *turns = &g_array_index(timeline->turns, struct turns, 0);
    for (unsigned count = timeline->turns->len; count > 1; count -= count / 2)
        turns += turns[count / 2].first_stamp <= stamp ? count / 2 : 0;
    return turns->first_block + (stamp - turns->first_stamp) / turns->ticks;
}

void order_resume_block(struct block_order *order)
{
    struct timeline *timeline = order->timeline;
    timeline->now++;
    if (timeline->turns && timeline->turn_block != NO_BLOCK)
        end_turn(timeline);
    timeline->turn_block = order->block;
    timeline->turn_start = order->resumed = timeline->now;
}

/* Stamps that an earlier block left in the tables are older than this one's start, so they can stay. */
void order_start_block(struct block_order *order, struct timeline *timeline, uint64_t block,
                       unsigned thread_count)
{
    order->timeline = timeline;
    order->block = block;
    order->thread_count = thread_count;
    order->informed = order->has_news = false;
    order_resume_block(order);
    order->barrier = order->resumed;
}

void order_clear(struct block_order *order)
{
    g_free(order->lane_synced);
    g_free(order->threads);
}

static struct thread_order *thread_with_news(struct block_order *order, unsigned thread)
{
    if (!order->threads)
        order->threads = g_new(struct thread_order, BLOCK_THREADS);
    if (!order->informed)
        memset(order->threads, 0, order->thread_count * sizeof *order->threads);
    order->informed = order->has_news = true;
    return &order->threads[thread];
}

static void join_into(const struct block_order *order, struct knowledge **into, struct knowledge *more)
{
    if (more)
        *into = knowledge_join(order->timeline->knowledge, *into, more);
}

static void settle_last_read(const struct block_order *order, struct thread_order *thread)
{
    for (int scope = 0; scope < SCOPES; scope++) {
        join_into(order, thread->read_needs_fence ? &thread->unfenced[scope] : &thread->known,
                  thread->last_read[scope]);
        thread->last_read[scope] = nullptr;
    }
}

static void pool(const struct block_order *order, struct thread_order *group, struct thread_order *thread)
{
    settle_last_read(order, thread);
    join_into(order, &group->known, thread->known);
    for (int scope = 0; scope < SCOPES; scope++) {
        join_into(order, &group->unfenced[scope], thread->unfenced[scope]);
        join_into(order, &group->published[scope], thread->published[scope]);
    }
}

/* Threads that synchronise share what they know, and their fences: one may then raise a flag for all. */
void order_barrier(struct block_order *order)
{
    order->barrier = ++order->timeline->now;
    if (!order->has_news)
        return;
    struct thread_order group = {};
    for (unsigned thread = 0; thread < order->thread_count; thread++)
        pool(order, &group, &order->threads[thread]);
    for (unsigned thread = 0; thread < order->thread_count; thread++)
        order->threads[thread] = group;
    order->has_news = false;
}

static void sync_some_lanes(struct block_order *order, unsigned warp, uint32_t lanes, uint32_t now)
{
    if (!order->lane_synced)
        order->lane_synced = g_malloc0_n(BLOCK_WARPS, sizeof *order->lane_synced);
    uint32_t joined[WARP_LANES];
    for (unsigned other = 0; other < WARP_LANES; other++)
        joined[other] = lanes & lane_bit[other] ? now : 0;
    FOR_EACH_BIT (lane, lanes)
        for (unsigned other = 0; other < WARP_LANES; other++)
            joined[other] = MAX(joined[other], order->lane_synced[warp][lane][other]);
    FOR_EACH_BIT (lane, lanes)
        memcpy(order->lane_synced[warp][lane], joined, sizeof joined);
}

void order_sync_warp(struct block_order *order, unsigned warp, uint32_t lanes, bool whole)
{
    uint32_t now = ++order->timeline->now;
    if (whole)
        order->warp_synced[warp] = now;
    else
        sync_some_lanes(order, warp, lanes, now);
    if (!order->has_news)
        return;
    struct thread_order group = {}, *threads = order->threads + (size_t)warp * WARP_LANES;
    FOR_EACH_BIT (lane, lanes)
        pool(order, &group, &threads[lane]);
    FOR_EACH_BIT (lane, lanes)
        threads[lane] = group;
}

/* A partial __syncwarp before a fence counts for the whole warp, which can hide a race but never invents one.
 */
static uint32_t last_warp_sync(const struct block_order *order, unsigned warp, unsigned lane)
{
    return MAX(order->warp_synced[warp], order->lane_synced ? order->lane_synced[warp][lane][lane] : 0);
}

void order_fence(struct block_order *order, unsigned warp, uint32_t lanes, enum scope scope)
{
    struct coverage coverage = {order->block, order->barrier, 0, ++order->timeline->now, lanes, warp};
    struct knowledge *node = nullptr, *node_knows = nullptr;
    FOR_EACH_BIT (lane, lanes) {
        struct thread_order *thread = thread_with_news(order, warp * WARP_LANES + lane);
        settle_last_read(order, thread);
        for (unsigned reached = 0; reached <= scope; reached++)
            join_into(order, &thread->known, g_steal_pointer(&thread->unfenced[reached]));
        if (!node || node_knows != thread->known ||
            coverage.warp_synced != last_warp_sync(order, warp, lane)) {
            coverage.warp_synced = last_warp_sync(order, warp, lane);
            node = knowledge_new(order->timeline->knowledge, coverage, node_knows = thread->known);
        }
        for (unsigned reached = 0; reached <= scope; reached++) {
            thread->lock_fences[reached]++;
            thread->published[reached] = node;
            thread->shares_node[reached] = true;
        }
    }
}

static unsigned widest_scope(uint64_t address, const struct instruction *access)
{
    return address < LOCAL_ADDRESS_BASE ? SCOPE_BLOCK : access->scope;
}

static struct knowledge **released(const struct block_order *order, uint64_t address, unsigned scope,
                                   bool create)
{
    return knowledge_released(order->timeline->knowledge, address,
                              scope == SCOPE_BLOCK ? order->block : NO_BLOCK, create);
}

/* NVIDIA's own last-block pattern reads after its counter with no second fence, so counters and flags
 * acquire by themselves. A lock taken with a compare-and-swap needs the fence. */
void order_acquire(struct block_order *order, unsigned thread, uint64_t address,
                   const struct instruction *read)
{
    for (unsigned scope = 0; scope <= widest_scope(address, read); scope++) {
        struct knowledge **found = released(order, address, scope, false);
        if (!found)
            continue;
        struct thread_order *reader = thread_with_news(order, thread);
        bool needs_fence =
            read->action == DO_ATOMIC && read->variant == ATOMIC_CAS && !(read->marks & MARK_ACQUIRE);
        if (reader->read_address != address || reader->read_needs_fence != needs_fence)
            settle_last_read(order, reader);
        reader->read_address = address;
        reader->read_needs_fence = needs_fence;
        reader->last_read[scope] = *found;
    }
}

void order_lock(struct block_order *order, unsigned thread, uint64_t address, const struct instruction *swap)
{
    struct thread_order *holder = thread_with_news(order, thread);
    holder->lock = swap->marks & MARK_ACQUIRE ? 0 : address;
    memset(holder->lock_fences, 0, sizeof holder->lock_fences);
}

/* A lock needs a fence at each end. With only one, the thread that happens to go first is as wrong as any. */
static bool unlocks_unfenced(const struct thread_order *writer, uint64_t address,
                             const struct instruction *write, unsigned scope)
{
    return writer->lock == address && write->variant != ATOMIC_CAS && writer->lock_fences[scope] == 1;
}

void order_release(struct block_order *order, unsigned thread, uint64_t address,
                   const struct instruction *write)
{
    if (write->marks & MARK_RELEASE)
        order_fence(order, thread / WARP_LANES, 1U << thread % WARP_LANES, write->scope);
    struct thread_order *writer = order->informed ? &order->threads[thread] : nullptr;
    if (!writer || (writer->written_address == address && writer->written == writer->published[SCOPE_BLOCK]))
        return;
    for (unsigned scope = 0; scope <= widest_scope(address, write) && writer->published[scope]; scope++) {
        if (unlocks_unfenced(writer, address, write, scope))
            continue;
        if (writer->shares_node[scope])
            writer->published[scope] =
                knowledge_of_lane(order->timeline->knowledge, writer->published[scope], thread % WARP_LANES);
        writer->shares_node[scope] = false;
        join_into(order, released(order, address, scope, true), writer->published[scope]);
    }
    writer->lock = writer->lock == address ? 0 : writer->lock;
    writer->written_address = address;
    writer->written = writer->published[SCOPE_BLOCK];
}

bool order_through_fences(struct block_order *order, uint64_t block, unsigned earlier, uint32_t stamp,
                          unsigned thread)
{
    if (!order->informed)
        return false;
    settle_last_read(order, &order->threads[thread]);
    return knowledge_covers(order->timeline->knowledge, order->threads[thread].known, block, earlier, stamp);
}
