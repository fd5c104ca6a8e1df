/* stand_ins.h: the host has a variable that stands in for each __device__ and __constant__ one. Given pages
 * to itself, it can be protected, so that the runtime sees the host use it. */
#pragma once

#include <glib.h>

/* Changes an object that was compiled with -fdata-sections. */
bool stand_ins_give_pages(const char *path, GError **error);
