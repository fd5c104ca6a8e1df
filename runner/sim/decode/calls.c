/* calls.c: decodes calls. Arguments of the module's own functions travel through local memory;
 * those of built-in functions stay in registers. */
#include "sim/decode/decoder.h"

#include <string.h>

enum { COST_CALL = 200, MOST_ARGUMENTS = 8 };

struct call_operands {
    const struct ptx_operand *result, *target, *arguments; /* the first and the last may be null */
};

static struct call_operands split_call(const struct ptx_instruction *call)
{
    struct call_operands parts = {};
    const struct ptx_operand *next = call->operands, *end = next + call->operand_count;
    if (next < end && next->kind == PTX_LIST)
        parts.result = next++;
    if (next < end)
        parts.target = next++;
    if (next < end && next->kind == PTX_LIST)
        parts.arguments = next;
    return parts;
}

static bool is_built_in(const struct decoder *d, const struct ptx_operand *target)
{
    return target && target->kind == PTX_FUNCTION && !d->module->functions[target->index].defined;
}

bool next_call_is_built_in(const struct decoder *d)
{
    const struct ptx_instruction *end = d->source->instructions + d->source->instruction_count;
    for (const struct ptx_instruction *next = d->ptx; next < end; next++)
        if (strcmp(next->opcode, "call") == 0)
            return is_built_in(d, split_call(next).target);
    return false;
}

static uint32_t call_library(struct decoder *d, const char *name, const uint32_t *arguments, unsigned count)
{
    static const struct {
        const char *name;
        enum action action;
        unsigned arguments, result_size;
    } library[] = {
        {"vprintf", DO_PRINTF, 2, 4},
        {"malloc", DO_MALLOC, 1, 8},
        {"free", DO_FREE, 1, 4},
        {"__assertfail", DO_ASSERT, 4, 4},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(library); i++) {
        if (strcmp(name, library[i].name) != 0 || count < library[i].arguments)
            continue;
        struct instruction call = {
            .action = library[i].action, .cost = COST_CALL, .source_count = (uint8_t)library[i].arguments};
        for (unsigned j = 0; j < call.source_count; j++)
            call.source[j] = resize(d, arguments[j], 8);
        return emit_value(d, library[i].result_size, call);
    }
    const char *marker = "__culab_unsupported_";
    const char *source_name = ptx_source_name(name);
    g_autofree char *feature =
        g_str_has_prefix(source_name, marker)
            ? g_strdelimit(g_strdup(source_name + strlen(marker)), "_", ' ')
            : g_strdup_printf("a call of %s, which this file does not define", source_name);
    return decoder_refuse(d, g_intern_string(feature));
}

/* A maths function may also return through pointers: see op_find. */
static uint32_t call_built_in(struct decoder *d, const char *name, const uint32_t *arguments, unsigned count)
{
    const struct op *returned = op_find(name), *stored[MOST_ARGUMENTS] = {};
    uint32_t inputs[MOST_ARGUMENTS] = {};
    unsigned input_count = 0;
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *through_pointer = g_strdup_printf("%s:%u", name, i);
        if (!(stored[i] = op_find(through_pointer)))
            inputs[input_count++] = arguments[i];
    }
    if (!returned && input_count == count)
        return call_library(d, name, arguments, count);
    for (unsigned i = 0; i < count; i++) {
        if (!stored[i])
            continue;
        uint32_t address = resize(d, arguments[i], 8), value = apply_operation(d, name, stored[i], inputs);
        emit(d, (struct instruction){.action = DO_STORE,
                                     .type = stored[i]->result,
                                     .width = (uint8_t)ptx_type_size(stored[i]->result),
                                     .scope = SCOPE_DEVICE,
                                     .source_count = 2,
                                     .source = {address, value}});
    }
    return returned ? apply_operation(d, name, returned, inputs) : 0;
}

static const struct ptx_operand *parameter(struct decoder *d, const struct ptx_operand *list, unsigned index)
{
    const struct ptx_operand *found = list && index < list->item_count ? &list->items[index] : nullptr;
    if (found && (found->kind != PTX_VARIABLE || d->module->variables[found->index].space != PTX_PARAM)) {
        d->failed = true;
        return nullptr;
    }
    return found;
}

static void decode_built_in_call(struct decoder *d, struct call_operands parts)
{
    uint32_t arguments[MOST_ARGUMENTS] = {};
    unsigned count = 0;
    for (const struct ptx_operand *next;
         count < MOST_ARGUMENTS && (next = parameter(d, parts.arguments, count));)
        arguments[count++] = d->passed[next->index];
    uint32_t value = call_built_in(d, d->module->functions[parts.target->index].name, arguments, count);
    const struct ptx_operand *result = parameter(d, parts.result, 0);
    if (result)
        d->passed[result->index] = value;
}

static void include_if_function(struct decoder *d, const struct ptx_operand *named)
{
    if (named->kind == PTX_FUNCTION && d->module->functions[named->index].defined &&
        !d->module->functions[named->index].kernel)
        include_function(d, named->index);
}

/* A pointer may lead to any function whose address the module takes. */
static void include_pointer_targets(struct decoder *d)
{
    const struct ptx_module *module = d->module;
    for (unsigned v = 0; v < module->variable_count; v++)
        for (unsigned r = 0; r < module->variables[v].relocation_count; r++)
            include_if_function(d, &module->variables[v].relocations[r].target);
    for (unsigned f = 0; f < module->function_count; f++)
        for (unsigned i = 0; i < module->functions[f].instruction_count; i++) {
            const struct ptx_instruction *instruction = &module->functions[f].instructions[i];
            if (instruction->operand_count == 2 && strcmp(instruction->opcode, "mov") == 0)
                include_if_function(d, &instruction->operands[1]);
        }
}

void decode_call(struct decoder *d)
{
    struct call_operands parts = split_call(d->ptx);
    if (is_built_in(d, parts.target)) {
        decode_built_in_call(d, parts);
        return;
    }
    if (!parts.target ||
        (parts.target->kind == PTX_FUNCTION && d->module->functions[parts.target->index].kernel)) {
        d->failed = true;
        return;
    }
    struct instruction instruction = {
        .action = DO_CALL, .cost = COST_CALL, .immediate = d->program->calls->len};
    struct call call = {
        .caller = d->function, .callee = -1, .arguments = g_array_new(false, false, sizeof(struct span))};
    if (parts.target->kind == PTX_FUNCTION) {
        call.callee = (int)include_function(d, parts.target->index);
    } else {
        instruction.source[instruction.source_count++] = read_operand(d, parts.target, PTX_U64);
        include_pointer_targets(d);
    }
    for (const struct ptx_operand *next; (next = parameter(d, parts.arguments, call.arguments->len));) {
        struct span span = frame_span(d, next->index);
        g_array_append_val(call.arguments, span);
    }
    const struct ptx_operand *result = parameter(d, parts.result, 0);
    if (result)
        call.result = frame_span(d, result->index);
    g_array_append_val(d->program->calls, call);
    emit(d, instruction);
}
