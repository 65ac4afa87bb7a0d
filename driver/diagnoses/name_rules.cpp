// A name that is not declared, because of an #include, the C++ standard or a library's version.
#include "driver/compat/implicit_includes.hpp"
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"
#include "env/cuda/libraries.hpp"

namespace nvcc_shim {
namespace {

struct CudaNames {
  Release since;
  std::string_view names;
};

constexpr auto new_cuda_names = std::to_array<CudaNames>({
    {{9, 0}, "__shfl_sync __shfl_down_sync __shfl_xor_sync __syncwarp __ballot_sync"},
    {{10, 0}, "cudaGraph_t cudaGraphExec_t cudaStreamCaptureStatus* cudaStreamCaptureMode*"},
    {{11, 0}, "CUBLAS_COMPUTE_* cublasComputeType_t CUDA_R_16BF CUBLAS_TF32_TENSOR_OP_MATH"},
    {{11, 2}, "cudaMallocAsync cudaFreeAsync cudaMemPool*"},
    {{11, 7}, "__grid_constant__"},
    {{11, 8}, "__nv_fp8* CUDA_R_8F_E* cudaLaunchKernelEx* cudaLaunchConfig_t cudaLaunchAttribute*"},
    {{12, 0}, "CUtensorMap* cuTensorMap* CU_TENSOR_MAP_*"},
    {{12, 4}, "CUgreenCtx cuGreenCtx* CUmemFabricHandle CU_MEM_HANDLE_TYPE_FABRIC"},
    {{12, 8}, "__nv_fp4* CUDA_R_4F_E2M1 cudaMemcpyBatchAsync"},
});

struct RemovedNames {
  const char* library;
  std::string_view names;
  const char* remedy;
};

constexpr auto removed_library_names = std::to_array<RemovedNames>({
    {"cuDNN 8",
     "CUDNN_CONVOLUTION_FWD_PREFER* CUDNN_CONVOLUTION_FWD_SPECIFY* CUDNN_CONVOLUTION_FWD_NO_W* "
     "CUDNN_CONVOLUTION_BWD_* cudnnGetConvolutionForwardAlgorithm cudnnSetRNNDescriptor "
     "cudnnConvolutionFwdPreference_t",
     "Use the functions that end in _v7 or _v8, or cuDNN 7."},
    {"cuDNN 9",
     "cudnnRNNForwardTraining cudnnRNNForwardInference cudnnSetRNNDescriptor_v6 cudnnGetRNN*",
     "Use the functions that end in _v8, or cuDNN 8."},
    {"C++17",
     "std::auto_ptr std::random_shuffle std::binary_function std::unary_function std::bind2nd "
     "std::ptr_fun",
     "Use its replacement, or -std=c++14."},
    {"PyTorch 1.5", "AT_CHECK", "Use TORCH_CHECK."},
    {"PyTorch 1.11", "THC* THArgCheck THError THFloat*",
     "Port the code to ATen, or use PyTorch 1.10."},
});

Finding needs_include(const LocatedError& error, const std::string& name, std::string_view header) {
  return {Code::include_missing,
          formatted("{} uses {} without <{}>, which other headers may once have brought along",
                    error.file, name, header),
          formatted("Add #include <{0}>, or pass -include {0}.", header)};
}

// These libraries add and remove names with every release.
Diagnosis explain_library_name(const Failure& failure, const LocatedError& error,
                               const std::string& name) {
  const CudaLibrary* const library =
      name.starts_with("CU_")
          ? library_named("cuda")
          : library_with_symbol(name.starts_with("cuda") ? name : to_lower(name));
  if (failure.context || !library || name.contains("::")) return {};
  // Only a CUDA source has the runtime's header without asking.
  if (library->name == "cudart" && !error.message.contains("identifier \"")) return {};
  return Finding{
      Code::api_removed,
      formatted("the installed {} headers do not declare {}, which {} uses: it is written for "
                "another version",
                library->name, name, error.file),
      "Use the version that the project names. Otherwise check the name's spelling, and the "
      "#include."};
}

Diagnosis explain_include(const Failure& failure, const LocatedError& error,
                          const std::string& name) {
  const HeaderNames* const found = header_with(name);
  if (!found) return {};
  const auto& [header, names, year, brought_by] = *found;
  const bool is_too_new = year > 11 && failure.standard().value_or(failure.plan ? 17 : 0) < year;
  if (is_too_new &&
      (failure.standard() || header.empty() || year > 17 || error.is_in_library_header()))
    return needs_standard(failure, name, year);
  if (header.empty()) return {};
  Finding finding = needs_include(error, name, header);
  if (is_too_new) finding.remedy += formatted(" It also requires C++{}.", year);
  return finding;
}

Diagnosis explain_name(const Failure& failure, const Match& match) {
  const auto name = undeclared_name(match.line);
  if (!name) return {};
  const auto error = located_error(match.line).value_or(LocatedError{"the code", 0, ""});
  if (*name == "nullptr" || *name == "constexpr") return needs_standard(failure, *name, 11);
  if (auto finding = explain_include(failure, error, *name)) return finding;
  for (const auto& [since, names] : new_cuda_names) {
    if (is_listed(names, *name) && failure.release().value_or(Release()) < since)
      return too_old(failure, *name, since);
  }
  for (const auto& [library, names, remedy] : removed_library_names) {
    if (!is_listed(names, *name)) continue;
    return Finding{Code::api_removed,
                   formatted("{} was removed in {}, and {} uses it", *name, library, error.file),
                   remedy};
  }
  if (auto finding = explain_library_name(failure, error, *name)) return finding;
  const auto hint = between(between(match.following, "is defined in header", "\n"), "<", ">");
  if (hint.empty()) return {};
  return needs_include(error, *name, hint);
}

}  // namespace

Rules name_rules() { return {{{std::from_range, undeclared_patterns}, explain_name}}; }

}  // namespace nvcc_shim
