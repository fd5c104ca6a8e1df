/* finding.h: one thing that is wrong with a program, as data.
 *
 * Checkers, the runtime and the compiler make findings; renderers and the grader read them.
 * Messages are lower case, have no full stop, and use the student's own names.
 */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE };

enum finding_kind {
    FINDING_OUT_OF_BOUNDS,
    FINDING_INVALID_ADDRESS,
    FINDING_MISALIGNED,
    FINDING_USE_AFTER_FREE,
    FINDING_HOST_POINTER_ON_DEVICE,
    FINDING_DEVICE_POINTER_ON_HOST,
    FINDING_UNINITIALIZED,
    FINDING_RACE,
    FINDING_STREAM_RACE,
    FINDING_BARRIER_DIVERGENCE,
    FINDING_WARP_MASK,
    FINDING_API_ERROR,
    FINDING_ASSERT,
    FINDING_HANG,
    FINDING_CRASH,
    FINDING_COMPILE_ERROR,
    FINDING_LEAK,
    FINDING_UNCOALESCED,
    FINDING_BANK_CONFLICT,
    FINDING_DIVERGENCE,
    FINDING_ATOMIC_CONTENTION,
    FINDING_KINDS
};

/* A place in the user's source. `file` is interned (g_intern_string), or null when unknown. */
struct place {
    const char *file;
    unsigned line, column; /* from 1; 0 when unknown */
};

struct location {
    struct place place;
    char *label; /* what happened there, such as "written here by thread 3 of block 0"; may be null */
};

struct finding {
    enum finding_kind kind;
    enum severity severity;
    char *message;     /* a headline that stands alone */
    GArray *locations; /* of struct location; the first is where to look */
    GPtrArray *notes;  /* of char *: threads, addresses, sizes */
    char *help;        /* one line that proposes a fix; may be null */
    uint64_t count;    /* how often it happened */
    json_t *picture;   /* data to draw, or null; see below */
};

/* A picture is one warp's access, or a race's events in the order they ran:
 *   {"type": "access", "name": "v", "space": "global|shared|local|constant", "size": BYTES, "width": BYTES,
 *    "block": [X, Y, Z], "lanes": [{"thread": N, "offset": BYTES, "bad": BOOL}, ...]}
 *   {"type": "race", "name": "v[3]",
 *    "events": [{"who": "thread 0 of block 1", "action": "reads|writes|updates", "file": F, "line": N}, ...]}
 */

struct finding *finding_new(enum finding_kind kind, enum severity severity, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void finding_free(struct finding *finding);

/* Adds a location, unless its file is unknown. `label_format` may be null. */
void finding_locate(struct finding *finding, struct place place, const char *label_format, ...)
    G_GNUC_PRINTF(3, 4);
void finding_note(struct finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_help(struct finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool finding_points_at(const struct finding *finding, struct place place); /* at its line */

const char *finding_kind_name(enum finding_kind kind);
bool finding_kind_parse(const char *name, enum finding_kind *kind);
const char *severity_name(enum severity severity);

json_t *finding_to_json(const struct finding *finding);
struct finding *finding_from_json(const json_t *json); /* null when malformed */

/* A list of findings is a GPtrArray that owns them. */
enum { FINDINGS_KEPT = 100 }; /* of each severity */
GPtrArray *findings_new();

/* Takes `finding`. One with the kind, severity and lines of an earlier one only adds to that one's count.
 * Returns the finding that the list keeps, or null when it is full. */
struct finding *findings_add(GPtrArray *findings, struct finding *finding);
/* The listed finding that has the same cause, or null. */
struct finding *findings_find(const GPtrArray *findings, const struct finding *finding);
bool findings_have_error(const GPtrArray *findings);
