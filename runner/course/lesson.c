#include "course/lesson.h"

#include "base/text_file.h"

enum { MAX_LESSON_MB = 1 };

/* Where the text under a `##` heading goes. Under any other heading it goes on in the part before. */
static char **part_for(struct lesson *lesson, const char *heading)
{
    g_autofree char *name = g_ascii_strdown(heading, -1);
    if (g_str_has_prefix(name, "symptom"))
        return &lesson->symptom;
    if (g_str_has_prefix(name, "explanation") || g_str_has_prefix(name, "solution"))
        return &lesson->explanation;
    if (!g_str_has_prefix(name, "hint"))
        return nullptr;
    g_ptr_array_add(lesson->hints, nullptr);
    return (char **)&lesson->hints->pdata[lesson->hints->len - 1];
}

/* Moves `text` to the end of `*part`. */
static void finish_part(char **part, GString *text)
{
    const char *body = g_strchomp(text->str) + strspn(text->str, "\n");
    if (*body) {
        g_autofree char *before = *part;
        *part = before ? g_strconcat(before, "\n\n", body, nullptr) : g_strdup(body);
    }
    g_string_truncate(text, 0);
}

static void cut_lesson(struct lesson *lesson, char **lines)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    char **part = &lesson->symptom;
    bool fenced = false;
    for (; *lines; lines++) {
        const char *line = g_strchomp(*lines), *start = line + strspn(line, " \t");
        fenced ^= g_str_has_prefix(start, "```") || g_str_has_prefix(start, "~~~");
        size_t level = fenced ? 0 : strspn(start, "#");
        const char *heading = start + level + strspn(start + level, " \t*_");
        if (level == 1 && !lesson->title && start[1] == ' ') {
            lesson->title = g_strdup(heading);
            continue;
        }
        /* An explanation under a heading of the wrong level must not pass for a hint. */
        bool may_start_part = level == 2 || (level && part != &lesson->explanation);
        if (may_start_part) {
            finish_part(part, text);
            char **next = part_for(lesson, heading);
            if (next) {
                part = next;
                continue;
            }
        }
        g_string_append_printf(text, "%s\n", line);
    }
    finish_part(part, text);
    while (g_ptr_array_remove(lesson->hints, nullptr))
        continue;
}

struct lesson *lesson_read(const struct lab *lab, GError **error)
{
    g_autofree char *text = nullptr;
    size_t length = 0;
    if (lab->lesson_file && !(text = text_file_read(lab->lesson_file, MAX_LESSON_MB, &length, error)))
        return nullptr;
    if (text && !g_utf8_validate(text, (gssize)length, nullptr)) {
        fail(error, STATUS_USAGE, "%s is not UTF-8 text; save it as UTF-8", lab->lesson_file);
        return nullptr;
    }
    struct lesson *lesson = g_new0(struct lesson, 1);
    lesson->hints = g_ptr_array_new_with_free_func(g_free);
    if (text) {
        g_auto(GStrv) lines = g_regex_split_simple("\\R", text, 0, 0);
        cut_lesson(lesson, lines);
    }
    return lesson;
}

void lesson_free(struct lesson *lesson)
{
    g_free(lesson->title);
    g_free(lesson->symptom);
    g_ptr_array_unref(lesson->hints);
    g_free(lesson->explanation);
    g_free(lesson);
}
