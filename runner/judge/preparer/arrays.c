#include "judge/preparer/arrays.h"

#include "judge/preparer/protocol.h"
#include "record/output.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { WIDEST_GUARD = 1 << 28, GUARDS = 4 * MAX_ARGUMENTS };

/* A signal handler reads these. */
static struct array {
    struct culab_argument declared;
    size_t size;
    char *given, *expected;
} arrays[MAX_ARGUMENTS];
static unsigned array_count;
static size_t byte_limit, bytes_declared, guard_bytes;

void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vdprintf(PREPARED_DESCRIPTOR, format, arguments);
    va_end(arguments);
    _exit(PREPARER_REFUSES);
}

static void refuse_if_near(const struct array *array, const char *start, const char *address)
{
    ptrdiff_t offset = (ptrdiff_t)((uintptr_t)address - (uintptr_t)start);
    if (!start || offset < -(ptrdiff_t)guard_bytes || offset >= (ptrdiff_t)(array->size + guard_bytes))
        return;
    const struct culab_argument *declared = &array->declared;
    refuse(
        "lab.c declares '%s' with the wrong size: it has %zu elements of type %s, but lab.c uses element %td",
        declared->name, array->size / argument_element_size(declared),
        declared->struct_size ? "struct" : element_type_name(declared->type),
        offset / (ptrdiff_t)argument_element_size(declared));
}

static void on_fault(int number, siginfo_t *info, void *)
{
    for (unsigned i = 0; i < array_count; i++) {
        refuse_if_near(&arrays[i], arrays[i].given, info->si_addr);
        refuse_if_near(&arrays[i], arrays[i].expected, info->si_addr);
    }
    raise(number);
}

void arrays_begin(size_t megabytes)
{
    byte_limit = megabytes << 20;
    /* Guards cost no memory, but `ulimit -v` counts them, so together they take at most a quarter of it. */
    struct rlimit space;
    getrlimit(RLIMIT_AS, &space);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    guard_bytes = MIN(space.rlim_cur / 4 / GUARDS / page * page, WIDEST_GUARD);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_RESETHAND};
    sigaction(SIGSEGV, &action, nullptr);
}

/* Its last byte is the last one that is mapped. */
static char *guarded_memory(size_t size)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), mapped = (size + page - 1) / page * page;
    char *all = mmap(nullptr, mapped + 2 * guard_bytes, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (all == MAP_FAILED || mprotect(all + guard_bytes, mapped, PROT_READ | PROT_WRITE) != 0)
        refuse("there is no memory for an array of %zu bytes", size);
    return all + guard_bytes + mapped - size;
}

static void check_declaration(const struct culab_argument *argument)
{
    const char *name = argument->name;
    const struct culab_shape *shape = &argument->shape;
    if (array_count == MAX_ARGUMENTS)
        refuse("lab.c declares more than %d arguments", MAX_ARGUMENTS);
    if (!name || !*name || !g_utf8_validate(name, -1, nullptr))
        refuse("lab.c gives argument %u no name", array_count + 1);
    for (unsigned i = 0; i < array_count; i++)
        if (strcmp(arrays[i].declared.name, name) == 0)
            refuse("lab.c declares '%s' twice", name);
    if ((unsigned)argument->role > CULAB_INOUT || (unsigned)argument->type > CULAB_F64 ||
        (unsigned)argument->memory > CULAB_DEVICE)
        refuse("lab.c gives '%s' an unknown role, type or memory", name);
    if (shape->rank > 2 || (shape->rank < 2 && shape->rows != 1) || (shape->rank == 0 && shape->columns != 1))
        refuse("lab.c gives '%s' a shape that is not from culab_scalar, culab_vector or culab_grid", name);
    if (argument->role == CULAB_VALUE && shape->rank != 0)
        refuse("lab.c passes '%s' by value, so its shape must be culab_scalar()", name);
    if (argument_is_judged(argument) && argument->struct_size % element_size(argument->type) != 0)
        refuse("lab.c declares '%s' with a struct size that is no multiple of its type's", name);
    if (argument->symbols && !g_utf8_validate(argument->symbols, -1, nullptr))
        refuse("the symbols of '%s' are not UTF-8", name);
}

static size_t checked_size(const struct culab_argument *argument)
{
    const struct culab_shape *shape = &argument->shape;
    if ((ptrdiff_t)shape->rows < 0 || (ptrdiff_t)shape->columns < 0)
        refuse("lab.c declares '%s' with a negative size", argument->name);
    double size = (double)shape->rows * (double)shape->columns * (double)argument_element_size(argument);
    if (size > (double)(byte_limit - bytes_declared))
        refuse("'%s' has a size of %.0f MB, which takes the case past [limits] memory_mb = %zu",
               argument->name, ceil(size / (1 << 20)), byte_limit >> 20);
    bytes_declared += (size_t)size;
    return (size_t)size;
}

struct culab_buffers arrays_declare(struct culab_case *, const struct culab_argument *argument)
{
    check_declaration(argument);
    struct array *array = &arrays[array_count];
    array->declared = *argument;
    array->declared.name = g_strdup(argument->name);
    array->declared.symbols = g_strdup(argument->symbols);
    array->size = checked_size(argument);
    array->given = argument->role != CULAB_OUTPUT ? guarded_memory(array->size) : nullptr;
    array->expected = argument_is_judged(argument) ? guarded_memory(array->size) : nullptr;
    array_count++;
    return (struct culab_buffers){array->given, array->expected};
}

static void check_expected(const struct array *array)
{
    enum culab_type type = array->declared.type;
    for (size_t i = 0, count = array->size / element_size(type); element_is_real(type) && i < count; i++)
        if (isnan(element_value(type, array->expected, i)))
            refuse("lab.c expects %s[%zu] to be NaN, which never passes", array->declared.name, i);
}

static GVariant *as_words(const char *bytes, size_t size)
{
    size = bytes ? size : 0;
    size_t padded = (size + 7) / 8 * 8;
    if (padded != size)
        bytes = memcpy(g_malloc0(padded), bytes, size);
    return g_variant_new_from_data(G_VARIANT_TYPE("at"), size ? bytes : "", padded, true, nullptr, nullptr);
}

GVariant *arrays_finish(bool text_is_judged)
{
    bool anything_judged = text_is_judged;
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" ARGUMENT_TYPE));
    for (const struct array *array = arrays; array < arrays + array_count; array++) {
        const struct culab_argument *a = &array->declared;
        if (array->expected)
            check_expected(array);
        anything_judged |= argument_is_judged(a);
        g_variant_builder_add(&list, ARGUMENT_FORMAT, a->name, a->role, a->memory, a->type, a->struct_size,
                              a->shape.rank, a->shape.rows, a->shape.columns, a->symbols,
                              as_words(array->given, array->size), as_words(array->expected, array->size));
    }
    if (!anything_judged)
        refuse("lab.c declares no output and expects no text, so there is nothing to judge");
    return g_variant_builder_end(&list);
}
