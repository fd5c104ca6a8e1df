/* error.h: culab's exit statuses, which are also the codes of its GErrors.
 *
 * The failing step says what went wrong; only a command prints it and exits.
 */
#pragma once

#include <glib.h>

enum status {
    STATUS_HOLDS = 0,
    STATUS_FAILS = 1,  /* the code under test fails, or does not compile */
    STATUS_USAGE = 2,  /* a wrong command or config */
    STATUS_CANNOT = 3, /* this machine or culab cannot do it */
};

#define CULAB_ERROR g_quark_from_static_string("culab")

/* Sets *error and returns false, so that `return fail(...)` ends a function. */
bool fail(GError **error, enum status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Errors from other libraries count as STATUS_CANNOT. */
enum status error_status(const GError *error);
