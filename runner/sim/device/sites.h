/* sites.h: source lines for addresses in the program's host code. The object is read on first use. */
#pragma once

#include "record/finding.h"

struct sites *sites_new(const char *object);
void sites_free(struct sites *sites);

/* Code inlined from a system header has its caller's line. Other code there has no place. */
struct place sites_place(struct sites *sites, uint64_t site);

/* Whether the code there comes from the C++ library's <atomic>. */
bool sites_in_atomic_header(struct sites *sites, uint64_t site);
