#include "driver/compat/removed_apis.hpp"

namespace nvcc_shim {
namespace {

using Text = std::string_view;

constexpr Release cuda_11 = removed_in("cuda-10-apis");
constexpr Release cuda_12 = removed_in("cuda-11-apis");
constexpr Release cuda_13 = removed_in("cuda-12-apis");

constexpr RemovedApi gone(Text names, Release since, Text replacement) {
  return {names, since, replacement};
}
constexpr RemovedApi in(Text header, Text names, Text replacement, Release since = cuda_13) {
  return {names, since, replacement, RestoredBy::header, header};
}
constexpr RemovedApi changed(RemovedApi api) {
  api.is_changed = true;
  return api;
}
constexpr RemovedApi shown_by(Text pattern, Text subject, RemovedApi api) {
  api.pattern = pattern;
  api.subject = subject;
  return api;
}
constexpr RemovedApi renamed(Text name, Text new_name, Release since = cuda_13) {
  return {name, since, new_name, RestoredBy::macro, new_name};
}
constexpr RemovedApi macro(Text name, Text definition, Text replacement) {
  return {name, cuda_13, replacement, RestoredBy::macro, definition};
}
constexpr RemovedApi file(Text names, Text includes, Text replacement, Release since = cuda_13) {
  return {names, since, replacement, RestoredBy::file, includes};
}

constexpr Text runtime = "runtime_api.h";
constexpr Text driver = "driver_api.h";
constexpr Text fields = device_fields_header;
constexpr Text thrust = "thrust_functional.h";
constexpr Text cub = "cub_utilities.h";
constexpr Text iterators = "cub_iterators.h";

constexpr Release nvtx_3 = removed_in("nvtx-2");
constexpr Text edge_data = "the same call with nullptr for the edge data";
constexpr Text no_error = "nothing: cuFFT no longer returns it";

constexpr auto table = std::to_array<RemovedApi>({
    // The runtime
    in(runtime, "cudaThreadSynchronize", "cudaDeviceSynchronize"),
    in(runtime, "cudaThreadExit", "cudaDeviceReset"),
    in(runtime, "cudaThreadSetLimit", "cudaDeviceSetLimit"),
    in(runtime, "cudaThreadGetLimit", "cudaDeviceGetLimit"),
    in(runtime, "cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"),
    in(runtime, "cudaThreadGetCacheConfig", "cudaDeviceGetCacheConfig"),
    in(runtime, "cudaSetDoubleForDevice cudaSetDoubleForHost", "nothing: it has no effect"),
    shown_by("cudaMemLocation", "the device number in cudaMemAdvise and cudaMemPrefetchAsync",
             changed(in(runtime, "cudaMemPrefetchAsync cudaMemAdvise",
                        "the form that takes cudaMemLocation{cudaMemLocationTypeDevice, device}"))),
    shown_by(
        "cudaGraphEdgeData", "the graph API without edge data",
        changed(in(runtime,
                   "cudaGraphAddDependencies cudaGraphRemoveDependencies cudaGraphAddNode "
                   "cudaGraphGetEdges cudaGraphNodeGetDependencies cudaGraphNodeGetDependentNodes "
                   "cudaStreamUpdateCaptureDependencies cudaStreamGetCaptureInfo",
                   edge_data))),
    in(runtime, "cudaStreamGetCaptureInfo_v2", "cudaStreamGetCaptureInfo"),
    changed(in(runtime, "cudaGraphExecUpdate",
               "the form that takes a cudaGraphExecUpdateResultInfo", cuda_12)),
    renamed("cudaGetDeviceProperties_v2", "cudaGetDeviceProperties"),
    renamed("cudaEventElapsedTime_v2", "cudaEventElapsedTime"),
    renamed("cudaMemPrefetchAsync_v2", "cudaMemPrefetchAsync"),
    renamed("cudaMemAdvise_v2", "cudaMemAdvise"),
    renamed("cudaGraphAddNode_v2", "cudaGraphAddNode"),
    renamed("cudaGraphAddDependencies_v2", "cudaGraphAddDependencies"),
    renamed("cudaGraphRemoveDependencies_v2", "cudaGraphRemoveDependencies"),
    renamed("cudaGraphGetEdges_v2", "cudaGraphGetEdges"),
    renamed("cudaGraphNodeGetDependencies_v2", "cudaGraphNodeGetDependencies"),
    renamed("cudaGraphNodeGetDependentNodes_v2", "cudaGraphNodeGetDependentNodes"),
    renamed("cudaStreamUpdateCaptureDependencies_v2", "cudaStreamUpdateCaptureDependencies"),
    renamed("cudaStreamGetCaptureInfo_v3", "cudaStreamGetCaptureInfo"),
    renamed("cudaDevAttrMaxTimelineSemaphoreInteropSupported",
            "cudaDevAttrTimelineSemaphoreInteropSupported"),
    macro("cudaDevAttrCooperativeMultiDeviceLaunch", "cudaDevAttrReserved96",
          "cudaDevAttrCooperativeLaunch"),
    in(fields, "cudaDeviceProp::clockRate", "cudaDeviceGetAttribute with cudaDevAttrClockRate"),
    in(fields, "cudaDeviceProp::memoryClockRate",
       "cudaDeviceGetAttribute with cudaDevAttrMemoryClockRate"),
    in(fields, "cudaDeviceProp::computeMode", "cudaDeviceGetAttribute with cudaDevAttrComputeMode"),
    in(fields, "cudaDeviceProp::deviceOverlap", "asyncEngineCount"),
    in(fields, "cudaDeviceProp::kernelExecTimeoutEnabled",
       "cudaDeviceGetAttribute with cudaDevAttrKernelExecTimeout"),
    in(fields, "cudaDeviceProp::maxTexture1DLinear", "cudaDeviceGetTexture1DLinearMaxWidth"),
    in(fields, "cudaDeviceProp::singleToDoublePrecisionPerfRatio",
       "cudaDeviceGetAttribute with cudaDevAttrSingleToDoublePrecisionPerfRatio"),
    in(fields, "cudaDeviceProp::cooperativeMultiDeviceLaunch", "cooperativeLaunch"),
    in("device_functions.h",
       "float_as_int int_as_float float_as_uint uint_as_float saturate mul24 umul24 mulhi mul64hi "
       "float2int float2uint int2float uint2float",
       "the intrinsic with two leading underscores", cuda_12),
    file("cuda_texture_types.h cuda_surface_types.h surface_functions.h texture_fetch_functions.h",
         "cuda_runtime_api.h", "<cuda_runtime.h>"),
    shown_by("texture is not a template", "the texture<> reference",
             gone("textureReference cudaBindTexture* cudaGetTextureReference", cuda_12,
                  "a texture object (cudaCreateTextureObject)")),
    gone("cudaUnbindTexture", cuda_12, "cudaDestroyTextureObject"),
    shown_by("surface is not a template", "the surface<> reference",
             gone("surfaceReference cudaBindSurfaceToArray", cuda_12,
                  "a surface object (cudaCreateSurfaceObject)")),
    shown_by("function(\"cudaDeviceSynchronize\") from a __",
             "cudaDeviceSynchronize in device code",
             gone("", cuda_12, "a launch into cudaStreamTailLaunch")),
    gone("cudaLaunchCooperativeKernelMultiDevice cudaLaunchParams "
         "cooperative_groups::this_multi_grid cooperative_groups::multi_grid_group",
         cuda_13, "cudaLaunchCooperativeKernel on each device"),
    changed(gone("cudaMemcpyBatchAsync cudaMemcpy3DBatchAsync cuMemcpyBatchAsync "
                 "cuMemcpy3DBatchAsync",
                 cuda_13, "the form without failIdx")),
    gone("cudaSignalExternalSemaphoresAsync_v2 cudaWaitExternalSemaphoresAsync_v2", cuda_13,
         "the name without _v2"),
    gone("cudaDevicePropDontCare", cuda_12, "a cudaDeviceProp filled with zeros"),
    gone("cudaProfilerInitialize", cuda_12, "cudaProfilerStart under Nsight Systems"),
    gone("cudaPointerAttributes::memoryType", cuda_11, "its member `type`"),

    // The driver
    shown_by("CUctxCreateParams", "the old form of cuCtxCreate",
             changed(in(driver, "cuCtxCreate", "cuCtxCreate(&context, nullptr, flags, device)"))),
    in(driver, "cuCtxCreate_v2 cuCtxCreate_v3", "cuCtxCreate with a CUctxCreateParams"),
    shown_by("CUmemLocation", "the device number in cuMemAdvise and cuMemPrefetchAsync",
             changed(in(driver, "cuMemPrefetchAsync cuMemAdvise",
                        "the form that takes a CUmemLocation"))),
    shown_by("CUgraphEdgeData", "the graph API without edge data",
             changed(in(
                 driver,
                 "cuGraphAddDependencies cuGraphRemoveDependencies cuGraphAddNode cuGraphGetEdges "
                 "cuGraphNodeGetDependencies cuGraphNodeGetDependentNodes "
                 "cuStreamUpdateCaptureDependencies",
                 edge_data))),
    changed(in(driver, "cuStreamGetCaptureInfo", "the form with more results", cuda_12)),
    in(driver, "cuStreamGetCaptureInfo_v2", "cuStreamGetCaptureInfo"),
    changed(in(driver, "cuGraphInstantiate", "cuGraphInstantiateWithParams", cuda_12)),
    changed(in(driver, "cuGraphExecUpdate", "the form that takes a CUgraphExecUpdateResultInfo",
               cuda_12)),
    renamed("CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS",
            "CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1", cuda_12),
    renamed("CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V2",
            "CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS", cuda_12),
    renamed("CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2",
            "CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR", cuda_12),
    changed(gone("cuGetProcAddress", cuda_12, "the form with a last argument for the status")),
    gone("CU_TARGET_COMPUTE_2*", cuda_12, "a newer target"),

    // Libraries
    file("nvToolsExt.h", "nvtx3/nvToolsExt.h", "<nvtx3/nvToolsExt.h>, which needs no library",
         nvtx_3),
    file("nvToolsExtCuda.h", "nvtx3/nvToolsExtCuda.h", "<nvtx3/nvToolsExtCuda.h>", nvtx_3),
    file("nvToolsExtCudaRt.h", "nvtx3/nvToolsExtCudaRt.h", "<nvtx3/nvToolsExtCudaRt.h>", nvtx_3),
    file("nvToolsExtSync.h", "nvtx3/nvToolsExtSync.h", "<nvtx3/nvToolsExtSync.h>", nvtx_3),
    macro("CUFFT_INCOMPLETE_PARAMETER_LIST", "((cufftResult)0xA)", no_error),
    macro("CUFFT_PARSE_ERROR", "((cufftResult)0xC)", no_error),
    macro("CUFFT_LICENSE_ERROR", "((cufftResult)0xF)", no_error),
    renamed("CUSPARSE_MV_ALG_DEFAULT", "CUSPARSE_SPMV_ALG_DEFAULT", cuda_12),
    renamed("CUSPARSE_COOMV_ALG", "CUSPARSE_SPMV_COO_ALG1", cuda_12),
    renamed("CUSPARSE_CSRMV_ALG1", "CUSPARSE_SPMV_CSR_ALG1", cuda_12),
    renamed("CUSPARSE_CSRMV_ALG2", "CUSPARSE_SPMV_CSR_ALG2", cuda_12),
    renamed("CUSPARSE_MM_ALG_DEFAULT", "CUSPARSE_SPMM_ALG_DEFAULT", cuda_12),
    renamed("CUSPARSE_COOMM_ALG1", "CUSPARSE_SPMM_COO_ALG1", cuda_12),
    renamed("CUSPARSE_COOMM_ALG2", "CUSPARSE_SPMM_COO_ALG2", cuda_12),
    renamed("CUSPARSE_COOMM_ALG3", "CUSPARSE_SPMM_COO_ALG3", cuda_12),
    renamed("CUSPARSE_CSRMM_ALG1", "CUSPARSE_SPMM_CSR_ALG1", cuda_12),
    gone("CUSPARSE_CSR2CSC_ALG2", cuda_12, "CUSPARSE_CSR2CSC_ALG1"),
    gone("cusparseScsrm* cusparseDcsrm* cusparseScsr2csc cusparseDcsr2csc cusparseHybMat_t "
         "cusparseSolveAnalysisInfo_t",
         cuda_11, "cuSPARSE's generic API"),
    gone("cusparseScsrgemm* cusparseDcsrgemm* cusparseScsrsv* cusparseDcsrsv* cusparseScsrsm2* "
         "cusparseDcsrsm2* cusparseCsrmvEx* csrsv2Info_t csrgemm2Info_t csrsm2Info_t "
         "cusparseAlgMode_t CUSPARSE_FORMAT_COO_AOS",
         cuda_12, "cuSPARSE's generic API"),
    gone("CUBLASLT_MATMUL_PREF_MATH_MODE_MASK CUBLASLT_MATMUL_PREF_GAUSSIAN_MODE_MASK "
         "CUBLASLT_MATMUL_PREF_POINTER_MODE_MASK CUBLASLT_MATMUL_PREF_EPILOGUE_MASK "
         "CUBLASLT_MATMUL_PREF_SM_COUNT_TARGET CUBLASLT_ALGO_CAP_MATHMODE_IMPL "
         "CUBLASLT_ALGO_CAP_GAUSSIAN_IMPL",
         cuda_12, "the attributes of the matmul descriptor, and the numerical flags"),
    gone("CUBLASLT_MATMUL_DESC_ATOMIC_SYNC_*", cuda_13, "streams and events"),
    gone("cusolverDnPotrf* cusolverDnPotrs cusolverDnGeqrf* cusolverDnGetrf* cusolverDnGetrs "
         "cusolverDnSyevd* cusolverDnGesvd*",
         cuda_13, "the function with X in its name, such as cusolverDnXpotrf"),
    gone("nvrtcGetNVVM*", cuda_13, "nvrtcGetLTOIR"),

    // Thrust
    in(thrust, "thrust::unary_function thrust::binary_function", "no base class"),
    in(thrust, "thrust::identity", "cuda::std::identity"),
    in(thrust, "thrust::not1 thrust::not2 thrust::unary_negate thrust::binary_negate",
       "cuda::std::not_fn"),
    in(thrust, "thrust::numeric_limits thrust::void_t thrust::remove_cvref thrust::remove_cvref_t",
       "the same name in cuda::std"),
    file("thrust/limits.h thrust/type_traits/void_t.h thrust/type_traits/remove_cvref.h", thrust,
         "<cuda/std/limits> and <cuda/std/type_traits>"),
    file("thrust/optional.h", "thrust_optional.h", "<cuda/std/optional>"),
    file("thrust/system/cuda/detail/par.h", "thrust/system/cuda/execution_policy.h",
         "<thrust/execution_policy.h>", removed_in("thrust-par-header")),
    gone("thrust/async/* thrust/future.h thrust/event.h", cuda_13,
         "the algorithms with thrust::cuda::par_nosync"),
    gone("thrust::null_type", cuda_13, "a tuple with fewer elements"),
    file("thrust/system/cuda/experimental/pinned_allocator.h", "thrust_pinned_allocator.h",
         "thrust::universal_host_pinned_allocator", cuda_12),

    // CUB
    in(cub, "cub::Sum", "cuda::std::plus<>"),
    in(cub, "cub::Max", "cuda::maximum<>"),
    in(cub, "cub::Min", "cuda::minimum<>"),
    in(cub, "cub::Difference cub::Division cub::Equality cub::Inequality",
       "the function object in <cuda/std/functional>"),
    in(cub, "cub::If cub::Equals cub::IsPointer cub::IsVolatile cub::RemoveQualifiers",
       "<cuda/std/type_traits>", removed_in("cub-1-types")),
    in(cub, "cub::Int2Type", "cuda::std::integral_constant"),
    in(cub, "cub::FpLimits", "cuda::std::numeric_limits"),
    in(cub, "cub::DivideAndRoundUp", "cuda::ceil_div"),
    in(cub, "cub::Swap", "cuda::std::swap"),
    in(cub,
       "cub::LaneId cub::WarpId cub::LaneMaskLt cub::LaneMaskLe cub::LaneMaskGt cub::LaneMaskGe",
       "the cuda::ptx::get_sreg function"),
    in(cub,
       "cub::CTA_SYNC cub::CTA_SYNC_AND cub::CTA_SYNC_OR cub::WARP_SYNC cub::WARP_ANY "
       "cub::WARP_ALL cub::WARP_BALLOT cub::SHFL_IDX_SYNC",
       "the intrinsic, such as __syncthreads or __any_sync"),
    macro("CUB_MAX", "(a, b) ((a) < (b) ? (b) : (a))", "cuda::std::max"),
    macro("CUB_MIN", "(a, b) ((b) < (a) ? (b) : (a))", "cuda::std::min"),
    macro("CUB_QUOTIENT_FLOOR", "(a, b) ((a) / (b))", "a division"),
    macro("CUB_QUOTIENT_CEILING", "(a, b) (((a) + (b) - 1) / (b))", "cuda::ceil_div"),
    macro("CUB_ROUND_UP_NEAREST", "(a, b) (((a) + (b) - 1) / (b) * b)", "cuda::round_up"),
    macro("CUB_ROUND_DOWN_NEAREST", "(a, b) ((a) / (b) * b)", "cuda::round_down"),
    in(iterators, "cub::CountingInputIterator", "thrust::counting_iterator"),
    in(iterators, "cub::ConstantInputIterator", "thrust::constant_iterator"),
    in(iterators, "cub::TransformInputIterator", "thrust::transform_iterator"),
    in(iterators, "cub::DiscardOutputIterator", "thrust::discard_iterator"),
    file("cub/iterator/counting_input_iterator.cuh cub/iterator/constant_input_iterator.cuh "
         "cub/iterator/transform_input_iterator.cuh cub/iterator/discard_output_iterator.cuh",
         iterators, "the header in thrust/iterator"),
    gone("cub::DeviceSpmv cub/device/device_spmv.cuh", cuda_13, "cusparseSpMV"),
    gone("cub::GridBarrier* cub/grid/grid_barrier.cuh", cuda_13, "cooperative_groups::this_grid"),
    gone("cub::TexRefInputIterator cub/iterator/tex_ref_input_iterator.cuh",
         removed_in("cub-1-types"), "cub::TexObjInputIterator"),
    gone("cub::Mutex cub/host/mutex.cuh", cuda_13, "std::mutex"),
    gone("cub::min cub::max cub::EnableIf cub::ArrayWrapper", cuda_13, "its like in cuda::std"),
    gone("cub::BAR cub::BFI cub::PRMT cub::IADD3 cub::SHL_ADD cub::SHR_ADD cub::FMUL_RZ "
         "cub::FFMA_RZ cub::ThreadTrap",
         cuda_13, "an intrinsic or inline PTX"),
});

}  // namespace

std::span<const RemovedApi> removed_apis() { return table; }

}  // namespace nvcc_shim
