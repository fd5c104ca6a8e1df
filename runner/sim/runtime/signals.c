#include "sim/runtime/signals.h"

#include "sim/runtime/call.h"
#include "sim/runtime/guards.h"
#include "sim/runtime/interruption.h"
#include "sim/runtime/stand_ins.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <string.h>

static thread_local bool stepping;

static void step_over_access(uint64_t address, ucontext_t *context)
{
    struct interruption at = interruption_of(context);
    /* A fault gives only the first byte, which is enough to tell neighbouring elements apart. */
    bool is_spare = !at.is_write && !site_of_code(at.code) && instruction_may_read_spare(context, address);
    struct request request = {.kind = REQUEST_HOST_ACCESS,
                              .access = {.address = address,
                                         .size = is_spare ? 0 : 1,
                                         .is_write = at.is_write,
                                         .registers = at.registers,
                                         .is_atomic = instruction_is_atomic(context),
                                         .is_swap = instruction_is_swap(context)}};
    sites_on_stack(request.access.frames);
    ask((struct api_call){"", 0}, request, nullptr);
    if (guards_forbid(address, 1, true)) {
        guards_open(address, 1);
        set_stepping(context, stepping = true);
    }
}

/* Returns whether the instruction should be tried again. */
static bool pass_guard(uint64_t address, ucontext_t *context)
{
    static thread_local unsigned generation_tried;
    if (stand_in_touched(address, interruption_of(context).is_read))
        return true;
    bool within_runtime = connection_is_mine();
    connection_lock();
    /* Another thread may have lifted the guard since the fault. */
    bool again = generation_tried != guards_generation();
    if (guards_forbid(address, 1, true)) {
        if (within_runtime)
            guards_lift();
        else
            step_over_access(address, context);
        again = true;
    }
    generation_tried = guards_generation();
    connection_unlock();
    return again;
}

static void leave_fault(int number, const siginfo_t *info, const ucontext_t *context)
{
    enum { STACK_REACH = 64 << 10 };
    static atomic_flag taken = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&taken))
        return;
    struct interruption at = interruption_of(context);
    struct host_fault *fault = &connection()->mailbox->fault;
    uint64_t address = (uintptr_t)info->si_addr;
    fault->address = address;
    fault->is_null = info->si_code == SEGV_MAPERR && address < page_size();
    fault->is_write = at.is_write;
    fault->is_stack_overflow =
        number == SIGSEGV && address + STACK_REACH > at.stack && address < at.stack + STACK_REACH;
    fault->frames[0] = site_of_code(at.code);
    /* Walking a damaged stack may end the process, so that comes last. */
    fault->signal = (uint32_t)number;
    sites_of_mistake(fault->frames);
}

static void on_signal(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    uint64_t address = (uintptr_t)info->si_addr;
    if (number == SIGTRAP && stepping) {
        set_stepping(context, stepping = false);
        guards_conclude();
    } else if (number != SIGSEGV || info->si_code != SEGV_ACCERR || !pass_guard(address, context)) {
        leave_fault(number, info, context);
        signal(number, SIG_DFL);
        raise(number);
    }
    errno = saved_errno;
}

void signals_install()
{
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGXCPU};
    static char spare_stack[256 << 10]; /* for when the program's own has overflowed */
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, nullptr);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        sigaction(numbers[i], &action, nullptr);
}

/* The program is linked with --wrap=__assert_fail. */
RUNTIME_API void __wrap___assert_fail(const char *condition, const char *file, unsigned line,
                                      const char *function)
{
    if (connection()) {
        struct host_fault *fault = &connection()->mailbox->fault;
        strncpy(fault->assertion, condition, sizeof fault->assertion - 1);
    }
    __assert_fail(condition, file, line, function);
}
