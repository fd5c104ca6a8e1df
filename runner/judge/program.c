#include "judge/program.h"

#include "compile/compile.h"
#include "worker/execute.h"
#include "worker/gpu.h"
#include "worker/shared_input.h"

struct check {
    const struct program_spec *program;
    struct result *result;
    struct shared_input *shared_input; /* when it runs twice */
};

static GStrv command_line(const struct program_spec *program)
{
    g_autofree char *name = g_path_get_basename(program->files[0]);
    char *extension = strrchr(name, '.');
    if (extension)
        *extension = '\0';
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, name);
    g_strv_builder_addv(words, (const char **)program->arguments);
    return g_strv_builder_end(words);
}

static bool run_binary(const struct check *check, const struct binary *binary, struct execution *execution,
                       GError **error)
{
    const struct program_spec *program = check->program;
    struct run_spec spec = {
        .backend = binary->backend,
        .object = binary->path,
        .ptx = binary->ptx,
        .sources = check->result->sources,
        .source = program->files[0],
        .limits = {program->seconds, (uint64_t)PROGRAM_MEMORY_MB << 20, (size_t)PROGRAM_OUTPUT_MB << 20},
        .jobs = program->jobs,
    };
    int input = check->shared_input ? shared_input_begin(check->shared_input, error) : program->input;
    g_auto(GStrv) argv = command_line(program);
    bool ran = input >= 0 && execute_program(&spec, (const char *const *)argv, input, execution, error);
    if (check->shared_input && input >= 0)
        shared_input_end(check->shared_input);
    return ran;
}

/* `execution` comes empty, and stays ENDING_NOT_RUN when the program does not compile. */
static bool build_and_run(const struct check *check, struct execution *execution, GError **error)
{
    const struct program_spec *program = check->program;
    struct compile_options options = {execution->backend, false, program->defines, program->includes};
    g_autoptr(GError) failure = nullptr;
    g_autoptr(Binary) binary = compile_program(program->files, &options, execution->findings, &failure);
    if (failure && compile_unsupported(failure)) {
        execution->ending = ENDING_UNSUPPORTED;
        execution->unsupported = g_strdup(failure->message);
    } else if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    if (!binary)
        return true;
    for (unsigned i = 0; i < binary->unit_count; i++)
        g_hash_table_insert(check->result->sources, g_strdup(binary->units[i].name),
                            g_strdup(binary->units[i].text));
    struct execution ran;
    if (!run_binary(check, binary, &ran, error))
        return false;
    while (execution->findings->len)
        findings_add(ran.findings, g_ptr_array_steal_index(execution->findings, 0));
    execution_clear(execution);
    *execution = ran;
    return true;
}

/* The card runs last, so that any files that the program writes are the card's. */
static bool run_on_both(struct check *check, struct execution *card, GError **error)
{
    struct execution simulated;
    execution_init(&simulated, BACKEND_SIM);
    check->shared_input = shared_input_new(check->program->input);
    g_autoptr(GError) unchecked = nullptr;
    if (!build_and_run(check, &simulated, &unchecked))
        simulated.unsupported = g_strdup(unchecked->message);
    else if (simulated.ending == ENDING_NOT_RUN) {
        simulated.unsupported =
            g_strdup("nvcc accepts this program, but clang does not; `--backend sim` says why");
        g_ptr_array_set_size(simulated.findings, 0);
    }
    bool ran = build_and_run(check, card, error);
    if (ran && card->ending != ENDING_NOT_RUN)
        execution_take_checks(card, &simulated);
    shared_input_free(check->shared_input);
    execution_clear(&simulated);
    return ran;
}

static void judge(struct result *result, const char *file, struct case_result *run)
{
    const struct execution *execution = &run->execution;
    if (execution->ending != ENDING_RETURNED)
        case_result_fail(run, FAILURE_ENDING, "%s", ending_text(execution->ending));
    else if (execution->exit_code != 0)
        case_result_fail(run, FAILURE_ENDING, "exited with status %d", execution->exit_code);
    struct variant_result *variant = variant_result_new("program", file);
    variant->compiled = execution->ending != ENDING_NOT_RUN;
    result->checked = execution->checked && !execution->unsupported;
    variant_result_add(variant, run);
    g_ptr_array_add(result->variants, variant);
    result->holds = variant->passed;
}

struct result *program_check(const struct program_spec *program, GError **error)
{
    enum backend backend = program->backend;
    if (!backend_resolve(&backend, error))
        return nullptr;
    g_autoptr(Result) result = result_new(nullptr, backend == BACKEND_SIM ? BACKEND_SIM : BACKEND_GPU);
    struct check check = {.program = program, .result = result};
    struct case_result *run = case_result_new("program", result->backend);
    if (!(backend == BACKEND_AUTO ? run_on_both(&check, &run->execution, error)
                                  : build_and_run(&check, &run->execution, error))) {
        case_result_free(run);
        return nullptr;
    }
    judge(result, program->files[0], run);
    return g_steal_pointer(&result);
}
