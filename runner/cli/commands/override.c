#include "cli/command.h"
#include "grade/plain.h"
#include "grade/publish.h"

static char *lab, *reason;
static gboolean clear;

static const GOptionEntry options[] = {
    {"reason", 0, 0, G_OPTION_ARG_FILENAME, &reason, "Why; the student reads it in the feedback", "TEXT"},
    {"clear", 0, 0, G_OPTION_ARG_NONE, &clear, "Go back to the grader's score", nullptr},
    {"lab", 0, 0, G_OPTION_ARG_FILENAME, &lab, "Which lab, if several were graded", "LAB"},
    {0},
};

static bool set_override(struct grade *grade, char *typed, GError **error)
{
    if (clear ? typed || reason : !typed || !reason || !*g_strstrip(reason))
        return fail(error, STATUS_USAGE, "give either a SCORE and its --reason, or --clear");
    g_autofree char *line = clear ? nullptr : plain_line(reason);
    struct grade wanted = {.override_reason = line, .override_source = clear ? nullptr : grade->basis.source};
    if (typed) {
        char *end;
        wanted.override_score = points_round(g_ascii_strtod(g_strdelimit(typed, ",", '.'), &end));
        if (*end || end == typed ||
            !(wanted.override_score >= 0 && wanted.override_score <= grade->max_score))
            return fail(error, STATUS_USAGE, "the score is a number from 0 to %s, not '%s'",
                        points_text(grade->max_score).text, typed);
    }
    grade_copy_override(grade, &wanted);
    return true;
}

static enum status run(const struct invocation *invocation, GError **error)
{
    g_autoptr(Records) records = records_open(invocation->arguments[0], RECORDS_CHANGE, error);
    struct grade *grade = records ? records_lookup(records, invocation->arguments[1], lab, error) : nullptr;
    g_autofree char *from = grade ? grade_summary(grade) : nullptr;
    if (!grade || !set_override(grade, invocation->arguments[2], error))
        return STATUS_USAGE;

    g_autofree char *to = grade_summary(grade);
    g_autofree char *cause = g_strconcat("override: ", clear ? "cleared" : reason, nullptr);
    g_autoptr(GString) change = g_string_new(nullptr);
    PLAIN_ROW(change, grade->student, grade->lab, from, to, cause);
    if (!records_save(records, change->str, error) || !publish(records, nullptr, error))
        return STATUS_CANNOT;
    struct canvas canvas = canvas_new(screen_of_stdout());
    canvas_wrap(&canvas, STYLE_PLAIN, "%s, %s: %s -> %s", grade->student, grade->lab, from, to);
    canvas_print(&canvas);
    return STATUS_HOLDS;
}

const struct command override_command = {
    .name = "override",
    .usage = "DIR STUDENT [SCORE] --reason TEXT",
    .summary = "Set a student's score by hand",
    .details =
        "DIR is the folder that 'culab grade' wrote. The score stands through every regrade, until --clear.",
    .audience = FOR_GRADERS,
    .options = options,
    .run = run,
};
