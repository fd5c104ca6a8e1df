#include "sim/device/limits.h"

#include "sim/device/refusals.h"

static const struct limit {
    uint64_t initial, most;
} limits[DEVICE_LIMITS] = {
    [cudaLimitStackSize] = {1024, 512 << 10},
    [cudaLimitPrintfFifoSize] = {1 << 20, UINT64_MAX},
    [cudaLimitMallocHeapSize] = {8 << 20, UINT64_MAX},
    [cudaLimitDevRuntimeSyncDepth] = {2, 24},
    [cudaLimitDevRuntimePendingLaunchCount] = {2048, UINT32_MAX},
    [cudaLimitMaxL2FetchGranularity] = {64, 128},
    [cudaLimitPersistingL2CacheSize] = {0, UINT64_MAX},
};

void limits_restore(struct device *device)
{
    for (unsigned i = 0; i < DEVICE_LIMITS; i++)
        device->limits[i] = limits[i].initial;
}

static bool check_limit(struct device *device)
{
    if (device->request.setting.key < DEVICE_LIMITS)
        return true;
    decline(device, cudaErrorUnsupportedLimit, "the card has no such limit");
    return false;
}

void handle_set_limit(struct device *device)
{
    uint64_t key = device->request.setting.key, value = device->request.setting.value;
    if (!check_limit(device))
        return;
    if (value > limits[key].most) {
        decline(device, cudaErrorInvalidValue, "that limit can be at most %" G_GUINT64_FORMAT,
                limits[key].most);
        return;
    }
    device->limits[key] = value;
}

void handle_get_limit(struct device *device)
{
    if (check_limit(device))
        device->reply.values[0] = device->limits[device->request.setting.key];
}
