#include "driver/compat/removed_apis.hpp"

namespace nvcc_shim {
namespace {

constexpr Release cuda_12 = removed_in("cuda-11-apis");
constexpr Release cuda_13 = removed_in("cuda-12-apis");
constexpr std::string_view texture_objects = "a texture object (cudaCreateTextureObject)";

constexpr auto table = std::to_array<RemovedApi>({
    {"texture is not a template", "the texture<> reference", cuda_12, texture_objects},
    {"surface is not a template", "the surface<> reference", cuda_12,
     "a surface object (cudaCreateSurfaceObject)"},
    {"textureReference", "", cuda_12, texture_objects},
    {"cudaBindTexture", "", cuda_12, texture_objects},
    {"cudaUnbindTexture", "", cuda_12, "cudaDestroyTextureObject"},
    {"cudaBindSurfaceToArray", "", cuda_12, "cudaCreateSurfaceObject"},
    {"function(\"cudaDeviceSynchronize\") from a __", "cudaDeviceSynchronize in device code",
     cuda_12, "a launch into cudaStreamTailLaunch"},
    {"nvToolsExt.h", "", removed_in("nvtx-2"), "<nvtx3/nvToolsExt.h>, which needs no library"},
    {"cudaThreadSynchronize", "", cuda_13, "cudaDeviceSynchronize"},
    {"cudaThreadExit", "", cuda_13, "cudaDeviceReset"},
    {"cudaThreadSetLimit", "", cuda_13, "cudaDeviceSetLimit"},
    {"cudaThreadGetLimit", "", cuda_13, "cudaDeviceGetLimit"},
    {"cudaThreadSetCacheConfig", "", cuda_13, "cudaDeviceSetCacheConfig"},
    {"cudaLaunchCooperativeKernelMultiDevice", "", cuda_13,
     "cudaLaunchCooperativeKernel on each device"},
    {"cudaStreamGetCaptureInfo_v2", "", cuda_13, "cudaStreamGetCaptureInfo"},
    {"to \"cudaMemLocation\"", "the device number in cudaMemAdvise and cudaMemPrefetchAsync",
     cuda_13, "cudaMemLocation{cudaMemLocationTypeDevice, device}"},
    {"CUctxCreateParams", "the three-argument cuCtxCreate", cuda_13,
     "cuCtxCreate(&context, nullptr, flags, device)"},
    {"cudaGraphEdgeData", "the graph API without edge data", cuda_13,
     "the same call with nullptr for the edge data"},
    {"clockRate", "cudaDeviceProp::clockRate", cuda_13,
     "cudaDeviceGetAttribute with cudaDevAttrClockRate"},
    {"memoryClockRate", "cudaDeviceProp::memoryClockRate", cuda_13,
     "cudaDeviceGetAttribute with cudaDevAttrMemoryClockRate"},
    {"computeMode", "cudaDeviceProp::computeMode", cuda_13,
     "cudaDeviceGetAttribute with cudaDevAttrComputeMode"},
    {"deviceOverlap", "cudaDeviceProp::deviceOverlap", cuda_13, "asyncEngineCount"},
    {"kernelExecTimeoutEnabled", "cudaDeviceProp::kernelExecTimeoutEnabled", cuda_13,
     "cudaDeviceGetAttribute with cudaDevAttrKernelExecTimeout"},
    {"cooperativeMultiDeviceLaunch", "cudaDeviceProp::cooperativeMultiDeviceLaunch", cuda_13,
     "cooperativeLaunch"},
    {"\"cub\" has no member \"Sum\"", "cub::Sum", cuda_13, "cuda::std::plus<>"},
    {"\"cub\" has no member \"Max\"", "cub::Max", cuda_13, "cuda::maximum<>"},
    {"\"cub\" has no member \"Min\"", "cub::Min", cuda_13, "cuda::minimum<>"},
    {"\"cub\" has no member \"TransformInputIterator\"", "cub::TransformInputIterator", cuda_13,
     "thrust::transform_iterator"},
});

}  // namespace

std::span<const RemovedApi> removed_apis() { return table; }

}  // namespace nvcc_shim
