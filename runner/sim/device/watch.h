/* watch.h: sees the host touch pinned or managed memory that pending work uses.
 *
 * The worker protects the pages named here, and tells of each access to them. That is slow, so after a
 * while queued kernels are run, to learn which pages they really use, and later pages are given up. Giving
 * up can hide a race, but never invents one.
 */
#pragma once

#include "sim/device/schedule.h"

struct page_watch *watch_new();
void watch_free(struct page_watch *watch);

/* Work uses these bytes until the host knows that it is done. Device memory is ignored. */
void watch_range(struct device *device, struct lane_step step, const struct allocation *allocation,
                 uint64_t start, uint64_t end, enum access_kind kind);

/* A queued kernel may use all managed memory, and pinned memory that its parameters point into. */
void watch_kernel(struct device *device, struct lane_step step, const uint8_t *parameters, size_t size);

void watch_forget_done(struct device *device);

/* Puts the guards in the mailbox if they have changed, and returns their version. */
uint32_t watch_publish(struct device *device);

void handle_host_access(struct device *device);

/* Any later kernel may follow the pointers to pinned memory that a small copy takes to the device. */
void watch_upload(struct device *device, const uint8_t *bytes, size_t size);
bool watch_has_uploads(const struct page_watch *watch);
