/* passes.h: the steps from decoded PTX to a finished program.
 *
 * Until assign_slots, operands are values: one for each PTX register and each intermediate result,
 * described by `program->slots`.
 */
#pragma once

#include "sim/decode/program.h"

/* Appends one function's code to the program's, in the order that program.h describes. */
void append_in_flow_order(struct program *program, GArray *code);

/* Moves invariant work to the prologues, and removes copies and unused results. */
void optimize(struct program *program);

/* Finds which memory each access can touch, and so where no race is possible. */
void trace_addresses(struct program *program);

/* Finds the loops that wait for other threads, and the reads that belong to atomic idioms. */
void mark_waiting(struct program *program);

/* Sets MARK_DECIDES, for program_rejoins. */
void mark_deciding_branches(struct program *program);

/* Gives values their slots. Those that die young share a few, which keeps the register file in cache. */
void assign_slots(struct program *program);

/* Numbers the stretches of code that lanes enter only at the start and never wait inside. Free the result. */
uint32_t *number_stretches(const struct program *program);

/* Stores where control can go after `pc`, within its function, and returns how many places that is. */
unsigned successors(const GArray *code, uint32_t pc, uint32_t next[2]);

uint32_t value_new(struct program *program, unsigned size);

static inline struct slot *value_info(const struct program *program, uint32_t value)
{
    return &g_array_index(program->slots, struct slot, value);
}

static inline struct instruction move_instruction(uint32_t to, uint32_t from)
{
    return (struct instruction){
        .action = DO_MOVE, .result_count = 1, .result = {to}, .source_count = 1, .source = {from}};
}

static inline bool instruction_is_pure(const struct instruction *instruction)
{
    return instruction->action <= DO_UNSET;
}

static inline bool instruction_ends_flow(const struct instruction *instruction)
{
    return instruction->action >= DO_BRANCH && instruction->action <= DO_UNSUPPORTED;
}

static inline bool instruction_jumps(const struct instruction *instruction)
{
    return instruction->action == DO_BRANCH || instruction->action == DO_JUMP;
}
