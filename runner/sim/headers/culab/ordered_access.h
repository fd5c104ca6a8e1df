/* ordered_access.h: loads, stores, updates and fences with a memory order and a scope, on words of 4 or 8
 * bytes. cuda/atomic is built on them. */
#pragma once

#include "../cuda_runtime.h"

namespace cuda
{
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread = 10 };

namespace std
{
enum memory_order {
    memory_order_relaxed = __ATOMIC_RELAXED,
    memory_order_consume = __ATOMIC_CONSUME,
    memory_order_acquire = __ATOMIC_ACQUIRE,
    memory_order_release = __ATOMIC_RELEASE,
    memory_order_acq_rel = __ATOMIC_ACQ_REL,
    memory_order_seq_cst = __ATOMIC_SEQ_CST,
};
} // namespace std
} // namespace cuda

namespace __culab::ordered
{
using cuda::thread_scope;
using cuda::std::memory_order;

#ifdef __CUDA_ARCH__
/* Inline PTX is a literal, so each scope and order needs a statement of its own. All but one fold away. */
#define __CULAB_SCOPED(head, tail, ...)                                                                      \
    do {                                                                                                     \
        if (scope == cuda::thread_scope_system)                                                              \
            asm volatile(head ".sys" tail : __VA_ARGS__ : "memory");                                         \
        else if (scope == cuda::thread_scope_device)                                                         \
            asm volatile(head ".gpu" tail : __VA_ARGS__ : "memory");                                         \
        else                                                                                                 \
            asm volatile(head ".cta" tail : __VA_ARGS__ : "memory");                                         \
    } while (0)

#define __CULAB_ORDERED(relaxed, acquire, release, both, ...)                                                \
    do {                                                                                                     \
        if (order == __ATOMIC_SEQ_CST)                                                                       \
            fence(scope, order);                                                                             \
        if (order == __ATOMIC_RELAXED)                                                                       \
            __CULAB_SCOPED(relaxed, __VA_ARGS__);                                                            \
        else if (order <= __ATOMIC_ACQUIRE)                                                                  \
            __CULAB_SCOPED(acquire, __VA_ARGS__);                                                            \
        else if (order == __ATOMIC_RELEASE)                                                                  \
            __CULAB_SCOPED(release, __VA_ARGS__);                                                            \
        else                                                                                                 \
            __CULAB_SCOPED(both, __VA_ARGS__);                                                               \
    } while (0)

#define __CULAB_ORDERED_ATOM(...)                                                                            \
    __CULAB_ORDERED("atom.relaxed", "atom.acquire", "atom.release", "atom.acq_rel", __VA_ARGS__)

__CULAB_DEVICE void fence(thread_scope scope, memory_order order)
{
    if (order == __ATOMIC_SEQ_CST)
        __CULAB_SCOPED("fence.sc", ";", :);
    else if (order != __ATOMIC_RELAXED)
        __CULAB_SCOPED("fence.acq_rel", ";", :);
}

#define __CULAB_ORDERED_UPDATE(name, T, reg, operation, on_host)                                             \
    __CULAB_DEVICE T name(T *address, T value, thread_scope scope, memory_order order)                       \
    {                                                                                                        \
        T old;                                                                                               \
        __CULAB_ORDERED_ATOM("." operation " %0, [%1], %2;", "=" reg(old) : "l"(address), reg(value));       \
        return old;                                                                                          \
    }

#define __CULAB_ORDERED_ACCESSES(T, reg, bits)                                                               \
    __CULAB_DEVICE T load(const T *address, thread_scope scope, memory_order order)                          \
    {                                                                                                        \
        T value;                                                                                             \
        __CULAB_ORDERED("ld.relaxed", "ld.acquire", "ld.relaxed", "ld.acquire", ".b" bits " %0, [%1];",      \
                        "=" reg(value) : "l"(address));                                                      \
        return value;                                                                                        \
    }                                                                                                        \
    __CULAB_DEVICE void store(T *address, T value, thread_scope scope, memory_order order)                   \
    {                                                                                                        \
        __CULAB_ORDERED("st.relaxed", "st.relaxed", "st.release", "st.release",                              \
                        ".b" bits " [%0], %1;", : "l"(address), reg(value));                                 \
    }                                                                                                        \
    __CULAB_DEVICE T swap_if(T *address, T expected, T value, thread_scope scope, memory_order order)        \
    {                                                                                                        \
        T old;                                                                                               \
        __CULAB_ORDERED_ATOM(".cas.b" bits " %0, [%1], %2, %3;", "=" reg(old) : "l"(address), reg(expected), \
                             reg(value));                                                                    \
        return old;                                                                                          \
    }
#else
/* On the host, the strongest order stands in for all. */
__CULAB_ANYWHERE void fence(thread_scope, memory_order)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

#define __CULAB_ORDERED_UPDATE(name, T, reg, operation, on_host)                                             \
    __CULAB_ANYWHERE T name(T *address, T value, thread_scope, memory_order)                                 \
    {                                                                                                        \
        T old = {}, next;                                                                                    \
        do                                                                                                   \
            next = on_host;                                                                                  \
        while (!__atomic_compare_exchange(address, &old, &next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)); \
        return old;                                                                                          \
    }

#define __CULAB_ORDERED_ACCESSES(T, reg, bits)                                                               \
    __CULAB_ANYWHERE T load(const T *address, thread_scope, memory_order)                                    \
    {                                                                                                        \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                                   \
    }                                                                                                        \
    __CULAB_ANYWHERE void store(T *address, T value, thread_scope, memory_order)                             \
    {                                                                                                        \
        __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                                  \
    }                                                                                                        \
    __CULAB_ANYWHERE T swap_if(T *address, T expected, T value, thread_scope, memory_order)                  \
    {                                                                                                        \
        return __sync_val_compare_and_swap(address, expected, value);                                        \
    }
#endif

#define __CULAB_ORDERED_WORD(T, reg, bits)                                                                   \
    __CULAB_ORDERED_ACCESSES(unsigned T, reg, bits)                                                          \
    __CULAB_ORDERED_UPDATE(exchange, unsigned T, reg, "exch.b" bits, value)                                  \
    __CULAB_ORDERED_UPDATE(fetch_and, unsigned T, reg, "and.b" bits, (old & value))                          \
    __CULAB_ORDERED_UPDATE(fetch_or, unsigned T, reg, "or.b" bits, old | value)                              \
    __CULAB_ORDERED_UPDATE(fetch_xor, unsigned T, reg, "xor.b" bits, old ^ value)                            \
    __CULAB_ORDERED_UPDATE(fetch_add, unsigned T, reg, "add.u" bits, old + value)

__CULAB_ORDERED_WORD(int, "r", "32")
__CULAB_ORDERED_WORD(long long, "l", "64")
__CULAB_ORDERED_UPDATE(fetch_add, float, "f", "add.f32", old + value)
__CULAB_ORDERED_UPDATE(fetch_add, double, "d", "add.f64", old + value)
} // namespace __culab::ordered
