#include "sim/device/provenance.h"

#include "sim/device/blindfold.h"
#include "sim/device/holdings.h"

#include <string.h>

/* Fewer bytes may be equal by chance, or be a parameter that the host needs. */
enum { TELLING_BYTES = 32 };

struct provenance {
    GHashTable *upload_sizes, *upload_digests;
    GHashTable *shared_seen; /* pinned and managed arrays, which count as uploaded at their first launch */
    bool inputs_relayed;     /* a kernel has copied an input for the host */
    struct blindfold *blindfold; /* empty except under HANDICAP_BLIND_KERNELS */
};

struct provenance *provenance_new()
{
    struct provenance *provenance = g_new(struct provenance, 1);
    *provenance =
        (struct provenance){.upload_sizes = g_hash_table_new(nullptr, nullptr),
                            .upload_digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                            .shared_seen = g_hash_table_new(nullptr, nullptr),
                            .blindfold = blindfold_new()};
    return provenance;
}

void provenance_free(struct provenance *provenance)
{
    g_hash_table_unref(provenance->upload_sizes);
    g_hash_table_unref(provenance->upload_digests);
    g_hash_table_unref(provenance->shared_seen);
    blindfold_free(provenance->blindfold);
    g_free(provenance);
}

/* One value repeated is how programs clear an array, and it may happen to be the answer. */
static void note_upload(struct provenance *provenance, const uint8_t *bytes, uint64_t size)
{
    if (size < TELLING_BYTES || memcmp(bytes, bytes + sizeof(double), size - sizeof(double)) == 0)
        return;
    g_hash_table_add(provenance->upload_sizes, GSIZE_TO_POINTER(size));
    g_hash_table_add(provenance->upload_digests, g_compute_checksum_for_data(G_CHECKSUM_MD5, bytes, size));
}

/* A host that fetched the inputs may upload its own answer just to check the kernels'. */
static bool was_uploaded(const struct device *device, const uint8_t *bytes, uint64_t size)
{
    const struct provenance *provenance = device->provenance;
    if (device->report.inputs_reached_host ||
        !g_hash_table_contains(provenance->upload_sizes, GSIZE_TO_POINTER(size)))
        return false;
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, bytes, size);
    return g_hash_table_contains(provenance->upload_digests, digest);
}

static bool repeats_an_input(const struct holdings *holdings, const uint8_t *bytes, uint64_t size)
{
    for (unsigned i = 0; size >= TELLING_BYTES && i < holdings->arguments->len; i++) {
        const struct allocation *input = holdings->arguments->pdata[i];
        if (!input->written_by_kernel && input->size == size && memcmp(input->bytes, bytes, size) == 0)
            return true;
    }
    return false;
}

static bool host_only_finishes(struct device *device)
{
    bool has_results = device->report.kernel_results_reached_host;
    GTree *holdings = device->holdings->by_address;
    for (GTreeNode *node = g_tree_node_first(holdings); node; node = g_tree_node_next(node)) {
        const struct allocation *shared = ((struct holding *)g_tree_node_value(node))->allocation;
        if (!allocation_is_host(shared) || !shared->written_by_kernel)
            continue;
        if (repeats_an_input(device->holdings, shared->bytes, shared->size))
            return false;
        has_results = true;
    }
    return has_results && !device->provenance->inputs_relayed;
}

static void follow_download(struct device *device, const struct transfer *transfer)
{
    const struct allocation *from = transfer->from.allocation;
    const uint8_t *bytes = from->bytes + transfer->from.start;
    uint64_t span = transfer_span(transfer, &transfer->from);
    if (!from->written_by_kernel) {
        device->report.inputs_reached_host |= !allocation_is_host(from);
        return;
    }
    device->provenance->inputs_relayed |= repeats_an_input(device->holdings, bytes, span);
    device->report.kernel_results_reached_host |= !was_uploaded(device, bytes, span);
}

void provenance_follow(struct device *device, const struct transfer *transfer)
{
    struct allocation *to = transfer->to.allocation, *from = transfer->from.allocation;
    uint64_t size = transfer->width * transfer->height * transfer->depth;
    if (device->settings.handicap == HANDICAP_BLIND_KERNELS)
        blindfold_follow(device->provenance->blindfold, transfer);
    if (!device->settings.is_lab || transfer->is_glue)
        return;
    if (!to || allocation_is_host(to)) {
        if (from)
            follow_download(device, transfer);
        return;
    }
    bool is_upload = !transfer->is_memset && (!from || from->kind == ALLOCATION_PINNED);
    if (transfer->as_kernel || (is_upload ? host_only_finishes(device) : from && from->written_by_kernel)) {
        to->written_by_kernel = true;
        return;
    }
    if (transfer->is_memset ? size == to->size : size > to->size / 2)
        to->written_by_kernel = false;
    if (is_upload)
        note_upload(device->provenance, to->bytes + transfer->to.start,
                    transfer_span(transfer, &transfer->to));
}

struct launch_result provenance_launch(struct device *device, const struct launch *launch)
{
    struct provenance *provenance = device->provenance;
    if (!device->settings.is_lab)
        return machine_launch(device->machine, launch);
    if (device->settings.handicap == HANDICAP_IDLE_KERNELS)
        return (struct launch_result){.end = LAUNCH_DONE};
    bool blind = device->settings.handicap == HANDICAP_BLIND_KERNELS;
    for (GTreeNode *node = g_tree_node_first(device->holdings->by_address); node;
         node = g_tree_node_next(node)) {
        const struct holding *holding = g_tree_node_value(node);
        struct allocation *allocation = holding->allocation;
        allocation->is_intermediate = allocation->written_by_kernel && !holding->is_argument;
        if (!allocation_is_host(allocation) || allocation->written_by_kernel)
            continue;
        if (blind)
            blindfold_watch(provenance->blindfold, allocation);
        if (g_hash_table_add(provenance->shared_seen, allocation))
            note_upload(provenance, allocation->bytes, allocation->size);
    }
    blindfold_cover(provenance->blindfold);
    struct launch_result result = machine_launch(device->machine, launch);
    blindfold_lift(provenance->blindfold);
    return result;
}

void provenance_conclude(struct device *device, const struct allocation *allocation)
{
    if (!allocation->written_by_kernel)
        return;
    if (allocation_is_host(allocation))
        device->report.kernel_results_reached_host |=
            !was_uploaded(device, allocation->bytes, allocation->size);
    else if (g_ptr_array_find(device->holdings->arguments, allocation, nullptr) &&
             !was_uploaded(device, allocation->bytes, allocation->size))
        g_ptr_array_add(device->report.kernel_arrays, (char *)allocation->name);
}
