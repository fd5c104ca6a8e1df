#include "cli/table.h"

#include "base/nearest.h"

#define COMMAND(name) extern const struct command name##_command;
#include "command_list.h"
#undef COMMAND

const struct command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "command_list.h"
    nullptr,
};

const struct command *command_named(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(commands)] = {};
    for (unsigned i = 0; commands[i]; i++) {
        if (g_str_equal(commands[i]->name, name))
            return commands[i];
        names[i] = commands[i]->name;
    }
    g_autofree char *suggestion = close_hint(name, names);
    fail(error, STATUS_USAGE, "there is no command '%s'%s\n'culab --help' lists them", name, suggestion);
    return nullptr;
}

GArray *command_options(const struct command *command, struct shared_options *shared)
{
    static struct shared_options unused;
    shared = shared ? shared : &unused;
    const struct {
        bool taken;
        GOptionEntry entry;
    } offered[] = {
        {command->takes & TAKES_BACKEND,
         {"backend", 0, 0, G_OPTION_ARG_STRING, &shared->backend,
          "Where kernels run; auto uses a GPU if there is one, and the simulator's checks", BACKENDS}},
        {command->takes & TAKES_FORMAT,
         {"format", 0, 0, G_OPTION_ARG_STRING, &shared->format, "What to write to standard output", FORMATS}},
        {command->takes & TAKES_JSON,
         {"format", 0, 0, G_OPTION_ARG_STRING, &shared->format, "What to write to standard output",
          FORMATS_WITHOUT_HTML}},
        {command->takes & TAKES_JOBS,
         {"jobs", 'j', 0, G_OPTION_ARG_INT, &shared->jobs, "Cores to use (default: all)", "N"}},
        {command->takes & TAKES_COURSE,
         {"course", 0, 0, G_OPTION_ARG_FILENAME, &shared->course,
          "The course's folder (default: $CULAB_COURSE, then the workspace's, then the current folder if it "
          "is one, then culab's own)",
          "DIR"}},
        {true, {"help", 'h', 0, G_OPTION_ARG_NONE, &shared->help, "Show this help", nullptr}},
    };
    GArray *options = g_array_new(true, true, sizeof(GOptionEntry));
    for (const GOptionEntry *own = command->options; own && own->long_name; own++)
        g_array_append_vals(options, own, 1);
    for (unsigned i = 0; i < G_N_ELEMENTS(offered); i++)
        if (offered[i].taken)
            g_array_append_vals(options, &offered[i].entry, 1);
    return options;
}

bool option_takes_value(const GOptionEntry *option)
{
    return option->arg != G_OPTION_ARG_NONE && !(option->flags & G_OPTION_FLAG_NO_ARG);
}
