#include "driver/repairs/repairs.hpp"
#include "driver/targets/spelling.hpp"

namespace nvcc_shim {
namespace {

std::string names_of(const std::vector<Target>& targets) {
  Strings names;
  for (const Target& target : targets) append_unique(names, target.name());
  return join(names, ", ");
}

[[noreturn]] void reject_gpu(const Toolkit& toolkit, int gpu) {
  throw FatalError(
      {Code::gpu_unsupported,
       formatted("this build is meant for a GPU of compute capability {}.{}, which {} cannot "
                 "compile for",
                 gpu / 10, gpu % 10, toolkit.title()),
       formatted(
           "CUDA {} is the last release that can. To build for other GPUs only, list them in "
           "NVCC_SHIM_GPUS or set it to none.",
           last_release_with(Target{.number = gpu}).transform(&Release::text).value_or("?"))});
}

// The wording avoids "option" and "-arch", which CMake looks for in a compiler's output.
void warn_of_change(const RepairContext& call, const Support& support, const Gencodes& requested,
                    const Gencodes& built) {
  auto gone = codes_of(requested);
  for (const Gencode& gencode : requested) append_unique(gone, gencode.arch);
  std::erase_if(gone, [&](const Target& target) {
    const bool is_still_arch = has(built, target, &Gencode::arch);
    return support.level(target) == SupportLevel::good || has(codes_of(built), target) ||
           (is_still_arch && !has(codes_of(requested), target));
  });
  auto result = built.empty() ? "the other targets" : names_of(codes_of(built));
  if (call.intent.phase == Phase::device_code && !built.empty()) {
    result =
        (call.command_line.has("-cubin") ? built.front().codes.front() : built.front().arch).name();
  }
  if (call.context.settings.targets.local_only && gone.empty()) {
    call.warn(Code::targets_changed, formatted("building only {}, as targets = local asks", result),
              "The result may not run on other GPUs.");
    return;
  }
  const bool is_deprecation = std::ranges::all_of(gone, [&](const Target& target) {
    return support.level(target) == SupportLevel::deprecated;
  });
  call.warn(Code::targets_changed,
            formatted("{} {} {}; building {} instead", call.toolkit.title(),
                      is_deprecation ? "deprecates" : "cannot compile", names_of(gone), result),
            "Update the build's GPU targets to silence this warning.");
}

// Through CUDA 12.6, a removed target is fatal even where a later -arch overrides it.
void drop_overridden_arch(RepairContext& call, const Support& support) {
  if (call.toolkit.release >= added_in("ignores-overridden-arch")) return;
  const Argument* const last = call.command_line.last("-arch");
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (!argument.is("-arch") || &argument == last) return {};
    const auto target = Target::parse(argument.value);
    if (!target || support.level(*target) != SupportLevel::removed) return {};
    call.note(formatted("removed the overridden target {}", argument.value));
    return Arguments();
  });
}

}  // namespace

void repair_targets(RepairContext& call) {
  if (call.toolkit.targets.empty()) return;
  const Support support(call.toolkit);
  drop_overridden_arch(call, support);
  auto spelled = read_targets(call.command_line);
  if (!spelled) return;
  spelled->request.is_single = call.intent.phase == Phase::device_code;

  TargetPolicy policy = call.context.settings.targets;
  spelled->request.is_lto_compile = call.intent.compiles_cuda && call.command_line.has("-dlto");
  // The link of -dlto objects is narrowed instead.
  policy.local_only &= call.intent.builds() && !spelled->request.is_lto_compile;
  const auto mapping =
      map_targets(spelled->request, support, policy, [&] { return call.context.gpus(); });
  if (mapping.unsupported_gpu != 0) reject_gpu(call.toolkit, mapping.unsupported_gpu);

  const bool loses_keyword =
      mapping.replaces_keyword && spelled->request.keyword != TargetRequest::Keyword::none;
  if (mapping.all() == spelled->request.gencodes && !loses_keyword) return;
  warn_of_change(call, support, spelled->request.gencodes, mapping.all());
  write_targets(call.command_line, *spelled, mapping);
}

}  // namespace nvcc_shim
