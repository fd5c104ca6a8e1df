/* host_heap.h: the sizes of the program's own heap blocks, so that a copy past one can be reported. */
#pragma once

#include <stddef.h>

/* Returns SIZE_MAX, unless `size` bytes at `pointer` overrun a block: then the bytes that there are. */
size_t heap_room(const void *pointer, size_t size);

/* Whether it lies in a block whose pages hold nothing else. */
bool heap_owns_pages(const void *pointer);
