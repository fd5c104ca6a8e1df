/* worker.h: the runner's handle on one culab-worker, with its device on `sim`. Private to this folder. */
#pragma once

#include "worker/protocol.h"
#include "worker/simulator.h"

struct worker {
    const struct run_spec *spec;
    struct process *process; /* null before its start */
    bool loaded, spent;      /* spent: it can take no further case */
    int socket;
    struct simulator simulator;
};

struct worker_task {
    const char *const *argv; /* of a program; null for a variant */
    const int *input;
    size_t argument_bytes; /* not counted against the memory limit */
};

/* Each wait adds the output to `execution`. After the last two answers the worker must be cleared. */
enum answer {
    ANSWER_GIVEN,
    ANSWER_ENDED,  /* `execution` says how; a plain exit is ENDING_EXITED */
    ANSWER_FAILED, /* sets the error */
};

/* The first starts it. The second also waits until the object is loaded. Neither does anything twice. */
bool worker_start(struct worker *worker, const struct worker_task *task, GError **error);
enum answer worker_load(struct worker *worker, const struct worker_task *task, struct execution *execution,
                        GError **error);

void worker_request(struct worker *worker, enum request request, int memory);
enum answer worker_await_done(struct worker *worker, double seconds, struct worker_reply *reply,
                              struct execution *execution, GError **error);

/* Tells it that nothing more will come, and waits for its end. */
void worker_await_exit(struct worker *worker, struct execution *execution);

/* The first kills the worker alone; the second its device too. Either may be repeated. */
void worker_stop(struct worker *worker);
void worker_clear(struct worker *worker);

/* Makes an untrusted message safe to use. Returns false when no honest worker could have sent it. */
bool reply_parse(const void *message, size_t size, struct worker_reply *reply);
