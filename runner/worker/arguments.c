#include "worker/arguments.h"

#include "base/descriptor.h"
#include "record/output.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ALIGNMENT = 64 };

size_t call_size(const struct case_call *call)
{
    size_t size = 0;
    for (unsigned i = 0; i < call->argument_count; i++)
        size += argument_size(&call->arguments[i].declared);
    return size;
}

static size_t reserve(struct parcel *parcel, size_t size)
{
    size_t offset = (parcel->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    parcel->size = offset + size;
    return offset;
}

static void lay_out(struct parcel *parcel)
{
    for (unsigned i = 0; i < parcel->layout.count; i++) {
        const struct culab_argument *declared = &parcel->call->arguments[i].declared;
        struct wire_argument *wire = &parcel->layout.arguments[i];
        g_strlcpy(wire->name, declared->name, sizeof wire->name);
        wire->role = declared->role;
        wire->memory = declared->memory;
        wire->element_size = argument_element_size(declared);
        wire->size = argument_size(declared);
        wire->given = reserve(parcel, wire->role == CULAB_OUTPUT ? 0 : wire->size);
        wire->after = reserve(parcel, wire->role == CULAB_VALUE ? 0 : wire->size);
    }
}

bool parcel_init(struct parcel *parcel, const struct case_call *call, GError **error)
{
    g_assert(call->argument_count <= MAX_ARGUMENTS);
    *parcel = (struct parcel){
        .call = call,
        .layout = {.count = call->argument_count,
                   .unwritten_byte = call->unwritten_byte ? call->unwritten_byte : UNWRITTEN_BYTE},
        .size = sizeof parcel->layout,
    };
    lay_out(parcel);
    if ((parcel->file = memory_file_new(nullptr, parcel->size, error)) < 0)
        return false;
    parcel->memory = mmap(nullptr, parcel->size, PROT_READ | PROT_WRITE, MAP_SHARED, parcel->file, 0);
    if (parcel->memory == MAP_FAILED) {
        close(parcel->file);
        return fail(error, STATUS_CANNOT, "cannot map the case's arguments: %s", g_strerror(errno));
    }
    memcpy(parcel->memory, &parcel->layout, sizeof parcel->layout);
    for (unsigned i = 0; i < call->argument_count; i++) {
        const struct wire_argument *wire = &parcel->layout.arguments[i];
        if (wire->role != CULAB_OUTPUT && wire->size)
            memcpy(parcel->memory + wire->given, call->arguments[i].given, wire->size);
    }
    return true;
}

void parcel_clear(struct parcel *parcel)
{
    munmap(parcel->memory, parcel->size);
    close(parcel->file);
}

void parcel_unpack(const struct parcel *parcel, uint64_t came_back, struct argument_after *after)
{
    for (unsigned i = 0; i < parcel->layout.count; i++) {
        const struct wire_argument *wire = &parcel->layout.arguments[i];
        const char *bytes = parcel->memory + wire->after;
        if (wire->role == CULAB_VALUE || !(came_back >> i & 1))
            continue;
        after[i].changed = wire->role == CULAB_INPUT && wire->size &&
                           memcmp(bytes, parcel->call->arguments[i].given, wire->size) != 0;
        if (wire->role != CULAB_INPUT || after[i].changed)
            after[i].bytes = memcpy(g_malloc(MAX(wire->size, 1)), bytes, wire->size);
    }
}
