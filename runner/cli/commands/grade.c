#include "base/text.h"
#include "cli/command.h"
#include "grade/grading.h"
#include "grade/page.h"
#include "grade/publish.h"
#include "grade/slurm.h"
#include "report/report.h"

enum { LINES_SHOWN = 20 };

static char *out, *student, *config;
static char **chosen_labs, **exported, **assignments;
static gboolean unconfined, slurm, is_slurm_task;

static const GOptionEntry options[] = {
    {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "The folder for grades, feedback and records", "DIR"},
    {"lab", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &chosen_labs,
     "A lab to grade (default: those that files are named after)", "LAB"},
    {"student", 0, 0, G_OPTION_ARG_FILENAME, &student, "HANDINS is this one student's file or folder",
     "NAME"},
    {"export", 0, 0, G_OPTION_ARG_STRING_ARRAY, &exported,
     "Also write for gradescope, prairielearn, classroom or junit", "SERVICE"},
    {"config", 0, 0, G_OPTION_ARG_FILENAME, &config, "Settings to read on top of the lab's own", "FILE.ini"},
    {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &assignments, "Change one setting", "SECTION.KEY=VALUE"},
    {"slurm", 0, 0, G_OPTION_ARG_NONE, &slurm, "Grade as a Slurm job array; what follows -- goes to sbatch",
     nullptr},
    {"slurm-task", 0, 0, G_OPTION_ARG_NONE, &is_slurm_task, "Be one task of that array (--slurm runs this)",
     nullptr},
    {"unconfined", 0, 0, G_OPTION_ARG_NONE, &unconfined,
     "Let students' code reach all that you can, the solution too", nullptr},
    {0},
};

static void add_list(struct canvas *canvas, const char *title, const GPtrArray *lines, unsigned most)
{
    if (!lines->len)
        return;
    canvas_gap(canvas);
    canvas_wrap(canvas, STYLE_STRONG, "%s", title);
    for (unsigned i = 0; i < MIN(lines->len, most); i++) {
        canvas_add(canvas, STYLE_PLAIN, "  %s", (const char *)lines->pdata[i]);
        canvas_end_line(canvas);
    }
    if (lines->len > most)
        canvas_wrap(canvas, STYLE_FAINT, "  and %u more in details.csv", lines->len - most);
}

static void print_outcome(const struct records *records, const struct grading_outcome *outcome)
{
    struct canvas canvas = canvas_new(screen_of_stdout());
    g_autoptr(GPtrArray) unscored = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) remarked = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < outcome->labs->len; i++) {
        g_autoptr(GPtrArray) grades = records_of_lab(records, outcome->labs->pdata[i]);
        g_autofree char *line = lab_summary(grades);
        canvas_add(&canvas, STYLE_STRONG, "%s: ", (const char *)outcome->labs->pdata[i]);
        canvas_wrap(&canvas, STYLE_PLAIN, "%s", line);
        for (unsigned k = 0; k < grades->len; k++) {
            const struct grade *grade = grades->pdata[k];
            g_autofree char *summary = grade_summary(grade), *remarks = grade_remarks(grade);
            if (*remarks)
                g_ptr_array_add(
                    grade_status(grade) == GRADE_GRADED ? remarked : unscored,
                    g_strdup_printf("%s, %s: %s (%s)", grade->student, grade->lab, summary, remarks));
        }
    }
    add_list(&canvas, "Without a score", unscored, LINES_SHOWN);
    add_list(&canvas, "With remarks", remarked, LINES_SHOWN);
    add_list(&canvas, "No student's files", outcome->strays, UINT_MAX);
    add_list(&canvas, "Changed scores", outcome->changes, UINT_MAX);
    canvas_gap(&canvas);
    canvas_wrap(&canvas, STYLE_FAINT, "Ran %u new source%s. See grades.csv, index.html and feedback/ in %s",
                outcome->marked, plural(outcome->marked), out);
    canvas_print(&canvas);
}

static void print_json(const struct records *records, const struct grading_outcome *outcome)
{
    json_t *grades = json_array(), *changes = json_array(), *strays = json_array();
    for (unsigned i = 0; i < records->grades->len; i++) {
        const struct grade *grade = records->grades->pdata[i];
        g_autofree char *remarks = grade_remarks(grade);
        json_t *score = grade_status(grade) == GRADE_GRADED ? json_real(grade_score(grade)) : json_null();
        json_array_append_new(grades,
                              json_pack("{ss ss ss so sf ss}", "student", grade->student, "lab", grade->lab,
                                        "status", grade_status_name(grade_status(grade)), "score", score,
                                        "max_score", grade->max_score, "remarks", remarks));
    }
    for (unsigned i = 0; i < outcome->changes->len; i++)
        json_array_append_new(changes, json_string(outcome->changes->pdata[i]));
    for (unsigned i = 0; i < outcome->strays->len; i++)
        json_array_append_new(strays, json_string(outcome->strays->pdata[i]));
    report_print_json(
        json_pack("{so so so}", "grades", grades, "changes", changes, "unclaimed_files", strays));
}

static bool grade_class(const struct invocation *invocation, GError **error)
{
    char **after_handins = invocation->arguments + 1;
    if (*after_handins && !slurm)
        return fail(error, STATUS_USAGE, "what follows -- goes to sbatch, so it needs --slurm");
    g_autoptr(Course) course =
        exports_known(exported, error) ? invocation_course(invocation, error) : nullptr;
    if (!course)
        return false;
    struct grading_request request = {
        .handins = invocation->arguments[0],
        .student = student,
        .course = course,
        .labs = chosen_labs,
        .overrides = {config, assignments},
        .backend = invocation->backend,
        .confined = !unconfined,
        .threads = invocation->jobs,
        .sbatch_options = slurm ? after_handins + (*after_handins != nullptr) : nullptr,
    };
    struct grading_outcome outcome;
    g_autoptr(Records) records = grading_run(&request, out, &outcome, error);
    if (records && publish(records, exported, error)) {
        (invocation->format == FORMAT_JSON ? print_json : print_outcome)(records, &outcome);
        if (outcome.failure)
            fail(error, error_status(outcome.failure), "not all was graded: %s", outcome.failure->message);
    }
    grading_outcome_clear(&outcome);
    return !*error;
}

static enum status run(const struct invocation *invocation, GError **error)
{
    if (!out)
        fail(error, STATUS_USAGE, "say where the grades go with --out DIR");
    else if (is_slurm_task)
        slurm_task(invocation->arguments[0], out, invocation->jobs, error);
    else
        grade_class(invocation, error);
    return STATUS_HOLDS;
}

const struct command grade_command = {
    .name = "grade",
    .usage = "HANDINS --out DIR [-- SBATCH-OPTIONS]",
    .summary = "Grade a class",
    .details =
        "HANDINS is a folder of STUDENT/LAB.cu, or the zip that Canvas, Moodle, Blackboard or Gradescope "
        "exports. Students' code is compiled and run confined, on the simulator; --backend gpu adds the "
        "card. Run it again with the same DIR to resume, or to regrade what has changed.",
    .audience = FOR_GRADERS,
    .takes = TAKES_BACKEND | TAKES_JSON | TAKES_JOBS | TAKES_COURSE,
    .options = options,
    .run = run,
};
