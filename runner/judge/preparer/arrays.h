/* arrays.h: the arguments that a lab declares, in memory where an overrun names its array. */
#pragma once

#include <culab/lab.h>
#include <glib.h>

/* Ends the process, with this reason for the runner to show. */
G_NORETURN void refuse(const char *format, ...) G_GNUC_PRINTF(1, 2);

void arrays_begin(size_t megabytes);
struct culab_buffers arrays_declare(struct culab_case *c, const struct culab_argument *argument);

/* An array of ARGUMENT_TYPE. */
GVariant *arrays_finish(bool text_is_judged);
