/* clang.h: the `sim` toolchain's entry.
 *
 * It has a command, less its action and files, for each of "host", "device", "c" and "c++"; the linker's
 * command before the objects ("link") and after them ("libraries"); and the path of "llvm".
 */
#pragma once

#include "compile/build.h"

#define SIM_HEADERS "share/culab/headers"

struct cache_entry *clang_open_toolchain(GError **error);

/* An entry with a precompiled header for each of a part's passes, in a file with the pass's name. */
enum pass { PASS_HOST, PASS_DEVICE, PASSES };
extern const char *const pass_names[PASSES];
struct cache_entry *precompile(struct build *build, const struct part *part);
