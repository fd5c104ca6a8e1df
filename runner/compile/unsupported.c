/* Tells code that is wrong from code that nvcc would take and `sim` cannot. A misspelt name stays an error,
 * so these patterns name families of things that exist and that our headers leave out. */
#include "compile/build.h"

#define TOOLKIT_HEADER                                                                                       \
    "((?:thrust|cub|cuda|cooperative_groups|nv|nvtx3)/[\\w/.]+|"                                             \
    "(?:cublas|cudnn|cufft|cufile|cupti|curand_|cusolver|cusparse|cutensor|nccl|npp|nvToolsExt|nvjpeg|nvml|" \
    "nvrtc|cuda_(?:awbarrier|bf16|fp[468]|occupancy|pipeline|device_runtime|surface|texture|\\w+_interop)|"  \
    "cuda(?:GL|Profiler|Typedefs)|texture_|surface_|channel_descriptor|library_types)\\w*\\.h|"              \
    "mma\\.h|nvfunctional)"

#define THIS_HEADER "this header"

/* An error about a name that has no declaration, and starts with one of `starts`. */
#define UNKNOWN(starts)                                                                                      \
    "^(?:use of undeclared identifier|unknown type name|no (?:template|member|type) named|undefined "        \
    "reference to|"                                                                                          \
    "(?:call to undeclared|implicit declaration of) function) .((?:" starts ")\\w*)"

static const struct {
    const char *pattern; /* its group is the name that the user wrote */
    const char *feature;
} features[] = {
    {"^'" TOOLKIT_HEADER "' file not found", THIS_HEADER},
    {UNKNOWN("(?:tex|surf)(?:[123]D|Cubemap)|cuda\\w*(?:Texture|Surface|Array|Channel|Resource)"),
     "textures and surfaces"},
    {UNKNOWN("cuda\\w*(?:Graph|Captur|NodeParams|UserObject)"), "graphs and graphics"},
    {UNKNOWN(
         "cuda\\w*(?:Peer|P2P|Ipc|External|Pool|Batch|Cluster|Library|PCIBus|MemRange|3D|Extent|PitchedPtr)|"
         "cuda(?:LaunchAttribute|LaunchConfig|LaunchKernelEx|Access|Stream[GS]etAttribute|StreamAttr|"
         "StreamGet(?:Id|Device)|"
         "Occupancy\\w+WithFlags|FuncGet(?:Name|ParamInfo)|GetKernel|GetDriverEntry|"
         "InitDevice|Ctx|DataType|Error(?:Mps|Cdp)|Kernel(?:_t|Node|Set)|Function_t|GetFuncBySymbol|Jit|"
         "LaunchCooperativeKernelMulti|LaunchParams|LaunchMemSync|Mem(?:Access|Allocation|Handle)|"
         "Memcpy(?:Attributes|Flag|SrcAccess)|MemsetParams|SetValidDevices|StreamCopyAttributes|SyncPolicy|"
         "ResView|DevAttr)|"
         "make_cuda(?:Extent|PitchedPtr|Pos)"),
     "this part of the runtime API"},
    {UNKNOWN("cu(?:Init|Ctx|Device|Driver|Event|Func|GetError|Launch|Link|Mem|Module|Stream)|"
             "CU(?:result|device|context|module|function|stream|event)|CUDA_SUCCESS"),
     "the driver API"},
    {UNKNOWN("curand\\w*(?:Sobol|Mtgp|Discrete|Distribution|Direction|Scramble|Poisson|poisson|discrete)"),
     "this part of cuRAND"},
    {UNKNOWN("__reduce_[a-z]+_sync|__cluster|this_cluster|cluster_group|memcpy_async|__nv_atomic_|__vi(?:max|"
             "min|add|b)|"
             "__h(?:min|max)2?_nan|__hfma2?_relu"),
     "features of cards after compute capability 7.5"},
    {"^culab-ptx cannot translate (.*)", "this device code"},
    {UNKNOWN("nvtx|NVTX"), "this part of NVTX"},
    {UNKNOWN("__hcmadd|__half2u?char|h2?tanh|__isGridConstant|__cvta_\\w*grid"), "this intrinsic"},
    {UNKNOWN("experimental|block_tile_memory|(?:this_)?multi_grid"), "this part of cooperative groups"},
    {"^reference to __global__ function '(\\w+)' in __(?:global|device)__",
     "launching a kernel from a kernel"},
};

static GQuark unsupported_domain()
{
    return g_quark_from_static_string("culab-unsupported");
}

bool compile_unsupported(const GError *error)
{
    return error && error->domain == unsupported_domain();
}

static bool refuse(struct build *build, struct place place, const char *feature, const char *name)
{
    g_autofree char *where = place.file ? g_strdup_printf("%s:%u: ", place.file, place.line) : g_strdup("");
    g_set_error(build->error, unsupported_domain(), STATUS_CANNOT, "%sthe simulator does not support %s (%s)",
                where, feature, name);
    return true;
}

bool report_unsupported(struct build *build, const char *message, const char *library, struct place place)
{
    /* Where the toolkit is installed among the system's headers, its own are found, and then fail. */
    g_autofree char *header = library ? text_find("^/usr/include/" TOOLKIT_HEADER "$", library) : nullptr;
    if (header)
        return refuse(build, place, THIS_HEADER, header);

    g_autofree char *function = text_find("^device \\w+ '(.*)' is not defined", message);
    if (function && build_has_several_units(build))
        return refuse(build, place, SPANNING_FEATURE, function);

    for (size_t i = 0; i < G_N_ELEMENTS(features); i++) {
        g_autofree char *name = text_find(features[i].pattern, message);
        if (name)
            return refuse(build, place, features[i].feature, name);
    }
    return false;
}
