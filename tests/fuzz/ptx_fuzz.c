/* Any bytes give a message, or a module whose every index is in range. */
#include "sim/ops/ops.h"

static void check_operand(const struct ptx_module *module, const struct ptx_function *function,
                          const struct ptx_operand *operand)
{
    g_assert(operand->kind != PTX_REGISTER || (function && operand->index < function->register_count));
    g_assert(operand->kind != PTX_LABEL || (function && operand->index <= function->instruction_count));
    g_assert(operand->kind != PTX_VARIABLE || operand->index < module->variable_count);
    g_assert(operand->kind != PTX_FUNCTION || operand->index < module->function_count);
    g_assert(operand->kind != PTX_SPECIAL || operand->name);
}

static void check_instruction(const struct ptx_module *module, const struct ptx_function *function,
                              const struct ptx_instruction *instruction)
{
    g_assert(g_str_has_prefix(instruction->name, instruction->opcode));
    g_assert(!instruction->guarded || instruction->guard.kind == PTX_REGISTER);
    if (instruction->guarded)
        check_operand(module, function, &instruction->guard);
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const struct ptx_operand *operand = &instruction->operands[i];
        check_operand(module, function, operand);
        for (unsigned j = 0; j < operand->item_count; j++) {
            g_assert(operand->items[j].kind != PTX_LIST);
            check_operand(module, function, &operand->items[j]);
        }
    }
    const struct op *op = op_find(instruction->name);
    g_assert(!op || (op->run && op->result != PTX_NO_TYPE));
}

static void check_function(const struct ptx_module *module, const struct ptx_function *function)
{
    g_assert(ptx_source_name(function->name));
    g_assert(function->result < (int)module->variable_count);
    for (unsigned i = 0; i < function->parameter_count; i++)
        g_assert(function->parameters[i] < module->variable_count);
    for (unsigned i = 0; i < function->instruction_count; i++)
        check_instruction(module, function, &function->instructions[i]);
}

static void check_variable(const struct ptx_module *module, const struct ptx_variable *variable)
{
    g_assert(ptx_source_name(variable->name));
    g_assert(variable->function < (int)module->function_count);
    g_assert(variable->initial_size <= variable->size);
    g_assert(variable->align && !(variable->align & (variable->align - 1)));
    for (unsigned i = 0; i < variable->relocation_count; i++) {
        const struct ptx_relocation *relocation = &variable->relocations[i];
        g_assert(relocation->offset + sizeof(uint64_t) <= variable->size);
        g_assert(relocation->target.kind == PTX_VARIABLE || relocation->target.kind == PTX_FUNCTION);
        check_operand(module, nullptr, &relocation->target);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = nullptr;
    struct ptx_module *module = ptx_parse((const char *)data, size, &error);
    g_assert((module == nullptr) == (error != nullptr));
    if (!module)
        return 0;
    for (unsigned i = 0; i < module->function_count; i++)
        check_function(module, &module->functions[i]);
    for (unsigned i = 0; i < module->variable_count; i++)
        check_variable(module, &module->variables[i]);
    ptx_module_free(module);
    return 0;
}
