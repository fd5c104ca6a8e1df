/* refusals.h: calls that fail, and which of those are findings.
 *
 * A mistake, such as a copy past the end or a second free, always is one. A condition, such as a missing
 * device or too little memory, is one only if the program never looks at the result, or if it then fails
 * before another kernel is launched. A refused launch is a mistake, unless the program looks at the error
 * and then launches the same kernel with the same arguments in a shape that fits.
 */
#pragma once

#include "sim/device/device.h"

struct refusals *refusals_new();
void refusals_free(struct refusals *refusals);

/* Each fails the request in hand, and returns its finding for the handler to add to. The message is the
 * call's name, "fails", and the reason. With cudaSuccess the call goes on, and the reason is the message. */
struct finding *refuse(struct device *device, cudaError_t status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
struct finding *decline(struct device *device, cudaError_t status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Qualifies the refusal just made: a later launch with this fingerprint is a retry of it. */
void refusal_allow_retry(struct device *device, uint64_t fingerprint);

/* Likewise: a real card would have succeeded, so if it matters, the run is not simulated. */
void refusal_blame_simulator(struct device *device);

/* Files the refusal of the request in hand, if any. */
void refusals_settle(struct device *device);

bool refusals_are_open(const struct refusals *refusals);
void refusals_hear_of_launch(struct device *device, uint64_t fingerprint);
void refusals_conclude(struct device *device, bool worker_succeeded);
cudaError_t refusals_last_status(const struct refusals *refusals);

void handle_refuse(struct device *device);
void handle_examined(struct device *device);
