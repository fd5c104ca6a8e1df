/* problems.h: what `verify` has against one lab. */
#pragma once

#include "base/error.h"

struct problems {
    GPtrArray *lines; /* of char * */
    GHashTable *seen;
    const char *context; /* added to each new line, such as "seed 3, on gpu"; may be null */
    enum status status;
};

struct problems problems_new();
void problems_clear(struct problems *problems);

/* Only the first problem of each `topic` is kept, since every further seed would repeat it. */
void problems_add(struct problems *problems, const char *topic, const char *format, ...) G_GNUC_PRINTF(3, 4);
