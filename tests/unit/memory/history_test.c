/* A history must give back what a plain array of records would, in whichever form it keeps them. */
#include "sim/memory/allocation.h"
#include "sim/memory/outline.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { GROUPS = 4, CELLS = GROUPS * GROUP_CELLS, STEPS = 20000, MOMENT_BITS = 12 };

static unsigned below(GRand *random, unsigned bound)
{
    return (unsigned)g_rand_int_range(random, 0, (int)bound);
}

static void pass_time(GRand *random, struct moments *moments)
{
    if (below(random, 4) == 0)
        moments->present += (uint64_t)(below(random, 8) ? 1 : below(random, 1 << 20)) << MOMENT_BITS;
    if (below(random, 60) == 0)
        moments->finished = moments->present;
}

/* Returns the group's layout. */
static unsigned put_some(GRand *random, struct history *history, uint64_t *plain, struct moments moments)
{
    unsigned group = below(random, GROUPS), first = below(random, GROUP_CELLS);
    unsigned cells = below(random, 2) ? 1U << first : (below(random, WHOLE_GROUP) | 1) << first & WHOLE_GROUP;
    uint64_t latest = (1 << MOMENT_BITS) - GROUP_CELLS + first;
    uint64_t start = moments.present + (uint64_t[]){0, 32, latest}[below(random, 3)] - first;
    history_put(history, &history->groups[group], cells, start, moments);
    for (unsigned i = 0; i < GROUP_CELLS; i++)
        if (cells >> i & 1)
            plain[group * GROUP_CELLS + i] = start + i;
    return history->groups[group].layout;
}

static void keeps_every_unfinished_record(void **)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct history history = {};
    assert_true(history_make(&history, CELLS));
    struct moments moments = {UINT64_C(1) << 32, UINT64_C(1) << 32};
    uint64_t plain[CELLS] = {};
    unsigned counting = 0, shared = 0, low = 0, both = 0;
    for (unsigned step = 0; step < STEPS; step++) {
        pass_time(random, &moments);
        unsigned layout = put_some(random, &history, plain, moments), forgotten = below(random, 4 * CELLS);
        ++*(layout == COUNTING     ? &counting
            : layout < LAYOUTS     ? &shared
            : layout == LOW_HALVES ? &low
                                   : &both);
        if (forgotten < CELLS) {
            history_forget(&history, forgotten);
            plain[forgotten] = 0;
        }
        for (unsigned cell = 0; cell < CELLS; cell++)
            if (MAX(history_get(&history, cell), plain[cell]) >= moments.finished)
                assert_int_equal(history_get(&history, cell), plain[cell]);
    }
    assert_true(counting > 100 && shared > 100 && low > 100 && both > 100);
    history_clear(&history);
}

/* Each block has a moment. Some are too long for the table, and the last use too many instructions. */
static void outlines_keep_a_running_blocks_records_and_all_instructions(void **)
{
    enum { MANY_CELLS = 1 << 22, BLOCKS = 400, KEPT = 31 << 10 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree uint64_t *plain = g_new0(uint64_t, MANY_CELLS);
    struct history history = {};
    assert_true(history_make(&history, MANY_CELLS));
    outline_begin(&history, KEPT);
    struct moments moments = {UINT64_C(7) << 32, UINT64_C(7) << 32};
    unsigned cut = 0;
    for (unsigned block = 0; block < BLOCKS; block++) {
        outline_pass(&history, moments.present += 1 << 15);
        for (unsigned step = 0; step < (block % 200 == 199 ? 400000 : 1000); step++) {
            unsigned cell = below(random, MANY_CELLS), i = cell % GROUP_CELLS;
            uint64_t found = history_get(&history, cell);
            if (found != plain[cell]) {
                assert_true(plain[cell] && plain[cell] < moments.present);
                assert_int_equal(found, moments.finished | (plain[cell] & KEPT));
                cut++;
            }
            plain[cell] = moments.present + (below(random, block < 350 ? 5 : 32) << 10) + below(random, 1024);
            outline_put(&history, &history.groups[cell / GROUP_CELLS], 1U << i, plain[cell] - i, moments);
            assert_int_equal(history_get(&history, cell), plain[cell]);
            if (step % 7 == 0) {
                history_forget(&history, cell);
                plain[cell] = 0;
            }
        }
    }
    assert_true(cut > 1000 && history.rows_taken <= MANY_CELLS / GROUP_CELLS);
    history_clear(&history);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_every_unfinished_record),
        cmocka_unit_test(outlines_keep_a_running_blocks_records_and_all_instructions)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
