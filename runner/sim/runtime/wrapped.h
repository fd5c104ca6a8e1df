/* wrapped.h: the functions that a program is linked with --wrap for, so that the runtime hears of them. */
#pragma once

/* host_heap.c, then host_io.c, then signals.c */
#define WRAPPED_FUNCTIONS                                                                                    \
    "malloc", "calloc", "realloc", "free", "getline", "getdelim", "_Znwm", "_Znam", "_ZdlPv", "_ZdaPv",      \
        "_ZdlPvm", "_ZdaPvm", "read", "write", "pread", "pwrite", "fread", "fwrite", "memcpy", "memmove",    \
        "memset", "_ZNSi4readEPcl", "_ZNSo5writeEPKcl", "__assert_fail"
