/* The API that describes the card. */
#include "sim/runtime/refusals.h"

static const struct cudaDeviceProp card = {
    .name = "culab simulator",
    .major = 7,
    .minor = 5,
    .multiProcessorCount = CARD_MULTIPROCESSORS,
    .warpSize = CARD_WARP_SIZE,
    .maxThreadsPerBlock = CARD_BLOCK_THREADS,
    .maxThreadsDim = {CARD_BLOCK_THREADS, CARD_BLOCK_THREADS, CARD_BLOCK_DEPTH},
    .maxGridSize = {CARD_GRID_WIDTH, CARD_GRID_HEIGHT, CARD_GRID_HEIGHT},
    .maxThreadsPerMultiProcessor = CARD_SM_THREADS,
    .maxBlocksPerMultiProcessor = CARD_SM_BLOCKS,
    .sharedMemPerBlock = CARD_BLOCK_SHARED_BYTES,
    .sharedMemPerBlockOptin = CARD_SM_SHARED_BYTES,
    .sharedMemPerMultiprocessor = CARD_SM_SHARED_BYTES,
    .regsPerBlock = 65536,
    .regsPerMultiprocessor = 65536,
    .totalConstMem = 65536,
    .memPitch = INT32_MAX,
    .textureAlignment = CARD_PITCH_ALIGNMENT,
    .surfaceAlignment = CARD_PITCH_ALIGNMENT,
    .texturePitchAlignment = 32,
    .clockRate = 1500000,
    .memoryClockRate = 5000000,
    .memoryBusWidth = 256,
    .l2CacheSize = 4 << 20,
    .singleToDoublePrecisionPerfRatio = 32,
    .asyncEngineCount = 2,
    .deviceOverlap = 1,
    .concurrentKernels = 1,
    .canMapHostMemory = 1,
    .unifiedAddressing = 1,
    .streamPrioritiesSupported = 1,
    .globalL1CacheSupported = 1,
    .localL1CacheSupported = 1,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .hostRegisterSupported = 1,
    .hostRegisterReadOnlySupported = 1,
    .canUseHostPointerForRegisteredMem = 1,
    .memoryPoolsSupported = 1,
    .computePreemptionSupported = 1,
    .cooperativeLaunch = 1,
};

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device)
{
    if (!properties)
        return refuse_null(THIS_CALL);
    uint64_t values[4];
    cudaError_t status = check_device(THIS_CALL, device);
    if (status || (status = ask(THIS_CALL, (struct request){.kind = REQUEST_MEMORY_SIZE}, values)))
        return status;
    *properties = card;
    properties->totalGlobalMem = values[1];
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    const struct {
        enum cudaDeviceAttr attribute;
        size_t value;
    } attributes[] = {
        {cudaDevAttrMaxThreadsPerBlock, card.maxThreadsPerBlock},
        {cudaDevAttrMaxBlockDimX, card.maxThreadsDim[0]},
        {cudaDevAttrMaxBlockDimY, card.maxThreadsDim[1]},
        {cudaDevAttrMaxBlockDimZ, card.maxThreadsDim[2]},
        {cudaDevAttrMaxGridDimX, card.maxGridSize[0]},
        {cudaDevAttrMaxGridDimY, card.maxGridSize[1]},
        {cudaDevAttrMaxGridDimZ, card.maxGridSize[2]},
        {cudaDevAttrMaxSharedMemoryPerBlock, card.sharedMemPerBlock},
        {cudaDevAttrTotalConstantMemory, card.totalConstMem},
        {cudaDevAttrWarpSize, card.warpSize},
        {cudaDevAttrMaxPitch, card.memPitch},
        {cudaDevAttrMaxRegistersPerBlock, card.regsPerBlock},
        {cudaDevAttrClockRate, card.clockRate},
        {cudaDevAttrTextureAlignment, card.textureAlignment},
        {cudaDevAttrGpuOverlap, card.deviceOverlap},
        {cudaDevAttrMultiProcessorCount, card.multiProcessorCount},
        {cudaDevAttrKernelExecTimeout, card.kernelExecTimeoutEnabled},
        {cudaDevAttrIntegrated, card.integrated},
        {cudaDevAttrCanMapHostMemory, card.canMapHostMemory},
        {cudaDevAttrComputeMode, card.computeMode},
        {cudaDevAttrConcurrentKernels, card.concurrentKernels},
        {cudaDevAttrEccEnabled, card.ECCEnabled},
        {cudaDevAttrPciBusId, card.pciBusID},
        {cudaDevAttrPciDeviceId, card.pciDeviceID},
        {cudaDevAttrTccDriver, card.tccDriver},
        {cudaDevAttrMemoryClockRate, card.memoryClockRate},
        {cudaDevAttrGlobalMemoryBusWidth, card.memoryBusWidth},
        {cudaDevAttrL2CacheSize, card.l2CacheSize},
        {cudaDevAttrMaxThreadsPerMultiProcessor, card.maxThreadsPerMultiProcessor},
        {cudaDevAttrAsyncEngineCount, card.asyncEngineCount},
        {cudaDevAttrUnifiedAddressing, card.unifiedAddressing},
        {cudaDevAttrPciDomainId, card.pciDomainID},
        {cudaDevAttrTexturePitchAlignment, card.texturePitchAlignment},
        {cudaDevAttrComputeCapabilityMajor, card.major},
        {cudaDevAttrComputeCapabilityMinor, card.minor},
        {cudaDevAttrStreamPrioritiesSupported, card.streamPrioritiesSupported},
        {cudaDevAttrGlobalL1CacheSupported, card.globalL1CacheSupported},
        {cudaDevAttrLocalL1CacheSupported, card.localL1CacheSupported},
        {cudaDevAttrMaxSharedMemoryPerMultiprocessor, card.sharedMemPerMultiprocessor},
        {cudaDevAttrMaxRegistersPerMultiprocessor, card.regsPerMultiprocessor},
        {cudaDevAttrManagedMemory, card.managedMemory},
        {cudaDevAttrIsMultiGpuBoard, card.isMultiGpuBoard},
        {cudaDevAttrHostNativeAtomicSupported, card.hostNativeAtomicSupported},
        {cudaDevAttrSingleToDoublePrecisionPerfRatio, card.singleToDoublePrecisionPerfRatio},
        {cudaDevAttrPageableMemoryAccess, card.pageableMemoryAccess},
        {cudaDevAttrConcurrentManagedAccess, card.concurrentManagedAccess},
        {cudaDevAttrComputePreemptionSupported, card.computePreemptionSupported},
        {cudaDevAttrCanUseHostPointerForRegisteredMem, card.canUseHostPointerForRegisteredMem},
        {cudaDevAttrCooperativeLaunch, card.cooperativeLaunch},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, card.sharedMemPerBlockOptin},
        {cudaDevAttrHostRegisterSupported, card.hostRegisterSupported},
        {cudaDevAttrDirectManagedMemAccessFromHost, card.directManagedMemAccessFromHost},
        {cudaDevAttrMaxBlocksPerMultiprocessor, card.maxBlocksPerMultiProcessor},
        {cudaDevAttrMaxPersistingL2CacheSize, card.persistingL2CacheMaxSize},
        {cudaDevAttrReservedSharedMemoryPerBlock, card.reservedSharedMemPerBlock},
        {cudaDevAttrMemoryPoolsSupported, card.memoryPoolsSupported},
        {cudaDevAttrCooperativeMultiDeviceLaunch, card.cooperativeMultiDeviceLaunch},
        {cudaDevAttrMultiGpuBoardGroupID, card.multiGpuBoardGroupID},
        {cudaDevAttrPageableMemoryAccessUsesHostPageTables, card.pageableMemoryAccessUsesHostPageTables},
        {cudaDevAttrMaxAccessPolicyWindowSize, card.accessPolicyMaxWindowSize},
        {cudaDevAttrClusterLaunch, card.clusterLaunch},
        {cudaDevAttrSurfaceAlignment, card.surfaceAlignment},
        {cudaDevAttrHostRegisterReadOnlySupported, card.hostRegisterReadOnlySupported},
    };
    cudaError_t status = value ? check_device(THIS_CALL, device) : refuse_null(THIS_CALL);
    if (status)
        return status;
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++) {
        if (attributes[i].attribute == attribute) {
            *value = (int)attributes[i].value;
            return cudaSuccess;
        }
    }
    return decline(THIS_CALL, cudaErrorInvalidValue, "the card has no such attribute", nullptr);
}
