/* module.c: one translation unit's variables and kernels. */
#include "sim/exec/internal.h"

#include "base/error.h"

#include <string.h>

constexpr uint64_t MODULE_ADDRESS_STEP = UINT64_C(1) << 28;

struct module {
    struct machine *machine;
    struct ptx_module *ptx;
    struct module_addresses addresses;
    struct allocation **variables;
    struct kernel **kernels; /* for each function; null until it is asked for */
};

static void initialise(struct allocation *allocation, const struct ptx_variable *variable)
{
    if (variable->initial_size)
        memcpy(allocation->bytes, variable->initial, MIN(variable->initial_size, variable->size));
    allocation_mark_set(allocation, 0, allocation->size);
}

static bool make_variable(struct module *module, unsigned index, uint64_t *addresses, GError **error)
{
    const struct ptx_variable *variable = &module->ptx->variables[index];
    if (variable->external || (variable->space != PTX_GLOBAL && variable->space != PTX_CONST))
        return true;
    struct allocation *allocation = memory_allocate(
        &module->machine->memory, variable->space == PTX_CONST ? ALLOCATION_CONSTANT : ALLOCATION_VARIABLE,
        variable->size);
    if (!allocation)
        return fail(error, STATUS_CANNOT, "the device variable %s needs more memory than this computer has",
                    ptx_source_name(variable->name));
    allocation->name = ptx_source_name(variable->name);
    initialise(allocation, variable);
    module->variables[index] = allocation;
    addresses[index] = allocation->address;
    return true;
}

/* Writes the addresses that initialisers hold: all of them, or only those of one variable. */
static void relocate(const struct module *module, const struct allocation *only)
{
    for (unsigned i = 0; i < module->ptx->variable_count; i++) {
        const struct ptx_variable *variable = &module->ptx->variables[i];
        for (unsigned j = 0; module->variables[i] && j < variable->relocation_count; j++) {
            const struct ptx_relocation *relocation = &variable->relocations[j];
            const struct ptx_operand *target = &relocation->target;
            bool function = target->kind == PTX_FUNCTION;
            uint64_t address =
                function ? module->addresses.first_function + (uint64_t)target->index * FUNCTION_ADDRESS_STEP
                         : module->addresses.variables[target->index] + (uint64_t)target->value;
            if (relocation->offset + sizeof address <= variable->size &&
                (!only || (!function && module->variables[target->index] == only)))
                memcpy(module->variables[i]->bytes + relocation->offset, &address, sizeof address);
        }
    }
}

struct module *machine_load(struct machine *machine, const char *ptx, size_t length, GError **error)
{
    struct ptx_module *parsed = ptx_parse(ptx, length, error);
    if (!parsed)
        return nullptr;
    uint64_t *addresses = g_new0(uint64_t, parsed->variable_count);
    struct module *module = g_new(struct module, 1);
    *module = (struct module){
        .machine = machine,
        .ptx = parsed,
        .addresses = {addresses, FUNCTION_ADDRESS_BASE + machine->modules->len * MODULE_ADDRESS_STEP},
        .variables = g_new0(struct allocation *, parsed->variable_count),
        .kernels = g_new0(struct kernel *, parsed->function_count),
    };
    g_ptr_array_add(machine->modules, module);
    for (unsigned i = 0; i < parsed->variable_count; i++)
        if (!make_variable(module, i, addresses, error))
            return nullptr;
    relocate(module, nullptr);
    return module;
}

void module_restore_variables(struct module *module)
{
    for (unsigned i = 0; i < module->ptx->variable_count; i++) {
        if (!module->variables[i])
            continue;
        memset(module->variables[i]->bytes, 0, module->variables[i]->size);
        initialise(module->variables[i], &module->ptx->variables[i]);
    }
    relocate(module, nullptr);
}

void module_free(struct module *module)
{
    ptx_module_free(module->ptx);
    g_free((void *)module->addresses.variables);
    g_free((void *)module->variables);
    g_free((void *)module->kernels);
    g_free(module);
}

/* Decoding waits until a kernel is wanted, when its __managed__ variables have their final addresses. */
static void decode(struct kernel *kernel)
{
    const struct module *module = kernel->module;
    struct program *program = kernel->program =
        program_decode(module->ptx, kernel->function, &module->addresses);
    kernel->info = (struct kernel_info){
        .name = program->name,
        .parameter_count = program->parameter_offsets->len,
        .parameter_offsets = (const void *)program->parameter_offsets->data,
        .parameter_sizes = (const void *)program->parameter_sizes->data,
        .parameter_bytes = program->parameter_bytes,
        .shared_bytes = program->shared_bytes,
        .local_bytes = program_function(program, 0)->frame_bytes,
        .max_threads = module->ptx->functions[kernel->function].max_threads,
    };
    tally_init(&kernel->tally, program);
}

void kernel_free(struct kernel *kernel)
{
    for (unsigned core = 0; core < MOST_CORES; core++) {
        g_clear_pointer(&kernel->blocks[core], block_free);
        tally_clear(&kernel->core_tallies[core]);
    }
    tally_clear(&kernel->tally);
    g_clear_pointer(&kernel->program, program_free);
    g_free(kernel);
}

struct kernel *module_kernel(struct module *module, const char *mangled_name)
{
    for (unsigned i = 0; i < module->ptx->function_count; i++) {
        const struct ptx_function *function = &module->ptx->functions[i];
        if (!function->kernel || !function->defined || strcmp(function->name, mangled_name) != 0)
            continue;
        if (!module->kernels[i]) {
            module->kernels[i] = g_new(struct kernel, 1);
            *module->kernels[i] = (struct kernel){.module = module, .function = i};
            g_ptr_array_add(module->machine->kernels, module->kernels[i]);
        }
        return module->kernels[i];
    }
    return nullptr;
}

const struct kernel_info *kernel_info(const struct kernel *kernel)
{
    if (!kernel->program)
        decode(kernel->module->kernels[kernel->function]);
    return &kernel->info;
}

struct allocation *module_variable(struct module *module, const char *mangled_name)
{
    for (unsigned i = 0; i < module->ptx->variable_count; i++)
        if (module->variables[i] && strcmp(module->ptx->variables[i].name, mangled_name) == 0)
            return module->variables[i];
    return nullptr;
}

void machine_share_variable(struct machine *machine, struct allocation *variable, uint64_t address,
                            uint8_t *bytes)
{
    memory_move_to_host(&machine->memory, variable, address, bytes);
    for (unsigned m = 0; m < machine->modules->len; m++) {
        struct module *module = machine->modules->pdata[m];
        for (unsigned i = 0; i < module->ptx->variable_count; i++)
            if (module->variables[i] == variable)
                ((uint64_t *)module->addresses.variables)[i] = address;
        relocate(module, variable);
    }
}
