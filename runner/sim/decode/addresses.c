/* addresses.c: follows each address back to the parameters and variables that it can derive from.
 *
 * Memory that a launch only reads, or only updates with atomics, cannot race and needs no bookkeeping.
 * The same holds for a shared array between two barriers.
 */
#include "sim/decode/passes.h"

static root_set root_for(struct program *program, bool parameter, uint64_t where)
{
    if (!parameter && address_is_local(where))
        return ROOT_LOCAL;
    if (program->roots->len == MOST_ROOTS)
        return ROOT_UNKNOWN;
    root_set bit = UINT64_C(1) << program->roots->len;
    struct root root = {.parameter = parameter, .where = where};
    g_array_append_val(program->roots, root);
    uint64_t array = (where - SHARED_ADDRESS_BASE) / SHARED_SLOT_BYTES;
    if (!parameter && array < program->shared_arrays->len)
        g_array_index(program->shared_arrays, struct shared_array, array).root = bit;
    return bit;
}

static bool spread_roots(const struct program *program, const GArray *code, root_set *roots)
{
    bool grew = false;
    for (uint32_t pc = 0; pc < code->len; pc++) {
        const struct instruction *instruction = instruction_at(code, pc);
        root_set derived = 0;
        for (unsigned i = 0; i < instruction->source_count; i++)
            derived |= roots[instruction->source[i]];
        if (instruction->action == DO_COMPUTE && instruction->op->result == PTX_PRED)
            continue;
        for (unsigned i = 0; i < instruction->result_count; i++) {
            uint32_t result = instruction->result[i];
            root_set added = instruction_is_pure(instruction)         ? derived
                             : value_info(program, result)->size == 8 ? ROOT_UNKNOWN
                                                                      : 0;
            grew |= (added & ~roots[result]) != 0;
            roots[result] |= added;
        }
    }
    return grew;
}

static root_set *trace_roots(struct program *program)
{
    root_set *roots = g_new0(root_set, program->slots->len);
    roots[program->frame_pointer] = ROOT_LOCAL;
    for (uint32_t pc = 0; pc < program->launch_prologue->len; pc++) {
        const struct instruction *source = instruction_at(program->launch_prologue, pc);
        bool parameter = source->action == DO_PARAMETER && source->width == 8;
        if (parameter || (source->marks & MARK_ADDRESS))
            roots[source->result[0]] = root_for(program, parameter, (uint64_t)source->immediate);
    }
    spread_roots(program, program->launch_prologue, roots);
    spread_roots(program, program->block_prologue, roots);
    while (spread_roots(program, program->code, roots))
        ;
    return roots;
}

void usage_add(struct usage *usage, const struct usage *more)
{
    if (!usage->kinds) {
        *usage = *more;
    } else if (more->kinds) {
        usage->kinds |= more->kinds;
        usage->narrowest = MIN(usage->narrowest, more->narrowest);
        usage->block_scope |= more->block_scope;
        usage->reduction = usage->reduction == more->reduction ? usage->reduction : -1;
    }
}

static struct usage usage_of(const struct instruction *access)
{
    bool commutes = access->action == DO_ATOMIC && access->variant <= ATOMIC_XOR &&
                    access->result_count == 0 && access->width >= 4 && !ptx_type_is_float(access->type);
    return (struct usage){
        .kinds = 1U << instruction_access_kind(access),
        .narrowest = access->width,
        .block_scope = (access->marks & MARK_ATOMIC) && access->scope == SCOPE_BLOCK,
        .reduction = commutes ? access->type << 8 | access->variant : -1,
    };
}

static bool may_be_in(const struct instruction *access, enum ptx_space space)
{
    return access->space == PTX_GENERIC || access->space == space;
}

static void add_usage(struct program *program, const struct instruction *access)
{
    struct usage usage = usage_of(access);
    for (unsigned i = 0; i < program->roots->len; i++) {
        struct root *root = &g_array_index(program->roots, struct root, i);
        bool shared =
            !root->parameter && root->where < SHARED_ADDRESS_BASE + SHARED_SLOTS * SHARED_SLOT_BYTES;
        if (access->roots >> i & 1 && (shared ? may_be_in(access, PTX_SHARED) : access->space != PTX_SHARED))
            usage_add(&root->usage, &usage);
    }
    if ((access->roots & ROOT_UNKNOWN) && may_be_in(access, PTX_GLOBAL))
        usage_add(&program->unknown_global, &usage);
    if ((access->roots & ROOT_UNKNOWN) && may_be_in(access, PTX_SHARED))
        usage_add(&program->unknown_shared, &usage);
}

/* The shared arrays that can race from `start` until the next barrier. */
static root_set racing_from(const struct program *program, uint32_t start, uint32_t *seen, GArray *pending)
{
    root_set touched[3] = {};
    g_array_set_size(pending, 0);
    g_array_append_val(pending, start);
    for (unsigned done = 0; done < pending->len; done++) {
        uint32_t next[2], pc = g_array_index(pending, uint32_t, done);
        const struct instruction *instruction = instruction_at(program->code, pc);
        if (instruction->action == DO_CALL || instruction->action == DO_RETURN)
            return UINT64_MAX;
        if (instruction_accesses_memory(instruction) && may_be_in(instruction, PTX_SHARED))
            touched[instruction_access_kind(instruction)] |=
                instruction->roots & ROOT_UNKNOWN ? UINT64_MAX : instruction->roots;
        for (unsigned i = instruction->action == DO_BARRIER ? 0 : successors(program->code, pc, next);
             i-- > 0;) {
            if (seen[next[i]] != start + 1)
                g_array_append_val(pending, next[i]);
            seen[next[i]] = start + 1;
        }
    }
    return touched[ACCESS_WRITE] | (touched[ACCESS_ATOMIC] & touched[ACCESS_READ]);
}

static bool shows_order(const struct instruction *instruction)
{
    return instruction->action == DO_PRINTF || instruction->action == DO_MALLOC ||
           instruction->action == DO_FREE ||
           (instruction->action == DO_BARRIER && instruction->variant == BARRIER_GRID);
}

void trace_addresses(struct program *program)
{
    GArray *code = program->code;
    g_autofree root_set *roots = trace_roots(program);
    program->order_shows = program->releases;
    for (uint32_t pc = 0; pc < code->len; pc++) {
        struct instruction *instruction = instruction_at(code, pc);
        program->order_shows |= shows_order(instruction);
        if (!instruction_accesses_memory(instruction))
            continue;
        instruction->roots = roots[instruction->source[0]] ? roots[instruction->source[0]] : ROOT_UNKNOWN;
        instruction->access = program->accesses->len;
        g_array_append_val(program->accesses, pc);
        add_usage(program, instruction);
    }

    g_autofree uint32_t *seen = g_new0(uint32_t, code->len);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(uint32_t));
    program->racing_at_entry = racing_from(program, 0, seen, pending);
    for (uint32_t pc = 0; pc < code->len; pc++)
        if (instruction_at(code, pc)->action == DO_BARRIER)
            instruction_at(code, pc)->roots = racing_from(program, pc + 1, seen, pending);
}
