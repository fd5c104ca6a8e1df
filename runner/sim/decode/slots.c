/* slots.c: gives each value a place in the register file. */
#include "sim/decode/passes.h"

#include <string.h>

struct life {
    uint32_t stretch; /* where it first appears; 0 if nowhere in the code */
    uint32_t last;    /* where it last appears */
    bool lasting;     /* it is read in a stretch that has not written it first */
    bool in_prologue;
    uint32_t slot;  /* 0 until it has one */
    uint32_t dense; /* numbers the lasting values, from 1 */
};

static void note_appearance(struct life *life, uint32_t pc, uint32_t stretch, bool read)
{
    life->lasting |= life->stretch ? life->stretch != stretch : read;
    life->stretch = life->stretch ? life->stretch : stretch;
    life->last = pc;
}

static void trace_lives(const struct program *program, struct life *lives)
{
    g_autofree uint32_t *stretch = number_stretches(program);
    const GArray *prologues[] = {program->launch_prologue, program->block_prologue};
    for (unsigned p = 0; p < 2; p++)
        for (uint32_t pc = 0; pc < prologues[p]->len; pc++) {
            struct life *life = &lives[instruction_at(prologues[p], pc)->result[0]];
            life->lasting = life->in_prologue = true;
        }
    lives[program->frame_pointer].lasting = lives[program->frame_pointer].in_prologue = true;
    for (uint32_t pc = 0; pc < program->code->len; pc++) {
        const struct instruction *instruction = instruction_at(program->code, pc);
        for (unsigned i = 0; i < instruction->source_count; i++)
            note_appearance(&lives[instruction->source[i]], pc, stretch[pc], true);
        for (unsigned i = 0; i < instruction->result_count; i++)
            note_appearance(&lives[instruction->result[i]], pc, stretch[pc], false);
    }
}

static void zero_at_block_start(struct program *program, uint32_t value)
{
    struct instruction zero = {.action = DO_CONSTANT, .result_count = 1, .result = {value}};
    g_array_append_val(program->block_prologue, zero);
}

static void meet(uint64_t **at_target, const uint64_t *written, size_t words)
{
    if (!*at_target)
        *at_target = g_memdup2(written, words * sizeof *written);
    for (size_t i = 0; i < words; i++)
        (*at_target)[i] &= written[i];
}

/* A value that may be read before it is written would show what an earlier block left there,
 * and so depend on the number of cores. One forward pass finds them, as loops only add writes. */
static void zero_unwritten(struct program *program, struct life *lives)
{
    uint32_t count = 0;
    for (uint32_t value = 0; value < program->slots->len; value++)
        lives[value].dense = lives[value].lasting && !lives[value].in_prologue ? ++count : 0;
    size_t words = count / 64 + 1;
    g_autofree uint64_t **waiting = g_new0(uint64_t *, program->code->len + 1);
    for (uint32_t pc = 0; pc < program->code->len; pc++) {
        const struct instruction *instruction = instruction_at(program->code, pc);
        uint64_t *written = waiting[pc] ? waiting[pc] : g_new0(uint64_t, words);
        for (unsigned i = 0; i < instruction->source_count; i++) {
            struct life *life = &lives[instruction->source[i]];
            if (life->dense && !(written[life->dense / 64] >> life->dense % 64 & 1)) {
                zero_at_block_start(program, instruction->source[i]);
                life->dense = 0;
            }
        }
        for (unsigned i = 0; i < instruction->result_count; i++) {
            uint32_t dense = lives[instruction->result[i]].dense;
            written[dense / 64] |= UINT64_C(1) << dense % 64;
        }
        uint32_t next[2];
        for (unsigned i = successors(program->code, pc, next); i-- > 0;)
            if (next[i] > pc)
                meet(&waiting[next[i]], written, words);
        g_free(written);
    }
}

struct assigner {
    const struct program *program;
    struct life *lives;
    GArray *slots;
    GArray *spare[2]; /* of uint32_t, for each lane size */
};

static uint32_t slot_of(struct assigner *a, uint32_t value)
{
    struct life *life = &a->lives[value];
    const struct slot *info = value_info(a->program, value);
    GArray *spare = a->spare[info->size == 8];
    if (!life->slot && !life->lasting && spare->len) {
        life->slot = g_array_index(spare, uint32_t, spare->len - 1);
        g_array_set_size(spare, spare->len - 1);
    } else if (!life->slot) {
        life->slot = a->slots->len;
        g_array_append_vals(a->slots, info, 1);
    }
    return life->slot;
}

static void release_dead(struct assigner *a, const uint32_t *values, unsigned count, uint32_t pc)
{
    for (unsigned i = 0; i < count; i++) {
        struct life *life = &a->lives[values[i]];
        if (life->lasting || life->last != pc)
            continue;
        g_array_append_val(a->spare[value_info(a->program, values[i])->size == 8], life->slot);
        life->last = UINT32_MAX;
    }
}

static void assign_in(struct assigner *a, GArray *code)
{
    for (uint32_t pc = 0; pc < code->len; pc++) {
        struct instruction *instruction = instruction_at(code, pc), before = *instruction;
        instruction->temporary = true;
        for (unsigned i = 0; i < before.source_count; i++)
            instruction->source[i] = slot_of(a, before.source[i]);
        /* Only an operation may overwrite its own source. */
        if (before.action == DO_COMPUTE && !(a->lives[before.result[0]].slot))
            release_dead(a, before.source, before.source_count, pc);
        for (unsigned i = 0; i < before.result_count; i++) {
            instruction->result[i] = slot_of(a, before.result[i]);
            instruction->temporary &= !a->lives[before.result[i]].lasting;
        }
        release_dead(a, before.source, before.source_count, pc);
        release_dead(a, before.result, before.result_count, pc);
    }
}

static bool can_enter_itself(const struct program *program, unsigned function)
{
    g_autofree bool *reached = g_new0(bool, program->functions->len);
    for (bool grew = true; grew;) {
        grew = false;
        for (unsigned i = 0; i < program->calls->len; i++) {
            const struct call *call = &g_array_index(program->calls, struct call, i);
            if (call->caller != function && !reached[call->caller])
                continue;
            if (call->callee < 0 || (unsigned)call->callee == function)
                return true;
            grew |= !reached[call->callee];
            reached[call->callee] = true;
        }
    }
    return false;
}

static void list_saved_slots(const struct program *program, struct function *function)
{
    g_autofree bool *listed = g_new0(bool, program->slots->len);
    for (uint32_t pc = function->entry; pc < function->end; pc++) {
        const struct instruction *instruction = instruction_at(program->code, pc);
        for (unsigned i = 0; i < instruction->result_count && !instruction->temporary; i++) {
            if (!listed[instruction->result[i]])
                g_array_append_val(function->saved_slots, instruction->result[i]);
            listed[instruction->result[i]] = true;
        }
    }
}

void assign_slots(struct program *program)
{
    g_autofree struct life *lives = g_new0(struct life, program->slots->len);
    trace_lives(program, lives);
    zero_unwritten(program, lives);

    g_autoptr(GArray) narrow = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) wide = g_array_new(false, false, sizeof(uint32_t));
    struct assigner assigner = {
        program, lives, g_array_new(false, false, sizeof(struct slot)), {narrow, wide}};
    struct slot for_missing_sources = {.size = 4, .uniform = true};
    g_array_append_val(assigner.slots, for_missing_sources);
    program->frame_pointer = slot_of(&assigner, program->frame_pointer);
    assign_in(&assigner, program->launch_prologue);
    assign_in(&assigner, program->block_prologue);
    assign_in(&assigner, program->code);
    g_array_unref(program->slots);
    program->slots = assigner.slots;

    for (unsigned i = 1; i < program->functions->len; i++)
        if (can_enter_itself(program, i)) {
            program->recursive = true;
            list_saved_slots(program, program_function(program, i));
        }
}
