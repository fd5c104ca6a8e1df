/* culab-device: the simulated card's process. sim/link/session.h says how the runner starts it. */
#include "sim/device/device.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static GVariant *read_settings(int fd)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, nullptr);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : nullptr;
    return bytes ? g_variant_new_from_bytes(G_VARIANT_TYPE(SETTINGS_TYPE), bytes, true) : nullptr;
}

static struct session_settings unpack_settings(GVariant *packed)
{
    struct session_settings settings;
    gboolean is_lab;
    g_autoptr(GVariantIter) units = nullptr, sources = nullptr;
    g_variant_get(packed, "(^&ayaaya(ayay)udttbu)", &settings.object, &units, &sources, &settings.jobs,
                  &settings.seconds, &settings.memory_bytes, &settings.output_bytes, &is_lab,
                  &settings.handicap);
    settings.is_lab = is_lab;
    GPtrArray *ptx = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (GVariant *unit; (unit = g_variant_iter_next_value(units)); g_variant_unref(unit))
        g_ptr_array_add(ptx, g_variant_get_data_as_bytes(unit));
    settings.ptx = ptx;
    settings.sources = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *name, *text; g_variant_iter_next(sources, "(^&ay^&ay)", &name, &text);)
        g_hash_table_insert(settings.sources, name, text);
    return settings;
}

int main()
{
    GVariant *packed = read_settings(DEVICE_FIRST_FD + DEVICE_FD_SETTINGS);
    struct channel channel;
    if (!packed || !channel_open(&channel, CHANNEL_DEVICE, DEVICE_FIRST_FD + DEVICE_FD_SOCKET,
                                 DEVICE_FIRST_FD + DEVICE_FD_MEMORY)) {
        fprintf(stderr, "culab-device: cannot reach what culab shares with it: %s\n", g_strerror(errno));
        return STATUS_CANNOT;
    }
    struct session_settings settings = unpack_settings(packed);
    struct device *device = device_new(&settings, &channel, DEVICE_FIRST_FD + DEVICE_FD_REPORT);
    device_serve(device);
    bool succeeded = false;
    if (!device->stopped && read(DEVICE_FIRST_FD + DEVICE_FD_ENDING, &succeeded, sizeof succeeded) < 0)
        succeeded = false;
    /* Exiting frees the card's memory faster than device_free would. */
    _exit(device_conclude(device, succeeded) ? STATUS_HOLDS : STATUS_CANNOT);
}
