#include "cli/command.h"
#include "grade/marker.h"
#include "grade/records.h"

#include <stdio.h>

static char *lab;
static gboolean unconfined;

static const GOptionEntry options[] = {
    {"lab", 0, 0, G_OPTION_ARG_FILENAME, &lab, "Which lab, if several were graded", "LAB"},
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &unconfined, "As for 'culab grade'", nullptr},
    {0},
};

static struct marker *marker_as_graded(const struct records *records, const struct grade *grade,
                                       GError **error)
{
    const struct basis *basis = &grade->basis;
    if (!basis->source || !basis->seed || !basis->backend) {
        fail(error, STATUS_USAGE, "%s has no source to run (%s)", grade->student, grade->handin_remark);
        return nullptr;
    }
    g_autoptr(Marker) marker =
        marker_new(json_object_get(records->labs, grade->lab), basis->backend, !unconfined, error);
    if (!marker)
        return nullptr;
    if (g_strcmp0(marker->basis.lab_version, basis->lab_version))
        fputs("culab: the lab has changed since this was graded\n", stderr);
    g_free(marker->basis.seed);
    marker->basis.seed = g_strdup(basis->seed);
    return marker_prepare(marker, error) ? g_steal_pointer(&marker) : nullptr;
}

static enum status run(const struct invocation *invocation, GError **error)
{
    g_autoptr(Records) records = records_open(invocation->arguments[0], RECORDS_READ, error);
    const struct grade *grade =
        records ? records_lookup(records, invocation->arguments[1], lab, error) : nullptr;
    g_autoptr(Marker) marker = grade ? marker_as_graded(records, grade, error) : nullptr;
    if (!marker)
        return STATUS_USAGE;
    g_autofree char *source = source_find(records->folder, grade->basis.source, error);
    g_autoptr(Mark) mark = nullptr;
    g_autoptr(Result) result = source ? marker_replay(marker, source, &mark, error) : nullptr;
    if (!result)
        return STATUS_CANNOT;

    report_print(result, invocation->format);
    struct grade before = {.status = grade->status, .score = grade->score, .max_score = grade->max_score};
    struct grade now = {.status = mark->undecided ? GRADE_NEEDS_REVIEW : GRADE_GRADED,
                        .score = mark->score,
                        .max_score = result->max_points};
    g_autofree char *recorded = grade_summary(&before), *replayed = grade_summary(&now);
    fprintf(invocation->format == FORMAT_TEXT ? stdout : stderr, "\nrecorded: %s; replayed: %s\n", recorded,
            replayed);
    return strcmp(recorded, replayed) ? STATUS_FAILS : STATUS_HOLDS;
}

const struct command replay_command = {
    .name = "replay",
    .usage = "DIR STUDENT",
    .summary = "Run a graded hand-in again, for an appeal",
    .details =
        "DIR is the folder that 'culab grade' wrote. This runs the recorded source on the recorded seed and "
        "back end, and shows the hidden cases too, so keep its output from students. It changes no grade, "
        "and holds when it gives the recorded score.",
    .audience = FOR_GRADERS,
    .takes = TAKES_FORMAT,
    .options = options,
    .run = run,
};
