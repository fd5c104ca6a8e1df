#include "sim/memory/outline.h"

#include <glib.h>

enum { ALLOWED_BYTES = 32 << 20, ALLOWED_TIMES_SIZE = 3 };
enum { CODE_BITS = 4, CODES = 1 << CODE_BITS, FEWEST_PLACES = 1 << 10, MOST_PLACES = 1 << 19 };

/* The first groups stay whole, so a short launch loses nothing, and a frequent race is still named in full.
 */
enum { WHOLE_GROUPS = 1 << 16 };

struct whole_record {
    uint64_t cell, record;
};

struct outline {
    uint32_t kept, coded[CODES];
    unsigned codes, groups_begun;

    /* A hash table. A record before `oldest` is a free place, so all can be dropped at once. */
    struct whole_record *table;
    unsigned places, taken;
    uint64_t oldest;
};

bool outline_may_pay(uint64_t bytes, uint64_t cells, unsigned histories)
{
    return cells / GROUP_CELLS * histories * (sizeof(struct group) + sizeof(uint32_t[GROUP_CELLS])) >
           ALLOWED_BYTES + ALLOWED_TIMES_SIZE * bytes;
}

void outline_begin(struct history *history, uint32_t kept)
{
    history->outline = g_new(struct outline, 1);
    *history->outline = (struct outline){.kept = kept,
                                         .table = g_new0(struct whole_record, FEWEST_PLACES),
                                         .places = FEWEST_PLACES,
                                         .oldest = 1};
}

void outline_free(struct outline *outline)
{
    g_free(outline->table);
    g_free(outline);
}

void outline_pass(struct history *history, uint64_t record)
{
    if (record > history->outline->oldest)
        history->outline->taken = 0;
    history->outline->oldest = record;
}

/* The cell's place, or the free one that it would take. */
static struct whole_record *place_of(const struct outline *outline, uint64_t cell)
{
    for (uint64_t at = cell * UINT64_C(0x9e3779b97f4a7c15) >> 32;; at++) {
        struct whole_record *place = &outline->table[at & (outline->places - 1)];
        if (place->record < outline->oldest || place->cell == cell)
            return place;
    }
}

static bool make_room(struct outline *outline)
{
    if (4 * (outline->taken + GROUP_CELLS) <= outline->places)
        return true;
    if (outline->places == MOST_PLACES)
        return false;
    g_autofree struct whole_record *old = outline->table;
    outline->places *= 2;
    outline->table = g_new0(struct whole_record, outline->places);
    for (unsigned i = 0; i < outline->places / 2; i++)
        if (old[i].record >= outline->oldest)
            *place_of(outline, old[i].cell) = old[i];
    return true;
}

/* CODES if there is none left. */
static unsigned code_for(struct outline *outline, uint64_t record)
{
    unsigned code = 0;
    while (code < outline->codes && outline->coded[code] != (record & outline->kept))
        code++;
    if (code == outline->codes && code < CODES)
        outline->coded[outline->codes++] = record & outline->kept;
    return code;
}

static uint64_t first_cell(const struct history *history, const struct group *group)
{
    return (uint64_t)(group - history->groups) * GROUP_CELLS;
}

static uint64_t codes_of(const struct group *group)
{
    return group->start << 32 | group->row;
}

uint64_t outline_record(const struct history *history, const struct group *group, unsigned i)
{
    const struct outline *outline = history->outline;
    uint64_t whole = place_of(outline, first_cell(history, group) + i)->record;
    return whole >= outline->oldest
               ? whole
               : group->start >> 32 << 32 | outline->coded[(codes_of(group) >> i * CODE_BITS) % CODES];
}

void outline_put(struct history *history, struct group *group, unsigned cells, uint64_t start,
                 struct moments moments)
{
    struct outline *outline = history->outline;
    bool empty = !group->cells || group_is_before(group, moments.finished), single = !(cells & (cells - 1));
    bool suits = empty ? single && ++outline->groups_begun > WHOLE_GROUPS : group->layout == OUTLINE;
    uint64_t code = suits ? code_for(outline, start + (unsigned)__builtin_ctz(cells)) : CODES;
    if (code == CODES || !make_room(outline)) {
        history_put(history, group, cells, start, moments);
        return;
    }
    if (group_row(group)) {
        history->low[group->row][0] = history->free_row;
        history->free_row = group->row;
    }
    uint64_t codes = codes_of(group);
    for (unsigned left = cells; left; left &= left - 1) {
        unsigned i = (unsigned)__builtin_ctz(left);
        uint64_t cell = first_cell(history, group) + i;
        struct whole_record *place = place_of(outline, cell);
        outline->taken += place->record < outline->oldest;
        *place = (struct whole_record){cell, start + i};
        codes = (codes & ~((CODES - UINT64_C(1)) << i * CODE_BITS)) | code << i * CODE_BITS;
    }
    *group = (struct group){moments.finished >> 32 << 32 | codes >> 32, (uint32_t)codes,
                            (uint16_t)(cells | (empty ? 0 : group->cells)), OUTLINE};
}
