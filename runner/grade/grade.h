/* grade.h: one student's standing in one lab, and the mark that it rests on. */
#pragma once

#include "base/error.h"

#include <jansson.h>

enum grade_status { GRADE_GRADED, GRADE_MISSING, GRADE_NEEDS_REVIEW, GRADE_ERROR, GRADE_STATUSES };

const char *grade_status_name(enum grade_status status);

/* All that decides a mark. The strings are null when there is no source. */
struct basis {
    char *source; /* its SHA-256 */
    char *lab_version, *seed, *backend, *culab_version;
};

void basis_copy(struct basis *to, const struct basis *from);
void basis_clear(struct basis *basis);
char *basis_key(const struct basis *basis); /* a checksum of it all */

struct grade {
    char *student, *lab;
    GStrv ids;  /* see roster.h */
    char *file; /* as it was handed in, or null */
    bool late;
    char *handin_remark; /* or null */
    struct basis basis;

    enum grade_status status; /* before any override */
    double score, max_score;
    char *grading_remark; /* or null */

    char *override_reason; /* null without an override */
    double override_score;
    char *override_source; /* the basis.source that was overridden, or null */
};

void grade_free(struct grade *grade);
json_t *grade_to_json(const struct grade *grade);
struct grade *grade_from_json(json_t *json); /* null when malformed */
void grade_copy_override(struct grade *to, const struct grade *from);

/* After any override. */
enum grade_status grade_status(const struct grade *grade);
double grade_score(const struct grade *grade);

/* The score when there is one, and otherwise the status. The caller frees both results. */
char *grade_summary(const struct grade *grade);
char *grade_remarks(const struct grade *grade); /* for staff; "" when there are none */

struct case_mark {
    char *name; /* a hidden case is only numbered: its name may describe its input */
    bool hidden, passed;
    double score, max_score;
};

/* What one source earned. Students may see all of it but `problems`. */
struct mark {
    char *undecided; /* why it needs review; null when it has a score */
    double score;
    GArray *cases;  /* of struct case_mark; their scores add up to `score` */
    GStrv problems; /* kinds of finding and failure, from every case */
    char *report;   /* lines of text about the compiler and the public cases */
};

struct mark *mark_new();
void mark_free(struct mark *mark);
json_t *mark_to_json(const struct mark *mark);
struct mark *mark_from_json(json_t *json); /* null when malformed */

json_t *texts_to_json(char *const *texts); /* `texts` may be null */
GStrv texts_from_json(const json_t *list);

double points_round(double points); /* to the two decimals that gradebooks keep */

struct points_text {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
};
struct points_text points_text(double points);

typedef struct mark Mark;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mark, mark_free)
