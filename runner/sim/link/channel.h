/* channel.h: one process's end of the mailbox: ringing, and waiting to be rung. It needs only libc. */
#pragma once

#include "sim/link/protocol.h"

struct channel {
    struct mailbox *mailbox;
    uint8_t *arenas[ARENAS]; /* where each starts in this process */
    uint64_t arena_size;     /* how much of each is mapped */
    int socket, memory;
    struct bell *mine, *theirs;
    uint32_t heard;
    unsigned misses; /* waits in a row that spinning did not end */
    bool closed;     /* the other process has gone */
};

enum channel_end { CHANNEL_DEVICE, CHANNEL_WORKER };

/* Returns false with errno set. */
bool channel_open(struct channel *channel, enum channel_end end, int socket, int memory);
void channel_close(struct channel *channel);
void channel_ring(struct channel *channel);

/* Returns false when the other process has gone. */
bool channel_wait(struct channel *channel);

uint64_t page_size();
uint64_t page_floor(uint64_t address);
uint64_t page_ceiling(uint64_t address);
