/* sites.h: places in the program's shared object. A site is an address there, less the one it was loaded at.
 */
#pragma once

#include "sim/link/protocol.h"

void sites_set_object(const char *path);
uint64_t site_of_return(const void *return_address); /* 0 outside the program */
void sites_on_stack(uint64_t sites[FAULT_FRAMES]);
void sites_of_mistake(uint64_t sites[FAULT_FRAMES]); /* slower, but blames a `delete`, not its destructor */
uint64_t site_of_code(uintptr_t address);
bool program_has_zeroed(uintptr_t address); /* it lies among the variables that start as 0 */
void *program_symbol(const char *name);
