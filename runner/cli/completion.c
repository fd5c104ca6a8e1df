#include "cli/completion.h"

#include "cli/table.h"

#include <stdio.h>

static void offer(const char *typed, const char *prefix, const char *name)
{
    g_autofree char *candidate = g_strconcat(prefix, name, nullptr);
    if (g_str_has_prefix(candidate, typed))
        puts(candidate);
}

/* Of a list such as "auto|sim|gpu". A name such as "DIR" has none. */
static void offer_choices(const char *typed, const char *choices)
{
    g_auto(GStrv) names = g_strsplit(choices, "|", -1);
    for (char **name = names; *name && strchr(choices, '|'); name++)
        offer(typed, "", *name);
}

static void offer_commands(const char *typed)
{
    for (const struct command *const *command = commands; *command; command++)
        offer(typed, "", (*command)->name);
}

static void offer_labs(const char *typed, char **words)
{
    struct invocation invocation = {};
    for (; words[0] && words[1]; words++)
        if (g_str_equal(words[0], "--course"))
            invocation.course = words[1];
    workspace_find(&invocation.workspace, nullptr);
    g_autoptr(Workspace) workspace = invocation.workspace;
    g_autoptr(Course) course = course_open(invocation.course, workspace_course(workspace), nullptr);
    g_autoptr(GPtrArray) labs = course ? course_labs(course) : g_ptr_array_new();
    for (unsigned i = 0; i < labs->len; i++)
        offer(typed, "", ((struct lab *)labs->pdata[i])->name);
}

/* What is being typed, in the words of the usage line: the previous option's value, or an argument. */
static const char *wanted(const struct command *command, const GOptionEntry *options, const char *previous)
{
    for (const GOptionEntry *option = options; option->long_name; option++) {
        bool named = previous[0] == '-' && (previous[1] == '-' ? g_str_equal(previous + 2, option->long_name)
                                                               : previous[1] == option->short_name);
        if (named && option_takes_value(option))
            return option->arg_description;
    }
    return command->usage ? command->usage : "";
}

void completion_print_candidates(char **words)
{
    unsigned count = g_strv_length(words);
    const char *typed = count ? words[count - 1] : "";
    if (count <= 1) {
        offer_commands(typed);
        return;
    }
    const struct command *command = command_named(words[0], nullptr);
    if (!command)
        return;
    g_autoptr(GArray) option_array = command_options(command, nullptr);
    const GOptionEntry *options = (GOptionEntry *)option_array->data;
    const char *what = wanted(command, options, words[count - 2]);
    what += *what == '[';
    if (*typed == '-')
        for (const GOptionEntry *option = options; option->long_name; option++)
            offer(typed, "--", option->long_name);
    else if (g_str_has_prefix(what, "LAB"))
        offer_labs(typed, words);
    else if (g_str_has_prefix(what, "COMMAND"))
        offer_commands(typed);
    else
        offer_choices(typed, what);
}
