/* program.c: decodes a kernel's functions one instruction at a time, then runs the passes over them. */
#include "sim/decode/decoder.h"

#include <string.h>

enum {
    MOST_PARAMETER_BYTES = 32764,
    MOST_INSTRUCTIONS = 131072,
    MOST_VALUES = 1 << 22,
    RECURSION_BYTES = 64 << 10
};

/* Until a function is complete, a jump names one of its PTX instructions. */
static uint32_t next_label(const struct decoder *d)
{
    return (uint32_t)(d->ptx - d->source->instructions) + 1;
}

static void decode_branch(struct decoder *d)
{
    d->failed |= operand(d, 0)->kind != PTX_LABEL;
    emit(d, (struct instruction){.action = DO_JUMP, .target = operand(d, 0)->index});
}

static void decode_return(struct decoder *d)
{
    emit(d, (struct instruction){.action = d->function == 0 ? DO_EXIT : DO_RETURN});
}

static void decode_exit(struct decoder *d)
{
    emit(d, (struct instruction){.action = DO_EXIT});
}

static void decode_trap(struct decoder *d)
{
    emit(d, (struct instruction){.action = DO_TRAP});
}

static void decode_hint(struct decoder *)
{
}

static void decode_unguarded(struct decoder *d)
{
    static const struct {
        const char *opcode;
        void (*decode)(struct decoder *d);
    } families[] = {
        {"ld", decode_load},
        {"ldu", decode_load},
        {"st", decode_store},
        {"mov", decode_move},
        {"cvta", decode_move},
        {"setp", decode_compare},
        {"bra", decode_branch},
        {"call", decode_call},
        {"ret", decode_return},
        {"exit", decode_exit},
        {"trap", decode_trap},
        {"brkpt", decode_trap},
        {"atom", decode_atomic},
        {"red", decode_atomic},
        {"membar", decode_fence},
        {"fence", decode_fence},
        {"bar", decode_barrier},
        {"barrier", decode_barrier},
        {"shfl", decode_shuffle},
        {"vote", decode_vote},
        {"match", decode_match},
        {"addc", decode_carry},
        {"subc", decode_carry},
        {"madc", decode_carry},
        {"culab", decode_marker},
        {"nanosleep", decode_hint},
        {"prefetch", decode_hint},
        {"pmevent", decode_hint},
        {"isspacep", decode_space_test},
        {"activemask", decode_active_mask},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(families); i++)
        if (strcmp(d->ptx->opcode, families[i].opcode) == 0) {
            families[i].decode(d);
            return;
        }
    decode_operation(d);
}

static void emit_unsupported(struct decoder *d)
{
    g_autofree char *instruction = g_strdup_printf("the PTX instruction %s", d->ptx->name);
    emit(d, (struct instruction){.action = DO_UNSUPPORTED,
                                 .feature = d->feature ? d->feature : g_intern_string(instruction)});
}

/* A guard becomes a branch around the instruction, except on index checks, which are too common. */
static void decode_instruction(struct decoder *d)
{
    if (d->ptx->guarded && !ptx_has(d->ptx, "badindex")) {
        uint32_t guard = guard_value(d);
        struct instruction branch = {.action = DO_BRANCH,
                                     .source_count = 1,
                                     .source = {guard},
                                     .target = UINT32_MAX,
                                     .otherwise = UINT32_MAX};
        *(d->ptx->guard.negated ? &branch.target : &branch.otherwise) = next_label(d);
        emit(d, branch);
    }
    unsigned start = d->code->len;
    d->failed = false;
    d->feature = nullptr;
    decode_unguarded(d);
    if (d->failed) {
        g_array_set_size(d->code, start);
        emit_unsupported(d);
    }
}

static void lay_out_parameters(struct decoder *d)
{
    struct program *program = d->program;
    for (unsigned i = 0; i < d->source->parameter_count; i++) {
        unsigned variable = d->source->parameters[i];
        if (d->function > 0) {
            struct span span = frame_span(d, variable);
            g_array_append_val(program_function(program, d->function)->parameters, span);
            continue;
        }
        const struct ptx_variable *declared = &d->module->variables[variable];
        unsigned align = CLAMP(declared->align, 1, 256),
                 size = (unsigned)MIN(declared->size, MOST_PARAMETER_BYTES);
        unsigned offset = (program->parameter_bytes + align - 1) / align * align;
        if (offset + declared->size > MOST_PARAMETER_BYTES) {
            decoder_refuse(d, "more than 32764 bytes of kernel parameters");
            return;
        }
        d->placed[variable] = offset;
        program->parameter_bytes = offset + size;
        g_array_append_val(program->parameter_offsets, offset);
        g_array_append_val(program->parameter_sizes, size);
    }
    if (d->function > 0 && d->source->result >= 0)
        program_function(program, d->function)->result = frame_span(d, (unsigned)d->source->result);
}

static void resolve_labels(GArray *code, const uint32_t *starts)
{
    for (uint32_t pc = 0; pc < code->len; pc++) {
        struct instruction *jump = instruction_at(code, pc);
        if (!instruction_jumps(jump))
            continue;
        jump->target = jump->target == UINT32_MAX ? pc + 1 : starts[jump->target];
        jump->otherwise = jump->otherwise == UINT32_MAX ? pc + 1 : starts[jump->otherwise];
    }
}

static void decode_function(struct decoder *d)
{
    static const struct ptx_instruction implied = {.name = "ret"};
    const struct ptx_function *source = d->source =
        &d->module->functions[g_array_index(d->queue, unsigned, d->function)];
    struct program *program = d->program;
    g_array_set_size(d->code, 0);
    d->ptx = &implied;
    d->failed = false;
    d->feature = nullptr;
    d->next_access_marks = 0;
    lay_out_parameters(d);
    if (program->slots->len + (uint64_t)source->register_count > MOST_VALUES ||
        program->code->len + (uint64_t)source->instruction_count > MOST_INSTRUCTIONS)
        decoder_refuse(d, "a kernel of more than 131072 instructions");
    if (d->failed) {
        emit_unsupported(d);
    } else {
        d->carry = value_new(program, 4);
        d->first_register = program->slots->len;
        for (unsigned i = 0; i < source->register_count; i++)
            value_new(program, lane_size(source->registers[i]));
        g_autofree uint32_t *starts = g_new(uint32_t, source->instruction_count + 1);
        for (unsigned i = 0; i < source->instruction_count; i++) {
            starts[i] = d->code->len;
            d->ptx = &source->instructions[i];
            decode_instruction(d);
        }
        starts[source->instruction_count] = d->code->len;
        decode_return(d);
        resolve_labels(d->code, starts);
    }
    program_function(program, d->function)->entry = program->code->len;
    append_in_flow_order(program, d->code);
    program_function(program, d->function)->end = program->code->len;
}

unsigned include_function(struct decoder *d, unsigned function)
{
    for (unsigned i = 0; i < d->queue->len; i++)
        if (g_array_index(d->queue, unsigned, i) == function)
            return i;
    struct function added = {
        .address = function_address(d->addresses, function),
        .parameters = g_array_new(false, false, sizeof(struct span)),
        .saved_slots = g_array_new(false, false, sizeof(uint32_t)),
    };
    g_array_append_val(d->program->functions, added);
    g_array_append_val(d->queue, function);
    return d->queue->len - 1;
}

uint32_t value_new(struct program *program, unsigned size)
{
    struct slot value = {.size = (uint8_t)size};
    g_array_append_val(program->slots, value);
    return program->slots->len - 1;
}

static void function_clear(void *function)
{
    g_array_unref(((struct function *)function)->parameters);
    g_array_unref(((struct function *)function)->saved_slots);
}

static void call_clear(void *call)
{
    g_array_unref(((struct call *)call)->arguments);
}

static struct program *program_new(const char *name)
{
    struct program *program = g_new(struct program, 1);
    *program = (struct program){
        .name = name,
        .code = g_array_new(false, false, sizeof(struct instruction)),
        .launch_prologue = g_array_new(false, false, sizeof(struct instruction)),
        .block_prologue = g_array_new(false, false, sizeof(struct instruction)),
        .slots = g_array_new(false, false, sizeof(struct slot)),
        .functions = g_array_new(false, false, sizeof(struct function)),
        .calls = g_array_new(false, false, sizeof(struct call)),
        .shared_arrays = g_array_new(false, false, sizeof(struct shared_array)),
        .roots = g_array_new(false, false, sizeof(struct root)),
        .parameter_offsets = g_array_new(false, false, sizeof(unsigned)),
        .parameter_sizes = g_array_new(false, false, sizeof(unsigned)),
        .accesses = g_array_new(false, false, sizeof(uint32_t)),
    };
    g_array_set_clear_func(program->functions, function_clear);
    g_array_set_clear_func(program->calls, call_clear);
    value_new(program, 4); /* value 0 stands for none, and is never written */
    program->frame_pointer = value_new(program, 8);
    return program;
}

void program_free(struct program *program)
{
    GArray *arrays[] = {program->code,
                        program->launch_prologue,
                        program->block_prologue,
                        program->slots,
                        program->functions,
                        program->calls,
                        program->shared_arrays,
                        program->roots,
                        program->parameter_offsets,
                        program->parameter_sizes,
                        program->accesses};
    for (unsigned i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_free(program);
}

static void size_stack(struct program *program)
{
    uint64_t bytes = program->recursive ? RECURSION_BYTES : 0;
    for (unsigned i = 0; i < program->functions->len; i++)
        bytes += program_function(program, i)->frame_bytes;
    program->stack_bytes = (unsigned)MIN(bytes, MOST_FRAME_BYTES + RECURSION_BYTES);
}

struct program *program_decode(const struct ptx_module *module, unsigned kernel,
                               const struct module_addresses *addresses)
{
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(unsigned));
    g_autoptr(GArray) code = g_array_new(false, false, sizeof(struct instruction));
    g_autofree int64_t *placed = g_new(int64_t, module->variable_count + 1);
    g_autofree uint32_t *passed = g_new0(uint32_t, module->variable_count + 1);
    memset(placed, -1, module->variable_count * sizeof *placed);
    struct program *program = program_new(ptx_source_name(module->functions[kernel].name));
    struct decoder d = {.module = module,
                        .addresses = addresses,
                        .program = program,
                        .queue = queue,
                        .placed = placed,
                        .passed = passed,
                        .code = code};
    for (include_function(&d, kernel); d.function < queue->len; d.function++)
        decode_function(&d);
    optimize(program);
    trace_addresses(program);
    mark_waiting(program);
    mark_deciding_branches(program);
    assign_slots(program);
    size_stack(program);
    return program;
}
