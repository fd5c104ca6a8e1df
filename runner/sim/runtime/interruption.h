/* interruption.h: what the processor was doing when a signal came. All that depends on its kind is here. */
#pragma once

#include <stdint.h>
#include <ucontext.h>

struct interruption {
    uintptr_t code, stack;
    uint64_t registers;     /* a hash */
    bool is_write, is_read; /* neither, where we cannot tell */
};

struct interruption interruption_of(const ucontext_t *context);

/* Of an instruction that has faulted on its data. */
bool instruction_is_atomic(const ucontext_t *context);
bool instruction_is_swap(const ucontext_t *context); /* a compare-and-swap */

/* For a read in a library. strlen and its kin load whole vectors, before a string and after it, so a vector's
 * first byte is surely needed only where one of their arguments points at it. */
bool instruction_may_read_spare(const ucontext_t *context, uintptr_t address);

/* Raises SIGTRAP after each instruction. Where a processor cannot, only a page's first access is seen. */
void set_stepping(ucontext_t *context, bool on);
