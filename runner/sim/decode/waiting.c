/* waiting.c: recognises how CUDA programs wait for each other.
 *
 * The scheduler must let other threads run while one spins, and the race checker must accept
 * a volatile flag and the plain read that starts a compare-and-swap loop.
 */
#include "sim/decode/passes.h"

struct slice {
    const struct program *program;
    uint32_t *feeds;   /* for each value: `round` if it is in the slice */
    uint32_t *written; /* for each value: `round` if the range writes it */
    uint32_t round;
};

static bool in_slice(const struct slice *slice, const struct instruction *instruction)
{
    return instruction->result_count > 0 && slice->feeds[instruction->result[0]] == slice->round;
}

/* Adds what the slice is computed from. The second sweep follows values round a loop. */
static void grow(struct slice *slice, uint32_t first, uint32_t last)
{
    for (int sweep = 0; sweep < 2; sweep++)
        for (uint32_t pc = last + 1; pc-- > first;) {
            const struct instruction *instruction = instruction_at(slice->program->code, pc);
            for (unsigned i = 0; i < instruction->result_count; i++)
                slice->written[instruction->result[i]] = slice->round;
            bool passes_on = instruction_is_pure(instruction) || instruction->action == DO_COLLECTIVE ||
                             instruction->action == DO_BARRIER;
            for (unsigned i = 0; i < instruction->source_count && passes_on && in_slice(slice, instruction);
                 i++)
                slice->feeds[instruction->source[i]] = slice->round;
        }
}

static bool sees_other_threads(const struct instruction *instruction)
{
    return (instruction->marks & (MARK_VOLATILE | MARK_ATOMIC)) && instruction->result_count > 0;
}

static bool is_swap(const struct instruction *instruction)
{
    return instruction->action == DO_ATOMIC && instruction->variant == ATOMIC_CAS;
}

/* The compiler may have copied the loop's first read to before the loop. */
static void mark_poll(const GArray *code, const struct instruction *poll)
{
    for (uint32_t pc = 0; pc < code->len; pc++) {
        struct instruction *copy = instruction_at(code, pc);
        if (copy->action == poll->action && sees_other_threads(copy) &&
            copy->place.file == poll->place.file && copy->place.line == poll->place.line &&
            copy->place.column == poll->place.column)
            copy->marks |= MARK_POLLS;
    }
}

/* Whether the loop's end depends on nothing but plain reads of fixed addresses, which it does not write. */
static bool waits_on_plain_flag(const struct slice *slice, uint32_t first, uint32_t last)
{
    const GArray *code = slice->program->code;
    g_autoptr(GHashTable) fresh = g_hash_table_new(nullptr, nullptr);
    bool reads = false;
    for (uint32_t pc = first; pc < last; pc++) {
        const struct instruction *instruction = instruction_at(code, pc);
        if (instruction->action > DO_LOAD && !instruction_jumps(instruction))
            return false;
        if (!in_slice(slice, instruction))
            continue;
        for (unsigned i = 0; i < instruction->source_count; i++)
            if (slice->written[instruction->source[i]] == slice->round &&
                (instruction->action == DO_LOAD ||
                 !g_hash_table_contains(fresh, GUINT_TO_POINTER(instruction->source[i]))))
                return false;
        if (instruction->action == DO_SPECIAL || instruction->action == DO_MOVE)
            return false;
        reads |= instruction->action == DO_LOAD;
        g_hash_table_add(fresh, GUINT_TO_POINTER(instruction->result[0]));
    }
    return reads;
}

static void mark_loop(struct slice *slice, uint32_t first, uint32_t last)
{
    const GArray *code = slice->program->code;
    struct instruction *jump = instruction_at(code, last);
    slice->round++;
    for (uint32_t pc = first; pc < last; pc++) {
        const struct instruction *instruction = instruction_at(code, pc);
        if (sees_other_threads(instruction) || instruction->action == DO_FENCE ||
            instruction->action == DO_CALL)
            jump->marks |= MARK_MAY_WAIT;
        if (instruction->action == DO_BRANCH && MAX(instruction->target, instruction->otherwise) > last) {
            slice->feeds[instruction->source[0]] = slice->round;
            jump->place = instruction->place;
        }
    }
    grow(slice, first, last);
    /* That is a race, which shows only if the writer gets its turn. */
    if (!jump->marks && waits_on_plain_flag(slice, first, last))
        jump->marks = MARK_MAY_WAIT | MARK_POLLS;
    for (uint32_t pc = first; pc < last; pc++) {
        const struct instruction *read = instruction_at(code, pc);
        if (!sees_other_threads(read) || !in_slice(slice, read) ||
            slice->written[read->source[0]] == slice->round)
            continue;
        mark_poll(code, read);
        jump->marks |= MARK_POLLS | (is_swap(read) ? MARK_CONTENDS : 0);
    }
}

/* `old = *address` before `atomicCAS(address, old, ...)` may be stale: the swap then fails, and is tried
 * again. */
static void mark_first_guess(struct slice *slice, const struct instruction *swap)
{
    const GArray *code = slice->program->code;
    slice->feeds[swap->source[1]] = ++slice->round;
    grow(slice, 0, code->len - 1);
    for (uint32_t pc = 0; pc < code->len; pc++) {
        struct instruction *load = instruction_at(code, pc);
        if (load->action == DO_LOAD && in_slice(slice, load) && load->roots == swap->roots &&
            load->width == swap->width)
            load->marks |= MARK_ATOMIC;
    }
}

void mark_waiting(struct program *program)
{
    g_autofree uint32_t *feeds = g_new0(uint32_t, program->slots->len);
    g_autofree uint32_t *written = g_new0(uint32_t, program->slots->len);
    struct slice slice = {program, feeds, written, 0};
    for (uint32_t pc = 0; pc < program->code->len; pc++) {
        const struct instruction *instruction = instruction_at(program->code, pc);
        if (instruction->action == DO_JUMP && instruction->target <= pc)
            mark_loop(&slice, instruction->target, pc);
        if (is_swap(instruction) && instruction->result_count > 0)
            mark_first_guess(&slice, instruction);
        program->polls |= (instruction->marks & MARK_POLLS) && instruction->action == DO_JUMP;
    }
    program->order_shows |= program->polls;
}
