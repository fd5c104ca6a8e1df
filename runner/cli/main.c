/* main.c: finds the command, runs it, and turns its error into a message and an exit status. */
#include "base/text.h"
#include "cli/help.h"
#include "cli/parse.h"
#include "cli/table.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

static bool find_workspace(struct invocation *invocation, const struct command *command, GError **error)
{
    if (command->takes & TAKES_COURSE && !workspace_find(&invocation->workspace, error))
        return false;
    return invocation->workspace || !(command->takes & NEEDS_WORKSPACE) ||
           fail(error, STATUS_USAGE, "'%s' works inside a workspace; 'culab init DIR' makes one",
                command->name);
}

static enum status run_command(const struct command *command, char **words, GError **error)
{
    struct invocation invocation = {};
    enum status status = STATUS_HOLDS;
    bool wants_help;
    if (!invocation_parse(&invocation, command, words, &wants_help, error))
        status = STATUS_USAGE;
    else if (wants_help)
        help_print_command(command);
    else if (find_workspace(&invocation, command, error))
        status = command->run(&invocation, error);
    invocation_clear(&invocation);
    return status;
}

/* The command that is missing before a source or a lab, or null. */
static const char *command_left_out(const char *word)
{
    if (g_str_has_suffix(word, ".cu"))
        return "check";
    g_autoptr(Course) course = course_open(nullptr, nullptr, nullptr);
    g_autoptr(Lab) lab = course ? course_lab(course, word, nullptr, nullptr) : nullptr;
    return lab ? "run" : nullptr;
}

static enum status dispatch(char **words, GError **error)
{
    if (!words[0] || g_str_equal(words[0], "--help") || g_str_equal(words[0], "-h"))
        return run_command(command_named("help", error), words + (words[0] != nullptr), error);
    if (g_strv_contains((const char *[]){"--version", "-V", "version", nullptr}, words[0])) {
        puts("culab " CULAB_VERSION);
        return STATUS_HOLDS;
    }
    const struct command *command = command_named(words[0], nullptr);
    if (command)
        return run_command(command, words + 1, error);

    const char *left_out = command_left_out(words[0]);
    if (words[0][0] == '-')
        fail(error, STATUS_USAGE, "the command comes first, before '%s'; 'culab --help' lists them",
             words[0]);
    else if (left_out)
        fail(error, STATUS_USAGE, "the command comes first, as in 'culab %s %s'", left_out, words[0]);
    else
        command_named(words[0], error);
    return STATUS_USAGE;
}

int main(int count, char **words)
{
    /* Text is UTF-8, and numbers have a decimal point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    g_autoptr(GError) error = nullptr;
    enum status status = dispatch(words + MIN(count, 1), &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !error)
        fail(&error, STATUS_CANNOT, "cannot write to standard output: %s", g_strerror(errno));
    if (!error)
        return status;
    g_autofree char *message = text_safe(error->message, -1);
    fprintf(stderr, "culab: %s\n", message);
    return error_status(error);
}
