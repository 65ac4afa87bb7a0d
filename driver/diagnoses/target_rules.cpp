#include "driver/diagnoses/rules.hpp"
#include "driver/targets/target.hpp"

namespace nvcc_shim {
namespace {

Finding failed_detection(const std::string& result) {
  return {Code::invalid_target,
          formatted("the build's GPU detection failed, and gave {} as the target", result),
          "Name the GPUs yourself, as in CMAKE_CUDA_ARCHITECTURES=86, TORCH_CUDA_ARCH_LIST=8.6 or "
          "-arch=sm_86."};
}

Finding invalid_target(const std::string& name) {
  if (numbers_in(name).empty()) return failed_detection("'" + name + "'");
  return {Code::invalid_target, formatted("'{}' is not a known GPU target", name),
          "Write it as sm_86 or compute_86; `nvcc --list-gpu-code` lists this toolkit's targets. "
          "For a GPU newer than those, install a newer CUDA."};
}

Diagnosis explain_target(const Failure& failure, const std::string& name) {
  if (name == "native" || name.starts_with("all")) {
    return Finding{Code::toolkit_too_old,
                   formatted("{} does not support the target '{}'", failure.toolkit_title(), name),
                   failure.advise_toolkit(added_in("-arch=native"))};
  }
  const auto target = Target::parse(name);
  const auto first = target ? first_release_with(*target) : std::nullopt;
  if (!target || !first) return invalid_target(name);

  const auto last = last_release_with(*target);
  // Without the release, a removed target is far more likely too old than too new.
  if (!last || failure.release().value_or(*first) < *first) {
    return Finding{Code::target_too_new, failure.requires_release(name, *first),
                   failure.advise_toolkit(*first) +
                       " Or set NVCC_SHIM_TOO_NEW=ptx to let the driver compile for that GPU."};
  }
  const int renamed = renamed_target(target->number);
  return Finding{
      Code::target_removed,
      renamed != 0 ? formatted("{} was renamed to sm_{} after CUDA {}", name, renamed, last->text())
                   : formatted("{} was removed after CUDA {}", name, last->text()),
      "Update the build's GPU targets." + failure.advise_repair("targets")};
}

Finding needs_target(const std::string& feature, const std::string& target) {
  return {
      Code::target_lacks_feature,
      formatted("{} requires {}, but the build includes a target that lacks it", feature, target),
      formatted("Build for {} only, or guard that code with #if __CUDA_ARCH__.", target)};
}

Finding needs_mask(const std::string& feature) {
  return {Code::api_removed,
          formatted("{} without a mask is not supported on sm_70 and later", feature),
          "Use the _sync form, such as __shfl_down_sync(0xffffffff, value, delta)."};
}

Diagnosis explain_ptx_feature(const Failure& /*failure*/, const Match& match) {
  const auto text = match.unwrapped();
  const std::string feature(
      between(text.substr(std::min(text.find("error"), text.size())), "'", "'"));
  if (text.contains("without '.sync'")) return needs_mask(feature);
  const std::string needed(between(text, "requires .target ", " "));
  if (!needed.empty()) return needs_target(feature, needed + " or later");
  // These exist for one architecture each, under a name with a suffix.
  if (feature.contains("wgmma") || feature.contains("setmaxnreg")) {
    return needs_target(feature, "sm_90a");
  }
  if (feature.contains("tcgen05")) return needs_target(feature, "sm_100a");
  const std::string given(between(text, ".target '", "'"));
  return needs_target(feature,
                      formatted("another target than {} (often one ending in 'a')", given));
}

Diagnosis explain_missing_overload(const Failure& failure, const Match& match) {
  const auto types = replace_all(
      std::string(between(match.unwrapped(), "argument types are: (", ")")), "const ", "");
  const auto lowest = failure.lowest_target();
  if (types == "double *, double" && lowest.value_or(0) < 60) {
    return needs_target("atomicAdd on double", "sm_60 or later");
  }
  const bool is_half = types == "__half *, __half" || types == "half *, half";
  return is_half && lowest.value_or(0) < 70
             ? Diagnosis(needs_target("atomicAdd on half", "sm_70 or later"))
             : std::nullopt;
}

// Each is declared only from that target on. On a newer one, the user forgot an #include.
Diagnosis explain_missing_intrinsic(const Failure& failure, const Match& match) {
  const std::string name(between(match.line, "identifier \"", "\" is undefined"));
  if (has(std::array{"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__any", "__all",
                     "__ballot"},
          name) &&
      failure.lowest_target().value_or(70) >= 30) {
    return needs_mask(name);
  }
  const auto intrinsics = std::to_array<std::pair<std::string_view, int>>({{"__hfma", 53},
                                                                           {"__hadd2", 53},
                                                                           {"__hmul", 53},
                                                                           {"__hsub", 53},
                                                                           {"__dp4a", 61},
                                                                           {"__dp2a", 61},
                                                                           {"__nanosleep", 70},
                                                                           {"__match_a", 70},
                                                                           {"__reduce_", 80}});
  for (const auto& [start, first] : intrinsics) {
    if (name.starts_with(start) && failure.lowest_target().value_or(first) < first) {
      return needs_target(name, formatted("sm_{} or later", first));
    }
  }
  return {};
}

}  // namespace

Rules target_rules() {
  return {
      {{"requires .target sm_", "not supported on .target"}, explain_ptx_feature},
      {{"function \"atomicAdd\" matches"}, explain_missing_overload},
      {{"identifier \"__"}, explain_missing_intrinsic},
      {{"are only supported for sm_"},
       [](const Failure&, const Match& match) -> Diagnosis {
         return needs_target(
             "this part of libcu++",
             formatted("sm_{} or later", between(match.unwrapped(), "for sm_", " ")));
       }},
      {{"no kernel image is available"},
       always(Code::no_kernel_image, "the program contains no code for the GPU that it ran on",
              "Add that GPU's target to the build; `nvcc-shim doctor` shows it.")},
      {{"arch_list[-1] += '+PTX'", "no GPU was detected", "CUDA_ARCHITECTURES is empty"},
       [](const Failure&, const Match&) -> Diagnosis { return failed_detection("an empty list"); }},
      {{"Unsupported gpu architecture"},
       [](const Failure& failure, const Match& match) {
         return explain_target(failure, match.quoted());
       }},
      {{"is not defined for option 'gpu-"},
       [](const Failure& failure, const Match& match) {
         return explain_target(failure, std::string(between(match.unwrapped(), "Value '", "'")));
       }},
      {{"not allowed when compiling for multiple GPU"},
       always(Code::one_target_only,
              "-ptx, -cubin and -optix-ir write code for one GPU target, and this command "
              "lists several",
              "Give it one; in CMake, set that target's CUDA_ARCHITECTURES property to a "
              "single value.")},
  };
}

}  // namespace nvcc_shim
