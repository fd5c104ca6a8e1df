/* refusals.h: calls that fail before they reach the device's handlers. */
#pragma once

#include "sim/runtime/call.h"

/* Fails a call whose arguments are wrong, with an api-error that gives the reason. */
cudaError_t refuse(struct api_call call, cudaError_t status, const char *reason, const char *help);
cudaError_t refuse_null(struct api_call call);
cudaError_t refuse_flags(struct api_call call);

/* The same for a failure that a correct program may expect and handle. */
cudaError_t decline(struct api_call call, cudaError_t status, const char *reason, const char *help);
cudaError_t check_device(struct api_call call, int device);
