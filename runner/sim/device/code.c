#include "sim/device/code.h"

#include "sim/device/memory.h"
#include "sim/device/refusals.h"

struct code {
    struct module **modules; /* by unit */
    GPtrArray *kernels;      /* a kernel's handle is its index + 1 */
};

struct code *code_new(unsigned units)
{
    struct code *code = g_new(struct code, 1);
    *code = (struct code){g_new0(struct module *, units), g_ptr_array_new_with_free_func(g_free)};
    return code;
}

void code_free(struct code *code)
{
    g_free(code->modules);
    g_ptr_array_unref(code->kernels);
    g_free(code);
}

/* Null also for a unit that this run leaves out, such as a lab's other variant. */
static struct module *request_module(struct device *device)
{
    uint64_t unit = device->request.symbol.unit;
    if (unit >= device->settings.ptx->len)
        return nullptr;
    size_t length;
    const char *ptx = g_bytes_get_data(device->settings.ptx->pdata[unit], &length);
    struct module **module = &device->code->modules[unit];
    g_autoptr(GError) error = nullptr;
    if (!*module && length > 0 && !(*module = machine_load(device->machine, ptx, length, &error)))
        device_give_up(device, g_strdup(error->message));
    return *module;
}

static unsigned default_dynamic_shared_bytes(const struct kernel_info *info)
{
    return CARD_BLOCK_SHARED_BYTES - MIN(info->shared_bytes, CARD_BLOCK_SHARED_BYTES);
}

static unsigned handle_of(struct code *code, struct kernel *kernel)
{
    for (unsigned i = 0; i < code->kernels->len; i++)
        if (((struct loaded_kernel *)code->kernels->pdata[i])->kernel == kernel)
            return i + 1;
    const struct kernel_info *info = kernel_info(kernel);
    struct loaded_kernel loaded = {
        kernel, info, info->max_threads ? MIN(info->max_threads, CARD_BLOCK_THREADS) : CARD_BLOCK_THREADS,
        default_dynamic_shared_bytes(info)};
    g_ptr_array_add(code->kernels, g_memdup2(&loaded, sizeof loaded));
    return code->kernels->len;
}

static size_t publish_facts(struct device *device, const struct loaded_kernel *loaded)
{
    const struct kernel_info *info = loaded->info;
    struct kernel_facts *facts = (struct kernel_facts *)device->channel->mailbox->windows[0];
    *facts = (struct kernel_facts){info->shared_bytes,    info->local_bytes,
                                   loaded->max_threads,   loaded->max_dynamic_shared_bytes,
                                   info->parameter_count, info->parameter_bytes};
    for (unsigned i = 0; i < info->parameter_count; i++)
        facts->parameters[i] = (struct parameter_slot){info->parameter_offsets[i], info->parameter_sizes[i]};
    return sizeof *facts + info->parameter_count * sizeof *facts->parameters;
}

void handle_find_kernel(struct device *device)
{
    struct module *module = request_module(device);
    struct kernel *kernel = module ? module_kernel(module, (const char *)device->payload) : nullptr;
    if (device->stopped)
        return;
    if (!kernel) {
        finding_help(
            refuse(device, cudaErrorInvalidDeviceFunction, "the kernel was not compiled for the device"),
            "a kernel must exist in both compiler passes: keep it, and its launch, out of #if __CUDA_ARCH__");
        return;
    }
    const struct kernel_info *info = kernel_info(kernel);
    if (MAX(info->parameter_bytes, info->parameter_count) > PARAMETER_BYTES_LIMIT) {
        finding_help(refuse(device, cudaErrorInvalidValue,
                            "the parameters of `%s` take %u bytes, and the limit is %d", info->name,
                            info->parameter_bytes, PARAMETER_BYTES_LIMIT),
                     "pass large data through a pointer to device memory");
        return;
    }
    unsigned handle = handle_of(device->code, kernel);
    device->reply.values[0] = handle;
    device->reply.values[1] = publish_facts(device, device->code->kernels->pdata[handle - 1]);
}

static struct allocation *request_variable(struct device *device)
{
    struct module *module = request_module(device);
    return module ? module_variable(module, (const char *)device->payload) : nullptr;
}

/* A variable that the PTX only declares serves the host as an ordinary global, and that works on a card. */
static bool device_code_uses_variable(const struct device *device)
{
    size_t length;
    const char *ptx = g_bytes_get_data(device->settings.ptx->pdata[device->request.symbol.unit], &length);
    g_autofree char *name = g_regex_escape_string((const char *)device->payload, -1);
    g_autofree char *pattern =
        g_strdup_printf("^(?:[^./\\n]\\s*[@a-z][^/\\n]*|\\..*=.*)(?<![\\w.%%])%s\\b", name);
    g_autoptr(GRegex) use = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
    return !use || g_regex_match_full(use, ptx, (gssize)length, 0, 0, nullptr, nullptr);
}

void handle_used_by_host(struct device *device)
{
    const struct allocation *variable = request_variable(device);
    bool assigns = device->request.symbol.is_assigned;
    if (!variable || !device_code_uses_variable(device))
        return;
    struct finding *finding =
        finding_new(FINDING_DEVICE_POINTER_ON_HOST, SEVERITY_ERROR,
                    "the host %s `%s`, which is a %s variable", assigns ? "assigns to" : "reads",
                    variable->name, variable->kind == ALLOCATION_CONSTANT ? "__constant__" : "__device__");
    finding_locate(finding, device_place(device, device_own_site(device, device->request.symbol.frames)),
                   "this reaches only a stand-in on the host");
    finding_locate(finding, device_place(device, device->request.site), "this kernel does not see the value");
    finding_help(finding, "%s, or declare it __managed__",
                 assigns ? "set it with cudaMemcpyToSymbol" : "fetch it with cudaMemcpyFromSymbol");
    findings_add(device->report.findings, finding);
}

void handle_find_variable(struct device *device)
{
    struct allocation *variable = request_variable(device);
    uint64_t managed_at = device->request.symbol.managed_at;
    if (!variable) {
        if (!managed_at && !device->stopped)
            refuse(device, cudaErrorInvalidSymbol, "the variable was not compiled for the device");
        return;
    }
    if (managed_at && !memory_share_variable(device, variable, managed_at))
        device_give_up(device, g_strdup("this __managed__ variable is not simulated"));
    device->reply.values[0] = variable->address;
    device->reply.values[1] = variable->size;
}

struct loaded_kernel *request_kernel(struct device *device)
{
    uint64_t index = device->request.launch.kernel - 1;
    if (index < device->code->kernels->len)
        return device->code->kernels->pdata[index];
    refuse(device, cudaErrorInvalidDeviceFunction, "there is no such kernel");
    return nullptr;
}

void handle_allow_shared(struct device *device)
{
    struct loaded_kernel *loaded = request_kernel(device);
    uint64_t bytes = device->request.launch.shared_bytes;
    if (!loaded)
        return;
    if (bytes > CARD_SM_SHARED_BYTES || bytes + loaded->info->shared_bytes > CARD_SM_SHARED_BYTES)
        decline(device, cudaErrorInvalidValue,
                "a block of this card can have at most %d bytes of shared memory", CARD_SM_SHARED_BYTES);
    else
        loaded->max_dynamic_shared_bytes = (unsigned)bytes;
}

void code_restore(struct device *device)
{
    struct code *code = device->code;
    for (unsigned unit = 0; unit < device->settings.ptx->len; unit++)
        if (code->modules[unit])
            module_restore_variables(code->modules[unit]);
    for (unsigned i = 0; i < code->kernels->len; i++) {
        struct loaded_kernel *loaded = code->kernels->pdata[i];
        loaded->max_dynamic_shared_bytes = default_dynamic_shared_bytes(loaded->info);
    }
}
