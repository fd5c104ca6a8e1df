/* optimize.c: removes work that a block would otherwise repeat. Accesses are never moved or dropped. */
#include "sim/decode/passes.h"

#include <string.h>

enum { COPY_WINDOW = 64 };

/* How often a value changes. */
enum rate { RATE_RUNNING, RATE_BLOCK, RATE_LAUNCH };

struct facts {
    unsigned writes, reads;
    uint32_t same_as; /* a value in a prologue that replaces this one; or 0 */
    enum rate rate;
};

static void count_uses(const struct program *program, struct facts *facts)
{
    for (uint32_t value = 0; value < program->slots->len; value++)
        facts[value].writes = facts[value].reads = 0;
    for (uint32_t pc = 0; pc < program->code->len; pc++) {
        const struct instruction *instruction = instruction_at(program->code, pc);
        for (unsigned i = 0; i < instruction->result_count; i++)
            facts[instruction->result[i]].writes++;
        for (unsigned i = 0; i < instruction->source_count; i++)
            facts[instruction->source[i]].reads++;
    }
}

static void remove_instruction(struct instruction *instruction)
{
    *instruction = (struct instruction){.action = DO_NOTHING};
}

static bool among(uint32_t value, const uint32_t *values, unsigned count)
{
    while (count > 0 && values[count - 1] != value)
        count--;
    return count > 0;
}

/* In `t = ...; r = t` the first instruction can write r itself, if nothing in between touches r. */
static void fold_copy_backward(GArray *code, uint32_t pc, const uint32_t *stretch, const struct facts *facts)
{
    struct instruction *move = instruction_at(code, pc);
    uint32_t from = move->source[0], to = move->result[0];
    if (facts[from].writes != 1 || facts[from].reads != 1)
        return;
    for (uint32_t at = pc; at-- > 0 && pc - at < COPY_WINDOW;) {
        struct instruction *earlier = instruction_at(code, at);
        if (among(to, earlier->result, earlier->result_count) || stretch[at + 1] != stretch[pc])
            return;
        bool falls_through =
            stretch[at] == stretch[pc] || earlier->action == DO_COLLECTIVE || earlier->action == DO_BARRIER;
        for (unsigned i = 0; falls_through && i < earlier->result_count; i++)
            if (earlier->result[i] == from) {
                earlier->result[i] = to;
                remove_instruction(move);
                return;
            }
        if (among(to, earlier->source, earlier->source_count))
            return;
    }
}

/* After `r = x`, reads of r can read x, until either changes. */
static void fold_copy_forward(GArray *code, uint32_t pc, const uint32_t *stretch)
{
    uint32_t from = instruction_at(code, pc)->source[0], to = instruction_at(code, pc)->result[0];
    for (uint32_t at = pc + 1; at < code->len && stretch[at] == stretch[pc] && at - pc < COPY_WINDOW; at++) {
        struct instruction *later = instruction_at(code, at);
        for (unsigned i = 0; i < later->source_count; i++)
            later->source[i] = later->source[i] == to ? from : later->source[i];
        if (among(to, later->result, later->result_count) || among(from, later->result, later->result_count))
            return;
    }
}

static void fold_copies(struct program *program, const struct facts *facts)
{
    g_autofree uint32_t *stretch = number_stretches(program);
    for (uint32_t pc = 0; pc < program->code->len; pc++)
        if (instruction_at(program->code, pc)->action == DO_MOVE)
            fold_copy_backward(program->code, pc, stretch, facts);
    for (uint32_t pc = 0; pc < program->code->len; pc++)
        if (instruction_at(program->code, pc)->action == DO_MOVE)
            fold_copy_forward(program->code, pc, stretch);
}

static enum rate rate_of(const struct program *program, const struct instruction *instruction,
                         const struct facts *facts, bool *uniform)
{
    *uniform = true;
    if (instruction->action == DO_SPECIAL) {
        unsigned special = instruction->variant;
        *uniform = special >= SPECIAL_BLOCK_SIZE && (special < SPECIAL_LANE || special > SPECIAL_LANES_FROM);
        bool of_block =
            (special >= SPECIAL_BLOCK && special < SPECIAL_LANE) || special == SPECIAL_MULTIPROCESSOR;
        return special == SPECIAL_CLOCK ? RATE_RUNNING : of_block ? RATE_BLOCK : RATE_LAUNCH;
    }
    enum rate rate = RATE_LAUNCH;
    for (unsigned i = 0; i < instruction->source_count; i++) {
        rate = MIN(rate, facts[instruction->source[i]].rate);
        *uniform &= value_info(program, instruction->source[i])->uniform;
    }
    return rate == RATE_BLOCK && !*uniform ? RATE_RUNNING : rate;
}

static GBytes *computation_key(const struct program *program, const struct instruction *instruction)
{
    const uint32_t *source = instruction->source;
    uint64_t key[] = {instruction->action,
                      instruction->variant,
                      instruction->width,
                      instruction->marks,
                      (uintptr_t)instruction->op,
                      (uint64_t)instruction->immediate,
                      value_info(program, instruction->result[0])->size,
                      source[0],
                      source[1],
                      source[2],
                      source[3]};
    return g_bytes_new(key, sizeof key);
}

/* Pure operations never trap, so one that is the same every time can run ahead, even if the kernel would skip
 * it. */
static void hoist(struct program *program, struct instruction *instruction, struct facts *facts,
                  GHashTable *known)
{
    bool uniform;
    enum rate rate = rate_of(program, instruction, facts, &uniform);
    if (rate == RATE_RUNNING)
        return;
    uint32_t result = instruction->result[0], value = instruction->source[0];
    if (instruction->action != DO_MOVE) {
        g_autoptr(GBytes) key = computation_key(program, instruction);
        if (!(value = GPOINTER_TO_UINT(g_hash_table_lookup(known, key)))) {
            struct instruction hoisted = *instruction;
            hoisted.result[0] = value = value_new(program, value_info(program, result)->size);
            value_info(program, value)->uniform = uniform;
            facts[value].rate = rate;
            g_array_append_val(rate == RATE_LAUNCH ? program->launch_prologue : program->block_prologue,
                               hoisted);
            g_hash_table_insert(known, g_bytes_ref(key), GUINT_TO_POINTER(value));
        }
    }
    if (facts[result].writes == 1) {
        facts[result].same_as = value;
        remove_instruction(instruction);
    } else {
        struct place place = instruction->place;
        *instruction = move_instruction(result, value);
        instruction->place = place;
    }
}

static void substitute(struct instruction *instruction, const struct facts *facts)
{
    for (unsigned i = 0; i < instruction->source_count; i++)
        if (facts[instruction->source[i]].same_as)
            instruction->source[i] = facts[instruction->source[i]].same_as;
}

static void hoist_invariants(struct program *program, struct facts *facts)
{
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, nullptr);
    for (uint32_t pc = 0; pc < program->code->len; pc++) {
        struct instruction *instruction = instruction_at(program->code, pc);
        substitute(instruction, facts);
        if (instruction->action <= DO_COMPUTE)
            hoist(program, instruction, facts, known);
    }
    for (uint32_t pc = 0; pc < program->code->len; pc++)
        substitute(instruction_at(program->code, pc), facts);
}

/* `base + index * size` is how nearly every address is made. */
static void fuse_address(GArray *code, uint32_t pc, const uint32_t *stretch, const struct facts *facts,
                         const struct op *const products[2], const struct op *const fused[2])
{
    struct instruction *sum = instruction_at(code, pc);
    for (uint32_t at = pc; at-- > 0 && pc - at < COPY_WINDOW && stretch[at] == stretch[pc];) {
        struct instruction *product = instruction_at(code, at);
        uint32_t offset = product->result[0];
        if (product->action != DO_COMPUTE || (product->op != products[0] && product->op != products[1]) ||
            !among(offset, sum->source, 2) || facts[offset].writes != 1 || facts[offset].reads > 2 ||
            sum->source[0] == sum->source[1])
            continue;
        for (uint32_t between = at + 1; between < pc; between++)
            for (unsigned i = 0; i < 2; i++)
                if (among(product->source[i], instruction_at(code, between)->result,
                          instruction_at(code, between)->result_count))
                    return;
        sum->source[2] = sum->source[sum->source[0] == offset];
        memcpy(sum->source, product->source, 2 * sizeof *sum->source);
        sum->source_count = 3;
        sum->op = fused[product->op == products[1]];
        return;
    }
}

static void fuse_addresses(struct program *program, const struct facts *facts)
{
    const struct op *add = op_find("add.s64");
    const struct op *const products[] = {op_find("mul.wide.s32"), op_find("mul.wide.u32")};
    const struct op *const fused[] = {op_find("mad.wide.s32"), op_find("mad.wide.u32")};
    g_autofree uint32_t *stretch = number_stretches(program);
    for (uint32_t pc = 0; pc < program->code->len; pc++)
        if (instruction_at(program->code, pc)->action == DO_COMPUTE &&
            instruction_at(program->code, pc)->op == add)
            fuse_address(program->code, pc, stretch, facts, products, fused);
}

static void remove_unused(struct program *program, struct facts *facts)
{
    for (uint32_t pc = program->code->len; pc-- > 0;) {
        struct instruction *instruction = instruction_at(program->code, pc);
        if (instruction->result_count != 1 || facts[instruction->result[0]].reads > 0)
            continue;
        if (instruction->action == DO_ATOMIC)
            instruction->result_count = 0;
        if (!instruction_is_pure(instruction))
            continue;
        for (unsigned i = 0; i < instruction->source_count; i++)
            facts[instruction->source[i]].reads--;
        remove_instruction(instruction);
    }
}

static void compact(struct program *program)
{
    GArray *code = program->code;
    g_autofree uint32_t *moved = g_new(uint32_t, code->len + 1);
    uint32_t kept = 0;
    for (uint32_t pc = 0; pc < code->len; pc++) {
        const struct instruction *instruction = instruction_at(code, pc);
        moved[pc] = kept;
        if (instruction->action != DO_NOTHING &&
            (instruction->action != DO_JUMP || instruction->target != pc + 1))
            *instruction_at(code, kept++) = *instruction;
    }
    moved[code->len] = kept;
    g_array_set_size(code, kept);
    for (uint32_t pc = 0; pc < kept; pc++) {
        struct instruction *jump = instruction_at(code, pc);
        jump->target = instruction_jumps(jump) ? moved[jump->target] : 0;
        jump->otherwise = jump->action == DO_BRANCH ? moved[jump->otherwise] : 0;
    }
    for (unsigned i = 0; i < program->functions->len; i++) {
        struct function *function = program_function(program, i);
        function->entry = moved[function->entry];
        function->end = moved[function->end];
    }
}

void optimize(struct program *program)
{
    /* Hoisting adds at most one value for each instruction. */
    g_autofree struct facts *facts = g_new0(struct facts, program->slots->len + program->code->len);
    count_uses(program, facts);
    hoist_invariants(program, facts);
    compact(program);
    count_uses(program, facts);
    fold_copies(program, facts);
    count_uses(program, facts);
    fuse_addresses(program, facts);
    count_uses(program, facts);
    remove_unused(program, facts);
    compact(program);
}
