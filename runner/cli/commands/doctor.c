#include "student/doctor.h"
#include "cli/command.h"
#include "report/view.h"

static void print_text(const struct diagnosis *diagnoses)
{
    struct canvas canvas = canvas_new(screen_of_stdout());
    for (unsigned i = 0; i < DIAGNOSES; i++) {
        bool works = diagnoses[i].works, optional = i == DOCTOR_GPU || i == DOCTOR_SANDBOX;
        canvas_add(&canvas,
                   works      ? STYLE_GOOD
                   : optional ? STYLE_WARNING
                              : STYLE_BAD,
                   "%s %-8s ", verdict_mark(works), diagnoses[i].subject);
        canvas_wrap(&canvas, STYLE_PLAIN, "%s", diagnoses[i].detail);
    }
    bool sim = diagnoses[DOCTOR_SIM].works, gpu = diagnoses[DOCTOR_GPU].works;
    canvas_gap(&canvas);
    canvas_wrap(&canvas, STYLE_STRONG, "%s",
                sim && gpu ? "Labs run on the GPU, with the simulator's checks beside it."
                : sim      ? "Labs run on the simulator, with all checks. You need no GPU."
                : gpu      ? "Labs run with --backend gpu only, where no check finds races or bad accesses."
                           : "No back end works yet: see the line for sim.");
    canvas_print(&canvas);
}

static void print_json(const struct diagnosis *diagnoses)
{
    json_t *object = json_object();
    for (unsigned i = 0; i < DIAGNOSES; i++)
        json_object_set_new(object, diagnoses[i].subject,
                            json_pack("{sb ss}", "works", diagnoses[i].works, "detail", diagnoses[i].detail));
    report_print_json(object);
}

static enum status run(const struct invocation *invocation, GError **)
{
    g_autoptr(GError) course_error = nullptr;
    g_autoptr(Course) course = invocation_course(invocation, &course_error);
    struct diagnosis diagnoses[DIAGNOSES];
    doctor_examine(diagnoses, course, course_error);
    (invocation->format == FORMAT_JSON ? print_json : print_text)(diagnoses);
    for (unsigned i = 0; i < DIAGNOSES; i++)
        g_free(diagnoses[i].detail);
    bool sim = diagnoses[DOCTOR_SIM].works, gpu = diagnoses[DOCTOR_GPU].works;
    return (sim && invocation->backend != BACKEND_GPU) || (gpu && invocation->backend != BACKEND_SIM)
               ? STATUS_HOLDS
               : STATUS_CANNOT;
}

const struct command doctor_command = {
    .name = "doctor",
    .summary = "Say which back ends work here, and what to install",
    .details = "It compiles and runs a small kernel on each back end. The exit status is 3 when neither "
               "works, or not the one that --backend names.",
    .audience = FOR_STUDENTS,
    .takes = TAKES_BACKEND | TAKES_JSON | TAKES_COURSE,
    .run = run,
};
