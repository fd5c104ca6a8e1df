#include "cli/parse.h"

#include "base/nearest.h"
#include "cli/table.h"

#include <string.h>

enum { MOST_JOBS = 1024 };

/* A choice may have been taken for an option, as in --json for --format json. */
static char *option_hint(const char *given, const GOptionEntry *options)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const GOptionEntry *option = options; option->long_name; option++) {
        g_auto(GStrv) choices =
            g_strsplit(option_takes_value(option) ? option->arg_description : "", "|", -1);
        const char *choice = given + strspn(given, "-");
        if (g_strv_length(choices) > 1 && g_strv_contains((const char *const *)choices, choice))
            return g_strdup_printf("; did you mean '--%s %s'?", option->long_name, choice);
        g_ptr_array_add(names, g_strconcat("--", option->long_name, nullptr));
    }
    g_ptr_array_add(names, nullptr);
    return close_hint(given, (const char *const *)names->pdata);
}

static const GOptionEntry *option_for(const char *word, const GOptionEntry *options, GError **error)
{
    g_autofree char *given = g_strndup(word, strcspn(word, "="));
    for (const GOptionEntry *option = options; option->long_name; option++) {
        bool lacks_dash = g_str_equal(given + 1, option->long_name);
        if (word[1] == '-' ? g_str_equal(given + 2, option->long_name)
                           : word[1] == option->short_name && !lacks_dash)
            return option;
    }
    g_autofree char *hint = option_hint(given, options);
    fail(error, STATUS_USAGE, "this command has no option '%s'%s", given, hint);
    return nullptr;
}

/* Sorts words into options for GLib, which knows no -DNAME and suggests no names, and arguments. */
static bool sort_words(char **word, const GOptionEntry *options, GPtrArray *for_glib, GPtrArray *arguments,
                       GError **error)
{
    for (bool past_options = false; *word; word++) {
        past_options |= g_str_equal(*word, "--");
        if (past_options || (*word)[0] != '-' || !(*word)[1]) {
            g_ptr_array_add(arguments, g_strdup(*word));
            continue;
        }
        const GOptionEntry *option = option_for(*word, options, error);
        if (!option)
            return false;
        const char *equals = strchr(*word, '=');
        const char *value = (*word)[1] == '-' ? (equals ? equals + 1 : nullptr)
                            : (*word)[2]      ? *word + 2
                                              : nullptr;
        if (!option_takes_value(option) && value)
            return fail(error, STATUS_USAGE, "--%s takes no value", option->long_name);
        if (option_takes_value(option) && !value && !(value = *++word))
            return fail(error, STATUS_USAGE, "--%s needs a value: %s", option->long_name,
                        option->arg_description);
        g_ptr_array_add(for_glib,
                        g_strconcat("--", option->long_name, value ? "=" : nullptr, value, nullptr));
    }
    return true;
}

static bool set_options(GPtrArray *for_glib, const GOptionEntry *options, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
    g_option_context_set_help_enabled(context, false);
    g_option_context_add_main_entries(context, options, nullptr);
    int count = (int)for_glib->len;
    g_autofree char **words = g_memdup2(for_glib->pdata, count * sizeof(char *));
    g_autoptr(GError) problem = nullptr;
    return g_option_context_parse(context, &count, &words, &problem) ||
           fail(error, STATUS_USAGE, "%c%s", g_ascii_tolower(problem->message[0]), problem->message + 1);
}

/* The index of `value` among choices written "a|b|c", 0 when it was not given, or -1. */
static int choose(const char *option, const char *value, const char *choices, GError **error)
{
    g_auto(GStrv) names = g_strsplit(choices, "|", -1);
    for (int i = 0; names[i]; i++)
        if (!value || g_ascii_strcasecmp(value, names[i]) == 0)
            return i;
    g_autofree char *hint = close_hint(value, (const char *const *)names);
    fail(error, STATUS_USAGE, "--%s takes %s, not '%s'%s", option, choices, value, hint);
    return -1;
}

static bool take_shared(struct invocation *invocation, const struct command *command,
                        const struct shared_options *shared, GError **error)
{
    const char *formats = command->takes & TAKES_JSON ? FORMATS_WITHOUT_HTML : FORMATS;
    int backend = choose("backend", shared->backend, BACKENDS, error);
    int format = backend < 0 ? -1 : choose("format", shared->format, formats, error);
    if (format < 0)
        return false;
    if (shared->jobs < 1 || shared->jobs > MOST_JOBS)
        return fail(error, STATUS_USAGE, "--jobs is from 1 to %d, not %d", MOST_JOBS, shared->jobs);
    invocation->backend = (enum backend)backend;
    invocation->format = (enum format)format;
    invocation->jobs = (unsigned)shared->jobs;
    return true;
}

/* Holds the arguments to the command's usage line, as in "LAB", "[LAB...]" or "FILE... [-- ARGUMENTS]". */
static bool fits_usage(const struct command *command, char **argument, GError **error)
{
    g_auto(GStrv) usage = g_strsplit(command->usage ? command->usage : "", " ", -1);
    for (char **wanted = usage; *wanted && (*wanted)[**wanted == '['] != '-'; wanted++) {
        bool given = *argument && !g_str_equal(*argument, "--");
        if (!given && **wanted != '[')
            return fail(error, STATUS_USAGE, "%s is missing", *wanted);
        if (given && !**argument)
            return fail(error, STATUS_USAGE, "the argument for %s is empty", *wanted);
        argument += given;
        while (strstr(*wanted, "...") && *argument && !g_str_equal(*argument, "--"))
            argument++;
    }
    if (!*argument || (g_str_equal(*argument, "--") && g_strv_contains((const char *const *)usage, "[--")))
        return true;
    return fail(error, STATUS_USAGE, "'%s' is one argument too many", *argument);
}

bool invocation_parse(struct invocation *invocation, const struct command *command, char **words,
                      bool *wants_help, GError **error)
{
    struct shared_options shared = {.jobs = (int)MIN(g_get_num_processors(), MOST_JOBS)};
    g_autoptr(GArray) option_array = command_options(command, &shared);
    const GOptionEntry *options = (GOptionEntry *)option_array->data;
    g_autoptr(GPtrArray) for_glib = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *arguments = g_ptr_array_new();
    g_ptr_array_add(for_glib, g_strdup(command->name));
    bool parsed = sort_words(words, options, for_glib, arguments, error) &&
                  set_options(for_glib, options, error) && take_shared(invocation, command, &shared, error);
    invocation->argument_count = arguments->len;
    g_ptr_array_add(arguments, nullptr);
    invocation->arguments = (char **)g_ptr_array_free(arguments, false);
    invocation->course = shared.course;
    g_free(shared.backend);
    g_free(shared.format);
    *wants_help = shared.help;
    if (parsed && (shared.help || fits_usage(command, invocation->arguments, error)))
        return true;
    g_autoptr(GError) problem = g_steal_pointer(error);
    return fail(error, STATUS_USAGE, "%s\nsee 'culab %s --help'", problem->message, command->name);
}

void invocation_clear(struct invocation *invocation)
{
    g_strfreev(invocation->arguments);
    g_free((char *)invocation->course);
    g_clear_pointer(&invocation->workspace, workspace_free);
}
