/* simulator.h: the device process that serves one worker on `sim`. Private to this folder. */
#pragma once

#include "sim/link/session.h"
#include "worker/execute.h"

struct simulator {
    struct session *session;
    struct process *process;
};

bool simulator_start(struct simulator *simulator, const struct run_spec *spec, const char *const *environment,
                     GError **error);

/* Call it once the worker has ended. Adds what the device found to `outcome`, and its ending if it has one.
 */
bool simulator_finish(struct simulator *simulator, const struct case_call *call, struct outcome *outcome,
                      GError **error);
void simulator_clear(struct simulator *simulator);
