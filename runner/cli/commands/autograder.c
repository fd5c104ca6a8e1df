#include "grade/autograder.h"
#include "cli/command.h"
#include "grade/marker.h"

static char *out, *config;
static gboolean unconfined;

static const GOptionEntry options[] = {
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "The zip to write (default: LAB-autograder.zip)", "FILE"},
    {"config", 0, 0, G_OPTION_ARG_FILENAME, &config, "Settings to read on top of the lab's own", "FILE.ini"},
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &unconfined, "As for 'culab grade'", nullptr},
    {0},
};

static enum status run(const struct invocation *invocation, GError **error)
{
    g_autoptr(Course) course = invocation_course(invocation, error);
    if (!course)
        return STATUS_USAGE;
    json_t *origin = origin_new(course, invocation->arguments[0], &(struct lab_overrides){.config = config});
    g_autoptr(Marker) marker = marker_new(origin, backend_name(BACKEND_SIM), false, error);
    json_decref(origin);
    if (!marker || !marker_prepare(marker, error))
        return STATUS_USAGE;
    g_autofree char *zip = out ? g_strdup(out) : g_strconcat(marker->lab->name, "-autograder.zip", nullptr);
    if (!autograder_write(marker->lab, !unconfined, zip, error))
        return STATUS_CANNOT;
    struct canvas canvas = canvas_new(screen_of_stdout());
    canvas_wrap(&canvas, STYLE_PLAIN,
                "Wrote %s, worth %s points. It holds the solution: keep it from students.", zip,
                points_text(marker->lab->settings->points).text);
    canvas_print(&canvas);
    return STATUS_HOLDS;
}

const struct command autograder_command = {
    .name = "autograder",
    .usage = "LAB",
    .summary = "Write a lab's autograder zip for Gradescope",
    .details =
        "The zip holds this culab, the lab and its secret seed. Choose a base image no older than this "
        "machine's system.",
    .audience = FOR_GRADERS,
    .takes = TAKES_COURSE,
    .options = options,
    .run = run,
};
