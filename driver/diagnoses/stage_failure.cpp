#include "driver/diagnoses/rules.hpp"

namespace nvcc_shim {

Finding out_of_memory(const Failure& failure, const std::string& stage) {
  const auto limit =
      failure.context
          ? formatted(" of the {:.1f} GB that this build may use",
                      static_cast<double>(failure.context->machine.capacity().memory) / 1e9)
          : "";
  return {Code::out_of_memory,
          formatted("{} was killed or ran out{}",
                    stage.empty() ? "a compiler stage (usually cicc or ptxas)" : stage,
                    limit.empty() ? " of memory" : limit),
          "Run fewer jobs (-j, MAX_JOBS, CMAKE_BUILD_PARALLEL_LEVEL, nvcc's --threads): a large "
          "kernel can use 3 to 5 GB."};
}

Finding crashed_stage(const std::string& stage, std::optional<bool> on_empty_file_too) {
  const auto cause = formatted("{} crashed", stage.empty() ? "a compiler stage" : stage);
  if (!on_empty_file_too) {
    return {
        Code::stage_crashed, cause,
        "Compile an empty .cu file. If that crashes too, use a 64-bit host compiler that this CUDA "
        "supports; if not, this source has hit a compiler bug, so try another CUDA release."};
  }
  return *on_empty_file_too ? Finding{Code::stage_crashed, cause + ", and an empty file fails too",
                                      "The problem is in the toolkit or its host compiler, not in "
                                      "your code. Run `nvcc-shim doctor`."}
                            : Finding{Code::stage_crashed, cause + ", while an empty file compiles",
                                      "This source has hit a compiler bug. Try another CUDA "
                                      "release, or simplify the code."};
}

}  // namespace nvcc_shim
