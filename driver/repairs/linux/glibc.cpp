#include "driver/repairs/repairs.hpp"
#include "env/gcc/math_overlay.hpp"

namespace nvcc_shim {

void repair_glibc(RepairContext& call) {
  if (!call.remedy()) return;
  const Strings clashes = math_clashes_in(call.remedy()->evidence);
  if (clashes.empty()) return;
  const auto folder = call.plan.add_folder(
      call.context, "glibc",
      {{std::string(math_overlay_name), {FileKind::text, math_overlay(clashes)}}}, true);
  call.command_line.prepend(Argument::of("-I", folder));
  call.note(formatted("hid glibc's declarations of {}", join(clashes, ", ")));
}

}  // namespace nvcc_shim
