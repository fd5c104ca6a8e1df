/* program.h: one kernel, and every function that it can call, decoded for execution.
 *
 * Operands are slots of a block's register file. The code is laid out so that running the lowest
 * waiting instruction first brings lanes together again: each loop is contiguous, and ends in its
 * only backward jump. What is the same for a whole launch or block has moved to the two prologues.
 */
#pragma once

#include "sim/memory/allocation.h"
#include "sim/ops/ops.h"

enum { BLOCK_WARPS = 32, BLOCK_THREADS = BLOCK_WARPS * WARP_LANES };
enum { MOST_RESULTS = 4, MOST_SOURCES = 5, MOST_FRAME_BYTES = 512 << 10 };

enum action {
    /* Pure: they only compute their result. */
    DO_CONSTANT,  /* immediate */
    DO_PARAMETER, /* `width` bytes at offset `immediate` */
    DO_SPECIAL,   /* variant: enum special */
    DO_MOVE,
    DO_COMPUTE, /* op */
    DO_UNSET,   /* a variable of `type` and `width`; immediate: the lines that read it, 16 bits each */

    /* Memory, at source 0 plus `immediate`. The other sources are the data. */
    DO_LOAD,
    DO_STORE,
    DO_ATOMIC, /* variant: enum atomic */
    DO_FENCE,

    /* Lanes may have to wait for others before these. */
    DO_COLLECTIVE, /* variant: enum collective; source 0 is the member mask */
    DO_BARRIER,    /* variant: enum barrier */
    DO_CALL,       /* immediate: index into `calls`; source 0, if any, is a function pointer */

    /* Control. */
    DO_BRANCH, /* to `target` where source 0 holds, else to `otherwise` */
    DO_JUMP,
    DO_RETURN,
    DO_EXIT,
    DO_TRAP,
    DO_UNSUPPORTED, /* feature */

    DO_ACTIVE_MASK,
    DO_BAD_INDEX, /* index, count, and a predicate that equals `variant` where the index is bad */
    DO_ARRAY,     /* address, bytes */
    DO_PRINTF,
    DO_MALLOC,
    DO_FREE,
    DO_ASSERT,
    DO_NOTHING, /* removed before the program is finished */
};

enum special {
    SPECIAL_THREAD, /* and the next two: x, y, z */
    SPECIAL_BLOCK_SIZE = SPECIAL_THREAD + 3,
    SPECIAL_GRID_SIZE = SPECIAL_BLOCK_SIZE + 3,
    SPECIAL_BLOCK = SPECIAL_GRID_SIZE + 3,
    SPECIAL_LANE = SPECIAL_BLOCK + 3,
    SPECIAL_WARP,
    SPECIAL_LANES_EQUAL,
    SPECIAL_LANES_BELOW,
    SPECIAL_LANES_UP_TO,
    SPECIAL_LANES_ABOVE,
    SPECIAL_LANES_FROM,
    SPECIAL_DYNAMIC_SHARED,
    SPECIAL_MULTIPROCESSOR,
    SPECIAL_CLOCK,
};

enum atomic {
    ATOMIC_ADD,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_INC,
    ATOMIC_DEC,
    ATOMIC_EXCH,
    ATOMIC_CAS
};

enum collective {
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    SHUFFLE_XOR,
    SHUFFLE_INDEX, /* value, lane, bounds */
    VOTE_ALL,
    VOTE_ANY,
    VOTE_UNIFORM,
    VOTE_BALLOT,
    MATCH_ANY,
    MATCH_ALL,
    SYNC_WARP,
};

enum barrier { BARRIER_PLAIN, BARRIER_COUNT, BARRIER_ALL, BARRIER_ANY, BARRIER_GRID };
enum scope { SCOPE_BLOCK, SCOPE_DEVICE, SCOPES };

/* How unset bytes of a DO_COMPUTE's sources reach its result. */
enum flow {
    FLOW_MIXES,
    FLOW_MOVES_FIRST,     /* the other sources steer the first one's bytes: shifts, integer conversions */
    FLOW_MOVES_FIRST_TWO, /* prmt, bfi, shf */
    FLOW_SELECTS,
    FLOW_STOPS, /* the result counts as set */
    FLOW_AND,
    FLOW_OR,
};

enum mark {
    MARK_VOLATILE = 1 << 0, /* in the student's source */
    MARK_ATOMIC = 1 << 1,   /* an atomic, or a load or store that counts as one */
    MARK_ACQUIRE = 1 << 2,
    MARK_RELEASE = 1 << 3,
    MARK_COPY = 1 << 4,     /* part of a whole-struct copy */
    MARK_POLLS = 1 << 5,    /* a read that a loop waits on, and that loop's backward jump */
    MARK_MAY_WAIT = 1 << 6, /* the backward jump of a loop that other threads could end */
    MARK_CONTENDS = 1 << 7, /* the backward jump of a loop around a compare-and-swap */
    MARK_ADDRESS = 1 << 8,  /* a constant that is a variable's address */
    MARK_DECIDES = 1 << 9,  /* a branch on data, not on a flag that says which way a thread has come */
};

/* A set of the kernel's pointer parameters and variables, which an address may derive from. */
typedef uint64_t root_set;
enum { MOST_ROOTS = 62 };
constexpr uint64_t ROOT_LOCAL = UINT64_C(1) << 62;
constexpr uint64_t ROOT_UNKNOWN = UINT64_C(1) << 63;

struct instruction {
    uint8_t action, variant, result_count, source_count;
    uint8_t type, space, scope;
    uint8_t width; /* of a whole access by one lane, in bytes */
    uint16_t marks;
    uint16_t cost;  /* work for each warp */
    bool temporary; /* no waiting lane needs the results' old values */
    uint32_t result[MOST_RESULTS], source[MOST_SOURCES];
    uint32_t target, otherwise;
    uint32_t access; /* numbers the loads, stores and atomics */
    int64_t immediate;
    union {
        const struct op *op;
        const char *feature;
        root_set roots; /* of an address; for a barrier, the shared arrays that can race until the next one */
    };
    struct place place;
};

struct slot {
    uint8_t size; /* of a lane: 4 or 8 */
    bool uniform; /* all warps share one array of lanes */
};

/* Bytes of a function's frame in local memory. */
struct span {
    unsigned offset, size;
};

struct function {
    uint64_t address;
    uint32_t entry, end;
    unsigned frame_bytes;
    GArray *parameters; /* of struct span */
    struct span result;
    GArray *saved_slots; /* of uint32_t: what it keeps across a call that may enter it again */
};

struct call {
    unsigned caller;
    int callee;        /* -1 through a pointer */
    GArray *arguments; /* of struct span */
    struct span result;
};

struct shared_array {
    const char *name;
    unsigned size;
    bool dynamic;
    root_set root;
};

/* What a kernel may do to the memory behind a root. */
struct usage {
    unsigned kinds; /* a bit for each access_kind */
    unsigned narrowest;
    bool block_scope; /* some atomic only covers its own block */
    int reduction;    /* see struct shadow */
};

struct root {
    bool parameter;
    uint64_t where; /* the parameter's offset, or the variable's address */
    struct usage usage;
};

struct program {
    const char *name;
    GArray *code, *launch_prologue, *block_prologue; /* of struct instruction */
    GArray *slots, *functions, *calls, *shared_arrays, *roots;
    GArray *parameter_offsets, *parameter_sizes; /* of unsigned */
    GArray *accesses;                            /* of uint32_t: where in `code` each numbered access is */
    unsigned parameter_bytes, shared_bytes, stack_bytes;
    uint32_t frame_pointer; /* the slot that holds the address of the running function's frame */
    struct usage unknown_global, unknown_shared; /* through addresses of unknown origin */
    root_set racing_at_entry;                    /* as for a barrier */
    bool recursive;
    bool releases;    /* it has fences, so atomics can order other accesses */
    bool polls;       /* it has a loop that waits for other threads */
    bool order_shows; /* what it does may depend on the order of its blocks */
};

struct module_addresses {
    const uint64_t *variables; /* of global and constant variables; 0 for the others */
    uint64_t first_function;   /* functions follow it, FUNCTION_ADDRESS_STEP apart */
};
enum { FUNCTION_ADDRESS_STEP = 16 };

static inline uint64_t function_address(const struct module_addresses *addresses, unsigned function)
{
    return addresses->first_function + (uint64_t)function * FUNCTION_ADDRESS_STEP;
}

/* Never fails: what cannot be simulated becomes DO_UNSUPPORTED. */
struct program *program_decode(const struct ptx_module *module, unsigned kernel,
                               const struct module_addresses *addresses);
void program_free(struct program *program);

/* For each instruction: whether a thread that runs it while others wait at the barrier has walked around
 * that, rather than returned before it. Free the result. */
bool *program_rejoins(const struct program *program, uint32_t barrier);

void usage_add(struct usage *usage, const struct usage *more);

static inline struct instruction *instruction_at(const GArray *code, uint32_t pc)
{
    return &g_array_index(code, struct instruction, pc);
}

static inline struct function *program_function(const struct program *program, unsigned index)
{
    return &g_array_index(program->functions, struct function, index);
}

static inline bool instruction_accesses_memory(const struct instruction *instruction)
{
    return instruction->action >= DO_LOAD && instruction->action <= DO_ATOMIC;
}

static inline enum access_kind instruction_access_kind(const struct instruction *instruction)
{
    if (instruction->action == DO_LOAD)
        return ACCESS_READ;
    return instruction->marks & MARK_ATOMIC ? ACCESS_ATOMIC : ACCESS_WRITE;
}
