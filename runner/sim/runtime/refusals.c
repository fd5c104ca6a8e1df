#include "sim/runtime/refusals.h"

#include <stdio.h>

static cudaError_t send_refusal(struct api_call call, cudaError_t status, const char *reason,
                                const char *help, bool may_be_expected)
{
    char text[1024];
    int length = snprintf(text, sizeof text, "%.500s%c%.500s", reason, 0, help ? help : "");
    return ask_with(call, (struct request){.kind = REQUEST_REFUSE, .refusal = {status, may_be_expected}},
                    text, (size_t)length, nullptr);
}

cudaError_t refuse(struct api_call call, cudaError_t status, const char *reason, const char *help)
{
    return send_refusal(call, status, reason, help, false);
}

cudaError_t decline(struct api_call call, cudaError_t status, const char *reason, const char *help)
{
    return send_refusal(call, status, reason, help, true);
}

cudaError_t refuse_null(struct api_call call)
{
    return refuse(call, cudaErrorInvalidValue, "it is given a null pointer",
                  "where a call returns something through a pointer, pass a variable's address, with &");
}

cudaError_t refuse_flags(struct api_call call)
{
    return refuse(call, cudaErrorInvalidValue, "it does not take these flags", nullptr);
}

void runtime_report_error(const char *message, const char *help)
{
    refuse(call_from_stack(""), cudaSuccess, message, help);
}

cudaError_t check_device(struct api_call call, int device)
{
    if (device == 0)
        return cudaSuccess;
    char reason[64];
    snprintf(reason, sizeof reason, "there is no device %d", device);
    return decline(call, cudaErrorInvalidDevice, reason,
                   "devices count from 0, and cudaGetDeviceCount says how many there are");
}

const char *cudaGetErrorName(cudaError_t error)
{
    return card_error_name(error);
}

const char *cudaGetErrorString(cudaError_t error)
{
    return card_error_text(error);
}
