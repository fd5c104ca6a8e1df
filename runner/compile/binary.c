#include "compile/manifest.h"

#include "compile/trim.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The back end, then for each unit its name, text, entry, signature and PTX. */
#define MANIFEST_TYPE "(sa(ayaymsmsay))"
#define FAMILY "\nculab binary "
#define VERSION "01\n"

/* The last bytes of the file, as text. The checksum covers all before the footer. */
struct footer {
    char manifest_offset[16];
    char checksum[32];
    char family[sizeof FAMILY - 1];
    char version[sizeof VERSION - 1];
};

static GVariant *manifest_of(const struct binary *binary)
{
    g_auto(GVariantBuilder) units = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_ARRAY);
    for (unsigned i = 0; i < binary->unit_count; i++) {
        const struct unit *unit = &binary->units[i];
        g_variant_builder_add(
            &units, "(^ay^aymsms@ay)", unit->name, unit->text, unit->entry, unit->signature,
            g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, binary->ptx->pdata[i], true));
    }
    GVariant *list = binary->unit_count ? g_variant_builder_end(&units)
                                        : g_variant_new_array(G_VARIANT_TYPE("(ayaymsmsay)"), nullptr, 0);
    return g_variant_ref_sink(g_variant_new("(s@*)", backend_name(binary->backend), list));
}

bool binary_seal(const struct binary *binary, GError **error)
{
    g_autofree char *image = nullptr;
    size_t size;
    if (!g_file_get_contents(binary->path, &image, &size, error))
        return false;
    g_autoptr(GString) file = g_string_new_len(image, (gssize)size);
    g_autoptr(GVariant) manifest = manifest_of(binary);
    g_string_append_len(file, g_variant_get_data(manifest), (gssize)g_variant_get_size(manifest));
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)file->str, file->len);
    g_string_append_printf(file, "%016zx%s" FAMILY VERSION, size, checksum);
    return g_file_set_contents_full(binary->path, file->str, (gssize)file->len, G_FILE_SET_CONTENTS_NONE,
                                    0755, error);
}

static GBytes *read_manifest(const char *path, GError **error)
{
    g_autofree char *file = nullptr;
    size_t size;
    if (!g_file_get_contents(path, &file, &size, error))
        return nullptr;
    const struct footer *footer = size < sizeof *footer ? nullptr : (struct footer *)(file + size) - 1;
    if (!footer || memcmp(footer->family, FAMILY, sizeof footer->family) != 0) {
        fail(error, STATUS_USAGE, "%s is truncated, or is not a plugin that culab compiled", path);
        return nullptr;
    }
    if (memcmp(footer->version, VERSION, sizeof footer->version) != 0) {
        fail(error, STATUS_USAGE, "%s was compiled by a culab with another plugin format: compile it again",
             path);
        return nullptr;
    }

    size -= sizeof *footer;
    g_autofree char *checksum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (guchar *)file, size);
    g_autofree char *digits = g_strndup(footer->manifest_offset, sizeof footer->manifest_offset);
    guint64 offset;
    if (memcmp(checksum, footer->checksum, sizeof footer->checksum) != 0 ||
        !g_ascii_string_to_unsigned(digits, 16, 0, size, &offset, nullptr)) {
        fail(error, STATUS_USAGE, "%s is damaged: its checksum is wrong", path);
        return nullptr;
    }
    return g_bytes_new(file + offset, size - offset);
}

struct binary *binary_new(const char *path, enum backend backend, unsigned unit_count)
{
    struct binary *binary = g_new(struct binary, 1);
    *binary = (struct binary){
        .path = g_strdup(path),
        .backend = backend,
        .units = g_new0(struct unit, unit_count),
        .unit_count = unit_count,
        .ptx = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
    };
    return binary;
}

struct binary *binary_open(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = read_manifest(path, error);
    if (!bytes)
        return nullptr;
    g_autoptr(GVariant) manifest =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(MANIFEST_TYPE), bytes, false));
    g_autoptr(GVariant) units = nullptr;
    const char *backend;
    g_variant_get(manifest, "(&s@*)", &backend, &units);

    struct binary *binary =
        binary_new(path, g_str_equal(backend, backend_name(BACKEND_GPU)) ? BACKEND_GPU : BACKEND_SIM,
                   g_variant_n_children(units));
    for (unsigned i = 0; i < binary->unit_count; i++) {
        struct unit *unit = &binary->units[i];
        g_autofree char *name = nullptr;
        g_autoptr(GVariant) ptx = nullptr;
        g_variant_get_child(units, i, "(^ay^aymsms@ay)", &name, &unit->text, &unit->entry, &unit->signature,
                            &ptx);
        unit->name = g_intern_string(name);
        g_ptr_array_add(binary->ptx, g_variant_get_data_as_bytes(ptx));
    }
    return binary;
}

void binary_free(struct binary *binary)
{
    if (!binary)
        return;
    for (unsigned i = 0; i < binary->unit_count; i++) {
        g_free(binary->units[i].text);
        g_free(binary->units[i].entry);
        g_free(binary->units[i].signature);
    }
    if (binary->scratch)
        folder_remove(binary->scratch);
    g_free(binary->scratch);
    g_free(binary->units);
    g_ptr_array_unref(binary->ptx);
    g_free(binary->path);
    g_free(binary);
}
