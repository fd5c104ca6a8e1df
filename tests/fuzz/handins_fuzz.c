/* An export, and a gradebook for it. Input that starts with '#' lists the files of an archive, one on each
 * line, so that names are reached without forging checksums; after a form feed comes a Gradescope manifest,
 * and after another the gradebook. Any other input is the archive itself. */
#include "grade/gradebook.h"
#include "grade/handin.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>

static void add_entry(struct archive *tar, const char *name, const char *content)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, g_str_has_suffix(name, "/") ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, (int64_t)strlen(content));
    if (archive_write_header(tar, entry) == ARCHIVE_OK)
        archive_write_data(tar, content, strlen(content));
    archive_entry_free(entry);
}

static GBytes *pack(const char *listing, const char *manifest)
{
    static char packed[1 << 18];
    size_t size = 0;
    struct archive *tar = archive_write_new();
    archive_write_set_format_gnutar(tar);
    archive_write_open_memory(tar, packed, sizeof packed, &size);
    g_auto(GStrv) names = g_strsplit(listing, "\n", 50);
    for (char **name = names; *name; name++)
        add_entry(tar, *name, g_str_has_suffix(*name, WALK_MANIFEST) ? manifest : *name);
    archive_write_free(tar);
    return g_bytes_new(packed, size);
}

static void grade_everyone(const struct roster *roster, struct records *records)
{
    g_autoptr(GHashTable) labs = lab_index_new((const char *[]){"scan", "scan-2", nullptr});
    for (unsigned i = 0; i < roster->students->len; i++) {
        struct student *student = roster->students->pdata[i];
        struct handin handin = handin_pick(student, "scan", labs, i % 2);
        g_assert_true(handin.upload ? handin.upload->file->content != nullptr : handin.remark != nullptr);
        g_assert_true(g_utf8_validate(handin.remark ? handin.remark : "", -1, nullptr));
        g_assert_true(g_utf8_validate(student->name, -1, nullptr) && !strpbrk(student->name, "\033\n"));
        struct grade grade = {.student = g_strdup(student->name),
                              .lab = g_strdup("scan"),
                              .ids = g_strdupv(student->ids),
                              .handin_remark = handin.remark,
                              .score = 2.5,
                              .max_score = 10};
        json_t *json = grade_to_json(&grade);
        grade_free(g_memdup2(&grade, sizeof grade));
        records_put(records, grade_from_json(json));
        json_decref(json);
    }
}

static void fill(const struct records *records, const char *gradebook)
{
    g_autofree char *folder = g_dir_make_tmp(nullptr, nullptr),
                    *from = g_build_filename(folder, "from", nullptr);
    g_autofree char *to = g_build_filename(folder, "to", nullptr);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_file_set_contents(from, gradebook, -1, nullptr);
    gradebook_fill(records, &(struct gradebook_request){.from = from, .to = to}, notes, nullptr);
    g_remove(from);
    g_remove(to);
    g_rmdir(folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) parts = text && *text == '#' && text[1] ? g_strsplit(text + 1, "\f", 3) : nullptr;
    g_autoptr(GBytes) archive = parts ? pack(parts[0], parts[1] ? parts[1] : "") : g_bytes_new(data, size);
    GPtrArray *files = walk_archive_bytes(archive, nullptr);
    g_autoptr(Roster) roster = files ? roster_new(files, nullptr, true, nullptr) : nullptr;
    if (!roster)
        return 0;
    g_autoptr(Records) records = g_new(struct records, 1);
    *records = (struct records){nullptr, g_ptr_array_new_with_free_func((GDestroyNotify)grade_free),
                                json_pack("{s{}}", "scan"), -1};
    grade_everyone(roster, records);
    if (parts && parts[1] && parts[2])
        fill(records, parts[2]);
    return 0;
}
