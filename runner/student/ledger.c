#include "student/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { LEDGER_FORMAT = 1 };

bool ledger_read(struct workspace *workspace, GError **error)
{
    g_autofree char *path = g_build_filename(workspace->folder, LEDGER_FILE, nullptr), *text = nullptr;
    size_t length;
    json_t *ledger;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        ledger = json_pack("{si}", "format", LEDGER_FORMAT);
    else if (g_file_get_contents(path, &text, &length, error))
        ledger = json_loadb(text, length, 0, nullptr);
    else
        return false;
    json_int_t format = json_integer_value(json_object_get(ledger, "format"));
    json_decref(workspace->ledger);
    workspace->ledger = ledger;
    if (format > LEDGER_FORMAT)
        return fail(error, STATUS_CANNOT, "%s has format %lld, from a newer culab; this one reads format %d",
                    path, format, LEDGER_FORMAT);
    return format > 0 ||
           fail(error, STATUS_USAGE,
                "%s is damaged, but your sources are safe\ndelete that file and run 'culab init' "
                "on the workspace again; each lab then counts as passed once you rerun it",
                path);
}

bool ledger_begin(struct workspace *workspace, GError **error)
{
    g_autofree char *path = g_build_filename(workspace->folder, ".culab/lock", nullptr);
    workspace->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (workspace->lock < 0)
        return fail(error, STATUS_CANNOT, "cannot write in the workspace %s: %s", workspace->folder,
                    g_strerror(errno));
    /* Some network file systems have no locks. Each file is replaced whole there too. */
    while (flock(workspace->lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    if (!ledger_read(workspace, error)) {
        close(workspace->lock);
        return false;
    }
    workspace->before = json_deep_copy(workspace->ledger);
    return true;
}

bool ledger_end(struct workspace *workspace, bool succeeded, GError **error)
{
    bool saved = json_equal(workspace->before, workspace->ledger);
    if (!saved) {
        g_autofree char *path = g_build_filename(workspace->folder, LEDGER_FILE, nullptr);
        g_autofree char *json = json_dumps(workspace->ledger, JSON_INDENT(2) | JSON_SORT_KEYS);
        g_autofree char *text = g_strconcat(json, "\n", nullptr);
        saved = g_file_set_contents(path, text, -1, succeeded ? error : nullptr);
    }
    json_decref(g_steal_pointer(&workspace->before));
    close(workspace->lock);
    return succeeded && saved;
}

json_t *ledger_get(const struct workspace *workspace, const char *table, const char *key)
{
    return json_object_get(json_object_get(workspace->ledger, table), key);
}

json_t *ledger_table(json_t *parent, const char *key)
{
    if (!json_is_object(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_object());
    return json_object_get(parent, key);
}
