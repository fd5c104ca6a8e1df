/* compile.h: source to shared object: the one recipe for labs, students and graders.
 *
 * `sim` compiles with clang ($CULAB_CLANG, or the best one found) and culab's own CUDA headers; `gpu` with
 * nvcc. Results are cached by content, and a hit starts no process. All calls are thread-safe.
 *
 * Each call that compiles ends in one of three ways:
 *   - a binary;
 *   - null with no error: the code does not compile, and `findings` has gained the reasons;
 *   - null with an error: a file is missing or too large (STATUS_USAGE), the machine failed (STATUS_CANNOT),
 *     or the source needs something that is not simulated (see `compile_unsupported`).
 */
#pragma once

#include "base/backend.h"
#include "compile/binary.h"

struct source {
    const char *path;
    const char *name; /* what findings, line tables and __FILE__ call it; null: `path` */
};

struct compile_options {
    enum backend backend; /* BACKEND_SIM or BACKEND_GPU */
    /* For untrusted code. The compiler reads nothing but that source and the toolchain, and the binary is
     * not cached: `binary_free` deletes it. */
    bool confined;
    const char *const *defines;  /* "NAME" or "NAME=VALUE", ending with null; may be null */
    const char *const *includes; /* folders, likewise */
};

/* The units of a lab's plugin. */
enum { UNIT_BUGGY, UNIT_FIXED };

/* A lab's plugin: it exports `culab_lab`, and has a unit for each variant. A variant whose path is null is
 * left out, and its unit has no entry. */
struct binary *compile_plugin(const char *lab_c, struct source buggy, struct source fixed,
                              const struct compile_options *options, GPtrArray *findings, GError **error);

/* A student's variant alone, as the one unit of its binary. */
struct binary *compile_variant(struct source source, const struct compile_options *options,
                               GPtrArray *findings, GError **error);

/* A program of .cu, .cpp and .c files (ending with null). It exports `main`, and has a unit for each .cu. */
struct binary *compile_program(const char *const *paths, const struct compile_options *options,
                               GPtrArray *findings, GError **error);

/* Whether the error says that the source needs a header or feature that `sim` lacks, and names its line. Its
 * status is STATUS_CANNOT, but neither culab nor the machine failed. */
bool compile_unsupported(const GError *error);

/* The compiler's name and version, such as "Debian clang version 14.0.6". Fails with what to install. */
char *compiler_identity(enum backend backend, GError **error);

/* The flags with which clangd understands a source as `sim` does. */
GStrv compile_editor_flags();
