// The last use of a single-valued option wins, but an earlier one can still be fatal: always on old
// toolkits, and on any if it is a -std that the toolkit lacks.
#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {

void repair_repeated_options(RepairContext& call) {
  if (!call.toolkit.is_known()) return;
  const bool any_repeat_is_fatal = call.toolkit.release < added_in("accepts-repeated-options");
  const auto& arguments = call.command_line.arguments();
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (!argument.option || argument.option->arity != Arity::single ||
        argument.option == &newer_option)
      return {};
    const bool is_rejected =
        argument.is("-std") && !call.toolkit.has_option("-std=" + argument.value);
    if (!any_repeat_is_fatal && !is_rejected) return {};
    const auto* const end = arguments.data() + arguments.size();
    if (!has(&argument + 1, end, argument.option, &Argument::option)) return {};
    call.note(
        formatted("removed the overridden {} {}", argument.option->long_name, argument.value));
    return Arguments();
  });
}

}  // namespace nvcc_shim
