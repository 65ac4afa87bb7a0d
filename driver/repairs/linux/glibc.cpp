#include "driver/repairs/linux/host_setup.hpp"
#include "env/gcc/math_overlay.hpp"

namespace nvcc_shim {

void repair_glibc(RepairContext& call) {
  if (!call.intent.compiles_cuda || call.toolkit.include_dir.empty()) return;
  const auto& known = call.plan.math_clashes;
  const Strings clashes = known ? *known : test_compiler_in_effect(call).clashes;
  if (clashes.empty()) return;
  const auto folder = call.plan.add_folder(
      call.context, "glibc",
      {{std::string(math_overlay_name), {FileKind::text, math_overlay(clashes)}}}, true);
  call.command_line.prepend(Argument::of("-I", folder));
  call.note(formatted("hid glibc's declarations of {}", join(clashes, ", ")));
}

}  // namespace nvcc_shim
