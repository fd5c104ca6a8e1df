#include "sim/checks/bounds.h"

#include "sim/checks/pattern.h"

#include <inttypes.h>

/* A card maps memory in large pages, so it lets a near miss through. */
enum {
    GLOBAL_SLACK = 2 << 20,
    HOST_SLACK = 4096,
    SHARED_SLACK = 16 << 10,
    LOCAL_SLACK = 1024,
    NULL_PAGE = 1 << 16
};

static const char *who(const struct scene *scene, const struct stray *stray)
{
    return describe_thread(scene, scene->block, stray->warp * WARP_LANES + stray->lane);
}

static bool is_misaligned(const struct stray *stray)
{
    return stray->address % stray->width != 0;
}

/* The allocation that the address was computed from, when the program leaves no doubt. */
static struct allocation *intended(const struct scene *scene, const struct instruction *instruction)
{
    struct allocation *found = nullptr;
    if (!instruction_accesses_memory(instruction) || (instruction->roots & (ROOT_UNKNOWN | ROOT_LOCAL)))
        return nullptr;
    for (unsigned i = 0; i < scene->program->roots->len; i++) {
        struct allocation *target = instruction->roots >> i & 1 ? scene->root_targets[i] : nullptr;
        if (found && target && target != found)
            return nullptr;
        found = target ? target : found;
    }
    return found;
}

static struct allocation *meant_for(const struct scene *scene, const struct stray *stray)
{
    uint64_t distance;
    struct allocation *source = intended(scene, stray->instruction);
    struct allocation *nearest = memory_nearest(scene->checks->memory, stray->address, &distance);
    if (source && distance > 0)
        return source;
    if (nearest && distance <= HOST_SLACK && nearest->kind != ALLOCATION_PINNED)
        return nearest;
    return memory_find(scene->checks->memory, stray->address);
}

static json_t *picture_of(const struct scene *scene, const struct stray *stray,
                          const struct allocation *allocation)
{
    int64_t offsets[WARP_LANES];
    uint32_t bad = 0;
    FOR_EACH_BIT (lane, stray->warp_lanes) {
        uint64_t address = stray->warp_addresses[lane] + (uint64_t)stray->instruction->immediate;
        offsets[lane] = (int64_t)(address - allocation->address);
        bad |= (uint32_t)(!allocation_holds(allocation, address, stray->width) || address % stray->width)
               << lane;
    }
    return access_picture(allocation, stray->width, scene->block, scene->grid, stray->warp, stray->warp_lanes,
                          bad, offsets);
}

static struct finding *describe_wild(const struct scene *scene, const struct stray *stray)
{
    const struct checks *checks = scene->checks;
    const char *kernel = scene->program->name, *verb = access_verb(stray->kind);
    struct finding *finding;
    if (checks->is_host_address && checks->is_host_address(checks->context, stray->address)) {
        finding = finding_new(FINDING_HOST_POINTER_ON_DEVICE, SEVERITY_ERROR,
                              "`%s` %s host memory, which the GPU cannot reach", kernel, verb);
        finding_locate(finding, stray->instruction->place, "%s follows a host pointer", who(scene, stray));
        scene_locate_launch(scene, finding);
        finding_help(finding, "give the kernel memory from cudaMalloc; copying a struct does not copy what "
                              "its pointers point to");
        return finding;
    }
    bool near_null = stray->address < NULL_PAGE;
    finding = finding_new(FINDING_INVALID_ADDRESS, SEVERITY_ERROR,
                          near_null ? "`%s` %s address %" PRIu64 ", where no memory is"
                                    : "`%s` %s address 0x%" PRIx64 ", where no memory is",
                          kernel, verb, stray->address);
    finding_locate(finding, stray->instruction->place, "%s follows this pointer", who(scene, stray));
    scene_locate_launch(scene, finding);
    finding_help(finding,
                 near_null
                     ? "the pointer is null or holds a number, not an address: find where it gets its value"
                     : "the pointer did not come from an allocation: find where it gets its value");
    return finding;
}

static struct finding *describe_misaligned(const struct stray *stray, const char *what)
{
    struct finding *finding =
        finding_new(FINDING_MISALIGNED, SEVERITY_ERROR, "a %u-byte access to %s is not aligned to %u bytes",
                    stray->width, what, stray->width);
    finding_note(finding, "the address is %u bytes past a multiple of %u",
                 (unsigned)(stray->address % stray->width), stray->width);
    finding_help(
        finding,
        "start wide accesses at a multiple of their size, and handle the rest one element at a time");
    return finding;
}

static bool is_dynamic_shared(const struct scene *scene, const struct allocation *allocation)
{
    uint64_t index = (allocation->address - SHARED_ADDRESS_BASE) / SHARED_SLOT_BYTES;
    return allocation->kind == ALLOCATION_SHARED &&
           g_array_index(scene->program->shared_arrays, struct shared_array, index).dynamic;
}

static const char *overrun_remedy(const struct scene *scene, const struct stray *stray,
                                  const struct allocation *allocation)
{
    if (is_dynamic_shared(scene, allocation))
        return "an extern __shared__ array gets its size, in bytes, from the launch's third argument";
    if (stray->address < allocation->address)
        return "the index is negative: look at the threads on the edge, and at sums that overflow";
    uint64_t block_threads = (uint64_t)scene->block_size[0] * scene->block_size[1] * scene->block_size[2];
    uint64_t threads = block_threads * scene->grid[0] * scene->grid[1] * scene->grid[2];
    uint64_t thread = scene->block * block_threads + (uint64_t)stray->warp * WARP_LANES + stray->lane;
    bool own_element = (stray->address - allocation->address) / stray->width == thread;
    if (own_element && allocation->made_at && stray->width > 1 && threads - allocation->size < block_threads)
        return "check the size that it was allocated with, which is in bytes, and that spare threads do "
               "nothing";
    if (own_element && allocation->kind != ALLOCATION_SHARED && allocation->size > stray->width &&
        threads - allocation->size / stray->width < block_threads)
        return "spare threads run past the end: guard with `if (i < n)`";
    return "check how the index is computed, its guard, and the array's size";
}

static struct finding *describe_miss(const struct scene *scene, const struct stray *stray,
                                     struct allocation *allocation)
{
    struct checks *checks = scene->checks;
    int64_t offset = (int64_t)(stray->address - allocation->address);
    const char *name = describe_allocation(checks, allocation), *verb = access_verb(stray->kind),
               *kernel = scene->program->name;
    const char *element = describe_element(checks, allocation, offset, stray->width);
    struct finding *finding;
    if (allocation->freed) {
        finding = finding_new(FINDING_USE_AFTER_FREE, SEVERITY_ERROR, "`%s` %s `%s` after it was freed",
                              kernel, verb, name);
        finding_help(finding, "free `%s` only after its last use", name);
    } else if (!allocation_holds(allocation, stray->address, stray->width)) {
        finding = finding_new(FINDING_OUT_OF_BOUNDS, SEVERITY_ERROR, "`%s` %s %s, %s of `%s`", kernel, verb,
                              element, offset < 0 ? "before the start" : "past the end", name);
        finding_help(finding, "%s", overrun_remedy(scene, stray, allocation));
    } else if (is_misaligned(stray)) {
        finding = describe_misaligned(stray, element);
    } else {
        finding = finding_new(FINDING_INVALID_ADDRESS, SEVERITY_ERROR, "`%s` %s %s, which is constant memory",
                              kernel, verb, element);
        finding_help(finding, "only the host can change constant memory: declare it __device__ instead");
    }
    finding_locate(finding, stray->instruction->place, "%s %s %s", who(scene, stray), verb, element);
    finding_locate(finding, checks_host_place(checks, allocation->freed_at), "`%s` is freed here", name);
    locate_allocation(checks, finding, allocation, stray->width);
    if (stray->warp_addresses && !allocation->freed)
        finding->picture = picture_of(scene, stray, allocation);
    return finding;
}

static enum card_reaction reaction_to(const struct scene *scene, const struct stray *stray,
                                      const struct allocation *allocation)
{
    if (is_misaligned(stray))
        return CARD_MISALIGNED;
    if (!allocation || (allocation->kind == ALLOCATION_CONSTANT && stray->kind != ACCESS_READ))
        return CARD_ILLEGAL_ADDRESS;
    uint64_t slack = allocation_is_host(allocation) ? HOST_SLACK : GLOBAL_SLACK;
    if (allocation->kind == ALLOCATION_SHARED)
        slack = allocation->size + scene->program->shared_bytes ? SHARED_SLACK : 0;
    return allocation_distance(allocation, stray->address) <= slack ? CARD_GOES_ON : CARD_ILLEGAL_ADDRESS;
}

/* A kernel's overruns of one end of one array have one cause. A write is shown before a read. */
static void report_overrun(const struct scene *scene, struct cause cause, const struct stray *stray,
                           const struct allocation *allocation, struct finding *finding)
{
    uintptr_t end = allocation->address * 2 + (stray->address < allocation->address);
    struct cause overrun = {FINDING_OUT_OF_BOUNDS + FINDING_KINDS * end, scene->program, nullptr};
    if (is_dynamic_shared(scene, allocation))
        scene_locate_launch(scene, finding);
    checks_link(scene->checks, overrun,
                checks_merge(scene->checks, cause, checks_finding_of(scene->checks, overrun), finding,
                             stray->kind != ACCESS_READ));
}

enum card_reaction report_stray(const struct scene *scene, const struct stray *stray,
                                struct allocation *nearest)
{
    struct allocation *allocation = nearest ? nearest : meant_for(scene, stray);
    enum card_reaction reaction = reaction_to(scene, stray, allocation);
    struct cause cause = {FINDING_OUT_OF_BOUNDS + (uintptr_t)reaction * FINDING_KINDS, stray->instruction,
                          nearest ? nullptr : allocation};
    if (!scene_is_news(scene, cause, 1))
        return reaction;
    struct finding *finding =
        allocation ? describe_miss(scene, stray, allocation) : describe_wild(scene, stray);
    if (allocation && finding->kind == FINDING_OUT_OF_BOUNDS)
        report_overrun(scene, cause, stray, allocation, finding);
    else
        checks_report(scene->checks, cause, finding, 1);
    return reaction;
}

enum card_reaction report_local_stray(const struct scene *scene, const struct stray *stray,
                                      const struct local_array *nearest)
{
    bool near_stack =
        stray->address - (LOCAL_ADDRESS_BASE - LOCAL_SLACK) < scene->program->stack_bytes + 2U * LOCAL_SLACK;
    enum card_reaction reaction = is_misaligned(stray) ? CARD_MISALIGNED
                                  : near_stack         ? CARD_GOES_ON
                                                       : CARD_ILLEGAL_ADDRESS;
    struct cause cause = {FINDING_OUT_OF_BOUNDS + (uintptr_t)reaction * FINDING_KINDS, stray->instruction,
                          nullptr};
    if (!scene_is_news(scene, cause, 1))
        return reaction;
    const char *verb = access_verb(stray->kind);
    struct finding *finding;
    if (reaction == CARD_MISALIGNED) {
        finding = describe_misaligned(stray, "a local variable");
    } else if (stray->instruction->action == DO_PRINTF) {
        finding = finding_new(FINDING_OUT_OF_BOUNDS, SEVERITY_ERROR,
                              "printf reads past its arguments, or past the end of a string");
        finding_help(
            finding, "%s",
            "give each % an argument of its type: %d an int, %f a float or double, %lld a long long");
    } else {
        finding = finding_new(FINDING_OUT_OF_BOUNDS, SEVERITY_ERROR, "`%s` %s outside a local array",
                              scene->program->name, verb);
        finding_help(finding, "keep the index inside the array");
    }
    finding_locate(finding, stray->instruction->place, "%s %s here", who(scene, stray), verb);
    if (nearest && reaction != CARD_MISALIGNED && stray->instruction->action != DO_PRINTF)
        finding_note(finding, "this is element %" PRId64 " of an array of %" PRIu64,
                     (int64_t)(stray->address - nearest->address) / stray->width,
                     nearest->size / stray->width);
    checks_report(scene->checks, cause, finding, 1);
    return reaction;
}

/* Reports an error at one thread's instruction, unless it is known. Returns it for the caller to complete, or
 * null. */
static struct finding *G_GNUC_PRINTF(5, 6)
    report_at(const struct scene *scene, enum finding_kind kind, const struct instruction *instruction,
              unsigned thread, const char *format, ...)
{
    struct cause cause = {kind, instruction, nullptr};
    if (!scene_is_news(scene, cause, 1))
        return nullptr;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    struct finding *finding = finding_new(kind, SEVERITY_ERROR, "%s", message);
    finding_locate(finding, instruction->place, "in %s", describe_thread(scene, scene->block, thread));
    unsigned before = scene->checks->findings->len;
    checks_report(scene->checks, cause, finding, 1);
    return scene->checks->findings->len > before ? finding : nullptr;
}

enum card_reaction report_local_atomic(const struct scene *scene, const struct instruction *atomic,
                                       unsigned thread)
{
    struct finding *finding =
        report_at(scene, FINDING_INVALID_ADDRESS, atomic, thread, "an atomic is applied to a local variable");
    if (finding)
        finding_help(
            finding,
            "each thread has its own copy of a local variable: atomics need shared or global memory");
    return CARD_ILLEGAL_ADDRESS;
}

void report_bad_index(const struct scene *scene, const struct instruction *check, unsigned thread,
                      int64_t index, uint64_t count)
{
    if (!scene_is_news(scene, (struct cause){FINDING_OUT_OF_BOUNDS, check, nullptr}, 1))
        return;
    const char *name = identifier_at(scene->checks, check->place);
    struct finding *finding =
        report_at(scene, FINDING_OUT_OF_BOUNDS, check, thread,
                  name ? "index %" PRId64 " is outside `%s`" : "index %" PRId64 " is outside the array%s",
                  index, name ? name : "");
    if (finding && count)
        finding_note(finding, "this index must be from 0 to %" PRIu64, count - 1);
    if (finding)
        finding_help(finding, "keep the index inside the array, or make the array larger");
}

void report_bad_free(const struct scene *scene, const struct instruction *call, unsigned thread,
                     const struct allocation *allocation)
{
    bool again = allocation && allocation->freed;
    struct finding *finding = report_at(scene, again ? FINDING_USE_AFTER_FREE : FINDING_INVALID_ADDRESS, call,
                                        thread, "`%s` frees %s", scene->program->name,
                                        again ? "memory that is already freed"
                                              : "a pointer that no kernel's malloc or new returned");
    if (finding)
        finding_help(finding, "free each block once, from one thread, with the pointer that malloc returned");
}

void report_bad_call(const struct scene *scene, const struct instruction *call, unsigned thread,
                     uint64_t address)
{
    const struct checks *checks = scene->checks;
    bool host = checks->is_host_address && checks->is_host_address(checks->context, address);
    struct finding *finding =
        report_at(scene, host ? FINDING_HOST_POINTER_ON_DEVICE : FINDING_INVALID_ADDRESS, call, thread,
                  "`%s` calls through a pointer that is %s", scene->program->name,
                  host ? "a host function's" : "no device function's");
    if (finding)
        finding_help(
            finding,
            "take a function's address, and construct objects with virtual functions, in device code");
}

void report_stack_overflow(const struct scene *scene, const struct instruction *call, unsigned thread,
                           unsigned depth)
{
    struct finding *finding =
        report_at(scene, FINDING_OUT_OF_BOUNDS, call, thread, "the stack overflows, %u calls deep", depth);
    if (finding)
        finding_help(finding, "check the recursion's base case, or use a loop: a thread's stack is small");
}
