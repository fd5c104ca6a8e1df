/* execute.h: runs one compiled object on one back end: a lab's variant on its cases, or a whole program.
 *
 * The code runs in a fresh culab-worker; on `sim`, a device process runs beside it. Whatever the code does
 * is an outcome. An error means that culab or the machine failed. All calls are thread-safe.
 */
#pragma once

#include "base/handicap.h"
#include "culab/lab.h"
#include "record/execution.h"
#include "worker/process.h"

struct run_spec {
    enum backend backend;   /* BACKEND_SIM or BACKEND_GPU */
    const char *object;     /* the path of a shared object */
    const char *entry;      /* the glue's symbol, for a variant */
    GPtrArray *ptx;         /* on `sim`: of GBytes, one for each of the object's units */
    GHashTable *sources;    /* from a unit's name to its text, for the names in findings; may be null */
    const char *source;     /* the file that a crash or hang with no known line is reported in; may be null */
    struct limits limits;   /* for each case */
    unsigned jobs;          /* the simulator's threads; on `gpu`, the workers that may start at once */
    bool confined;          /* also gives a clean environment, and no folder to write in */
    bool benchmark;         /* on `gpu`: the time is the median of warmed-up runs, with the card to itself */
    enum handicap handicap; /* on `sim` */
};

struct argument {
    struct culab_argument declared;
    const void *given; /* null for an output */
};

/* Outputs start filled with this byte. A right answer may hold it too, above all a narrow one. */
enum { UNWRITTEN_BYTE = 0xCD };

/* One case's arguments, in the order of `solve`'s parameters. */
struct case_call {
    const struct argument *arguments;
    unsigned argument_count;
    uint8_t unwritten_byte; /* 0 for UNWRITTEN_BYTE */
};

struct argument_after {
    void *bytes;    /* of an output, inout or changed input that came back; otherwise null */
    bool changed;   /* an input came back different */
    bool by_kernel; /* on `sim`, of an output or inout: the device says that kernels made it */
};

struct outcome {
    /* A crash, a hang or a limit comes with an error finding. On `gpu`, the time is that of all `solve`. */
    struct execution execution;
    struct argument_after *arguments;
    unsigned argument_count;
    bool inputs_reached_host; /* on `sim`: from the device */
};

void outcome_clear(struct outcome *outcome);
void outcome_clear_arguments(struct outcome *outcome); /* for one whose execution has been moved away */

/* Fills one outcome for each call. On `gpu` the calls share a CUDA context until one spoils it, so pass all
 * of a variant's cases at once. After a failure there is nothing to clear. */
bool execute_variant(const struct run_spec *spec, const struct case_call *calls, unsigned count,
                     struct outcome *outcomes, GError **error);

/* Runs the object's `main`. `argv` ends with null; `input` is the descriptor for standard input. */
bool execute_program(const struct run_spec *spec, const char *const *argv, int input,
                     struct execution *execution, GError **error);
