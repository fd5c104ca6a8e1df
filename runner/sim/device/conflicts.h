/* conflicts.h: finds stream races: two accesses to one byte, by work or by the host, that nothing orders.
 *
 * While work that may race runs, it notes what it touches. When it ends, that is compared with what earlier
 * work touched, and kept until all that can still run comes after it.
 */
#pragma once

#include "sim/device/byte_set.h"
#include "sim/device/schedule.h"

/* What one actor did to one allocation from one source line. */
struct touch {
    struct actor actor;
    struct allocation *allocation;
    enum access_kind kind;
    struct place place; /* within a kernel */
    struct byte_set bytes;
};

struct conflicts *conflicts_new();
void conflicts_free(struct conflicts *conflicts);

/* Whether anything has run that does not come before `clock`. */
bool conflicts_are_possible(const struct conflicts *conflicts, const Clock *clock);

/* It fits launch.on_access. `place` may be null. */
void conflicts_note(void *conflicts, struct allocation *allocation, uint64_t offset, uint64_t size,
                    enum access_kind kind, const struct place *place);

/* Ends an actor's notes. Returns whether they race. */
bool conflicts_check(struct device *device, const struct actor *actor, const Clock *clock);

void conflicts_forget_past(struct device *device);

/* Forgets the host's reads from one site, and withdraws their races: they only waited for the device, or made
 * a guess for a compare-and-swap. */
void conflicts_excuse_host(struct device *device, host_site site);

/* conflict_report.c */
void report_conflict(struct device *device, const struct touch *earlier, const struct touch *later,
                     uint64_t offset);
void withdraw_conflicts(GPtrArray *findings, struct place host);

/* A read that overtakes its write finds unset memory. This leaves only the race, which is the cause. */
void conflicts_conclude(GPtrArray *findings);
