#include "judge/runs.h"

#include "base/parallel.h"

static bool applies(const struct runs *runs, enum backend backend, unsigned index)
{
    const struct trial *trial = runs->trials->pdata[index];
    return backend_includes(runs->options->backend, backend) &&
           backend_includes(trial->settings->backend, backend);
}

static bool can_run(const struct runs *runs, enum backend backend)
{
    return runs->submission->compiles && !runs->refusal && runs->submission->on[backend].binary;
}

static struct run_spec spec_for(const struct runs *runs, enum backend backend)
{
    const struct compiled *compiled = &runs->submission->on[backend];
    const struct settings *settings = runs->settings;
    return (struct run_spec){
        .backend = backend,
        .object = compiled->binary->path,
        .entry = compiled->unit->entry,
        .ptx = compiled->binary->ptx,
        .source = compiled->unit->name,
        .limits = {settings->seconds, (uint64_t)settings->memory_mb << 20, (size_t)settings->output_kb << 10},
        .jobs = runs->options->jobs,
        .confined = runs->submission->confined,
        .benchmark = runs->options->timed && backend == BACKEND_GPU,
        .handicap = runs->handicap,
    };
}

/* Runs those of the trials from `first` up to `end` that apply to the back end, in one go. */
static bool execute_range(struct runs *runs, enum backend backend, unsigned first, unsigned end,
                          GError **error)
{
    struct case_call calls[MAX_CASES];
    struct outcome outcomes[MAX_CASES];
    unsigned indices[MAX_CASES], count = 0;
    for (unsigned i = first; i < end && can_run(runs, backend); i++) {
        const struct trial *trial = runs->trials->pdata[i];
        if (applies(runs, backend, i)) {
            calls[count] = (struct case_call){trial->arguments, trial->argument_count, trial->unwritten_byte};
            indices[count++] = i;
        }
    }
    if (count == 0)
        return true;
    const struct unit *unit = runs->submission->on[backend].unit;
    g_autoptr(GHashTable) sources = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(sources, (char *)unit->name, unit->text);
    struct run_spec spec = spec_for(runs, backend);
    spec.sources = sources;
    if (!execute_variant(&spec, calls, count, outcomes, error))
        return false;
    for (unsigned i = 0; i < count; i++) {
        runs->outcomes[backend][indices[i]] = outcomes[i];
        runs->present[backend][indices[i]] = true;
    }
    return true;
}

/* The card's cases share one context, which is slow to make; the simulator's run side by side. */
static bool execute_step(void *context, unsigned step, GError **error)
{
    struct runs *runs = context;
    if (step == 0)
        return execute_range(runs, BACKEND_GPU, 0, runs->trials->len, error);
    return execute_range(runs, BACKEND_SIM, step - 1, step, error);
}

static struct finding *check_signature(const struct runs *runs)
{
    const struct unit *unit = submission_unit(runs->submission);
    struct finding *refusal = nullptr;
    for (unsigned i = 0; unit && !refusal && i < runs->trials->len; i++) {
        const struct trial *trial = runs->trials->pdata[i];
        struct culab_argument declared[MAX_ARGUMENTS];
        for (unsigned j = 0; j < trial->argument_count; j++)
            declared[j] = trial->arguments[j].declared;
        refusal = unit_check_signature(unit, declared, trial->argument_count);
    }
    return refusal;
}

static void stand_in_for_run(struct runs *runs, enum backend backend, unsigned index)
{
    struct outcome *outcome = &runs->outcomes[backend][index];
    *outcome = (struct outcome){};
    execution_init(&outcome->execution, backend);
    if (runs->submission->compiles && !runs->refusal) {
        outcome->execution.ending = ENDING_UNSUPPORTED;
        outcome->execution.unsupported = g_strdup(runs->submission->unsupported);
    }
    runs->present[backend][index] = true;
}

bool runs_execute(struct runs *runs, GError **error)
{
    runs->refusal = check_signature(runs);
    if (!parallel_for(runs->trials->len + 1, runs->options->jobs, execute_step, runs, error))
        return false;
    for (enum backend backend = BACKEND_SIM; backend <= BACKEND_GPU; backend++)
        for (unsigned i = 0; i < runs->trials->len; i++)
            if (applies(runs, backend, i) && !runs->present[backend][i])
                stand_in_for_run(runs, backend, i);
    return true;
}

struct outcome *runs_take(struct runs *runs, enum backend backend, unsigned trial)
{
    if (!runs->present[backend][trial])
        return nullptr;
    runs->present[backend][trial] = false;
    return &runs->outcomes[backend][trial];
}

void runs_clear(struct runs *runs)
{
    for (enum backend backend = BACKEND_SIM; backend <= BACKEND_GPU; backend++)
        for (unsigned i = 0; i < runs->trials->len; i++)
            if (runs->present[backend][i])
                outcome_clear(runs_take(runs, backend, i));
    g_clear_pointer(&runs->refusal, finding_free);
}
