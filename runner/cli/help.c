#include "cli/help.h"

#include "base/text.h"
#include "cli/table.h"

#include <stdio.h>

enum { HELP_WIDTH = 80 };

static const char tagline[] = "learn CUDA through real mistakes, with or without a GPU";
static const char *const audiences[] = {"For students", "For instructors", "For graders", "For everyone"};
static const char exit_statuses[] = "0 it holds; 1 the code under test fails or does not compile; 2 a wrong "
                                    "command or config; 3 this machine or culab cannot do it.";

static void print_paragraphs(const char *text)
{
    g_auto(GStrv) lines = text_wrap(text, HELP_WIDTH);
    for (char **line = lines; *line; line++)
        puts(*line);
}

static void print_item(const char *term, int term_width, const char *description)
{
    g_auto(GStrv) lines = text_wrap(description, HELP_WIDTH - term_width - 4);
    bool alone = (int)text_width(term) > term_width;
    if (alone)
        printf("  %s\n", term);
    for (char **line = lines; *line; line++)
        printf("  %-*s  %s\n", term_width, line == lines && !alone ? term : "", *line);
}

static char *synopsis(const struct command *command)
{
    return g_strchomp(g_strconcat("culab ", command->name, " [OPTIONS] ", command->usage, nullptr));
}

static char *option_term(const GOptionEntry *option)
{
    const char short_form[] = {'-', option->short_name, ',', ' ', '\0'};
    return g_strconcat(option->short_name ? short_form : "", "--", option->long_name,
                       option_takes_value(option) ? " " : nullptr, option->arg_description, nullptr);
}

void help_print_overview()
{
    printf("culab: %s\n\nUsage: culab COMMAND [OPTIONS] [ARGUMENTS]\n", tagline);
    for (unsigned audience = 0; audience < G_N_ELEMENTS(audiences); audience++) {
        printf("\n%s:\n", audiences[audience]);
        for (const struct command *const *command = commands; *command; command++)
            if ((*command)->audience == audience)
                print_item((*command)->name, 10, (*command)->summary);
    }
    puts("\nNew here? 'culab init my-labs', then 'culab watch' in that folder.\n"
         "'culab COMMAND --help' says more, and 'culab --version' gives the version.\n\nExit status:");
    print_paragraphs(exit_statuses);
}

void help_print_command(const struct command *command)
{
    g_autofree char *usage = synopsis(command);
    printf("Usage: %s\n\n", usage);
    print_paragraphs(command->summary);
    if (command->details) {
        putchar('\n');
        print_paragraphs(command->details);
    }
    puts("\nOptions:");
    g_autoptr(GArray) options = command_options(command, nullptr);
    for (const GOptionEntry *option = (GOptionEntry *)options->data; option->long_name; option++) {
        g_autofree char *term = option_term(option);
        print_item(term, 24, option->description);
    }
}

/* A line of roff, whose text can neither start a request nor hold an escape. */
static void print_roff(const char *request, const char *text)
{
    fputs(request, stdout);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if ((at == text || at[-1] == '\n') && (c == '.' || c == '\''))
            fputs("\\&", stdout);
        if (c == '-' || c == '\\' || c == '\'' || c == '"')
            fputs(c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '"' ? "\\(dq" : "\\(aq", stdout);
        else
            printf(c < 0x80 ? "%c" : "\\[u%04X]", c);
    }
    putchar('\n');
}

static void print_roff_item(const char *term, const char *description)
{
    print_roff(".TP\n.B ", term);
    print_roff("", description);
}

static void print_roff_command(const struct command *command)
{
    g_autofree char *usage = synopsis(command);
    print_roff(".SS ", usage);
    print_roff("", command->summary);
    if (command->details)
        print_roff(".PP\n", command->details);
    g_autoptr(GArray) options = command_options(command, nullptr);
    for (const GOptionEntry *option = (GOptionEntry *)options->data; option->long_name; option++) {
        g_autofree char *term = option_term(option);
        if (!g_str_equal(option->long_name, "help"))
            print_roff_item(term, option->description);
    }
}

void help_print_manual()
{
    printf(".TH CULAB 1 \"\" \"culab %s\" \"User Commands\"\n.SH NAME\nculab \\- %s\n", CULAB_VERSION,
           tagline);
    print_roff(".SH SYNOPSIS\n.B culab\n", "COMMAND [OPTIONS] [ARGUMENTS]");
    print_roff(
        ".SH DESCRIPTION\n",
        "A lab is one exercise with a buggy and a fixed CUDA kernel. culab runs both, on a GPU or on its "
        "own simulator, shows their outputs side by side, and names the line that is wrong. Every "
        "command takes --help.");
    for (unsigned audience = 0; audience < G_N_ELEMENTS(audiences); audience++) {
        g_autofree char *heading = g_ascii_strup(audiences[audience], -1);
        print_roff(".SH ", heading);
        for (const struct command *const *command = commands; *command; command++)
            if ((*command)->audience == audience)
                print_roff_command(*command);
    }
    print_roff(".SH EXIT STATUS\n", exit_statuses);
    puts(".SH ENVIRONMENT");
    print_roff_item("CULAB_COURSE", "The course's folder, unless --course is given.");
    print_roff_item("CULAB_CLANG", "The clang that compiles for the simulator.");
    print_roff_item("XDG_CACHE_HOME", "Compiled labs are kept in culab/ below it, which is safe to delete.");
    print_roff_item("NO_COLOR, CLICOLOR_FORCE", "Turn colour off, or on even in a pipe.");
    print_roff_item("COLUMNS", "The width of text that does not go to a terminal.");
}
