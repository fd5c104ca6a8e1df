/* race_report.c: puts a race into words, and keeps one finding for one cause. */
#include "sim/checks/race.h"

#include "sim/checks/sync.h"

enum reach { WITHIN_WARP, WITHIN_BLOCK, ACROSS_BLOCKS, REACHES };

static enum access_kind kind_of(const struct race_party *party)
{
    return instruction_access_kind(party->instruction);
}

static bool is_atomic(const struct race_party *party)
{
    return party->instruction->marks & MARK_ATOMIC;
}

static bool same_line(struct place a, struct place b)
{
    return a.file == b.file && a.line == b.line;
}

/* `x += ...`: a read and a write of one element, on one line, by threads that each do both. */
static bool is_lost_update(const struct race *race)
{
    const struct instruction *read = race->earlier.instruction, *write = race->later.instruction;
    return read->action == DO_LOAD && write->action == DO_STORE && same_line(read->place, write->place) &&
           read->source[0] == write->source[0] && read->immediate == write->immediate;
}

static enum reach reach_of(const struct race *race)
{
    if (race->earlier.block != race->later.block)
        return ACROSS_BLOCKS;
    return race->earlier.thread / WARP_LANES == race->later.thread / WARP_LANES ? WITHIN_WARP : WITHIN_BLOCK;
}

static const char *remedy(const struct scene *scene, const struct race *race)
{
    const struct race_party *earlier = &race->earlier, *later = &race->later;
    if (race->same_value)
        return "harmless while the values stay equal; let one thread write it, or use an atomic";
    if (is_atomic(earlier) && is_atomic(later))
        return "a _block atomic is atomic only within its block: use the plain form, such as atomicAdd";
    if (scene->program->releases && reach_of(race) == ACROSS_BLOCKS)
        return "a fence makes no block wait: hand data over with __threadfence() and then an atomic flag, "
               "counter or unlock, or use two launches";
    if (is_lost_update(race))
        return "updates get lost: use an atomic such as atomicAdd, or give each thread its own element";
    if (earlier->instruction == later->instruction)
        return "the last write wins, and it can be any: give each thread its own element, or use an atomic";
    if ((is_atomic(earlier) || is_atomic(later)) && race->allocation->kind != ALLOCATION_SHARED)
        return "use the value that the atomic returns, or do the plain access in another launch";
    if (reach_of(race) == WITHIN_WARP)
        return "lanes of a warp do not move in step: put __syncwarp() or __syncthreads() between the two";
    if (reach_of(race) == WITHIN_BLOCK)
        return "put __syncthreads() between the two, or write to another buffer";
    if (earlier->instruction->marks & MARK_VOLATILE)
        return "volatile orders nothing: put __threadfence() before the flag that hands data over";
    return "__syncthreads() cannot order two blocks: write to another buffer, or split the work into two "
           "launches";
}

static void locate_party(const struct scene *scene, struct finding *finding, const struct race_party *party,
                         const char *element)
{
    const char *thread = party->block == NO_BLOCK ? "a thread of an earlier block"
                                                  : describe_thread(scene, party->block, party->thread),
               *verb = access_verb(kind_of(party));
    struct place place = party->instruction->place;
    finding_locate(finding, place, "%s %s %s%s", thread, verb, element,
                   is_atomic(party) ? " atomically" : "");
    json_array_insert_new(
        json_object_get(finding->picture, "events"), 0,
        json_pack("{ss ss ss? si}", "who", thread, "action", verb, "file", place.file, "line", place.line));
}

static const char *element_of(const struct scene *scene, const struct race *race)
{
    unsigned width = MIN(race->earlier.instruction->width, race->later.instruction->width);
    return describe_element(scene->checks, race->allocation, (int64_t)(race->offset - race->offset % width),
                            width);
}

static struct finding *describe(const struct scene *scene, const struct race *race)
{
    static const char *const between[] = {"two threads of one warp", "two threads of one block",
                                          "threads of different blocks"};
    const char *element = element_of(scene, race);
    struct finding *finding = finding_new(FINDING_RACE, race->same_value ? SEVERITY_WARNING : SEVERITY_ERROR,
                                          "%s %s %s", between[reach_of(race)],
                                          race->same_value ? "write the same value to" : "race on", element);
    finding->picture = json_pack("{ss ss s[]}", "type", "race", "name", element, "events");
    locate_party(scene, finding, &race->later, element);
    locate_party(scene, finding, &race->earlier, element);
    finding_help(finding, "%s", remedy(scene, race));
    return finding;
}

/* One missing barrier makes many pairs of lines race, and they have lines in common. */
static struct finding *related_finding(const GPtrArray *findings, const struct race *race)
{
    for (unsigned i = 0; i < findings->len; i++) {
        struct finding *known = findings->pdata[i];
        if (known->kind == FINDING_RACE && (finding_points_at(known, race->earlier.instruction->place) ||
                                            finding_points_at(known, race->later.instruction->place)))
            return known;
    }
    return nullptr;
}

/* The pair that lies furthest apart is shown, because what orders it also orders the others.
 * Of two such pairs, one that names both threads is shown. */
void report_race(const struct scene *scene, const struct race *race)
{
    unsigned rank =
        2 * (reach_of(race) + (race->same_value ? 0 : REACHES)) + (race->earlier.block != NO_BLOCK);
    struct cause cause = {FINDING_RACE + (uintptr_t)rank * FINDING_KINDS, race->earlier.instruction,
                          race->later.instruction};
    if (!scene_is_news(scene, cause, 1) ||
        (reach_of(race) != ACROSS_BLOCKS && barriers_are_out_of_step(scene)))
        return;
    checks_merge(scene->checks, cause, related_finding(scene->checks->findings, race), describe(scene, race),
                 rank);
}
