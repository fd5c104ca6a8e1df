#include "sim/checks/performance.h"

#include <inttypes.h>
#include <string.h>

/* A note needs a cost that is large, and common enough to matter. */
enum { FEWEST_REQUESTS = 16, FEWEST_BRANCHES = 64, FEWEST_ATOMICS = 1024 };

void tally_init(struct tally *tally, const struct program *program)
{
    *tally = (struct tally){program, g_malloc0_n(program->code->len, sizeof *tally->counts),
                            g_new0(struct example, program->accesses->len)};
}

void tally_clear(struct tally *tally)
{
    g_free(tally->counts);
    g_free(tally->examples);
}

void tally_reset(struct tally *tally)
{
    memset(tally->counts, 0, tally->program->code->len * sizeof *tally->counts);
    for (unsigned access = 0; access < tally->program->accesses->len; access++)
        tally->examples[access].waste = 0;
}

void tally_keep_example(struct tally *tally, const struct scene *scene, const struct access *access,
                        unsigned waste)
{
    struct example *example = &tally->examples[access->instruction->access];
    const struct allocation *allocation = access->allocation;
    *example = (struct example){
        .waste = waste,
        .warp = access->warp,
        .block = scene->block,
        .grid = {scene->grid[0], scene->grid[1], scene->grid[2]},
        .lanes = access->lanes,
        .allocation = {.kind = allocation->kind,
                       .size = allocation->size,
                       .name = allocation->name,
                       .made_at = allocation->made_at},
    };
    FOR_EACH_BIT (lane, access->lanes)
        example->offsets[lane] = (int64_t)access_offset(access, lane);
}

static void add_counts(uint64_t *total, const uint64_t *more)
{
    for (int counter = 0; counter < COUNTERS; counter++)
        total[counter] += more[counter];
}

void tally_merge(struct tally *total, struct tally *const *cores, unsigned count)
{
    for (unsigned core = 0; core < count; core++)
        for (uint32_t pc = 0; pc < total->program->code->len; pc++)
            add_counts(total->counts[pc], cores[core]->counts[pc]);
    for (unsigned access = 0; access < total->program->accesses->len; access++) {
        const struct example *worst = &cores[0]->examples[access];
        for (unsigned core = 1; core < count; core++) {
            const struct example *other = &cores[core]->examples[access];
            if (other->waste > worst->waste || (other->waste == worst->waste && other->block < worst->block))
                worst = other;
        }
        if (worst->waste > total->examples[access].waste)
            total->examples[access] = *worst;
    }
}

enum sort { SORT_GLOBAL, SORT_SHARED, SORT_ATOMIC, SORTS, NO_EXAMPLE };

struct line {
    struct line_counts counts;
    struct example *examples[SORTS];
    unsigned widths[SORTS];
};

static int compare_places(const void *a, const void *b, void *)
{
    const struct place *left = a, *right = b;
    int files = g_strcmp0(left->file, right->file);
    return files ? files : (left->line > right->line) - (left->line < right->line);
}

static void add_instruction(GTree *lines, const struct tally *tally, uint32_t pc)
{
    const struct instruction *instruction = instruction_at(tally->program->code, pc);
    if (!instruction->place.file || tally->counts[pc][COUNT_INSTRUCTIONS] == 0)
        return;
    struct line *line = g_tree_lookup(lines, &instruction->place);
    if (!line) {
        line = g_new0(struct line, 1);
        line->counts.place = (struct place){instruction->place.file, instruction->place.line, 0};
        g_tree_insert(lines, &line->counts.place, line);
    }
    add_counts(line->counts.value, tally->counts[pc]);
    if (!instruction_accesses_memory(instruction))
        return;
    struct example *example = &tally->examples[instruction->access];
    enum sort sort = example->allocation.kind == ALLOCATION_SHARED ? SORT_SHARED
                     : instruction->action == DO_ATOMIC            ? SORT_ATOMIC
                                                                   : SORT_GLOBAL;
    if (example->waste > (line->examples[sort] ? line->examples[sort]->waste : 0)) {
        line->examples[sort] = example;
        line->widths[sort] = instruction->width;
    }
}

static void add_note(struct checks *checks, struct finding *finding, const struct line *line, enum sort sort,
                     const char *help)
{
    finding_help(finding, "%s", help);
    if (sort != NO_EXAMPLE) {
        const struct example *example = line->examples[sort];
        finding->picture = access_picture(&example->allocation, line->widths[sort], example->block,
                                          example->grid, example->warp, example->lanes, 0, example->offsets);
    }
    findings_add(checks->findings, finding);
}

static void note_line(struct checks *checks, const struct line *line)
{
    const uint64_t *value = line->counts.value;
    struct place place = line->counts.place;
    uint64_t requests = value[COUNT_GLOBAL_REQUESTS], shared = value[COUNT_SHARED_REQUESTS],
             atomics = value[COUNT_GLOBAL_ATOMICS];
    struct finding *note;
    if (line->examples[SORT_GLOBAL] && requests >= FEWEST_REQUESTS &&
        value[COUNT_GLOBAL_SECTORS] >= 5 * value[COUNT_IDEAL_SECTORS] / 2) {
        note = finding_new(FINDING_UNCOALESCED, SEVERITY_NOTE, "a warp's accesses to `%s` are scattered",
                           describe_allocation(checks, &line->examples[SORT_GLOBAL]->allocation));
        finding_locate(note, place, "a warp touches %.1f sectors of 32 bytes, where %.1f would do",
                       (double)value[COUNT_GLOBAL_SECTORS] / (double)requests,
                       (double)value[COUNT_IDEAL_SECTORS] / (double)requests);
        add_note(checks, note, line, SORT_GLOBAL,
                 "let neighbouring values of threadIdx.x use neighbouring addresses");
    }
    if (line->examples[SORT_SHARED] && shared >= FEWEST_REQUESTS &&
        2 * value[COUNT_BANK_CONFLICTS] >= shared) {
        note = finding_new(FINDING_BANK_CONFLICT, SEVERITY_NOTE,
                           "a warp's accesses to `%s` fall into the same banks",
                           describe_allocation(checks, &line->examples[SORT_SHARED]->allocation));
        finding_locate(note, place, "%.1f extra passes for each request",
                       (double)value[COUNT_BANK_CONFLICTS] / (double)shared);
        add_note(checks, note, line, SORT_SHARED, "use a stride of one, or pad each row by one element");
    }
    if (line->examples[SORT_ATOMIC] && atomics >= FEWEST_ATOMICS &&
        2 * value[COUNT_ATOMIC_COLLISIONS] >= atomics) {
        note = finding_new(FINDING_ATOMIC_CONTENTION, SEVERITY_NOTE,
                           "atomics on `%s` queue for the same address",
                           describe_allocation(checks, &line->examples[SORT_ATOMIC]->allocation));
        finding_locate(note, place, "%" PRIu64 " of %" PRIu64 " collide within their warp",
                       value[COUNT_ATOMIC_COLLISIONS], atomics);
        add_note(checks, note, line, SORT_ATOMIC,
                 "combine within the warp or block first, then do one atomic for all");
    }
    if (value[COUNT_DIVERGENT_BRANCHES] >= FEWEST_BRANCHES &&
        2 * value[COUNT_DIVERGENT_BRANCHES] > value[COUNT_BRANCHES]) {
        note = finding_new(FINDING_DIVERGENCE, SEVERITY_NOTE, "the lanes of a warp take different ways here");
        finding_locate(note, place, "a warp splits here %" PRIu64 " of %" PRIu64 " times",
                       value[COUNT_DIVERGENT_BRANCHES], value[COUNT_BRANCHES]);
        add_note(checks, note, line, NO_EXAMPLE, "give neighbouring threads the same kind of work");
    }
}

GArray *report_performance(struct checks *checks, struct tally *const *tallies, unsigned count)
{
    g_autoptr(GTree) lines = g_tree_new_full(compare_places, nullptr, nullptr, g_free);
    for (unsigned i = 0; i < count; i++)
        for (uint32_t pc = 0; pc < tallies[i]->program->code->len; pc++)
            add_instruction(lines, tallies[i], pc);
    GArray *totals = g_array_new(false, false, sizeof(struct line_counts));
    for (GTreeNode *node = g_tree_node_first(lines); node; node = g_tree_node_next(node)) {
        const struct line *line = g_tree_node_value(node);
        g_array_append_val(totals, line->counts);
        note_line(checks, line);
    }
    return totals;
}
