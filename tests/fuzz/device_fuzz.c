/* Sends the device any sequence of requests, as a worker under a student's control could.
 *
 * Raw bytes would almost never name a live address or handle, so each word of a request is drawn from small
 * numbers, from earlier answers, or from the input itself.
 */
#include "sim/device/device.h"

#include <string.h>

static const char ptx[] = ".version 7.0\n.target sm_75\n.address_size 64\n"
                          ".visible .global .align 4 .b8 v[64];\n"
                          ".visible .entry k(.param .u64 p) {\n"
                          "  .reg .b32 %r<3>; .reg .b64 %rd<4>;\n"
                          "  ld.param.u64 %rd1, [p]; mov.u32 %r1, %tid.x;\n"
                          "  mul.wide.u32 %rd2, %r1, 8; add.s64 %rd3, %rd1, %rd2;\n"
                          "  ld.global.u32 %r2, [%rd3]; st.global.u32 [%rd3], %r1; ret;\n"
                          "}\n";

enum { ANSWERS = 16 };

struct input {
    const uint8_t *bytes;
    size_t size;
    uint64_t answers[ANSWERS];
    unsigned answer_count;
};

static uint64_t take(struct input *input, size_t size)
{
    uint64_t value = 0;
    size = MIN(size, input->size);
    memcpy(&value, input->bytes, size);
    input->bytes += size;
    input->size -= size;
    return value;
}

static uint64_t draw(struct input *input)
{
    static const uint64_t edges[] = {UINT64_MAX, UINT64_C(0x100000001),    4096,       300000,
                                     1 << 30,    UINT64_C(0x555555555000), ARENA_BASE, DEVICE_ADDRESS_BASE};
    uint64_t choice = take(input, 1);
    if (choice < 128)
        return choice / 16;
    if (choice < 192)
        return input->answers[choice % ANSWERS];
    if (choice < 208)
        return input->answers[choice % ANSWERS] + take(input, 2);
    return choice < 240 ? edges[choice % G_N_ELEMENTS(edges)] : take(input, choice < 248 ? 2 : 8);
}

/* Starts from a request that works, and changes some of its words. */
static void post_request(struct mailbox *mailbox, struct input *input)
{
    struct request request = {.kind = take(input, 1) % (REQUEST_KINDS + 1), .call = "call"};
    uint64_t latest = input->answers[(input->answer_count - 1) % ANSWERS], payload = draw(input);
    if (request.kind == REQUEST_LAUNCH)
        request.launch = (struct launch_request){.kernel = 1, .grid = {1, 1, 1}, .block = {8, 1, 1}};
    else if (request.kind == REQUEST_COPY || request.kind == REQUEST_SET)
        request.transfer =
            (struct transfer_request){.to = {.address = latest, .pitch = 4096, .room = UINT64_MAX},
                                      .from = {.address = payload, .pitch = 4096, .room = UINT64_MAX},
                                      .width = 4,
                                      .height = 1,
                                      .depth = 1,
                                      .direction = cudaMemcpyDefault};
    else if (request.kind == REQUEST_FIND_KERNEL || request.kind == REQUEST_FIND_VARIABLE)
        payload = payload ? payload : request.kind == REQUEST_FIND_KERNEL ? 'k' : 'v';
    request.payload_size = sizeof payload;
    request.stream = draw(input);
    for (unsigned changes = take(input, 1) % 8; changes > 0; changes--) {
        size_t offset = take(input, 1) % (sizeof request / 4 - 1) * 4;
        uint64_t word = draw(input);
        memcpy((char *)&request + offset, &word, offset % 8 ? 4 : 8);
    }
    memcpy(mailbox->requests, &request, sizeof request);
    memcpy(mailbox->requests + sizeof request, &payload, sizeof payload);
    mailbox->request_bytes = sizeof request + sizeof payload;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_add(units, g_bytes_new_static(ptx, sizeof ptx - 1));
    struct session_settings settings = {"/proc/self/exe", units, nullptr, 1, 0.001, 4 << 20, 1 << 10, true};
    g_autoptr(Session) session = session_new(&settings, nullptr);
    struct channel channel;
    if (!session || !channel_open(&channel, CHANNEL_DEVICE, -1, session->device_fds[DEVICE_FD_MEMORY]))
        abort();
    /* The device hears its own rings, so every errand is done at once. */
    channel.theirs = channel.mine;

    struct device *device = device_new(&settings, &channel, session->device_fds[DEVICE_FD_REPORT]);
    struct input input = {.bytes = bytes, .size = size};
    channel.mailbox->fault = (struct host_fault){.signal = take(&input, 1) % 32};
    while (input.size > 0 && !device->stopped) {
        post_request(channel.mailbox, &input);
        device_answer(device);
        if (device->reply.values[0])
            input.answers[input.answer_count++ % ANSWERS] = device->reply.values[0];
    }
    channel.mailbox->fault.address = input.answers[0];
    device_conclude(device, size % 2);
    g_autoptr(DeviceReport) report = session_report(session);
    if (!report->complete || report->findings->len != device->report.findings->len)
        abort();
    device_free(device);
    channel_close(&channel);
    return 0;
}
