/* build.h: one compilation in progress, and the recipe that each back end supplies for it.
 *
 * Functions that return false have either set the error or added findings, as in compile.h.
 */
#pragma once

#include "base/pattern.h"
#include "compile/cache.h"
#include "compile/compile.h"
#include "worker/process.h"

enum language { LANGUAGE_CUDA, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_LAB_C };

/* One source file. Its files in the build's folder are named by its index: 0.cu, 0.o, 0.d. */
struct part {
    struct unit unit;
    const char *path; /* null for a variant that is left out */
    enum language language;
    unsigned index;       /* CUDA parts come first, so this is also the unit's */
    GHashTable *reworded; /* from an interned file name to its new text, a GString: see dialect.h */
};

struct build {
    const struct compile_options *options;
    const struct recipe *recipe;
    struct part *parts;
    unsigned part_count;
    const struct part *current; /* the one that tools are being started for */
    bool is_program;
    struct cache_entry *toolchain, *work;
    GStrvBuilder *readable; /* what confined tools read besides the system's files and `work` */
    GPtrArray *running;     /* tools that were started and not yet finished */
    GPtrArray *findings;
    GError **error;
};

struct recipe {
    /* The tools and their flags. The entry has the compiler's "identity", the "system" folders of headers,
     * and what else is "readable" for confined tools. */
    struct cache_entry *(*open_toolchain)(GError **error);
    void (*add_to_key)(GChecksum *key); /* what else decides the result */
    /* Makes the part's .o and .d (a make rule), and on `sim` its .ptx. Tools may be left running. */
    bool (*compile)(struct build *build, const struct part *part);
    bool (*link)(struct build *build, const char *const *objects, const char *output);
    /* Whether tools run in the build's folder, and reach the user's folders through links there. */
    bool works_in_folder;
    bool objects_are_ready; /* when `compile` returns */
    const char *prologue;   /* goes before each CUDA source */
};

extern const struct recipe clang_recipe, nvcc_recipe;

/* compile.c: the linker's flags on either back end. */
GStrv build_linker_flags(const struct build *build);
bool build_has_several_units(const struct build *build); /* and is a program */

/* source.c: the user's files. A null extension is the source's own. */
bool part_read(struct build *build, struct part *part);
bool part_stage(struct build *build, const struct part *part);
char *part_file(const struct build *build, const struct part *part, const char *extension);    /* for tools */
char *part_product(const struct build *build, const struct part *part, const char *extension); /* for us */

char *header_text(const char *path); /* null unless it is a readable file of no more than a source's size */
bool holds_toolkit_headers(const char *folder);

/* The first is the part's own folder, which is searched only for quoted names. */
GStrv part_include_folders(const struct build *build, const struct part *part);
bool part_add_include_flags(struct build *build, const struct part *part, GStrvBuilder *command,
                            const char *quote_flag);

/* Links `name` in the build's folder to `folder`; and turns a path through such a link into the user's. */
bool build_link(struct build *build, const char *name, const char *folder);
char *build_user_path(const struct build *build, const char *path);

/* dependencies.c: the prerequisites in the make rule that a compiler wrote, or null. */
GStrv rule_prerequisites(const char *path);

/* Whether a file that a tool names is neither a library header nor one of ours. */
bool build_is_users(const struct build *build, const char *path);

/* Makes the build depend on the part's headers. False if one has changed since the build `started`. */
bool part_record_headers(struct build *build, const struct part *part, gint64 started);

/* tools.c. `command` is taken. */
GStrvBuilder *command_new(const char *program, ...) G_GNUC_NULL_TERMINATED;
void command_add_entry(GStrvBuilder *command, const struct cache_entry *entry, const char *name);
void command_take(GStrvBuilder *command, char *argument);
struct tool *tool_start(struct build *build, GStrvBuilder *command);
bool tool_finish(struct build *build, struct tool *tool);
bool tool_run(struct build *build, GStrvBuilder *command);
bool tools_finish(struct build *build, unsigned left_running); /* in the order they started */
void tool_free(struct tool *tool);

/* What a trusted program prints on both streams, or null when it fails. `setting` joins its environment. */
char *tool_ask(const char *const *argv, const char *setting, GError **error);

/* diagnostics.c: turns a failed tool's messages into findings, or into the error. */
#define GLUE_FILE "<culab>"
void diagnostics_report(struct build *build, const struct part *part, const char *program,
                        const char *messages);

/* unsupported.c: sets the error if the message is about something that `sim` lacks. `library` is the header
 * that the message is about, unless that is the user's, and `place` the user's line that leads there. */
#define SPANNING_FEATURE "device code across files that cannot be compiled as one"
bool report_unsupported(struct build *build, const char *message, const char *library, struct place place);
