/* Any PTX that parses runs to one of a launch's ends, and each bad end comes with a finding or a reason. */
#include "sim/exec/machine.h"
#include "sim/link/card.h"
#include "sim/ptx/module.h"

#include <string.h>

enum { BUFFER_BYTES = 2048, COUNT_ARGUMENT = 70, WORK_LIMIT = 30000, MOST_BYTES = 1 << 16 };

static struct place host_place(void *, host_site site)
{
    return (struct place){g_intern_string("host.cu"), (unsigned)site, 0};
}

static bool is_host_address(void *, uint64_t address)
{
    return address >> 44 == 5;
}

/* Its first half holds small numbers, and the rest is unset. */
static uint64_t new_buffer(struct machine *machine)
{
    struct allocation *buffer = machine_allocate(machine, BUFFER_BYTES, 1);
    for (unsigned i = 0; i < BUFFER_BYTES / 2; i++)
        buffer->bytes[i] = i % 4 ? 0 : i % 61;
    machine_wrote(machine, buffer, 0, BUFFER_BYTES / 2);
    return buffer->address;
}

static void launch(struct machine *machine, struct kernel *kernel, const GPtrArray *findings)
{
    const struct kernel_info *info = kernel_info(kernel);
    if (info->parameter_bytes > MOST_BYTES || info->shared_bytes > CARD_BLOCK_SHARED_BYTES)
        return;
    g_autofree uint8_t *parameters = g_malloc0(info->parameter_bytes + 1);
    for (unsigned i = 0; i < info->parameter_count; i++) {
        uint64_t value = info->parameter_sizes[i] < sizeof value ? COUNT_ARGUMENT : new_buffer(machine);
        memcpy(parameters + info->parameter_offsets[i], &value, MIN(info->parameter_sizes[i], sizeof value));
    }
    g_autoptr(GString) printed = g_string_new(nullptr);
    struct launch_result result = machine_launch(machine, &(struct launch){
                                                              .kernel = kernel,
                                                              .grid = {2, 1, 1},
                                                              .block = {40, 1, 1},
                                                              .dynamic_shared_bytes = 256,
                                                              .parameters = parameters,
                                                              .heap_limit = MOST_BYTES,
                                                              .printed = printed,
                                                              .print_limit = MOST_BYTES,
                                                          });
    g_assert(result.end != LAUNCH_UNSUPPORTED || result.unsupported);
    g_assert(result.end == LAUNCH_DONE || result.end == LAUNCH_UNSUPPORTED || findings_have_error(findings));
    g_free(result.unsupported);
}

static void run(const struct ptx_module *parsed, const char *text, size_t length)
{
    g_autoptr(GPtrArray) findings = findings_new();
    struct machine *machine =
        machine_new(&(struct machine_options){1, WORK_LIMIT, findings, nullptr, host_place, is_host_address});
    struct module *module = machine_load(machine, text, length, nullptr);
    for (unsigned i = 0; module && i < parsed->function_count; i++) {
        struct kernel *kernel = module_kernel(module, parsed->functions[i].name);
        if (kernel)
            launch(machine, kernel, findings);
    }
    g_array_unref(machine_finish(machine).lines);
    machine_free(machine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct ptx_module *parsed = ptx_parse((const char *)data, size, nullptr);
    if (!parsed)
        return -1;
    run(parsed, (const char *)data, size);
    ptx_module_free(parsed);
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

struct span {
    size_t start, length;
};

static struct span random_span(GRand *random, const uint8_t *data, size_t size, const char *separators)
{
    size_t start = (size_t)g_rand_int_range(random, 0, (int)size), end = start;
    while (start && !strchr(separators, data[start - 1]))
        start--;
    while (end < size && !strchr(separators, data[end]))
        end++;
    return (struct span){start, end - start};
}

/* Changed bytes seldom parse, so it mostly copies a line, a word or a suffix over one that starts alike. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    static const char *const separators[] = {"\n", "\n\t ,;[]{}()+", "\n\t ,;.", nullptr};
    const char *between = separators[seed % G_N_ELEMENTS(separators)];
    if (!between || !size)
        return LLVMFuzzerMutate(data, size, most);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    struct span to = random_span(random, data, size, between), from = to;
    for (unsigned tries = seed / 4 % 32 + 1; tries; tries--) {
        from = random_span(random, data, size, between);
        if (from.start != to.start && data[from.start] == data[to.start])
            break;
    }
    if (size - to.length + from.length > most)
        return size;
    g_autofree uint8_t *piece = g_memdup2(data + from.start, from.length);
    memmove(data + to.start + from.length, data + to.start + to.length, size - to.start - to.length);
    if (piece)
        memcpy(data + to.start, piece, from.length);
    return size - to.length + from.length;
}
