#include "sim/link/channel.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

/* An answer usually comes in less time than sleeping takes, but only if the other process has a core. So
 * after a few vain spins we sleep at once, and try again now and then. */
enum { SPIN_NANOSECONDS = 60000, MISSES_ALLOWED = 4, RETRY_INTERVAL = 64 };

/* Clusters often cap the address space, and both processes inherit the same cap. */
static uint64_t affordable_arena_size()
{
    struct rlimit limit;
    bool is_capped = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / 8 < ARENA_SPAN;
    return is_capped ? page_floor(limit.rlim_cur / 8) : ARENA_SPAN;
}

bool channel_open(struct channel *channel, enum channel_end end, int socket, int memory)
{
    bool is_worker = end == CHANNEL_WORKER;
    struct mailbox *mailbox = mmap(nullptr, sizeof *mailbox, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (mailbox == MAP_FAILED)
        return false;
    *channel = (struct channel){
        .mailbox = mailbox,
        .arena_size = affordable_arena_size(),
        .socket = socket,
        .memory = memory,
        .mine = is_worker ? &mailbox->for_worker : &mailbox->for_device,
        .theirs = is_worker ? &mailbox->for_device : &mailbox->for_worker,
    };
    for (unsigned i = 0; i < ARENAS; i++) {
        uint64_t start = ARENA_BASE + i * ARENA_SPAN;
        channel->arenas[i] =
            mmap(is_worker ? (void *)start : nullptr, channel->arena_size, PROT_READ | PROT_WRITE,
                 MAP_SHARED | (is_worker ? MAP_FIXED_NOREPLACE : 0), memory, (off_t)start);
        if (channel->arenas[i] == MAP_FAILED)
            return false;
    }
    return true;
}

void channel_close(struct channel *channel)
{
    munmap(channel->mailbox, sizeof *channel->mailbox);
    for (unsigned i = 0; i < ARENAS; i++)
        munmap(channel->arenas[i], channel->arena_size);
}

void channel_ring(struct channel *channel)
{
    channel->theirs->rings++;
    if (channel->theirs->listener_asleep)
        send(channel->socket, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static bool has_rung(const struct channel *channel)
{
    return channel->mine->rings != channel->heard;
}

static uint64_t now()
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static bool spin(const struct channel *channel)
{
    if (channel->misses >= MISSES_ALLOWED && channel->misses % RETRY_INTERVAL != 0)
        return false;
    for (uint64_t deadline = now() + SPIN_NANOSECONDS; now() < deadline;)
        if (has_rung(channel))
            return true;
    return false;
}

static void sleep_until_rung(struct channel *channel)
{
    int saved_errno = errno;
    channel->mine->listener_asleep = true;
    while (!has_rung(channel) && !channel->closed) {
        char wakeups[64];
        ssize_t count = recv(channel->socket, wakeups, sizeof wakeups, 0);
        channel->closed = count == 0 || (count < 0 && errno != EINTR);
    }
    channel->mine->listener_asleep = false;
    errno = saved_errno;
}

static void wait_until_rung(struct channel *channel)
{
    if (spin(channel)) {
        channel->misses = 0;
    } else {
        channel->misses++;
        sleep_until_rung(channel);
    }
}

bool channel_wait(struct channel *channel)
{
    if (channel->closed)
        return false;
    /* An answer that is there already says nothing for spinning: the other process may have had our core. */
    if (!has_rung(channel))
        wait_until_rung(channel);
    bool rung = has_rung(channel);
    channel->heard = channel->mine->rings;
    return rung;
}

uint64_t page_size()
{
    return (uint64_t)getpagesize();
}

uint64_t page_floor(uint64_t address)
{
    return address & ~(page_size() - 1);
}

uint64_t page_ceiling(uint64_t address)
{
    return page_floor(address + page_size() - 1);
}
