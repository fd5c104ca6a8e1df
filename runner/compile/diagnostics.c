/* Reads the messages of clang, gcc, nvcc and the linkers. An error becomes a finding at the first of its
 * lines that is the user's: its own, or one of the notes and inclusions that lead to it. */
#include "base/paths.h"
#include "compile/build.h"

#include "compile/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_NOTES = 4, ROOM_NEEDED = 32 << 20 };

/* "a.cu:3:7: error: ", "a.cu(3): error #20: ", "ld: a.cu:3: " and the like. */
#define PLACE                                                                                                \
    "(?:\\S*ld(?:\\.\\w+)?: )?(?<file>.+?)(?::(?<line>\\d+)(?::(?<column>\\d+))?|\\((?<line>\\d+)\\)): +"
#define ERROR "(?:fatal |catastrophic )?error[^:]*: "
#define LINKING "(?:undefined reference to|multiple definition of|undefined symbol .main.).*"

static const char error_pattern[] = "^" PLACE ERROR "(?<text>.*)|^(?:" PLACE "|.*?)(?<text>" LINKING
                                    ")|^(?:(?:ptxas|nvlink|culab-ptx) (?:error|fatal) *|At end of source: "
                                    "error|\\S+\\.s:\\d+: Error): (?<text>.*)";
static const char note_pattern[] = "^" PLACE "(?:note: |(?=required from))(?<text>.*)";
static const char inclusion_pattern[] = "^(?:In file included| +) from (?<file>.+?):(?<line>\\d+)[:,]";

struct message {
    struct place place;
    char *text;
};

struct message_reader {
    struct build *build;
    const struct part *part;
    GRegex *error, *note, *inclusion;
    struct place included_at; /* the user's latest #include on the way to the next error */
    struct message pending;   /* the error being read, with its `notes` */
    GArray *notes;
    GPtrArray *found;
    bool glue_failed;
};

static void message_clear(void *message)
{
    g_clear_pointer(&((struct message *)message)->text, g_free);
}

static unsigned fetch_number(GMatchInfo *match, const char *name)
{
    g_autofree char *digits = g_match_info_fetch_named(match, name);
    return digits ? strtoul(digits, nullptr, 10) : 0;
}

static bool read_message(struct message_reader *reader, GRegex *regex, const char *line,
                         struct message *message)
{
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_regex_match(regex, line, 0, &match))
        return false;
    g_autofree char *file = g_match_info_fetch_named(match, "file");
    g_autofree char *path = file && *file ? build_user_path(reader->build, file) : nullptr;
    *message = (struct message){{path ? g_intern_string(path_skip_dots(path)) : nullptr,
                                 fetch_number(match, "line"), fetch_number(match, "column")},
                                g_match_info_fetch_named(match, "text")};
    return true;
}

static bool is_users(const struct message_reader *reader, struct place place)
{
    return place.file && build_is_users(reader->build, place.file);
}

static struct place user_place(const struct message_reader *reader)
{
    if (is_users(reader, reader->pending.place))
        return reader->pending.place;
    for (unsigned i = 0; i < reader->notes->len; i++)
        if (is_users(reader, g_array_index(reader->notes, struct message, i).place))
            return g_array_index(reader->notes, struct message, i).place;
    return reader->pending.place.file ? reader->included_at : (struct place){};
}

static bool is_in_glue(const struct message_reader *reader)
{
    bool found = g_strcmp0(reader->pending.place.file, GLUE_FILE) == 0;
    for (unsigned i = 0; i < reader->notes->len; i++)
        found |= g_strcmp0(g_array_index(reader->notes, struct message, i).place.file, GLUE_FILE) == 0;
    return found;
}

static struct finding *solve_finding(const struct part *part)
{
    struct finding *finding = finding_new(FINDING_COMPILE_ERROR, SEVERITY_ERROR,
                                          "this file must define one host function `void solve(...)`");
    finding_locate(finding, unit_solve_place(&part->unit), nullptr);
    finding_help(finding, "keep solve outside any namespace, and make it no kernel, template or overload");
    return finding;
}

/* For errors that come from code that is old or copied, where the compiler's words do not show the way. */
static const struct {
    const char *pattern, *help;
} helps[] = {
    {"\\b__(?:shfl(?:_up|_down|_xor)?|any|all|ballot)\\b",
     "current cards have only the forms that end in _sync and take a mask first"},
    {"no template named 'texture'|texture is not a template",
     "CUDA 12 removed texture references: read the data through a pointer"},
    {"helper_\\w+\\.h.*(?:not found|No such)",
     "this header comes with NVIDIA's samples: name their Common folder with -I"},
    {"identifier .(?:f?printf|stderr).", "add #include <stdio.h>"},
    {"host's constant array|is undefined in device code",
     "declare it __constant__, or pass it to the kernel"},
    {"lambda that is passed to a kernel|closure type for a lambda",
     "write __device__ after its brackets, as in `[=] __device__ (int i)`"},
    {"no main function", "add one; or, if this is a lab's file, use `culab run`"},
    {"identifier .assert.", "add #include <assert.h>"},
};

static struct finding *error_finding(const struct message_reader *reader, struct place place)
{
    const char *text = reader->pending.text;
    if (g_str_has_prefix(text, "undefined symbol "))
        text = "this program has no main function";
    g_autoptr(GString) message = g_string_new(text);
    g_string_replace(message, "__device_stub__", "", 0); /* the linker's name for a kernel */
    struct finding *finding = finding_new(FINDING_COMPILE_ERROR, SEVERITY_ERROR, "%s", message->str);
    finding_locate(finding, place.file ? place : (struct place){reader->part->unit.name, 0, 0}, nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(helps) && !finding->help; i++)
        if (g_regex_match_simple(helps[i].pattern, text, G_REGEX_RAW, 0))
            finding_help(finding, "%s", helps[i].help);
    for (unsigned i = 0, shown = 0; i < reader->notes->len && shown < MOST_NOTES; i++) {
        struct message note = g_array_index(reader->notes, struct message, i);
        if (is_users(reader, note.place) && (note.place.file != place.file || note.place.line != place.line))
            finding_locate(finding, note.place, "%s", note.text);
        else if (!g_str_has_prefix(note.text, "expanded from") &&
                 !g_str_has_prefix(note.text, "in instantiation"))
            finding_note(finding, "%s", note.text);
        else
            continue;
        shown++;
    }
    return finding;
}

/* Returns false when the error shows that the source is not simulated. */
static bool flush(struct message_reader *reader)
{
    if (!reader->pending.text)
        return true;
    struct build *build = reader->build;
    struct place place = user_place(reader);
    const char *library = is_users(reader, reader->pending.place) ? nullptr : reader->pending.place.file;
    bool simulated = build->options->backend != BACKEND_SIM ||
                     !report_unsupported(build, reader->pending.text, library, place);
    /* An error in the glue, or with no line after one that had a line, only follows from another. */
    if (is_in_glue(reader))
        reader->glue_failed = true;
    else if (place.file || reader->found->len == 0)
        g_ptr_array_add(reader->found, error_finding(reader, place));
    message_clear(&reader->pending);
    g_array_set_size(reader->notes, 0);
    return simulated;
}

static bool read_line(struct message_reader *reader, const char *line)
{
    struct message message;
    bool simulated = true;
    if (read_message(reader, reader->inclusion, line, &message)) {
        if (is_users(reader, message.place))
            reader->included_at = message.place;
        message_clear(&message);
    } else if (read_message(reader, reader->note, line, &message)) {
        g_array_append_val(reader->notes, message);
    } else if (read_message(reader, reader->error, line, &message)) {
        simulated = flush(reader);
        reader->pending = message;
    }
    return simulated;
}

/* Tools report a full disk as an error in the source, and a source can say the same, so the disk is asked. */
static bool disk_is_full(struct build *build)
{
    g_autofree char *path = entry_path(build->work, "room");
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    int cause = file < 0 ? errno : posix_fallocate(file, 0, ROOM_NEEDED);
    if (file >= 0) {
        close(file);
        unlink(path);
    }
    return (cause == ENOSPC || cause == EDQUOT) &&
           !fail(build->error, STATUS_CANNOT, "cannot write to %s: %s", build->work->folder,
                 g_strerror(cause));
}

void diagnostics_report(struct build *build, const struct part *part, const char *program,
                        const char *messages)
{
    bool blames_disk = strstr(messages, strerrordesc_np(ENOSPC)) || strstr(messages, strerrordesc_np(EDQUOT));
    if (blames_disk && disk_is_full(build))
        return;
    g_autoptr(GRegex) error = pattern_new(error_pattern), note = pattern_new(note_pattern),
                      inclusion = pattern_new(inclusion_pattern);
    g_auto(GStrv) lines = g_strsplit(messages, "\n", -1);
    g_autoptr(GArray) notes = g_array_new(false, false, sizeof(struct message));
    g_array_set_clear_func(notes, message_clear);
    g_autoptr(GPtrArray) found = findings_new();
    struct message_reader reader = {build, part, error, note, inclusion, .notes = notes, .found = found};

    bool simulated = true;
    for (GStrv line = lines; simulated && *line; line++)
        simulated = read_line(&reader, *line);
    simulated = simulated && flush(&reader);
    message_clear(&reader.pending);
    if (reader.glue_failed && found->len == 0)
        g_ptr_array_add(found, solve_finding(part));
    if (simulated && found->len == 0)
        fail(build->error, STATUS_CANNOT, "%s failed: %.2000s", program, messages);
    while (simulated && found->len > 0) {
        struct finding *kept = findings_add(build->findings, g_ptr_array_steal_index(found, 0));
        if (kept)
            kept->count = 1; /* the later errors of a line are the first one's echoes */
    }
}
