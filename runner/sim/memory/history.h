/* history.h: one record for each cell of an allocation, kept small.
 *
 * Neighbouring threads mostly touch neighbouring cells, and their records then count up by one. A group of
 * cells keeps only where that count starts. Other regular patterns, such as the three bytes of each pixel,
 * are layouts that all groups share. Only a group that fits none keeps details of its own: the low half of
 * each record, and the high halves too if they differ. Where there would be too many of those, see outline.h.
 */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum { GROUP_CELLS = 16, WHOLE_GROUP = (1 << GROUP_CELLS) - 1 };
enum { COUNTING = 0, LAYOUTS = 1 << 13, LOW_HALVES = LAYOUTS, BOTH_HALVES, OUTLINE };

/* Records grow with time, and those of one moment lie less than 2^30 apart. */
struct moments {
    uint64_t finished; /* records before it no longer matter, and may be forgotten */
    uint64_t present;  /* the lowest record that could be made now */
};

/* In outline, `row` and the low half of `start` hold the cells' codes. */
struct group {
    uint64_t start; /* cell i has the record start + i + its shift; with details, its latest moment */
    uint32_t row;   /* of its details, from 1, which it keeps for later */
    uint16_t cells; /* those that have a record */
    uint16_t layout;
};

/* A layout never changes once it is in use. */
extern int32_t layout_shifts[LAYOUTS][GROUP_CELLS];

struct history {
    struct group *groups;
    uint32_t (*low)[GROUP_CELLS], (*high)[GROUP_CELLS];
    _Atomic uint32_t rows_taken;
    uint32_t free_row;       /* the first that outlines have left; each holds the next */
    struct outline *outline; /* null until groups may be in outline */
};

/* Returns false when memory runs out. */
bool history_make(struct history *history, uint64_t cells);
void history_clear(struct history *history);

/* For `history_put`, when the group's records no longer count up. */
void history_mix(struct history *history, struct group *group, unsigned cells, uint64_t start,
                 uint64_t present);

/* From outline.c. */
void outline_free(struct outline *outline);
[[gnu::pure]] uint64_t outline_record(const struct history *history, const struct group *group, unsigned i);

static inline uint32_t group_row(const struct group *group)
{
    return group->layout == OUTLINE ? 0 : group->row;
}

static inline bool group_is_before(const struct group *group, uint64_t record)
{
    return group->start + (GROUP_CELLS - 1) < record;
}

/* For a group of LOW_HALVES. */
static inline uint64_t group_detail(const struct history *history, const struct group *group, uint64_t i)
{
    return group->start >> 32 << 32 | history->low[group->row][i];
}

/* For a cell that has one. */
static inline uint64_t group_record(const struct history *history, const struct group *group, unsigned i)
{
    if (group->layout < LAYOUTS)
        return group->start + i + (uint64_t)layout_shifts[group->layout][i];
    if (group->layout == LOW_HALVES)
        return group_detail(history, group, i);
    if (group->layout == OUTLINE)
        return outline_record(history, group, i);
    return (uint64_t)history->high[group->row][i] << 32 | history->low[group->row][i];
}

/* 0 if there is none. */
static inline uint64_t history_get(const struct history *history, uint64_t cell)
{
    const struct group *group = &history->groups[cell / GROUP_CELLS];
    return group->cells >> cell % GROUP_CELLS & 1 ? group_record(history, group, cell % GROUP_CELLS) : 0;
}

/* Gives each cell i of `cells` the record start + i, which is of the present moment. */
static inline void history_put(struct history *history, struct group *group, unsigned cells, uint64_t start,
                               struct moments moments)
{
    if (!(group->cells & ~cells) || group_is_before(group, moments.finished))
        *group = (struct group){start, group_row(group), (uint16_t)cells, COUNTING};
    else if (group->layout == COUNTING && group->start == start)
        group->cells |= cells;
    else
        history_mix(history, group, cells, start, moments.present);
}

static inline void history_forget(struct history *history, uint64_t cell)
{
    history->groups[cell / GROUP_CELLS].cells &= ~(1U << cell % GROUP_CELLS);
}
