#include "cli/command.h"
#include "judge/judge.h"
#include "judge/program.h"

#include <unistd.h>

enum { MOST_SECONDS = 86400 };

static char **defines, **includes;
static double seconds = PROGRAM_SECONDS;

static const GOptionEntry options[] = {
    {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &defines, "Define a macro", "NAME[=VALUE]"},
    {"include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &includes, "Look for headers in this folder", "DIR"},
    {"timeout", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "Report a hang after this much work (default 10)",
     "SECONDS"},
    {0},
};

static enum status run(const struct invocation *invocation, GError **error)
{
    if (!(seconds > 0 && seconds <= MOST_SECONDS)) {
        fail(error, STATUS_USAGE, "--timeout must be more than 0 and at most %d seconds", MOST_SECONDS);
        return STATUS_USAGE;
    }
    g_autofree const char **files = g_new0(const char *, invocation->argument_count + 1);
    char **rest = invocation->arguments;
    for (unsigned i = 0; *rest && !g_str_equal(*rest, "--"); i++)
        files[i] = *rest++;
    struct program_spec program = {
        .files = files,
        .defines = (const char *const *)defines,
        .includes = (const char *const *)includes,
        .arguments = (const char *const *)(*rest ? rest + 1 : rest),
        .input = STDIN_FILENO,
        .backend = invocation->backend,
        .seconds = seconds,
        .jobs = invocation->jobs,
    };
    g_autoptr(Result) result = program_check(&program, error);
    if (!result)
        return STATUS_CANNOT;
    report_print(result, invocation->format);
    return judge_status(result, error);
}

const struct command check_command = {
    .name = "check",
    .usage = "FILE.cu... [-- ARGUMENTS]",
    .summary = "Run any CUDA program, and name the lines that are wrong",
    .details =
        "The program gets the arguments after --, the current folder and standard input. It passes when "
        "it exits with status 0 and no check finds an error. culab chooses the compiler's flags and "
        "libraries itself, so of nvcc's options give only -D and -I.",
    .audience = FOR_STUDENTS,
    .takes = TAKES_BACKEND | TAKES_FORMAT | TAKES_JOBS,
    .options = options,
    .run = run,
};
