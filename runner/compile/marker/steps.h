/* steps.h: the marking steps, by file. main.c runs them in order, between LLVM's own passes.
 *
 * A step that takes an instruction is for `ir_visit`.
 */
#pragma once

#include "compile/marker/ir.h"

/* accesses.c: keeps each access that the user wrote, and only those. */
void mark_user_volatile(struct ir *ir, Value instruction);
void excuse_bit_field(struct ir *ir, Value instruction);
void keep_heap_calls(struct ir *ir);
void freeze_access(struct ir *ir, Value instruction);
void thaw_local_access(struct ir *ir, Value instruction);

/* builtins.c: threadIdx and its kin. */
void localise_builtin_variables(struct ir *ir);

/* copies.c: whole-struct copies. */
void expand_copy(struct ir *ir, Value instruction);
void finish_copy_brackets(struct ir *ir);

/* errors.c: prints them as clang does, and sets `ir->rejected`. */
void report_errors(struct ir *ir);
void report_at(struct ir *ir, Metadata location, const char *text);
void report_function(struct ir *ir, Value function, const char *text);
void report_fatal_error(const char *reason); /* of LLVM's; ends the program */

/* host_only.c: reports what only the host may use. It comes first, and removes the notes that it reads. */
void reject_host_only(struct ir *ir);

/* indices.c: checks of array indices. */
void mark_index(struct ir *ir, Value instruction);
void allow_merging_index_checks(struct ir *ir); /* with an equal one that always comes first */
void lower_index_check(struct ir *ir, Value instruction);

/* inlining.c */
void choose_inlining(struct ir *ir);

/* int128.c */
void lower_int128(struct ir *ir, Value instruction);

/* lines.c */
const char *file_of_scope(Metadata scope);
bool is_user_scope(struct ir *ir, Metadata scope);
void move_to_user_line(struct ir *ir, Value instruction);
char *tidy_ptx(const char *text, size_t length);

/* locals.c: unset variables, and those that stay in memory. */
void mark_declarations(struct ir *ir);
void drop_lifetime(struct ir *ir, Value instruction);
void keep_overrun_local(struct ir *ir, Value instruction);
void guard_locals(struct ir *ir);
void list_unset_reads(struct ir *ir, Value instruction);
void lower_unset(struct ir *ir, Value instruction);

/* repairs.c: for faults of LLVM's. */
void shield_wide_product(struct ir *ir, Value instruction);
char *repair_bit_fields(const char *ptx);
