/* launch.c: one launch, on several cores where that pays and cannot show, else on one. */
#include "sim/exec/internal.h"

#include "base/parallel.h"
#include "sim/exec/plan.h"

enum {
    WORK_WORTH_A_CORE = 100000,
    WORK_WORTH_A_TRY_ALONE = 2000000,
    BATCHES_PER_CORE = 8,
    MOST_ABANDONED = 2,

    BLOCK_SHARE_OF_LIMIT = 16, /* a block that takes more is likely to hang, which only one core reports */
};

struct team {
    struct kernel *kernel;
    struct core *cores;
    uint64_t batch, work_limit;
    _Atomic uint64_t next_block, work;
    atomic_bool abandoned;
};

static void run_init(struct run *run, struct machine *machine, const struct launch *launch)
{
    const struct program *program = launch->kernel->program;
    unsigned threads = launch->block[0] * launch->block[1] * launch->block[2];
    *run = (struct run){
        .launch = launch,
        .program = program,
        .checks = &machine->checks,
        .serial = ++machine->runs,
        .blocks = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2],
        .threads = threads,
        .warps = (threads + WARP_LANES - 1) / WARP_LANES,
        .clock = machine->work,
        .parameters = {.kind = ALLOCATION_CONSTANT,
                       .address = PARAMETER_ADDRESS_BASE,
                       .size = program->parameter_bytes,
                       .bytes = g_memdup2(launch->parameters, program->parameter_bytes),
                       .name = "parameters"},
        .written = g_ptr_array_new(),
        .needs_records = launch->kernel->needs_records,
    };
    g_mutex_init(&run->planning);
    plan_find_roots(run);
}

static void run_clear(struct run *run)
{
    for (unsigned i = 0; i < run->written->len; i++)
        allocation_settle(run->written->pdata[i]);
    g_ptr_array_unref(run->written);
    g_free(run->parameters.bytes);
    g_mutex_clear(&run->planning);
}

static void core_init(struct core *core, const struct machine *machine, struct run *run, struct tally *tally,
                      atomic_bool *abandoned)
{
    const struct launch *launch = run->launch;
    *core = (struct core){
        .run = run,
        .scene = {.checks = run->checks,
                  .program = run->program,
                  .access_bits = g_bit_storage(MAX(run->program->accesses->len, 1) - 1),
                  .grid = launch->grid,
                  .block_size = launch->block,
                  .launched_at = launch->site,
                  .root_targets = run->root_targets,
                  .abandoned = abandoned},
        .tally = tally,
        .work_limit = machine->options.work_limit - MIN(machine->work, machine->options.work_limit),
    };
    timeline_start_launch(&core->timeline, machine->stamp, !abandoned, run->program->releases);
}

static void run_batches(struct team *team, unsigned index)
{
    struct core *core = &team->cores[index];
    struct block **block = &team->kernel->blocks[index];
    for (uint64_t first; (first = atomic_fetch_add(&team->next_block, team->batch)) < core->run->blocks;) {
        uint64_t work_before = core->work, others = atomic_load(&team->work);
        for (uint64_t i = first; i < MIN(first + team->batch, core->run->blocks); i++) {
            core->work_limit =
                core->work + reporting_work(core->run->checks) + team->work_limit / BLOCK_SHARE_OF_LIMIT;
            if (atomic_load_explicit(&team->abandoned, memory_order_relaxed) ||
                !grid_start_block(core, block, i))
                return;
            while (block_run(*block) == BLOCK_YIELDS)
                ;
            if (others + core->work - work_before > team->work_limit)
                scene_abandon(&core->scene);
        }
        if (atomic_fetch_add(&team->work, core->work - work_before) + core->work - work_before >
            team->work_limit)
            scene_abandon(&core->scene);
    }
}

static bool run_core(void *context, unsigned index, GError **)
{
    struct team *team = context;
    run_batches(team, index);
    speculation_finish(&team->cores[index]);
    return true;
}

/* Adds up the cores' results in `*total`, if they stand. */
static bool conclude(struct machine *machine, struct team *team, unsigned count, struct core *total)
{
    uint32_t now = machine->stamp;
    for (unsigned i = 0; i < count; i++)
        now = MAX(now, team->cores[i].timeline.now);
    for (unsigned i = 0; i < count; i++)
        speculation_check_log(&team->cores[i], &now);
    machine->stamp = now + 1;
    if (atomic_load(&team->abandoned))
        return false;
    struct tally *tallies[MOST_CORES];
    *total = (struct core){};
    for (unsigned i = 0; i < count; i++) {
        speculation_commit(team->cores[i].speculation);
        tallies[i] = team->cores[i].tally;
        total->work += team->cores[i].work;
        effort_merge(&total->effort, &team->cores[i].effort);
    }
    tally_merge(&team->kernel->tally, tallies, count);
    return true;
}

static bool run_on_cores(struct machine *machine, const struct launch *launch, unsigned count,
                         struct core *total)
{
    struct kernel *kernel = launch->kernel;
    struct run run;
    run_init(&run, machine, launch);
    unsigned attempt = ++machine->speculations;
    g_autofree struct core *cores = g_new(struct core, count);
    struct team team = {
        .kernel = kernel, .cores = cores, .batch = MAX(run.blocks / count / BATCHES_PER_CORE, 1)};
    for (unsigned i = 0; i < count; i++) {
        if (!kernel->core_tallies[i].program)
            tally_init(&kernel->core_tallies[i], kernel->program);
        tally_reset(&kernel->core_tallies[i]);
        core_init(&cores[i], machine, &run, &kernel->core_tallies[i], &team.abandoned);
        cores[i].speculation = speculation_new(attempt, i, count);
    }
    team.work_limit = cores[0].work_limit - MIN(cores[0].work_limit, reporting_work(run.checks));
    parallel_for(count, count, run_core, &team, nullptr);

    bool kept = conclude(machine, &team, count, total);
    if (!kept)
        speculation_undo(&run, attempt);
    speculation_end(&run);
    kernel->abandoned = kept ? 0 : kernel->abandoned + (run.needs_records == kernel->needs_records);
    kernel->needs_records = run.needs_records;
    for (unsigned i = 0; i < count; i++) {
        speculation_free(cores[i].speculation);
        g_free(cores[i].unsupported);
    }
    run_clear(&run);
    return kept;
}

static void run_in_order(struct machine *machine, const struct launch *launch, struct core *core)
{
    struct run run;
    run_init(&run, machine, launch);
    core_init(core, machine, &run, &launch->kernel->tally, nullptr);
    grid_run(core, &launch->kernel->blocks[0]);
    machine->stamp = core->timeline.now + 1;
    timeline_end_launch(&core->timeline);
    run_clear(&run);
}

static uint64_t guess_block_work(const struct launch *launch)
{
    const GArray *code = launch->kernel->program->code;
    uint64_t work = 0, repeats = 1;
    for (uint32_t pc = 0; pc < code->len; pc++) {
        const struct instruction *instruction = instruction_at(code, pc);
        work += instruction->cost;
        repeats = instruction->action == DO_JUMP && instruction->target <= pc ? 32 : repeats;
    }
    return work * repeats * (launch->block[0] * launch->block[1] * launch->block[2] / WARP_LANES + 1);
}

/* 0 if it should simply run in order. Even one core gains where a large launch needs no race records. */
static unsigned cores_for(const struct machine *machine, const struct launch *launch)
{
    const struct kernel *kernel = launch->kernel;
    uint64_t blocks = MIN((uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2], UINT32_MAX);
    if (blocks == 1 || kernel->program->order_shows || launch->on_access ||
        kernel->abandoned >= MOST_ABANDONED || machine->speculations + 1 == MOST_SPECULATIONS)
        return 0;
    uint64_t block_work =
        MIN(kernel->work_per_block ? kernel->work_per_block : guess_block_work(launch), UINT32_MAX);
    uint64_t work = blocks * block_work,
             cores = MIN(MIN(work / WORK_WORTH_A_CORE, blocks), MIN(machine->options.jobs, MOST_CORES));
    return cores > 1 ? (unsigned)cores : work >= WORK_WORTH_A_TRY_ALONE && !kernel->needs_records;
}

/* Between launches all race records are stale, so the clock can start again. */
static void rewind_stamps(struct machine *machine)
{
    if (machine->stamp < UINT32_MAX / 2)
        return;
    for (unsigned i = 0; i < machine->memory.all->len; i++)
        allocation_forget_history(machine->memory.all->pdata[i]);
    for (unsigned i = 0; i < machine->kernels->len; i++)
        for (unsigned core = 0; core < MOST_CORES; core++)
            g_clear_pointer(&((struct kernel *)machine->kernels->pdata[i])->blocks[core], block_free);
    machine->stamp = 1;
}

static bool try_cores(struct machine *machine, const struct launch *launch, struct core *total)
{
    unsigned cores = cores_for(machine, launch);
    if (cores == 0)
        return false;
    rewind_stamps(machine);
    return run_on_cores(machine, launch, cores, total);
}

struct launch_result machine_launch(struct machine *machine, const struct launch *launch)
{
    struct core total;
    kernel_info(launch->kernel);
    bool needed_records = launch->kernel->needs_records, done = try_cores(machine, launch, &total);
    if (!done && launch->kernel->needs_records != needed_records)
        done = try_cores(machine, launch, &total);
    if (!done) {
        rewind_stamps(machine);
        run_in_order(machine, launch, &total);
    }
    launch->kernel->work_per_block = total.work / launch->grid[0] / launch->grid[1] / launch->grid[2];
    machine->work += total.work;
    machine->launches++;
    effort_end_launch(&machine->effort, &total.effort);
    return (struct launch_result){total.end, total.work, total.unsupported};
}
