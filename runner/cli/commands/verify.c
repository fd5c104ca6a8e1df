#include "author/verify.h"
#include "author/selection.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/command.h"
#include "worker/gpu.h"

static int seeds = DEFAULT_SEEDS;

static const GOptionEntry options[] = {
    {"seeds", 0, 0, G_OPTION_ARG_INT, &seeds, "How many seeds to try (default: 10)", "N"},
    {0},
};

struct round {
    const GPtrArray *labs;
    struct verify_options options;
    enum format format;
    GMutex lock;               /* for the rest */
    struct problems *problems; /* for each lab; without lines until it is done */
    unsigned shown, failed;
    enum status status;
    json_t *json;
};

static void print_lab(const struct lab *lab, const struct problems *problems)
{
    struct canvas canvas = canvas_new(screen_of_stdout());
    canvas_add(&canvas, problems->status ? STYLE_BAD : STYLE_GOOD, "%-6s", problems->status ? "FAIL" : "ok");
    canvas_add(&canvas, STYLE_PLAIN, "%s\n", lab->name);
    for (unsigned i = 0; i < problems->lines->len; i++) {
        canvas_add(&canvas, STYLE_PLAIN, "      - ");
        canvas_wrap(&canvas, STYLE_PLAIN, "%s", (char *)problems->lines->pdata[i]);
    }
    canvas_print(&canvas);
}

static json_t *lab_to_json(const struct lab *lab, const struct problems *problems)
{
    json_t *lines = json_array();
    for (unsigned i = 0; i < problems->lines->len; i++)
        json_array_append_new(lines, json_string(problems->lines->pdata[i]));
    return json_pack("{ss ss so}", "name", lab->name, "verdict", problems->status ? "fail" : "pass",
                     "problems", lines);
}

/* Labs are shown in order, as soon as all before them are done. */
static bool verify_step(void *context, unsigned index, GError **)
{
    struct round *round = context;
    struct problems found = verify_lab(round->labs->pdata[index], &round->options);
    g_mutex_lock(&round->lock);
    round->problems[index] = found;
    for (; round->shown < round->labs->len && round->problems[round->shown].lines; round->shown++) {
        struct problems *problems = &round->problems[round->shown];
        if (round->format == FORMAT_JSON)
            json_array_append_new(round->json, lab_to_json(round->labs->pdata[round->shown], problems));
        else
            print_lab(round->labs->pdata[round->shown], problems);
        round->failed += problems->status != STATUS_HOLDS;
        round->status = MAX(round->status, problems->status);
        problems_clear(problems);
    }
    g_mutex_unlock(&round->lock);
    return true;
}

static void print_summary(const struct round *round)
{
    enum backend backend = round->options.backend;
    struct canvas canvas = canvas_new(screen_of_stdout());
    canvas_add(&canvas, STYLE_STRONG, "\n%u of %u verified on %s, with %u seed%s\n",
               round->labs->len - round->failed, round->labs->len,
               backend == BACKEND_AUTO ? "sim and gpu" : backend_name(backend), round->options.seeds,
               plural(round->options.seeds));
    canvas_print(&canvas);
}

static enum status run(const struct invocation *invocation, GError **error)
{
    if (seeds < 1) {
        fail(error, STATUS_USAGE, "--seeds must be at least 1");
        return STATUS_USAGE;
    }
    enum backend backend = invocation->backend;
    g_autoptr(Course) course = invocation_course(invocation, error);
    g_autoptr(GPtrArray) labs = course ? selection_of_labs(course, invocation->arguments, error) : nullptr;
    if (!labs || !backend_resolve(&backend, error))
        return STATUS_USAGE;

    g_autofree struct problems *problems = g_new0(struct problems, labs->len);
    json_auto_t *json = json_array();
    struct round round = {
        .labs = labs,
        .options = {backend, (unsigned)seeds, MAX(1, invocation->jobs / labs->len)},
        .format = invocation->format,
        .problems = problems,
        .json = json,
    };
    parallel_for(labs->len, invocation->jobs, verify_step, &round, nullptr);
    if (round.format == FORMAT_JSON)
        report_print_json(json_incref(json));
    else
        print_summary(&round);
    return round.status;
}

const struct command verify_command = {
    .name = "verify",
    .usage = "[LAB...]",
    .summary = "Prove that each lab's bug shows as declared, and that its fix is clean",
    .details =
        "Runs all cases, hidden ones too, with many seeds on every back end present. It also reports weak "
        "labs: an idle or constant answer that passes, a tolerance that admits the bug, a lesson with parts "
        "missing, and points that do not add up. LAB may be a course's folder; the default is all labs.",
    .audience = FOR_INSTRUCTORS,
    .takes = TAKES_BACKEND | TAKES_JSON | TAKES_JOBS | TAKES_COURSE,
    .options = options,
    .run = run,
};
