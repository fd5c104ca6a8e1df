#include "grade/slurm.h"

#include "base/paths.h"
#include "grade/records.h"
#include "worker/process.h"

#include <signal.h>

enum {
    ROUNDS = 3,
    JOBS_PER_TASK = 25,
    MOST_TASKS = 100, /* sites limit the jobs that one user may queue */
    FIRST_POLL_MS = 250,
    LONGEST_POLL_MS = 10000,
    FAILED_POLLS = 10,
};

static volatile sig_atomic_t interruption;

static void note_interruption(int number)
{
    interruption = number;
}

/* A user's standing filters would hide our array from squeue and scancel, and sbatch must not wait for it. */
static GStrv slurm_environment()
{
    GStrv environment = g_environ_unsetenv(g_get_environ(), "SBATCH_WAIT");
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "SQUEUE_") || g_str_has_prefix(*name, "SCANCEL_"))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

/* Returns what the command printed. */
static char *ask_slurm(const char *const *argv, GError **error)
{
    g_auto(GStrv) environment = slurm_environment();
    struct process_spec spec = {.argv = argv, .environment = (const char *const *)environment};
    struct process_result result;
    if (!process_run(&spec, &result, error))
        return nullptr;
    char *answer = process_succeeded(&result) ? g_strdup(g_strstrip(result.out->str)) : nullptr;
    if (!answer)
        fail(error, STATUS_CANNOT, "%s failed: %s", argv[0], g_strstrip(result.err->str));
    process_result_clear(&result);
    return answer;
}

static GPtrArray *unmarked(const GPtrArray *jobs, const char *folder)
{
    GPtrArray *left = g_ptr_array_new();
    marks_refresh(folder);
    for (unsigned i = 0; i < jobs->len; i++) {
        g_autoptr(Mark) mark = mark_load(folder, &((struct job *)jobs->pdata[i])->basis);
        if (!mark)
            g_ptr_array_add(left, jobs->pdata[i]);
    }
    return left;
}

/* A plan is named by its content, since tasks from a run that was killed may still be reading theirs. */
static char *write_plan(const GPtrArray *jobs, unsigned tasks, const char *folder, GError **error)
{
    json_t *labs = json_object(), *list = json_array();
    for (unsigned i = 0; i < jobs->len; i++) {
        const struct job *job = jobs->pdata[i];
        g_autofree char *key = basis_key(&job->basis);
        json_object_set_new(labs, job->marker->lab->name,
                            json_pack("{sO ss sb}", "origin", job->marker->origin, "backend",
                                      job->basis.backend, "confined", job->marker->confined));
        json_array_append_new(list, json_pack("[s s s]", job->marker->lab->name, job->basis.source, key));
    }
    g_autofree char *text = json_text(json_pack("{si so so}", "tasks", tasks, "labs", labs, "jobs", list));
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *path = g_strdup_printf("%s/records/slurm/%s.json", folder, hash);
    return file_update(path, text, strlen(text), error) ? g_steal_pointer(&path) : nullptr;
}

static bool asks_for_card(char *const *sbatch_options)
{
    g_autofree char *given = g_strjoinv(" ", (char **)sbatch_options);
    return g_regex_match_simple("(^| )(-G|--gpus|--(gres|tres-per-task)[= ](\\S*[,/:])?gpu)", given, 0, 0) ||
           g_getenv("SBATCH_GRES") || g_getenv("SBATCH_GPUS") || g_getenv("SBATCH_GPUS_PER_NODE") ||
           g_getenv("SBATCH_GPUS_PER_TASK");
}

/* Returns the array's id, with ";CLUSTER" after it where sbatch chose among several. */
static char *submit(const GPtrArray *jobs, const char *folder, char *const *sbatch_options, GError **error)
{
    unsigned tasks = MIN((jobs->len + JOBS_PER_TASK - 1) / JOBS_PER_TASK, MOST_TASKS);
    g_autofree char *plan = write_plan(jobs, tasks, folder, error);
    if (!plan)
        return nullptr;
    g_autofree char *program = path_installed("bin/culab");
    g_autofree char *quoted_program = g_shell_quote(program), *quoted_plan = g_shell_quote(plan);
    g_autofree char *quoted_folder = g_shell_quote(folder);
    g_autofree char *command = g_strdup_printf("--wrap=exec %s grade %s --out %s --slurm-task --jobs "
                                               "\"${SLURM_CPUS_PER_TASK:-1}\"",
                                               quoted_program, quoted_plan, quoted_folder);
    g_autofree char *array = g_strdup_printf("--array=0-%u", tasks - 1);
    g_autofree char *directory = g_strdup_printf("--chdir=%s/records/slurm", folder);
    bool on_card = !strcmp(((struct job *)jobs->pdata[0])->basis.backend, backend_name(BACKEND_GPU));

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "sbatch", "--job-name=culab-grade", directory, nullptr);
    if (on_card && !asks_for_card(sbatch_options))
        g_strv_builder_add(words, "--gres=gpu:1");
    g_strv_builder_addv(words, (const char **)sbatch_options);
    g_strv_builder_add_many(words, "--parsable", array, command, nullptr);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    return ask_slurm((const char *const *)argv, error);
}

/* Waits until no task is queued or running. Before it gives up or is interrupted, it cancels the array. */
static bool await_array(const char *submitted, const GPtrArray *jobs, unsigned total, const char *folder,
                        GError **error)
{
    const char *banner_end = strrchr(submitted, '\n'); /* a site's filter may print first */
    g_auto(GStrv) id = g_strsplit(banner_end ? banner_end + 1 : submitted, ";", 2);
    g_autofree char *cluster = id[0] && id[1] ? g_strconcat("--clusters=", id[1], nullptr) : nullptr;
    g_autoptr(GPtrArray) left = unmarked(jobs, folder);
    unsigned pause = FIRST_POLL_MS;
    for (unsigned failures = 0; !interruption && failures < FAILED_POLLS;
         pause = MIN(pause * 9 / 8, LONGEST_POLL_MS)) {
        g_poll(nullptr, 0, (int)pause);
        g_autoptr(GPtrArray) before = left;
        left = unmarked(before, folder);
        progress_show(total - left->len, total);
        if (!left->len)
            return true;
        /* Asking by id would be an error once Slurm has forgotten the job. */
        g_clear_error(error);
        g_autofree char *queue = ask_slurm(
            (const char *[]){"squeue", "--me", "--all", "--noheader", "--format=<%F>", cluster, nullptr},
            error);
        g_autofree char *ours = g_strdup_printf("<%s>", id[0]);
        if (queue && !strstr(queue, ours))
            return true;
        failures = queue ? 0 : failures + 1;
    }
    g_free(ask_slurm((const char *[]){"scancel", id[0], cluster, nullptr}, nullptr));
    return false;
}

static bool run_array(const GPtrArray *jobs, unsigned total, const char *folder, char *const *sbatch_options,
                      GError **error)
{
    struct sigaction noting = {.sa_handler = note_interruption}, on_interrupt, on_terminate;
    sigaction(SIGINT, &noting, &on_interrupt);
    sigaction(SIGTERM, &noting, &on_terminate);
    g_autofree char *submitted = submit(jobs, folder, sbatch_options, error);
    bool ended = submitted && await_array(submitted, jobs, total, folder, error);
    sigaction(SIGINT, &on_interrupt, nullptr);
    sigaction(SIGTERM, &on_terminate, nullptr);
    if (interruption)
        raise(interruption);
    return ended;
}

void slurm_run(GPtrArray *jobs, const char *folder, char *const *sbatch_options)
{
    g_autoptr(GError) error = nullptr;
    g_autoptr(GPtrArray) left = unmarked(jobs, folder);
    bool going = true;
    for (int round = 0; going && left->len && round < ROUNDS; round++) {
        going = run_array(left, jobs->len, folder, sbatch_options, &error);
        g_autoptr(GPtrArray) before = left;
        left = unmarked(before, folder);
    }
    progress_show(jobs->len, jobs->len);
    if (!error)
        fail(&error, STATUS_CANNOT, "no Slurm task gave a mark; see the logs in records/slurm");
    for (unsigned i = 0; i < left->len; i++)
        ((struct job *)left->pdata[i])->error = g_error_copy(error);
}

static struct marker *planned_marker(GHashTable *markers, json_t *labs, const char *lab, GError **error)
{
    struct marker *marker = g_hash_table_lookup(markers, lab);
    json_t *origin;
    const char *backend;
    int confined;
    if (marker)
        return marker;
    if (json_unpack(json_object_get(labs, lab), "{so ss sb}", "origin", &origin, "backend", &backend,
                    "confined", &confined))
        fail(error, STATUS_USAGE, "the plan lacks the lab '%s'", lab);
    else if ((marker = marker_new(origin, backend, confined, error)))
        g_hash_table_insert(markers, g_strdup(lab), marker);
    return marker;
}

static bool read_share(json_t *plan, GHashTable *markers, GPtrArray *jobs, GError **error)
{
    const char *index = g_getenv("SLURM_ARRAY_TASK_ID"), *lab, *source, *planned_key;
    json_int_t tasks = json_integer_value(json_object_get(plan, "tasks"));
    json_t *list = json_object_get(plan, "jobs");
    if (!index || tasks < 1)
        return fail(error, STATUS_USAGE, "--slurm-task is for the job array that --slurm submits");
    for (size_t i = g_ascii_strtoull(index, nullptr, 10);
         !json_unpack(json_array_get(list, i), "[s s s]", &lab, &source, &planned_key); i += (size_t)tasks) {
        struct marker *marker = planned_marker(markers, json_object_get(plan, "labs"), lab, error);
        if (!marker)
            return false;
        struct job *job = job_new(marker, source);
        g_ptr_array_add(jobs, job);
        g_autofree char *key = basis_key(&job->basis);
        if (strcmp(key, planned_key) != 0)
            return fail(error, STATUS_CANNOT, "lab '%s' or culab has changed since the array was submitted",
                        lab);
    }
    return true;
}

bool slurm_task(const char *plan_path, const char *folder, unsigned threads, GError **error)
{
    g_autoptr(GHashTable) markers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)marker_free);
    g_autoptr(GPtrArray) share = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    json_t *plan = json_load_file(plan_path, 0, nullptr);
    bool readable = read_share(plan, markers, share, error);
    json_decref(plan);
    if (!readable)
        return false;
    g_autoptr(GPtrArray) jobs = unmarked(share, folder); /* Slurm may have restarted this task */
    jobs_run(jobs, folder, threads);
    for (unsigned i = 0; i < jobs->len; i++) {
        const struct job *job = jobs->pdata[i];
        if (job->error)
            return fail(error, error_status(job->error), "%s", job->error->message);
    }
    return true;
}
