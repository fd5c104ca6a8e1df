/* program.h: compiles, runs and judges any CUDA program that has a main. */
#pragma once

#include "base/error.h"
#include "record/result.h"

enum { PROGRAM_SECONDS = 10, PROGRAM_MEMORY_MB = 4096, PROGRAM_OUTPUT_MB = 16 };

struct program_spec {
    /* Lists that end with null. */
    const char *const *files, *const *defines, *const *includes;
    const char *const *arguments; /* after the program's name */
    int input;                    /* the descriptor for its standard input */
    enum backend backend;
    double seconds;
    unsigned jobs;
};

/* It holds when it compiles, exits with status 0 and gives no error finding. A program that fails gives a
 * result; so does one that reaches something not simulated (see variant_undecided). */
struct result *program_check(const struct program_spec *program, GError **error);
