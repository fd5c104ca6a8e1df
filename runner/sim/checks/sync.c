#include "sim/checks/sync.h"

enum { MOST_GROUPS_SHOWN = 4 };

#define SAME_BARRIER                                                                                         \
    "every thread of the block must reach the same __syncthreads(): move it out of the branch or loop"

static const char *collective_name(const struct instruction *call)
{
    if (call->action == DO_BARRIER)
        return "__syncthreads()";
    return call->variant <= SHUFFLE_INDEX ? "shuffle"
           : call->variant <= VOTE_BALLOT ? "vote"
           : call->variant <= MATCH_ALL   ? "match"
                                          : "__syncwarp()";
}

/* After the first mismatch the threads stay out of step, so one kernel has one such finding. */
static struct cause divergence_in(const struct program *program)
{
    return (struct cause){FINDING_BARRIER_DIVERGENCE, program, nullptr};
}

bool barriers_are_out_of_step(const struct scene *scene)
{
    return checks_finding_of(scene->checks, divergence_in(scene->program));
}

void report_barrier_divergence(const struct scene *scene, const struct waiting_group *groups, unsigned count)
{
    struct cause cause = divergence_in(scene->program);
    if (!scene_is_news(scene, cause, 1))
        return;
    struct finding *finding =
        finding_new(FINDING_BARRIER_DIVERGENCE, SEVERITY_ERROR,
                    "the threads of %s wait at different barriers", describe_block(scene, scene->block));
    for (unsigned i = 0; i < MIN(count, MOST_GROUPS_SHOWN); i++)
        finding_locate(finding, groups[i].instruction->place, "%u thread%s wait%s here, from %s on",
                       groups[i].thread_count, plural(groups[i].thread_count),
                       groups[i].thread_count == 1 ? "s" : "",
                       describe_thread(scene, scene->block, groups[i].first_thread));
    finding_help(finding, SAME_BARRIER);
    checks_report(scene->checks, cause, finding, 1);
}

void report_barrier_skipped(const struct scene *scene, const struct instruction *barrier,
                            const struct instruction *later, unsigned thread)
{
    struct cause cause = divergence_in(scene->program);
    if (!scene_is_news(scene, cause, 1))
        return;
    struct finding *finding = finding_new(FINDING_BARRIER_DIVERGENCE, SEVERITY_ERROR,
                                          "some threads of %s skip a barrier that others wait at",
                                          describe_block(scene, scene->block));
    finding_locate(finding, barrier->place, "some threads wait here");
    finding_locate(finding, later->place, "%s has skipped it, and goes on here",
                   describe_thread(scene, scene->block, thread));
    finding_help(finding, SAME_BARRIER);
    checks_report(scene->checks, cause, finding, 1);
}

void report_plain_grid_barrier(const struct scene *scene, const struct instruction *barrier)
{
    struct cause cause = {FINDING_BARRIER_DIVERGENCE, barrier, nullptr};
    if (!scene_is_news(scene, cause, 1))
        return;
    struct finding *finding =
        finding_new(FINDING_BARRIER_DIVERGENCE, SEVERITY_ERROR,
                    "`%s` synchronises its grid, but its launch is not cooperative", scene->program->name);
    finding_locate(finding, barrier->place, "the blocks need not all be running here");
    scene_locate_launch(scene, finding);
    finding_help(finding, "launch it with cudaLaunchCooperativeKernel");
    checks_report(scene->checks, cause, finding, 1);
}

void report_outside_mask(const struct scene *scene, const struct instruction *call, unsigned warp,
                         uint32_t lanes, uint32_t mask)
{
    struct cause cause = {FINDING_WARP_MASK, call, nullptr};
    if (!scene_is_news(scene, cause, bit_count(lanes)))
        return;
    struct finding *finding =
        finding_new(FINDING_WARP_MASK, SEVERITY_ERROR,
                    "a %s is called by lanes that its mask 0x%08x leaves out", collective_name(call), mask);
    finding_locate(finding, call->place, "called by %s, from %s on", describe_lanes(lanes),
                   describe_thread(scene, scene->block, warp * WARP_LANES + lowest(lanes)));
    finding_help(finding, "the mask does not switch lanes off: name every lane that calls, and branch around "
                          "the call for the others");
    checks_report(scene->checks, cause, finding, bit_count(lanes));
}

void report_mask_unmet(const struct scene *scene, const struct instruction *call, unsigned warp,
                       uint32_t mask, uint32_t missing, const struct instruction *elsewhere)
{
    struct cause cause = {FINDING_WARP_MASK, call, nullptr};
    if (!scene_is_news(scene, cause, 1))
        return;
    struct finding *finding = finding_new(FINDING_WARP_MASK, SEVERITY_ERROR,
                                          "the mask 0x%08x of a %s names lanes that never make that call",
                                          mask, collective_name(call));
    finding_locate(finding, call->place, "warp %u of %s waits here for %s", warp,
                   describe_block(scene, scene->block), describe_lanes(missing));
    if (elsewhere && elsewhere != call)
        finding_locate(finding, elsewhere->place, "lane %u waits at this %s instead", lowest(missing),
                       collective_name(elsewhere));
    else
        finding_note(finding, "lane %u calls it with another mask", lowest(missing));
    finding_help(
        finding,
        "let every lane of the mask make the call, or take the mask from __ballot_sync() before the branch");
    checks_report(scene->checks, cause, finding, 1);
}

static void report_stop(const struct scene *scene, const struct instruction *at, unsigned thread,
                        struct finding *finding, const char *help)
{
    struct cause cause = {finding->kind, at, scene->program};
    if (!scene_is_news(scene, cause, 1)) {
        finding_free(finding);
        return;
    }
    if (at)
        finding_locate(finding, at->place, "%s is here", describe_thread(scene, scene->block, thread));
    if (finding->locations->len == 0)
        scene_locate_launch(scene, finding);
    finding_help(finding, "%s", help);
    checks_report(scene->checks, cause, finding, 1);
}

void report_assert(const struct scene *scene, const struct instruction *call, unsigned thread,
                   const char *condition)
{
    report_stop(scene, call, thread,
                finding_new(FINDING_ASSERT, SEVERITY_ERROR, "the assertion `%s` fails in `%s`", condition,
                            scene->program->name),
                "a failed assertion stops the kernel, and every later CUDA call fails");
}

void report_trap(const struct scene *scene, const struct instruction *trap, unsigned thread)
{
    report_stop(scene, trap, thread,
                finding_new(FINDING_CRASH, SEVERITY_ERROR, "`%s` stops at a trap", scene->program->name),
                "look for __trap(), or for a function that ends without returning its value");
}

void report_hang(const struct scene *scene, const struct instruction *at, unsigned thread)
{
    bool waits = at && (at->marks & MARK_POLLS);
    report_stop(scene, at, thread,
                finding_new(FINDING_HANG, SEVERITY_ERROR, "`%s` does not finish within the time limit",
                            scene->program->name),
                waits ? "this loop waits for another thread, which never answers or has not started: blocks "
                        "cannot all wait for each other"
                      : "check that the loop's condition can become false; if the work is just large, raise "
                        "the time limit");
}
