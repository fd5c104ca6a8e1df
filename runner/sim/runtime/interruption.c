#include "sim/runtime/interruption.h"

#ifdef __x86_64__

enum { LOCK = 0xf0, OPERAND_SIZE = 0x66, ESCAPE = 0x0f /* starts a longer opcode */ };

struct interruption interruption_of(const ucontext_t *context)
{
    enum { PAGE_FAULT_BY_WRITE = 2 };
    const greg_t *registers = context->uc_mcontext.gregs;
    uint64_t hash = 0;
    for (int i = 0; i <= REG_RIP; i++)
        hash = hash * 1000003 + (uint64_t)registers[i];
    bool is_write = registers[REG_ERR] & PAGE_FAULT_BY_WRITE;
    return (struct interruption){(uintptr_t)registers[REG_RIP], (uintptr_t)registers[REG_RSP], hash, is_write,
                                 !is_write};
}

struct opcode {
    const uint8_t *bytes;
    bool is_locked, is_resized;
};

static bool is_prefix(uint8_t byte)
{
    enum { REPEAT = 0xf2 /* and the next */, REX = 0x40 /* and the next 15 */ };
    return byte == LOCK || byte == OPERAND_SIZE || (byte & ~1) == REPEAT || (byte & ~15) == REX;
}

static struct opcode opcode_of(const ucontext_t *context)
{
    struct opcode opcode = {(const uint8_t *)context->uc_mcontext.gregs[REG_RIP], false, false};
    for (; is_prefix(*opcode.bytes); opcode.bytes++) {
        opcode.is_locked |= *opcode.bytes == LOCK;
        opcode.is_resized |= *opcode.bytes == OPERAND_SIZE;
    }
    return opcode;
}

bool instruction_is_atomic(const ucontext_t *context)
{
    enum { EXCHANGE = 0x86 /* and the next; they need no lock */ };
    struct opcode opcode = opcode_of(context);
    return opcode.is_locked || (*opcode.bytes & ~1) == EXCHANGE;
}

bool instruction_is_swap(const ucontext_t *context)
{
    enum { CMPXCHG = 0xb0 /* and the next */ };
    struct opcode opcode = opcode_of(context);
    return opcode.is_locked && opcode.bytes[0] == ESCAPE && (opcode.bytes[1] & ~1) == CMPXCHG;
}

static bool is_vector(struct opcode opcode)
{
    enum { VEX = 0xc4 /* and the next */, EVEX = 0x62, WIDENING_MOVE = 0xb6 /* and 0xb7, 0xbe, 0xbf */ };
    if (opcode.bytes[0] == ESCAPE)
        return (opcode.bytes[1] & ~9) != WIDENING_MOVE;
    return (opcode.bytes[0] & ~1) == VEX || opcode.bytes[0] == EVEX;
}

/* The argument in this register has been rounded down if the instruction is one of SSE's that need it so, or
 * if it closely follows an `and` on the register. */
static bool may_be_rounded(struct opcode opcode, int argument)
{
    enum { REACH = 64, REX_WIDE = 0x48, WITH_BYTE = 0x83, AND_RSI = 0xe6, AND_RDI = 0xe7 };
    for (const uint8_t *at = opcode.bytes - REACH; at < opcode.bytes; at++)
        if (at[0] == REX_WIDE && at[1] == WITH_BYTE && at[2] == (argument == REG_RDI ? AND_RDI : AND_RSI))
            return true;
    return opcode.is_resized;
}

bool instruction_may_read_spare(const ucontext_t *context, uintptr_t address)
{
    enum { NARROWEST_VECTOR = 16 };
    const greg_t *registers = context->uc_mcontext.gregs;
    struct opcode opcode = opcode_of(context);
    int argument = address == (uintptr_t)registers[REG_RDI] ? REG_RDI : REG_RSI;
    return is_vector(opcode) && (address != (uintptr_t)registers[argument] ||
                                 (address % NARROWEST_VECTOR == 0 && may_be_rounded(opcode, argument)));
}

void set_stepping(ucontext_t *context, bool on)
{
    enum { TRAP_FLAG = 0x100 };
    greg_t *flags = &context->uc_mcontext.gregs[REG_EFL];
    *flags = on ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}

#else

struct interruption interruption_of(const ucontext_t *context)
{
    return (struct interruption){context->uc_mcontext.pc, context->uc_mcontext.sp, 0, false, false};
}

bool instruction_is_atomic(const ucontext_t *)
{
    return false;
}

bool instruction_is_swap(const ucontext_t *)
{
    return false;
}

bool instruction_may_read_spare(const ucontext_t *context, uintptr_t address)
{
    return address != context->uc_mcontext.regs[0] && address != context->uc_mcontext.regs[1];
}

void set_stepping(ucontext_t *, bool)
{
}

#endif
