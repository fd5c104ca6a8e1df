/* records.h: what lasts in a grading folder, for staff only. Tables, feedback and pages are made from it.
 *
 *     records/grades.json        every grade and override, and where each lab came from
 *     records/sources/HASH.cu    each source that was graded
 *     records/marks/KEY.json     what it earned, under the key of its basis
 *
 * A file is replaced whole or not at all. Sources and marks are named by content, so any number of
 * threads and machines may add them, and a run that was killed finds its marks again.
 */
#pragma once

#include "grade/grade.h"

enum { RECORDS_FORMAT = 1 };

struct records {
    char *folder;      /* absolute: the one that holds records/ */
    GPtrArray *grades; /* of struct grade, by student and then by lab */
    json_t *labs;      /* for each lab's name, its origin: see marker.h */
    int lock;
};

enum records_access {
    RECORDS_READ,
    RECORDS_CHANGE, /* keeps others from changing them until `records_close` */
    RECORDS_CREATE, /* likewise, and they need not exist */
};

struct records *records_open(const char *folder, enum records_access access, GError **error);
void records_close(struct records *records);

/* `changes` are rows of student, lab, old score, new score and cause, to add to changes.csv. */
bool records_save(struct records *records, const char *changes, GError **error);

struct grade *records_find(const struct records *records, const char *student, const char *lab);
GPtrArray *records_of_lab(const struct records *records, const char *lab); /* borrows its grades */
const char *records_lab_title(const struct records *records, const char *lab);

/* The grade that a user names; `lab` may be null when the student has only one. */
struct grade *records_lookup(const struct records *records, const char *student, const char *lab,
                             GError **error);

/* Takes `grade`, in place of any with its student and lab. */
void records_put(struct records *records, struct grade *grade);

/* These take the grading folder, and need no lock. The caller frees each result. */
char *source_store(const char *folder, GBytes *source, GError **error); /* returns its hash */
char *source_find(const char *folder, const char *hash,
                  GError **error); /* returns its path, if it is whole */
bool mark_store(const char *folder, const struct basis *basis, const struct mark *mark, GError **error);
struct mark *mark_load(const char *folder, const struct basis *basis); /* null if absent or damaged */
void marks_refresh(const char *folder); /* before loading marks that other machines have stored */

/* Replaces a file whole, making its folder if need be, unless it already has these bytes. */
bool file_update(const char *path, const char *bytes, size_t size, GError **error);
bool file_update_json(const char *path, json_t *json, GError **error); /* takes `json` */
char *json_text(json_t *json);                                         /* takes `json` */

typedef struct records Records;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Records, records_close)
