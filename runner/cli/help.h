/* help.h: the command table as help and as a man page. */
#pragma once

#include "cli/command.h"

void help_print_overview();
void help_print_command(const struct command *command);
void help_print_manual(); /* as roff */
