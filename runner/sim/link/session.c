#include "sim/link/session.h"

#include "base/descriptor.h"
#include "sim/link/protocol.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/socket.h>

static void pack_source(void *name, void *text, void *sources)
{
    g_variant_builder_add(sources, "(^ay^ay)", name, text);
}

static GVariant *pack_settings(const struct session_settings *settings)
{
    GVariantBuilder units = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_BYTESTRING_ARRAY);
    for (unsigned i = 0; i < settings->ptx->len; i++)
        g_variant_builder_add_value(
            &units, g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, settings->ptx->pdata[i], true));
    GVariantBuilder sources = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayay)"));
    if (settings->sources)
        g_hash_table_foreach(settings->sources, pack_source, &sources);
    return g_variant_ref_sink(g_variant_new("(^ayaaya(ayay)udttbu)", settings->object, &units, &sources,
                                            settings->jobs, settings->seconds, settings->memory_bytes,
                                            settings->output_bytes, settings->is_lab, settings->handicap));
}

static bool make_sockets(int *one, int *other)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0)
        return false;
    *one = pair[0];
    *other = pair[1];
    return true;
}

struct session *session_new(const struct session_settings *settings, GError **error)
{
    g_autoptr(Session) session = g_new(struct session, 1);
    *session = (struct session){{-1, -1, -1, -1, -1}, {-1, -1}, -1};
    int *device = session->device_fds, *worker = session->worker_fds;
    if (!make_sockets(&device[DEVICE_FD_SOCKET], &worker[WORKER_FD_SOCKET]) ||
        !make_sockets(&device[DEVICE_FD_ENDING], &session->ending) ||
        (device[DEVICE_FD_REPORT] = memfd_create("culab-report", MFD_CLOEXEC)) < 0) {
        fail(error, STATUS_CANNOT, "cannot set up the simulated device: %s", g_strerror(errno));
        return nullptr;
    }
    g_autoptr(GVariant) packed = pack_settings(settings);
    if ((device[DEVICE_FD_MEMORY] = memory_file_new(nullptr, SHARED_FILE_SIZE, error)) < 0 ||
        (device[DEVICE_FD_SETTINGS] =
             memory_file_new(g_variant_get_data(packed), g_variant_get_size(packed), error)) < 0)
        return nullptr;
    worker[WORKER_FD_MEMORY] = device[DEVICE_FD_MEMORY];
    return g_steal_pointer(&session);
}

void session_started(struct session *session)
{
    close_all(&session->device_fds[DEVICE_FD_SOCKET], 1);
    close_all(&session->device_fds[DEVICE_FD_ENDING], 1);
    close_all(&session->worker_fds[WORKER_FD_SOCKET], 1);
}

void session_worker_ended(struct session *session, bool succeeded)
{
    send(session->ending, &succeeded, sizeof succeeded, MSG_NOSIGNAL);
    close_all(&session->ending, 1);
}

struct device_report *session_report(const struct session *session)
{
    return device_report_read(session->device_fds[DEVICE_FD_REPORT]);
}

void session_free(struct session *session)
{
    close_all(session->device_fds, DEVICE_FDS);
    close_all(&session->worker_fds[WORKER_FD_SOCKET], 1);
    close_all(&session->ending, 1);
    g_free(session);
}
