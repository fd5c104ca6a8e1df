#include "grade/gradebook.h"
#include "cli/command.h"

static char *out, *lab, *column, *id_column;

static const GOptionEntry options[] = {
    {"column", 0, 0, G_OPTION_ARG_FILENAME, &column,
     "The column to fill (default: the one named after the lab, or Grade)", "TITLE"},
    {"id-column", 0, 0, G_OPTION_ARG_FILENAME, &id_column,
     "The column that identifies students, if its title is not English", "TITLE"},
    {"lab", 0, 0, G_OPTION_ARG_FILENAME, &lab, "Which lab, if several were graded", "LAB"},
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "Where to write the filled copy (default: DIR/gradebook.csv)",
     "FILE"},
    {0},
};

static enum status run(const struct invocation *invocation, GError **error)
{
    const char *folder = invocation->arguments[0], *from = invocation->arguments[1];
    g_autofree char *beside_grades =
        g_build_filename(folder, g_str_has_suffix(from, ".xls") ? "gradebook.xls" : "gradebook.csv", nullptr);
    struct gradebook_request request = {from, out ? out : beside_grades, lab, column, id_column};
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Records) records = records_open(folder, RECORDS_READ, error);
    if (!records || !gradebook_fill(records, &request, notes, error))
        return STATUS_USAGE;
    struct canvas canvas = canvas_new(screen_of_stdout());
    for (unsigned i = 0; i < notes->len; i++) {
        canvas_add(&canvas, STYLE_PLAIN, "%s", (const char *)notes->pdata[i]);
        canvas_end_line(&canvas);
    }
    canvas_print(&canvas);
    return STATUS_HOLDS;
}

const struct command gradebook_command = {
    .name = "gradebook",
    .usage = "DIR GRADEBOOK.csv",
    .summary = "Put the scores into a platform's gradebook",
    .details =
        "DIR is the folder that 'culab grade' wrote, and GRADEBOOK.csv a download from Canvas, Moodle or "
        "Blackboard. The copy to upload differs from it in one column only.",
    .audience = FOR_GRADERS,
    .options = options,
    .run = run,
};
