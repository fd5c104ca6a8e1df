/* workspace_files.c: the files that culab puts in a workspace. None is ever written over. */
#include "base/paths.h"
#include "judge/build.h"
#include "student/ledger.h"
#include "student/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static char *source_name(const struct lab *lab)
{
    return g_strconcat(lab->name, ".cu", nullptr);
}

/* Null when there is no such file. One that cannot be read counts as edited. */
static char *file_sum(const struct workspace *workspace, const char *name)
{
    g_autofree char *path = g_build_filename(workspace->folder, name, nullptr), *text = nullptr;
    size_t length;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, &length, nullptr))
        return g_file_test(path, G_FILE_TEST_EXISTS) ? g_strdup("unreadable") : nullptr;
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)text, length);
}

static const char *given_sum(const struct workspace *workspace, const char *name)
{
    return json_string_value(ledger_get(workspace, "given", name));
}

/* Fails with EEXIST if `to` is there. NFS lacks the first way, and FAT the second. */
static bool move_to_new_name(const char *from, const char *to)
{
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno == EINVAL && link(from, to) == 0 && unlink(from) == 0);
}

/* Returns the backup's path. */
static char *move_to_backups(const struct workspace *workspace, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(workspace->folder, name, nullptr);
    g_autofree char *backups = g_build_filename(workspace->folder, ".culab/backups", nullptr);
    g_mkdir_with_parents(backups, 0777);
    const char *suffix = strrchr(name, '.');
    for (unsigned number = 1;; number++) {
        g_autofree char *backup =
            g_strdup_printf("%s/%.*s.%u%s", backups, (int)(suffix - name), name, number, suffix);
        if (move_to_new_name(path, backup))
            return g_steal_pointer(&backup);
        if (errno != EEXIST) {
            fail(error, STATUS_CANNOT, "cannot keep a backup of %s, so it stays as it is: %s", path,
                 g_strerror(errno));
            return nullptr;
        }
    }
}

/* Gives the file this text. One that is there goes to *backup; with a null `backup` it stays. */
static bool give(struct workspace *workspace, const char *name, const char *text, char **backup,
                 GError **error)
{
    g_autofree char *path = g_build_filename(workspace->folder, name, nullptr);
    g_autofree char *draft = g_build_filename(workspace->folder, ".culab/draft", nullptr);
    unlink(draft); /* a killed culab may have left it, linked to a source */
    if (!g_file_set_contents_full(
            draft, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error))
        return false;
    if (backup && !(*backup = move_to_backups(workspace, name, error)))
        return false;
    if (!move_to_new_name(draft, path) && errno != EEXIST)
        return fail(error, STATUS_CANNOT, "cannot write %s: %s", path, g_strerror(errno));
    return true;
}

/* Brings a file up to date unless it has been edited, or with `backup` even then. */
static enum supply supply(struct workspace *workspace, const char *name, const char *text, char **backup,
                          GError **error)
{
    g_autofree char *found = file_sum(workspace, name), *unedited = nullptr;
    g_autofree char *wanted = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    const char *given = given_sum(workspace, name);
    bool current = g_strcmp0(found, wanted) == 0, edited = found && !current && g_strcmp0(found, given) != 0;
    if (edited && !backup)
        return SUPPLY_KEPT;
    if (!current && !give(workspace, name, text, !found ? nullptr : edited ? backup : &unedited, error))
        return SUPPLY_FAILED;
    json_object_set_new(ledger_table(workspace->ledger, "given"), name, json_string(wanted));
    return current ? SUPPLY_KEPT : found ? SUPPLY_REFRESHED : SUPPLY_ADDED;
}

static enum supply supply_source(struct workspace *workspace, const struct lab *lab, char **backup,
                                 GError **error)
{
    g_autofree char *name = source_name(lab), *text = lab_variant_text(lab, VARIANT_BUGGY, error);
    return text ? supply(workspace, name, text, backup, error) : SUPPLY_FAILED;
}

char *workspace_source(struct workspace *workspace, const struct lab *lab, GError **error)
{
    g_autofree char *name = source_name(lab), *path = g_build_filename(workspace->folder, name, nullptr);
    /* One that is there can run even if it cannot be refreshed, as on a full disk. */
    bool there = g_file_test(path, G_FILE_TEST_EXISTS);
    GError **failure = there ? nullptr : error;
    bool supplied =
        ledger_begin(workspace, failure) &&
        ledger_end(workspace, supply_source(workspace, lab, nullptr, failure) != SUPPLY_FAILED, failure);
    return there || supplied ? g_steal_pointer(&path) : nullptr;
}

bool workspace_holds(const struct workspace *workspace, const struct lab *lab, const char *path)
{
    g_autofree char *name = source_name(lab), *whole = g_canonicalize_filename(path, nullptr);
    return g_strcmp0(path_below(workspace->folder, whole), name) == 0;
}

bool workspace_outdated(const struct workspace *workspace, const struct lab *lab)
{
    g_autofree char *name = source_name(lab), *text = lab_variant_text(lab, VARIANT_BUGGY, nullptr);
    g_autofree char *wanted = text ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1) : nullptr;
    const char *given = given_sum(workspace, name);
    return given && wanted && !g_str_equal(given, wanted);
}

bool workspace_edited(const struct workspace *workspace, const struct lab *lab)
{
    g_autofree char *name = source_name(lab), *found = file_sum(workspace, name);
    return found && g_strcmp0(found, given_sum(workspace, name)) != 0;
}

bool workspace_reset(struct workspace *workspace, const struct lab *lab, char **backup, GError **error)
{
    *backup = nullptr;
    if (!ledger_begin(workspace, error))
        return false;
    bool done = supply_source(workspace, lab, backup, error) != SUPPLY_FAILED;
    if (done)
        json_object_del(json_object_get(workspace->ledger, "labs"), lab->name);
    return ledger_end(workspace, done, error);
}

bool workspace_supply(struct workspace *workspace, const GPtrArray *labs, enum supply *supplies,
                      GError **error)
{
    if (!ledger_begin(workspace, error))
        return false;
    g_auto(GStrv) flags = compile_editor_flags();
    g_autofree char *flag_lines = g_strjoinv("\n", flags),
                    *flag_text = g_strconcat(flag_lines, "\n", nullptr);
    bool done = supply(workspace, "compile_flags.txt", flag_text, nullptr, error) != SUPPLY_FAILED;
    for (unsigned i = 0; done && i < labs->len; i++) {
        const struct lab *lab = labs->pdata[i];
        supplies[i] = lab->settings ? supply_source(workspace, lab, nullptr, error) : SUPPLY_KEPT;
        done = supplies[i] != SUPPLY_FAILED;
    }
    return ledger_end(workspace, done, error);
}
