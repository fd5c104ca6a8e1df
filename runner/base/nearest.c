#include "base/nearest.h"

#include <glib.h>

enum { LONGEST_COMPARED = 64 };

static bool same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Letters to insert, delete, replace or swap. */
static unsigned edit_distance(const char *a, const char *b)
{
    unsigned rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    unsigned cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (unsigned i = 0; i <= rows; i++) {
        for (unsigned j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            unsigned best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

/* A part of a name counts as one slip, however much is left out. */
static unsigned distance(const char *typed, const char *name)
{
    unsigned edits = edit_distance(typed, name);
    bool part = strlen(typed) >= 3 && strcasestr(name, typed);
    return part ? MIN(2 * edits, 3) : 2 * edits;
}

const char *nearest_name(const char *typed, const char *const *names)
{
    const char *nearest = *names;
    for (; *names; names++)
        if (distance(typed, *names) < distance(typed, nearest))
            nearest = *names;
    return nearest;
}

char *close_hint(const char *typed, const char *const *names)
{
    const char *nearest = nearest_name(typed, names);
    bool close = nearest && distance(typed, nearest) <= MAX(strlen(typed + strspn(typed, "-")), 2);
    return close ? g_strdup_printf("; did you mean '%s'?", nearest) : g_strdup("");
}

char *nearest_hint(const char *typed, const char *const *names)
{
    g_autofree char *hint = close_hint(typed, names);
    return *hint || !*names ? g_steal_pointer(&hint)
                            : g_strdup_printf("; the nearest is '%s'", nearest_name(typed, names));
}
