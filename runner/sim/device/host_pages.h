/* host_pages.h: room in the file that the device shares with the worker. */
#pragma once

#include "sim/link/channel.h"

struct address_range {
    uint64_t start, end;
};

enum { ARENA_GAP = 256 }; /* at least this many unused bytes follow each allocation */

/* Pinned or managed memory is handed out in rising order, so that a freed address never comes back. */
struct arena {
    uint64_t start, used, roomy_used;
    unsigned count;
};

struct arena arena_new(unsigned which);

/* Returns the worker's address, or 0 when the arena is full. */
uint64_t arena_take(const struct channel *channel, struct arena *arena, uint64_t size);

/* Returns to the system, and to the caller, those pages of a freed allocation that lie within `unused`. */
struct address_range arena_give_back(const struct channel *channel, uint64_t address, uint64_t size,
                                     struct address_range unused);

/* Whether an allocation here has whole pages to itself, with an unused one on each side. */
bool arena_is_roomy(const struct arena arenas[ARENAS], uint64_t address);
struct address_range arena_roomy_pages(const struct arena *arena);

/* Finds the first bytes from `start` to `end` whose pages either process has ever touched. */
bool arena_next_touched(const struct channel *channel, uint64_t start, uint64_t end,
                        struct address_range *bytes);

uint8_t *arena_bytes(const struct channel *channel, uint64_t address);

/* Maps bytes that the worker has moved into the file from its own memory. Null when they cannot be such. */
uint8_t *host_pages_map(const struct channel *channel, uint64_t address, uint64_t size);
void host_pages_unmap(uint8_t *bytes, uint64_t size);
