/* sandbox.h: a confinement, prepared in the runner and entered by one child. Private to this folder. */
#pragma once

#include "worker/confine.h"

#include <linux/filter.h>
#include <signal.h>

enum { CONFINED_THREADS = 512, CONFINED_OPEN_FILES = 1024, CONFINED_FILE_BYTES = 512 << 20 };

struct sandbox *sandbox_new(const struct confinement *confinement, const char *program, GError **error);
void sandbox_entered(struct sandbox *sandbox, pid_t child);
void sandbox_free(struct sandbox *sandbox); /* not before the child has ended */

/* The child calls these, in this order, and then closes the descriptors that they leave. They make only
 * system calls, and set errno on failure. */
bool sandbox_limit_files(struct sandbox *sandbox);
bool sandbox_limit_calls(struct sandbox *sandbox);

/* A death by one of these is no verdict, so confined code may not bring it on itself. */
static inline bool signal_is_from_outside(int number)
{
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP;
}

/* The seccomp program for a role, or null. FILTER_OWN_PID in it stands for the child's process id. */
enum { FILTER_OWN_PID = 0x7ffffffd };
const struct sock_fprog *filter_for_role(enum confined_role role);
