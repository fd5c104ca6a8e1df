#include "sim/memory/allocation.h"

#include <stdlib.h>

enum { PROBES = 4, BEING_MADE = 1 };

int32_t layout_shifts[LAYOUTS][GROUP_CELLS];

/* How each layout came about. Any core may add one. */
static _Atomic uint64_t layout_keys[LAYOUTS];

bool history_make(struct history *history, uint64_t cells)
{
    uint64_t groups = cells / GROUP_CELLS + 1;
    history->groups = zeroed_new(groups * sizeof *history->groups);
    history->low = zeroed_new((groups + 1) * sizeof *history->low);
    history->high = zeroed_new((groups + 1) * sizeof *history->high);
    if (history->groups && history->low && history->high && groups < UINT32_MAX)
        return true;
    history_clear(history);
    return false;
}

void history_clear(struct history *history)
{
    free(history->groups);
    free((void *)history->low);
    free((void *)history->high);
    g_clear_pointer(&history->outline, outline_free);
    *history = (struct history){};
}

/* The layout that differs from `old` in the shift of some cells; LAYOUTS if there is no room for it. */
static unsigned layout_after(unsigned old, unsigned cells, int32_t shift)
{
    uint64_t key = (uint64_t)cells << 48 | (uint64_t)old << 32 | (uint32_t)shift;
    unsigned first = (unsigned)(key * UINT64_C(0x9e3779b97f4a7c15) / (UINT64_MAX / LAYOUTS + 1));
    for (unsigned layout = MAX(first, COUNTING + 1); layout < MIN(first + PROBES, LAYOUTS); layout++) {
        uint64_t found = atomic_load_explicit(&layout_keys[layout], memory_order_acquire);
        if (found == key)
            return layout;
        if (found || !atomic_compare_exchange_strong(&layout_keys[layout], &found, BEING_MADE))
            continue;
        for (unsigned i = 0; i < GROUP_CELLS; i++)
            layout_shifts[layout][i] = cells >> i & 1 ? shift : layout_shifts[old][i];
        atomic_store_explicit(&layout_keys[layout], key, memory_order_release);
        return layout;
    }
    return LAYOUTS;
}

static void set_detail(struct history *history, const struct group *group, unsigned i, uint64_t record)
{
    history->low[group->row][i] = (uint32_t)record;
    if (group->layout == BOTH_HALVES)
        history->high[group->row][i] = (uint32_t)(record >> 32);
}

static uint32_t take_row(struct history *history)
{
    uint32_t row = history->free_row;
    if (!row)
        return atomic_fetch_add_explicit(&history->rows_taken, 1, memory_order_relaxed) + 1;
    history->free_row = history->low[row][0];
    return row;
}

/* Moves the group's records to its row, in a form that suits those of the present too. */
static void write_out(struct history *history, struct group *group, uint64_t present)
{
    uint64_t records[GROUP_CELLS], differing = 0;
    for (unsigned left = group->cells; left; left &= left - 1) {
        unsigned i = (unsigned)__builtin_ctz(left);
        records[i] = group_record(history, group, i);
        differing |= records[i] ^ present;
    }
    if (!group_row(group))
        group->row = take_row(history);
    group->layout = differing >> 32 ? BOTH_HALVES : LOW_HALVES;
    for (unsigned left = group->cells; left; left &= left - 1) {
        unsigned i = (unsigned)__builtin_ctz(left);
        set_detail(history, group, i, records[i]);
    }
}

void history_mix(struct history *history, struct group *group, unsigned cells, uint64_t start,
                 uint64_t present)
{
    if (group->layout < LAYOUTS && !group_is_before(group, present)) {
        unsigned layout = layout_after(group->layout, cells, (int32_t)(start - group->start));
        if (layout < LAYOUTS) {
            group->layout = (uint16_t)layout;
            group->cells |= cells;
            return;
        }
    }
    if (group->layout < LAYOUTS || group->layout == OUTLINE ||
        (group->layout == LOW_HALVES && (group->start ^ present) >> 32))
        write_out(history, group, present);
    group->start = present;
    group->cells |= cells;
    for (; cells; cells &= cells - 1) {
        unsigned i = (unsigned)__builtin_ctz(cells);
        set_detail(history, group, i, start + i);
    }
}
