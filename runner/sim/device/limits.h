/* limits.h: the card's adjustable limits. */
#pragma once

#include "sim/device/device.h"

void limits_restore(struct device *device);

void handle_set_limit(struct device *device);
void handle_get_limit(struct device *device);
