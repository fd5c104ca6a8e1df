#include "base/text_file.h"

#include <errno.h>
#include <stdio.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Reads no more than it takes to see that the file is too large. */
static GString *read_bytes(const char *path, unsigned limit_mb, GError **error)
{
    FILE *file = fopen(path, "rbe");
    g_autoptr(GString) bytes = g_string_new(nullptr);
    size_t limit = (size_t)limit_mb << 20;
    char block[1 << 14];
    for (size_t size; file && bytes->len <= limit && (size = fread(block, 1, sizeof block, file));)
        g_string_append_len(bytes, block, (gssize)size);
    int failure = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (failure)
        fail(error, STATUS_USAGE, "cannot read %s: %s", path, g_strerror(failure));
    else if (bytes->len > limit)
        fail(error, STATUS_USAGE, "%s is larger than the %u MB that such a file may have", path, limit_mb);
    else
        return g_steal_pointer(&bytes);
    return nullptr;
}

char *text_file_read(const char *path, unsigned limit_mb, size_t *length, GError **error)
{
    GString *bytes = read_bytes(path, limit_mb, error);
    if (!bytes)
        return nullptr;
    if (g_str_has_prefix(bytes->str, "\xFF\xFE") || g_str_has_prefix(bytes->str, "\xFE\xFF")) {
        g_autofree char *converted =
            g_convert(bytes->str, (gssize)bytes->len, "UTF-8", "UTF-16", nullptr, length, nullptr);
        if (converted)
            g_string_append_len(g_string_truncate(bytes, 0), converted, (gssize)*length);
    } else if (g_str_has_prefix(bytes->str, BYTE_ORDER_MARK)) {
        g_string_erase(bytes, 0, strlen(BYTE_ORDER_MARK));
    }
    *length = bytes->len;
    return g_string_free(bytes, false);
}
