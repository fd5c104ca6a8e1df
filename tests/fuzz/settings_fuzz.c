/* Any bytes give settings or a message, and settings that are written out read back the same. */
#include "course/settings.h"

static struct settings *parse(const char *text, size_t length, const char *assignment)
{
    g_autoptr(GPtrArray) file = ini_entries_new();
    g_autoptr(GPtrArray) command = ini_entries_new();
    g_autoptr(GError) error = nullptr;
    struct settings *settings = nullptr;
    if (ini_read_text("lab.ini", text, length, file, &error) &&
        (!assignment || ini_read_assignment(assignment, command, &error)))
        settings = settings_new((const GPtrArray *[]){nullptr, file, nullptr, command}, &error);
    g_assert((settings == nullptr) == (error != nullptr));
    return settings;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* What follows a NUL is a --set. */
    g_autofree char *file = g_strndup(size ? (const char *)data : "", size);
    size_t length = strlen(file);
    g_autofree char *assignment =
        length < size ? g_strndup((const char *)data + length + 1, size - length - 1) : nullptr;
    struct settings *settings = parse(file, length, assignment);
    if (!settings)
        return 0;
    g_autofree char *written = settings_text(settings, false);
    struct settings *again = parse(written, strlen(written), nullptr);
    g_assert(again != nullptr);
    g_autofree char *rewritten = settings_text(again, false);
    g_assert_cmpstr(written, ==, rewritten);
    settings_free(again);
    settings_free(settings);
    return 0;
}
