/* quarantine.h: the program's latest freed heap blocks. They are kept from the C library for a while, so that
 * nothing else can lie there, and a use of one is surely a mistake. */
#pragma once

#include <stdint.h>

/* Frees a block from malloc, now or later. */
void quarantine_free(void *block, uint64_t site);

bool quarantine_has_block(const void *block);

/* Whether the byte lies in such a block. Then `freed_at` is set. */
bool quarantine_holds(const void *byte, uint64_t *freed_at);
