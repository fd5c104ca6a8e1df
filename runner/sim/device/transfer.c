/* Moves a checked transfer's bytes. Pageable memory passes through the mailbox's two windows in turn, so that
 * the worker fills or empties one while the device does the other. */
#include "sim/device/conflicts.h"
#include "sim/device/copies.h"
#include "sim/device/memory.h"
#include "sim/device/provenance.h"

#include <string.h>

enum { START_NANOSECONDS = 2000, BUS_BYTES_PER_NANOSECOND = 12, CARD_BYTES_PER_NANOSECOND = 150 };

/* Rows of one slice that fit a window, or part of one row. */
struct piece {
    uint64_t column, row, slice;
    uint64_t width, count; /* 0 after the last piece */
};

static struct piece next_piece(const struct transfer *transfer, struct piece last)
{
    struct piece piece = {.column = last.column + last.width, .row = last.row, .slice = last.slice};
    if (piece.column == transfer->width) {
        piece.column = 0;
        piece.row += last.count;
    }
    if (piece.row == transfer->height) {
        piece.row = 0;
        piece.slice++;
    }
    if (piece.slice < transfer->depth) {
        piece.width = MIN(transfer->width - piece.column, WINDOW_BYTES);
        piece.count =
            piece.width < transfer->width ? 1 : MIN(transfer->height - piece.row, WINDOW_BYTES / piece.width);
    }
    return piece;
}

static struct piece first_piece(const struct transfer *transfer)
{
    return next_piece(transfer, (struct piece){});
}

static uint64_t offset_of(const struct transfer_side *side, struct piece piece, uint64_t row)
{
    return side->start + piece.slice * side->slice_pitch + (piece.row + row) * side->pitch + piece.column;
}

static struct reply errand_for(enum reply_kind kind, const struct transfer_side *side, struct piece piece,
                               unsigned window)
{
    struct rows rows = {offset_of(side, piece, 0), side->pitch, piece.width, piece.count};
    return (struct reply){.kind = kind, .window = window, .rows = rows};
}

static void copy_from_pageable(struct device *device, const struct transfer *transfer)
{
    struct allocation *to = transfer->to.allocation;
    struct piece piece = first_piece(transfer);
    if (device->request.payload_size == transfer->width && transfer->height == 1 && transfer->depth == 1) {
        memcpy(to->bytes + transfer->to.start, device->payload, transfer->width);
        machine_wrote(device->machine, to, transfer->to.start, transfer->width);
        return;
    }
    errand_send(device, errand_for(REPLY_FETCH, &transfer->from, piece, 0));
    for (unsigned window = 0; piece.count && !device->channel->closed; window ^= 1) {
        struct piece next = next_piece(transfer, piece);
        errand_await(device);
        if (next.count)
            errand_send(device, errand_for(REPLY_FETCH, &transfer->from, next, window ^ 1));
        for (uint64_t row = 0; row < piece.count; row++) {
            uint64_t offset = offset_of(&transfer->to, piece, row);
            memcpy(to->bytes + offset, device->channel->mailbox->windows[window] + row * piece.width,
                   piece.width);
            machine_wrote(device->machine, to, offset, piece.width);
        }
        piece = next;
    }
}

static void copy_to_pageable(struct device *device, const struct transfer *transfer)
{
    const struct allocation *from = transfer->from.allocation;
    unsigned sent = 0;
    for (struct piece piece = first_piece(transfer), next; piece.count; piece = next, sent++) {
        unsigned window = (sent + 1) % 2; /* what kernels have printed may yet pass through window 0 */
        for (uint64_t row = 0; row < piece.count; row++)
            memcpy(device->channel->mailbox->windows[window] + row * piece.width,
                   from->bytes + offset_of(&transfer->from, piece, row), piece.width);
        next = next_piece(transfer, piece);
        if (sent == 0 && !next.count) {
            device->reply = errand_for(REPLY_DONE_AFTER_STORE, &transfer->to, piece, window);
            return;
        }
        if (sent > 0)
            errand_await(device);
        errand_send(device, errand_for(REPLY_STORE, &transfer->to, piece, window));
    }
    errand_await(device);
}

static void copy_within_host(struct device *device, const struct transfer *transfer)
{
    for (struct piece piece = first_piece(transfer); piece.count && !device->channel->closed;
         piece = next_piece(transfer, piece)) {
        errand_send(device, errand_for(REPLY_FETCH, &transfer->from, piece, 0));
        errand_await(device);
        errand_send(device, errand_for(REPLY_STORE, &transfer->to, piece, 0));
        errand_await(device);
    }
}

/* All that a row needs but the windows. */
static void handle_row(struct device *device, const struct transfer *transfer, struct piece row)
{
    struct allocation *to = transfer->to.allocation, *from = transfer->from.allocation;
    uint64_t to_offset = offset_of(&transfer->to, row, 0), from_offset = offset_of(&transfer->from, row, 0);
    host_site site = transfer->work.actor.site;
    if (transfer->work.may_race && to)
        conflicts_note(device->conflicts, to, to_offset, transfer->width, ACCESS_WRITE, nullptr);
    if (transfer->work.may_race && from)
        conflicts_note(device->conflicts, from, from_offset, transfer->width, ACCESS_READ, nullptr);
    if (transfer->is_memset) {
        memset(to->bytes + to_offset, transfer->byte, transfer->width);
        machine_wrote(device->machine, to, to_offset, transfer->width);
    } else if (to && from) {
        machine_copy(device->machine, to, to_offset, from, from_offset, transfer->width, site);
        if (allocation_is_host(to))
            machine_wrote(device->machine, to, to_offset, transfer->width);
    } else if (from) {
        machine_reading(device->machine, from, from_offset, transfer->width, site);
    }
}

/* Memory that cudaFreeAsync frees is still there when later work is checked and queued. */
static bool is_gone(struct device *device, const struct transfer *transfer, struct allocation *allocation)
{
    if (!allocation || !allocation->freed)
        return false;
    const struct actor *actor = &transfer->work.actor;
    struct finding *finding =
        finding_new(FINDING_USE_AFTER_FREE, SEVERITY_ERROR, "%s uses `%s` after it is freed", actor->name,
                    machine_name_of(device->machine, allocation));
    finding_locate(finding, device_place(device, actor->site), nullptr);
    memory_locate(device, finding, allocation);
    finding_help(finding, "free it after its last use");
    findings_add(device->report.findings, finding);
    return true;
}

/* Queued transfers outlive a worker that is stopped, so they have a limit of their own. */
static bool is_out_of_time(struct device *device, const struct transfer *transfer)
{
    const double row_seconds = 5e-9, byte_seconds = 5e-11;
    device->transfer_seconds += (double)transfer->height * (double)transfer->depth *
                                (row_seconds + (double)transfer->width * byte_seconds);
    if (transfer->is_glue || device->transfer_seconds <= device->settings.seconds)
        return false;
    struct finding *finding =
        finding_new(FINDING_HANG, SEVERITY_ERROR, "copies and memsets do not finish within the time limit");
    finding_locate(finding, device_place(device, transfer->work.actor.site), "time runs out in this %s",
                   transfer->work.actor.name);
    finding_help(finding,
                 "check that the loop around it ends; if the work is just large, raise the time limit");
    findings_add(device->report.findings, finding);
    return device->stopped = device->report.hung = true;
}

uint64_t transfer_run(struct device *device, struct stream_work *work)
{
    const struct transfer *transfer = (struct transfer *)work;
    struct allocation *to = transfer->to.allocation, *from = transfer->from.allocation;
    if (is_gone(device, transfer, to) || is_gone(device, transfer, from) || is_out_of_time(device, transfer))
        return 0;
    for (struct piece row = {}; (to || from) && row.slice < transfer->depth; row.slice++)
        for (row.row = 0; row.row < transfer->height; row.row++)
            handle_row(device, transfer, row);
    conflicts_check(device, &work->actor, work->clock);
    if (!to && !from)
        copy_within_host(device, transfer);
    else if (!to)
        copy_to_pageable(device, transfer);
    else if (!from && !transfer->is_memset)
        copy_from_pageable(device, transfer);

    uint64_t bytes = transfer->width * transfer->height * transfer->depth;
    provenance_follow(device, transfer);
    bool stays_on_card = to && to->kind != ALLOCATION_PINNED &&
                         (transfer->is_memset || (from && from->kind != ALLOCATION_PINNED));
    return START_NANOSECONDS + bytes / (stays_on_card ? CARD_BYTES_PER_NANOSECOND : BUS_BYTES_PER_NANOSECOND);
}
