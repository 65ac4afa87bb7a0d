#include "driver/repairs/linux/host_setup.hpp"
#include "env/gcc/math_overlay.hpp"

namespace nvcc_shim {

void repair_glibc(RepairContext& call) {
  if (!call.intent.compiles_cuda || call.context.toolkit().include_dir.empty()) return;
  const auto& known = call.plan.math_clashes;
  const Strings clashes = known ? *known : test_compiler_in_effect(call).clashes;
  if (clashes.empty()) return;
  const auto folder = call.plan.add_folder(
      call.paths, call.context.storage_directory(true), "glibc",
      {{std::string(math_overlay_name), {PlannedFile::Kind::text, math_overlay(clashes)}}});
  call.command_line.prepend(Argument::of("-I", folder));
  call.note(formatted("hid glibc's declarations of {}", join(clashes, ", ")));
}

}  // namespace nvcc_shim
