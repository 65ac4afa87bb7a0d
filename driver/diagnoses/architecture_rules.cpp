// Code that needs more than one of its GPU targets has.
#include "driver/diagnoses/rules.hpp"
#include "driver/scan/missing_names.hpp"
#include "driver/targets/target.hpp"

namespace nvcc_shim {
namespace {

Finding needs_target(const std::string& feature, int first) {
  return {Code::target_lacks_feature,
          formatted("{} requires sm_{} or later, but the build includes a target that lacks it",
                    feature, first),
          formatted("Build only for such targets (-arch=sm_{0}), or guard that code with #if "
                    "__CUDA_ARCH__ >= {0}0.",
                    first)};
}

// -arch=sm_90a also builds compute_90, which lacks what the suffix adds.
Finding needs_suffix(const std::string& feature, int number) {
  return {
      Code::target_lacks_feature,
      formatted("{} requires sm_{}a, but the build includes a target that lacks it", feature,
                number),
      formatted("Use -gencode arch=compute_{0}a,code=sm_{0}a and no -arch (in CMake, {0}a-real).",
                number)};
}

Finding needs_mask(const Failure& failure, const std::string& feature) {
  constexpr Release removal = removed_in("sm_60");
  return {
      Code::api_removed,
      formatted("{} without a mask is not supported on sm_70 and later", feature),
      formatted("Use the _sync form, such as __shfl_down_sync(0xffffffff, value, delta), or only "
                "the target compute_60{}.",
                failure.release() < removal ? "" : " with " + failure.toolkit_before(removal))};
}

int number_after(std::string_view text, std::string_view mark) {
  const auto numbers = numbers_in(between(text, mark, " "));
  return numbers.empty() ? 0 : numbers.front();
}

Diagnosis explain_ptx_feature(const Failure& failure, const Match& match) {
  const auto text = match.unwrapped();
  const std::string feature(
      between(text.substr(std::min(text.find("error"), text.size())), "'", "'"));
  if (text.contains("without '.sync'")) return needs_mask(failure, feature);
  if (match.pattern.contains("ISA")) {
    const auto isa = Release::parse(between(text, "ISA .version ", " "));
    return too_old(failure, feature, release_of_ptx(isa));
  }
  if (const int first = number_after(text, "requires .target sm_"))
    return needs_target(feature, first);
  const int given = number_after(text, "'sm_");
  if (feature.contains("wgmma")) return needs_suffix(feature, 90);
  if (feature.contains("tcgen05") || text.contains("cta_group"))
    return needs_suffix(feature, given / 10 == 10 || given == 110 ? given : 100);
  if (given < 90) return needs_suffix(feature, feature.contains("setmaxnreg") ? 90 : 100);
  if (!text.contains(formatted("'sm_{}'", given))) {
    return Finding{Code::target_lacks_feature,
                   formatted("{} does not exist on sm_{}", feature, given),
                   "Build that file only for the GPUs that it was written for."};
  }
  // Hopper's suffix adds little else.
  return needs_suffix(feature, given == 90 && !feature.contains("setmaxnreg") ? 100 : given);
}

Diagnosis below(const Failure& failure, const std::string& feature, int first) {
  if (failure.lowest_target().value_or(0) >= first) return {};
  return needs_target(feature, first);
}

Diagnosis explain_missing_atomic(const Failure& failure, const Match& match) {
  if (!failure.plan && !match.is_near({"argument types"})) {
    return Finding{Code::target_lacks_feature,
                   "this atomic operation does not exist for that type on one of the targets",
                   "Build only for sm_60 and later for double, sm_70 for half, sm_80 for bfloat16; "
                   "cast any other type."};
  }
  const auto types =
      replace_all(replace_all(std::string(between(match.unwrapped(), "argument types are: (", ",")),
                              "const ", ""),
                  "__", "");
  const auto atomics = std::to_array<std::pair<std::string_view, int>>({{"double *", 60},
                                                                        {"half2 *", 60},
                                                                        {"half *", 70},
                                                                        {"unsigned short *", 70},
                                                                        {"nv_bfloat16 *", 80},
                                                                        {"nv_bfloat162 *", 80},
                                                                        {"float2 *", 90},
                                                                        {"float4 *", 90}});
  const auto found = std::ranges::find(atomics, types, &std::pair<std::string_view, int>::first);
  if (found == atomics.end()) return {};
  return below(failure, formatted("this atomic operation on {}", trim(types, " *")), found->second);
}

// Each is declared only from that target on. On a newer one, the user forgot an #include.
Diagnosis explain_missing_intrinsic(const Failure& failure, const Match& match) {
  const auto name = undeclared_name(match.line).value_or("");
  if (has(std::array{"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__any", "__all",
                     "__ballot"},
          name)) {
    return below(failure, name, failure.lowest_target() ? 30 : 0)
        .value_or(needs_mask(failure, name));
  }
  // Those for half also need their header, so a log must show more than their absence.
  if (starts_with_any(name, {"__h", "h"}) && !failure.lowest_target() && !match.is_near({"half"}))
    return {};
  const auto intrinsics = std::to_array<std::pair<std::string_view, int>>(
      {{"__ldg __funnelshift", 35},
       {"__hfma __hadd __hmul __hsub __hdiv __h2div __hneg __hgt __hlt __hge __hle __heq __hne "
        "__habs __hisnan __hisinf hexp hlog hsqrt hrsqrt hrcp h2exp",
        53},
       {"atomicAdd_ atomicCAS_ atomicExch_ atomicMax_ atomicMin_", 60},
       {"__dp4a __dp2a", 61},
       {"__nanosleep __match_a", 70},
       {"__reduce_ __hmax __hmin __bfloat162bfloat162 __bfloat1622float2 __halves2bfloat162", 80}});
  for (const auto& [starts, first] : intrinsics) {
    if (starts_with_one_of(name, starts)) return below(failure, name, first);
  }
  return {};
}

Diagnosis explain_half(const Failure& failure, const Match& match) {
  if (!match.is_near({"__half", "nv_bfloat16", "\"half\""})) return {};
  const bool is_bfloat = match.is_near({"nv_bfloat16"});
  const bool is_ambiguous = match.pattern.starts_with("more than");
  if (failure.has_flag("-D__CUDA_NO_HALF_") && !failure.has_flag("-U__CUDA_NO_HALF_") &&
      !is_ambiguous) {
    return Finding{Code::flag_missing,
                   "-D__CUDA_NO_HALF_OPERATORS__ and its like, which PyTorch adds, remove the "
                   "operators and conversions of half and bfloat16 that this code uses",
                   "Add -U__CUDA_NO_HALF_OPERATORS__ -U__CUDA_NO_HALF_CONVERSIONS__ "
                   "-U__CUDA_NO_HALF2_OPERATORS__ -U__CUDA_NO_BFLOAT16_CONVERSIONS__."};
  }
  if (!is_ambiguous && !match.pattern.starts_with("no operator")) return {};
  const int first = is_bfloat ? 80 : 53;
  // Later toolkits supply the operators for every target.
  if (failure.release() >= added_in("half-operators") ||
      (!failure.lowest_target() && !is_ambiguous))
    return {};
  return below(failure, is_bfloat ? "bfloat16 arithmetic" : "half arithmetic", first);
}

Diagnosis explain_named_target(const Failure& /*failure*/, const Match& match) {
  const auto text = match.unwrapped();
  if (text.contains("sm_90a")) return needs_suffix("wgmma", 90);
  const int first = std::max(number_after(text, " sm_"), number_after(text, " compute_"));
  const auto feature =
      match.pattern.starts_with("are only") ? "this part of libcu++" : "this feature";
  return needs_target(feature, first == 0 ? 90 : first);
}

Diagnosis explain_limit(const Failure& /*failure*/, const Match& match) {
  const auto text = match.unwrapped();
  const std::string space(between(text, "uses too much ", " ("));
  const auto* remedy = "Make it smaller, or move it to global memory.";
  if (space.starts_with("shared"))
    remedy = "Static shared memory ends at 48 KiB. Use smaller blocks, or dynamic shared memory.";
  if (space.starts_with("parameter"))
    remedy = "Pass a pointer; from CUDA 12.1, sm_70 and later take 32 KiB of parameters.";
  return Finding{Code::kernel_limit,
                 formatted("the device code uses more {} than its target has ({})", space,
                           between(between(text, "uses too much", "\n"), "(", ")")),
                 remedy};
}

}  // namespace

Rules architecture_rules() {
  return {
      {{"requires .target sm_", "not supported on .target", "cannot be compiled for architecture",
        "requires PTX ISA .version"},
       explain_ptx_feature},
      {{"function \"atomicAdd\" matches", "function \"atomicCAS\" matches"},
       explain_missing_atomic},
      {{"identifier \"__", "identifier \"h", "identifier \"atomic"}, explain_missing_intrinsic},
      {{"more than one conversion function from", "no operator \"",
        "no suitable conversion function", "no instance of constructor \"__",
        "no suitable constructor exists to convert", "no suitable user-defined conversion from"},
       explain_half},
      {{"name must be a namespace name", "must be a class or namespace name",
        "has no member \"wmma\""},
       if_near({"nvcuda", "wmma"},
               [](const Failure& failure, const Match&) {
                 return below(failure, "nvcuda::wmma", 70);
               })},
      {{"are only supported for sm_", "is only supported for compute_",
        "allowed for architecture compute_", "supported on architecture sm_",
        "not supported on arch < sm_", "only available for sm_90a",
        "is not supported for this GPU architecture", "require architecture compute_"},
       explain_named_target},
      {{"has already been defined", "cannot overload functions distinguished"},
       if_near({"atomicAdd", "__hmax", "__hmin", "__shfl", "__ldg", "__half"},
               always(Code::symbol_repeated,
                      "the code defines its own version of a function, such as atomicAdd, that "
                      "CUDA now has for this target",
                      "Remove it, or guard it with #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < "
                      "600 or its like."))},
      {{"more than one operator \""},
       if_near({"half"},
               always(Code::flag_missing,
                      "the operators for half in the code clash with those of CUDA 9 and later",
                      "Add -D__CUDA_NO_HALF_OPERATORS__."))},
      {{"uses too much "}, if_near({"ptxas", "nvlink"}, explain_limit)},
      {{"Register allocation failed", "Insufficient registers (", "with max regcount of"},
       always(Code::kernel_limit, "a function needs more registers than the build allows it",
              "Raise or remove -maxrregcount and __launch_bounds__.")},
  };
}

}  // namespace nvcc_shim
