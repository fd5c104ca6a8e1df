#include "compile/build.h"

#include <string.h>

constexpr uint64_t MB = UINT64_C(1) << 20;

static const struct limits trusted_limits = {300, 8192 * MB, 4 * MB};
static const struct limits confined_limits[] = {[BACKEND_SIM] = {20, 600 * MB, MB},
                                                [BACKEND_GPU] = {60, 2048 * MB, MB}};

struct tool {
    struct process *process;
    char *program;
    const struct limits *limits;
    const struct part *part;
};

GStrvBuilder *command_new(const char *program, ...)
{
    GStrvBuilder *command = g_strv_builder_new();
    va_list arguments;
    va_start(arguments, program);
    for (const char *word = program; word; word = va_arg(arguments, const char *))
        g_strv_builder_add(command, word);
    va_end(arguments);
    return command;
}

void command_add_entry(GStrvBuilder *command, const struct cache_entry *entry, const char *name)
{
    g_auto(GStrv) words = entry_get_list(entry, name);
    g_strv_builder_addv(command, (const char **)words);
}

void command_take(GStrvBuilder *command, char *argument)
{
    g_strv_builder_add(command, argument);
    g_free(argument);
}

/* A heap that grows in huge pages saves a tenth of a short compilation. */
#define FEW_PAGE_FAULTS "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=16777216"

/* Tools see nothing else of the user's environment, such as CPATH, which no cache key would cover. */
static GStrv tool_environment(const char *setting)
{
    static const char *const kept[] = {"PATH", "LD_LIBRARY_PATH", "NVCC_CCBIN", "CUDA_VISIBLE_DEVICES"};
    g_autoptr(GStrvBuilder) settings = command_new("LC_ALL=C", FEW_PAGE_FAULTS, setting, nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (g_getenv(kept[i]))
            command_take(settings, g_strconcat(kept[i], "=", g_getenv(kept[i]), nullptr));
    return g_strv_builder_end(settings);
}

struct tool *tool_start(struct build *build, GStrvBuilder *command)
{
    g_auto(GStrv) argv = g_strv_builder_end(command);
    g_strv_builder_unref(command);
    bool in_folder = build->recipe->works_in_folder, confined = build->options->confined;
    g_autofree char *temporary = g_strconcat("TMPDIR=", in_folder ? "." : build->work->folder, nullptr);
    g_auto(GStrv) environment = tool_environment(temporary), readable = g_strv_builder_end(build->readable);
    g_strv_builder_addv(build->readable, (const char **)readable);

    const struct limits *limits = confined ? &confined_limits[build->options->backend] : &trusted_limits;
    struct confinement confinement = {CONFINE_COMPILER, (const char *const *)readable,
                                      (const char *const[]){build->work->folder, nullptr}};
    struct process_spec spec = {
        .argv = (const char *const *)argv,
        .environment = (const char *const *)environment,
        .directory = in_folder ? build->work->folder : nullptr,
        .limits = *limits,
        .reserves_memory = true, /* so that running out of it is told apart from a crash */
        .confinement = confined ? &confinement : nullptr,
    };
    struct process *process = process_start(&spec, build->error);
    if (!process)
        return nullptr;
    struct tool *tool = g_new(struct tool, 1);
    *tool = (struct tool){process, g_path_get_basename(argv[0]), limits, build->current};
    g_ptr_array_add(build->running, tool);
    return tool;
}

void tool_free(struct tool *tool)
{
    process_free(tool->process);
    g_free(tool->program);
    g_free(tool);
}

static void report_limit(struct build *build, const struct tool *tool, enum process_end end)
{
    g_autofree char *limit =
        end == PROCESS_TIME_LIMIT
            ? g_strdup_printf("%g s", tool->limits->seconds)
            : g_strdup_printf("%u MB of memory", (unsigned)(tool->limits->memory_bytes / MB));
    struct finding *finding =
        finding_new(FINDING_COMPILE_ERROR, SEVERITY_ERROR, "compiling takes more than %s", limit);
    finding_locate(finding, (struct place){tool->part->unit.name, 0, 0}, nullptr);
    finding_help(finding, "look for a template, macro or initialiser that grows without bound");
    findings_add(build->findings, finding);
}

bool tool_finish(struct build *build, struct tool *tool)
{
    struct process_result result = process_wait(tool->process);
    bool succeeded = process_succeeded(&result);
    if (result.end == PROCESS_TIME_LIMIT || result.end == PROCESS_MEMORY_LIMIT)
        report_limit(build, tool, result.end);
    else if (result.end == PROCESS_STALLED)
        fail(build->error, STATUS_CANNOT, "%s was killed, or made no progress", tool->program);
    else if (result.end == PROCESS_SIGNALLED)
        fail(build->error, STATUS_CANNOT, "%s was ended by a signal: %s", tool->program,
             g_strsignal(result.code));
    else if (!succeeded)
        diagnostics_report(build, tool->part, tool->program,
                           g_string_append(result.err, result.out->str)->str);
    process_result_clear(&result);
    g_ptr_array_remove(build->running, tool);
    return succeeded;
}

bool tool_run(struct build *build, GStrvBuilder *command)
{
    struct tool *tool = tool_start(build, command);
    return tool && tool_finish(build, tool);
}

bool tools_finish(struct build *build, unsigned left_running)
{
    while (build->running->len > left_running)
        if (!tool_finish(build, build->running->pdata[0]))
            return false;
    return true;
}

char *tool_ask(const char *const *argv, const char *setting, GError **error)
{
    g_auto(GStrv) environment = tool_environment(setting);
    struct process_spec spec = {.argv = argv,
                                .environment = (const char *const *)environment,
                                .limits = trusted_limits,
                                .reserves_memory = true};
    struct process_result result;
    if (!process_run(&spec, &result, error))
        return nullptr;
    char *answer =
        process_succeeded(&result) ? g_strconcat(result.out->str, result.err->str, nullptr) : nullptr;
    if (!answer)
        fail(error, STATUS_CANNOT, "%s does not work: %s", argv[0], g_strchomp(result.err->str));
    process_result_clear(&result);
    return answer;
}
