#include "worker/execute.h"

#include "worker/arguments.h"
#include "worker/symptoms.h"
#include "worker/worker.h"

/* A benchmark repeats `solve` at least five times. */
enum { BENCHMARK_TIME_FACTOR = 8 };

/* The one at work, and those started ahead. */
enum { MOST_WORKERS = 4 };

/* Cases share the card; a benchmark has it to itself. */
static GRWLock card_lock;

void outcome_clear_arguments(struct outcome *outcome)
{
    for (unsigned i = 0; i < outcome->argument_count; i++)
        g_free(outcome->arguments[i].bytes);
    g_clear_pointer(&outcome->arguments, g_free);
    outcome->argument_count = 0;
}

void outcome_clear(struct outcome *outcome)
{
    execution_clear(&outcome->execution);
    outcome_clear_arguments(outcome);
}

static void take_card_status(struct execution *execution, const struct worker_reply *reply)
{
    execution->cuda_status = g_strdup(reply->text);
    execution->milliseconds = reply->milliseconds;
}

/* A benchmark that fails leaves the time of the judged run. Returns whether the worker can go on. */
static bool benchmark(struct worker *worker, const struct parcel *parcel, struct execution *execution)
{
    struct execution repeats;
    struct worker_reply reply;
    execution_init(&repeats, BACKEND_GPU);
    g_rw_lock_writer_lock(&card_lock);
    worker_request(worker, REQUEST_BENCHMARK, parcel->file);
    bool done = worker_await_done(worker, BENCHMARK_TIME_FACTOR * worker->spec->limits.seconds, &reply,
                                  &repeats, nullptr) == ANSWER_GIVEN;
    g_rw_lock_writer_unlock(&card_lock);
    execution_clear(&repeats);
    if (done && reply.milliseconds >= 0)
        execution->milliseconds = reply.milliseconds;
    return done && reply.reusable;
}

static bool run_on_card(struct worker *worker, const struct parcel *parcel, struct outcome *outcome,
                        GError **error)
{
    struct execution *execution = &outcome->execution;
    struct worker_reply reply = {};
    g_rw_lock_reader_lock(&card_lock);
    worker_request(worker, REQUEST_RUN, parcel->file);
    enum answer answer = worker_await_done(worker, worker->spec->limits.seconds, &reply, execution, error);
    g_rw_lock_reader_unlock(&card_lock);
    if (answer == ANSWER_GIVEN) {
        execution->ending = ENDING_RETURNED;
        take_card_status(execution, &reply);
        parcel_unpack(parcel, reply.came_back, outcome->arguments);
    }
    worker->spent = answer != ANSWER_GIVEN || !reply.reusable ||
                    (worker->spec->benchmark && !benchmark(worker, parcel, execution));
    return answer != ANSWER_FAILED;
}

static bool run_on_simulator(struct worker *worker, const struct parcel *parcel, struct outcome *outcome,
                             GError **error)
{
    struct execution *execution = &outcome->execution;
    struct worker_reply reply;
    worker_request(worker, REQUEST_RUN, parcel->file);
    enum answer answer = worker_await_done(worker, worker->spec->limits.seconds, &reply, execution, error);
    if (answer == ANSWER_GIVEN) {
        worker_await_exit(worker, execution);
        if (execution->ending == ENDING_EXITED && execution->exit_code == 0) {
            execution->ending = ENDING_RETURNED;
            parcel_unpack(parcel, reply.came_back, outcome->arguments);
        }
    }
    return answer != ANSWER_FAILED;
}

/* The worker is stopped first, so that the device sees its end whatever state it is in. */
static bool conclude(struct worker *worker, const struct case_call *call, struct outcome *outcome,
                     GError **error)
{
    if (worker->spec->backend == BACKEND_SIM) {
        worker_stop(worker);
        if (!simulator_finish(&worker->simulator, call, outcome, error))
            return false;
        worker_clear(worker);
    }
    add_symptoms(&outcome->execution, worker->spec);
    return true;
}

static bool run_case(struct worker *worker, const struct worker_task *task, const struct case_call *call,
                     struct outcome *outcome, GError **error)
{
    struct parcel parcel;
    if (!parcel_init(&parcel, call, error))
        return false;
    bool simulated = worker->spec->backend == BACKEND_SIM;
    enum answer answer = worker_load(worker, task, &outcome->execution, error);
    bool ran = answer != ANSWER_FAILED;
    if (answer == ANSWER_GIVEN)
        ran = (simulated ? run_on_simulator : run_on_card)(worker, &parcel, outcome, error);
    else
        worker_stop(worker);
    parcel_clear(&parcel);
    return ran && conclude(worker, call, outcome, error);
}

/* What spoils one case's context is likely to spoil the next ones' too, so their workers start together. */
static bool replace_worker(struct worker workers[MOST_WORKERS], unsigned turn, unsigned cases_left,
                           const struct worker_task *task, GError **error)
{
    struct worker *spent = &workers[turn % MOST_WORKERS];
    unsigned ahead = MIN(MIN(cases_left, spent->spec->jobs), MOST_WORKERS - 1);
    bool started = true;
    for (unsigned i = 1; started && i <= ahead; i++)
        started = worker_start(&workers[(turn + i) % MOST_WORKERS], task, error);
    worker_clear(spent);
    return started;
}

bool execute_variant(const struct run_spec *spec, const struct case_call *calls, unsigned count,
                     struct outcome *outcomes, GError **error)
{
    struct worker_task task = {};
    for (unsigned i = 0; i < count; i++) {
        task.argument_bytes = MAX(task.argument_bytes, call_size(&calls[i]));
        outcomes[i] = (struct outcome){.arguments = g_new0(struct argument_after, calls[i].argument_count),
                                       .argument_count = calls[i].argument_count};
        execution_init(&outcomes[i].execution, spec->backend);
    }
    struct worker workers[MOST_WORKERS];
    for (unsigned i = 0; i < MOST_WORKERS; i++)
        workers[i] = (struct worker){.spec = spec};
    bool ran = true;
    for (unsigned i = 0, turn = 0; ran && i < count; i++) {
        ran = run_case(&workers[turn % MOST_WORKERS], &task, &calls[i], &outcomes[i], error);
        if (ran && workers[turn % MOST_WORKERS].spent)
            ran = replace_worker(workers, turn++, count - i - 1, &task, error);
    }
    for (unsigned i = 0; i < MOST_WORKERS; i++)
        worker_clear(&workers[i]);
    for (unsigned i = 0; !ran && i < count; i++)
        outcome_clear(&outcomes[i]);
    return ran;
}

bool execute_program(const struct run_spec *spec, const char *const *argv, int input,
                     struct execution *execution, GError **error)
{
    struct outcome outcome = {};
    execution_init(&outcome.execution, spec->backend);
    struct worker worker = {.spec = spec};
    struct worker_reply reply;
    enum answer answer =
        worker_load(&worker, &(struct worker_task){argv, &input, 0}, &outcome.execution, error);
    if (answer == ANSWER_GIVEN)
        answer = worker_await_done(&worker, spec->limits.seconds, &reply, &outcome.execution, error);
    if (answer == ANSWER_GIVEN) {
        if (spec->backend == BACKEND_GPU)
            take_card_status(&outcome.execution, &reply);
        worker_await_exit(&worker, &outcome.execution);
    }
    if (outcome.execution.ending == ENDING_EXITED)
        outcome.execution.ending = ENDING_RETURNED;
    bool ran = answer != ANSWER_FAILED && conclude(&worker, nullptr, &outcome, error);
    worker_clear(&worker);
    if (ran)
        *execution = outcome.execution;
    else
        outcome_clear(&outcome);
    return ran;
}
