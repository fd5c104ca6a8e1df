/* scene.h: where the checkers stand, and how they put it into the student's words. */
#pragma once

#include "base/text.h"
#include "sim/checks/lanes.h"
#include "sim/memory/memory.h"

/* What lasts as long as the machine. */
struct checks {
    GPtrArray *findings;
    struct memory *memory;
    void *context;
    struct place (*host_place)(void *context, host_site site);
    bool (*is_host_address)(void *context, uint64_t address);
    char *(*source_text)(void *context, const char *file);
    GHashTable *causes;  /* from struct cause to its finding */
    GHashTable *ranks;   /* from a finding to how telling its example is */
    GHashTable *sources; /* from a file's name to its lines */
    struct origins *origins;
    uint64_t symptoms; /* how often a checker has had something to report */
};

/* One core's view of the running launch. */
struct scene {
    struct checks *checks;
    const struct program *program;
    unsigned access_bits; /* enough for the number of any of its accesses */
    const unsigned *grid, *block_size;
    host_site launched_at;
    struct allocation *const *root_targets; /* what each of the program's roots points into; or null */
    uint64_t block;

    /* Set while blocks run on several cores. Nothing is reported then: the launch is given up and run
     * again in order, so that findings do not depend on the number of cores. */
    atomic_bool *abandoned;
};

/* What makes two events the same finding. */
struct cause {
    uintptr_t topic;
    const void *first, *second;
};

void checks_init(struct checks *checks);
void checks_clear(struct checks *checks);

/* Counts the events if their cause is known. Returns true if the caller should now describe it. */
bool checks_is_news(struct checks *checks, struct cause cause, uint64_t count);
bool scene_is_news(const struct scene *scene, struct cause cause, uint64_t count);
void checks_report(struct checks *checks, struct cause cause, struct finding *finding, uint64_t count);

/* Takes another symptom of what `known`, which may be null, already reports. The one of higher rank gives the
 * words, and the other adds its lines. Returns the finding that is kept, or null. */
struct finding *checks_merge(struct checks *checks, struct cause cause, struct finding *known,
                             struct finding *finding, unsigned rank);

/* The finding that a cause counts towards, or null. */
struct finding *checks_finding_of(const struct checks *checks, struct cause cause);
void checks_link(struct checks *checks, struct cause cause, struct finding *finding);

/* Gives the launch up if it runs on several cores, and says whether it did. */
bool scene_abandon(const struct scene *scene);

struct place checks_host_place(const struct checks *checks, host_site site);
void scene_locate_launch(const struct scene *scene, struct finding *finding);

/* ---- Words. Each result is interned. ---- */

const char *describe_thread(const struct scene *scene, uint64_t block, unsigned thread);
const char *describe_block(const struct scene *scene, uint64_t block);
const char *describe_lanes(uint32_t lanes);
const char *describe_allocation(struct checks *checks, struct allocation *allocation);

/* Such as `v[1000]`, in backquotes, for an access of `width` bytes that may lie outside the allocation. */
const char *describe_element(struct checks *checks, struct allocation *allocation, int64_t offset,
                             unsigned width);

/* The identifier at a place in the source, or null. */
const char *identifier_at(struct checks *checks, struct place place);

/* Adds the allocation's size and, where it has one, its line. */
void locate_allocation(struct checks *checks, struct finding *finding, struct allocation *allocation,
                       unsigned width);
