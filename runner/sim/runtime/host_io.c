/* Wrappers that announce a whole buffer's access beforehand. A system call would not fault on a guarded page,
 * but fail, and the faults of memcpy and its kin would show only some of their bytes. */
#include "sim/runtime/call.h"
#include "sim/runtime/guards.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void conclude(const bool *announced)
{
    if (*announced)
        guards_conclude();
}

static bool announce(const void *bytes, size_t size, bool is_write)
{
    /* Device memory and stand-ins should fault here, as they do when the C library copies a few bytes. */
    uintptr_t address = (uintptr_t)bytes;
    bool may_fault =
        size > 0 && (program_has_zeroed(address) || (!is_ordinary_address(address) && !in_arenas(address)));
    if (may_fault && is_write)
        atomic_fetch_add((volatile atomic_char *)bytes, 0); /* an `or` may be compiled to read first */
    else if (may_fault)
        (void)*(const volatile char *)bytes;
    return guards_announce(bytes, size, is_write);
}

#define ANNOUNCE(bytes, size, is_write)                                                                      \
    __attribute__((cleanup(conclude), unused)) bool announced = announce(bytes, size, is_write)

RUNTIME_API ssize_t __wrap_read(int fd, void *bytes, size_t size)
{
    ANNOUNCE(bytes, size, true);
    return read(fd, bytes, size);
}

RUNTIME_API ssize_t __wrap_write(int fd, const void *bytes, size_t size)
{
    ANNOUNCE(bytes, size, false);
    return write(fd, bytes, size);
}

RUNTIME_API ssize_t __wrap_pread(int fd, void *bytes, size_t size, off_t offset)
{
    ANNOUNCE(bytes, size, true);
    return pread(fd, bytes, size, offset);
}

RUNTIME_API ssize_t __wrap_pwrite(int fd, const void *bytes, size_t size, off_t offset)
{
    ANNOUNCE(bytes, size, false);
    return pwrite(fd, bytes, size, offset);
}

RUNTIME_API size_t __wrap_fread(void *bytes, size_t size, size_t count, FILE *file)
{
    ANNOUNCE(bytes, size * count, true);
    return fread(bytes, size, count, file);
}

RUNTIME_API size_t __wrap_fwrite(const void *bytes, size_t size, size_t count, FILE *file)
{
    ANNOUNCE(bytes, size * count, false);
    return fwrite(bytes, size, count, file);
}

RUNTIME_API void *__wrap_memmove(void *to, const void *from, size_t size)
{
    ANNOUNCE(from, size, false);
    {
        ANNOUNCE(to, size, true);
        return memmove(to, from, size);
    }
}

RUNTIME_API void *__wrap_memcpy(void *to, const void *from, size_t size)
    __attribute__((alias("__wrap_memmove")));

RUNTIME_API void *__wrap_memset(void *to, int byte, size_t size)
{
    ANNOUNCE(to, size, true);
    return memset(to, byte, size);
}

typedef void *stream_function(void *stream, const char *bytes, long size);

/* std::istream::read */
RUNTIME_API void *__wrap__ZNSi4readEPcl(void *stream, char *bytes, long size)
{
    static stream_function *_Atomic real;
    if (!real)
        real = (stream_function *)program_symbol("_ZNSi4readEPcl");
    ANNOUNCE(bytes, (size_t)size, true);
    return real(stream, bytes, size);
}

/* std::ostream::write */
RUNTIME_API void *__wrap__ZNSo5writeEPKcl(void *stream, const char *bytes, long size)
{
    static stream_function *_Atomic real;
    if (!real)
        real = (stream_function *)program_symbol("_ZNSo5writeEPKcl");
    ANNOUNCE(bytes, (size_t)size, false);
    return real(stream, bytes, size);
}
