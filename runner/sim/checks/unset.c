#include "sim/checks/unset.h"

#include <inttypes.h>

struct origin {
    enum origin_kind kind;
    struct place declared, read;
    uint64_t reading_lines; /* see DO_UNSET */
    const char *name;
    char *first_seen; /* by which thread, and which element */
    enum allocation_kind memory;
    host_site allocated_at;
    bool on_its_own; /* read as one value, not as part of a struct */
};

/* The byte states for when there is no room to tell where an unset value came from. */
enum { STATE_SPARE = 1, STATE_COUNTS, FIRST_OWN_STATE };

struct origins {
    GPtrArray *all;             /* the first stands for all that did not fit */
    GHashTable *by_source;      /* from an instruction and an earlier origin, as one number, to an index */
    taint stored[BYTE_PADDING]; /* what each state byte stands for */
    unsigned stored_count;
};

static void origin_free(void *origin)
{
    g_free(((struct origin *)origin)->first_seen);
    g_free(origin);
}

struct origins *origins_new()
{
    struct origins *origins = g_new0(struct origins, 1);
    origins->all = g_ptr_array_new_with_free_func(origin_free);
    origins->by_source = g_hash_table_new(nullptr, nullptr);
    g_ptr_array_add(origins->all, g_new0(struct origin, 1));
    origins->stored[STATE_COUNTS] = TAINT_COUNTS;
    origins->stored_count = FIRST_OWN_STATE;
    return origins;
}

void origins_free(struct origins *origins)
{
    g_ptr_array_unref(origins->all);
    g_hash_table_unref(origins->by_source);
    g_free(origins);
}

static const struct origin *origin_of(const struct checks *checks, taint value)
{
    return checks->origins->all->pdata[value >> TAINT_ORIGIN_SHIFT];
}

/* Sets `*fresh` to the origin if it is new, for the caller to fill in. Origins are only made on one core. */
static taint find_origin(const struct scene *scene, const struct instruction *instruction, taint earlier,
                         struct origin **fresh)
{
    struct origins *origins = scene->checks->origins;
    void *key = (void *)((uintptr_t)instruction ^ (uintptr_t)(earlier >> TAINT_ORIGIN_SHIFT) << 48);
    unsigned index = GPOINTER_TO_UINT(g_hash_table_lookup(origins->by_source, key));
    *fresh = nullptr;
    if (!index && origins->all->len <= UINT16_MAX && !scene_abandon(scene)) {
        index = origins->all->len;
        g_ptr_array_add(origins->all, *fresh = g_new0(struct origin, 1));
        g_hash_table_insert(origins->by_source, key, GUINT_TO_POINTER(index));
    }
    return index << TAINT_ORIGIN_SHIFT;
}

taint taint_of_variable(const struct scene *scene, const struct instruction *declaration)
{
    struct origin *origin;
    taint found = find_origin(scene, declaration, 0, &origin);
    if (origin)
        *origin = (struct origin){ORIGIN_VARIABLE, .declared = declaration->place,
                                  .reading_lines = (uint64_t)declaration->immediate,
                                  .name = identifier_at(scene->checks, declaration->place)};
    return found | TAINT_COUNTS;
}

taint taint_of_absent_lane(const struct scene *scene, const struct instruction *shuffle, unsigned thread,
                           unsigned lane)
{
    struct origin *origin;
    taint found = find_origin(scene, shuffle, 0, &origin);
    if (origin)
        *origin = (struct origin){ORIGIN_ABSENT_LANE, .read = shuffle->place,
                                  .first_seen =
                                      g_strdup_printf("%s asks lane %u, which is not taking part",
                                                      describe_thread(scene, scene->block, thread), lane)};
    return found | TAINT_COUNTS;
}

taint taint_of_state(const struct scene *scene, uint8_t state, const struct instruction *load,
                     unsigned thread, struct allocation *allocation, uint64_t offset)
{
    if (state != BYTE_NEVER_WRITTEN)
        return scene->checks->origins->stored[state];
    struct origin *origin;
    taint found = find_origin(scene, load, 0, &origin);
    if (origin) {
        const char *element = allocation
                                  ? describe_element(scene->checks, allocation, (int64_t)offset, load->width)
                                  : "local memory";
        *origin = (struct origin){
            .kind = ORIGIN_MEMORY,
            .read = load->place,
            .name = allocation ? describe_allocation(scene->checks, allocation) : nullptr,
            .first_seen = g_strdup_printf("%s reads %s, which nothing has written",
                                          describe_thread(scene, scene->block, thread), element),
            .memory = allocation ? allocation->kind : ALLOCATION_LOCAL,
            .allocated_at = allocation ? allocation->made_at : 0,
            .on_its_own = !(load->marks & MARK_COPY),
        };
    }
    return found;
}

/* The optimiser may have given the read a neighbour's line. */
static struct place place_of_read(const struct origin *variable, struct place seen)
{
    int nearest = 0, line = (int)seen.line;
    for (uint64_t lines = variable->reading_lines; lines; lines >>= 16) {
        int other = (int)(lines & UINT16_MAX);
        nearest = !nearest || ABS(other - line) < ABS(nearest - line) ? other : nearest;
    }
    return nearest && nearest != line ? (struct place){variable->declared.file, (unsigned)nearest, 0} : seen;
}

taint taint_computed(const struct scene *scene, taint from, const struct instruction *instruction)
{
    const struct origin *earlier = origin_of(scene->checks, from);
    if (earlier->read.file || !earlier->declared.file)
        return (from & ~(taint)TAINT_BYTES) | TAINT_COUNTS;
    struct origin *origin;
    taint found = find_origin(scene, instruction, from, &origin);
    if (origin)
        *origin = (struct origin){ORIGIN_VARIABLE, .declared = earlier->declared,
                                  .read = place_of_read(earlier, instruction->place), .name = earlier->name};
    return found | TAINT_COUNTS;
}

/* A member that nothing has read yet may be padding, or simply unused. */
taint taint_stored(const struct scene *scene, taint from, const struct instruction *store)
{
    bool spare = (store->marks & MARK_COPY) && !origin_of(scene->checks, from)->read.file;
    return from & ~(taint)(TAINT_BYTES | TAINT_IN_STRUCT | (spare ? TAINT_COUNTS : 0));
}

uint8_t state_of_taint(const struct scene *scene, taint stored)
{
    struct origins *origins = scene->checks->origins;
    for (unsigned state = origins->stored_count - 1; state > 0; state--)
        if (origins->stored[state] == stored)
            return (uint8_t)state;
    if (origins->stored_count == G_N_ELEMENTS(origins->stored) || scene_abandon(scene))
        return stored & TAINT_COUNTS ? STATE_COUNTS : STATE_SPARE;
    origins->stored[origins->stored_count] = stored;
    return (uint8_t)origins->stored_count++;
}

static const char *remedy(const struct origin *origin)
{
    if (origin->kind == ORIGIN_ABSENT_LANE)
        return "use a shuffled value only where its source lane exists, is in the mask and makes the same "
               "call";
    if (origin->kind == ORIGIN_VARIABLE || origin->memory == ALLOCATION_LOCAL)
        return "local variables start with leftover bits: give it a value where it is declared";
    if (origin->memory == ALLOCATION_SHARED)
        return "shared memory starts with leftover bits: write each element that is read, then "
               "__syncthreads()";
    return "new device memory is not zeroed: fill all of it first, with cudaMemcpy, cudaMemset or a kernel";
}

static struct finding *describe(const struct checks *checks, const struct origin *origin, const char *use)
{
    struct finding *finding;
    if (origin->kind == ORIGIN_ABSENT_LANE)
        finding =
            finding_new(FINDING_WARP_MASK, SEVERITY_ERROR, "a value shuffled from an absent lane %s", use);
    else if (origin->name)
        finding = finding_new(FINDING_UNINITIALIZED, SEVERITY_ERROR,
                              "`%s` is read before it is set, and the value %s", origin->name, use);
    else
        finding = finding_new(FINDING_UNINITIALIZED, SEVERITY_ERROR, "a %svalue that was never set %s",
                              origin->memory == ALLOCATION_LOCAL ? "local " : "", use);
    finding_locate(finding, origin->read, "%s", origin->first_seen ? origin->first_seen : "first read here");
    finding_locate(finding, origin->declared, "declared here with no value");
    finding_locate(finding, checks_host_place(checks, origin->allocated_at), "`%s` is allocated here",
                   origin->name);
    finding_help(finding, "%s", remedy(origin));
    return finding;
}

/* However far an unset value spreads, the variable or the line that first read it is the one cause. */
static struct cause cause_of(const struct origin *origin)
{
    struct place place = origin->declared.file ? origin->declared : origin->read;
    uintptr_t position = (uintptr_t)place.line << 20 | (origin->declared.file ? place.column : 0);
    return (struct cause){FINDING_UNINITIALIZED + FINDING_KINDS * (position * 4 + origin->kind), place.file,
                          nullptr};
}

void report_unset_use(const struct scene *scene, taint value, const struct instruction *instruction,
                      unsigned thread, const char *use)
{
    const struct origin *origin = origin_of(scene->checks, value);
    if (!scene_is_news(scene, cause_of(origin), 1))
        return;
    struct finding *finding = describe(scene->checks, origin, use);
    if (instruction->place.line != origin->read.line || instruction->place.file != origin->read.file)
        finding_locate(finding, instruction->place, "it %s here, in %s", use,
                       describe_thread(scene, scene->block, thread));
    checks_report(scene->checks, cause_of(origin), finding, 1);
}

static void report_result(struct checks *checks, const struct origin *origin, const char *element,
                          host_site site, uint64_t count)
{
    if (!checks_is_news(checks, cause_of(origin), count))
        return;
    struct finding *finding = describe(checks, origin, "reaches the host");
    struct place copy = checks_host_place(checks, site);
    if (copy.file)
        finding_locate(finding, copy, "it has reached %s, which is copied to the host here", element);
    else
        finding_note(finding, "it has reached %s", element);
    checks_report(checks, cause_of(origin), finding, count);
}

static void report_unwritten(struct checks *checks, struct allocation *allocation, uint64_t first,
                             uint64_t count, uint64_t size, host_site site)
{
    struct cause cause = {FINDING_UNINITIALIZED, (const void *)(uintptr_t)site, allocation};
    if (!checks_is_news(checks, cause, 1))
        return;
    const char *name = describe_allocation(checks, allocation);
    struct finding *finding =
        finding_new(FINDING_UNINITIALIZED, SEVERITY_WARNING,
                    "bytes of `%s` that were never written are copied to the host", name);
    finding_locate(finding, checks_host_place(checks, site),
                   "%" PRIu64 " of these %" PRIu64 " bytes were never written, the first at offset %" PRIu64,
                   count, size, first);
    finding_help(finding,
                 "check that the kernel ran and covers every element; a struct's padding is harmless");
    checks_report(checks, cause, finding, 1);
}

void report_unset_copied_to_host(struct checks *checks, struct allocation *allocation, uint64_t offset,
                                 uint64_t size, host_site site)
{
    const uint8_t *state = allocation->shadow.state;
    if (!state || offset + size <= allocation->shadow.set_prefix)
        return;
    uint64_t count[BYTE_SET + 1] = {}, first[BYTE_SET + 1], unwritten = 0, first_unwritten = UINT64_MAX;
    for (uint64_t at = MAX(offset, allocation->shadow.set_prefix); at < offset + size; at++)
        if (state[at] != BYTE_SET && count[state[at]]++ == 0)
            first[state[at]] = at;
    unsigned width = allocation->element_size ? allocation->element_size : 4;
    for (unsigned kind = 0; kind < checks->origins->stored_count; kind++) {
        taint value = checks->origins->stored[kind];
        /* A kernel may copy an array's unused parts along, but those are not most of it. */
        bool most = origin_of(checks, value)->on_its_own && 2 * count[kind] > size;
        if (count[kind] && ((value & TAINT_COUNTS) || most)) {
            const char *element =
                describe_element(checks, allocation, (int64_t)first[kind], allocation->element_size);
            report_result(checks, origin_of(checks, value), element, site, (count[kind] + width - 1) / width);
        } else if (count[kind]) {
            unwritten += count[kind];
            first_unwritten = MIN(first_unwritten, first[kind]);
        }
    }
    if (unwritten && site)
        report_unwritten(checks, allocation, first_unwritten, unwritten, size, site);
}
