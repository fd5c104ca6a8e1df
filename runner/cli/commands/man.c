#include "cli/help.h"

static enum status run(const struct invocation *, GError **)
{
    help_print_manual();
    return STATUS_HOLDS;
}

const struct command man_command = {
    .name = "man",
    .summary = "Write the man page's source",
    .details = "Without installing it: culab man | man -l -",
    .audience = FOR_EVERYONE,
    .run = run,
};
