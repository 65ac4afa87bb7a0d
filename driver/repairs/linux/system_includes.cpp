// Naming the C library's own folder as a system folder makes <cmath> lose <math.h>.
#include "driver/command/tokenizers.hpp"
#include "driver/repairs/repairs.hpp"
#include "env/gcc/compile_test.hpp"

namespace nvcc_shim {

void repair_system_includes(RepairContext& call) {
  if (!call.remedy()) return;
  std::optional<Compiler> compiler;
  const auto is_harmful = [&](const std::string& directory) {
    if (!call.machine.exists(directory + "/features.h")) return false;
    if (!compiler) compiler = describe_host_compiler(call.context, call.plan);
    if (!is_c_library_dir(call.machine, *compiler, directory)) return false;
    call.note(formatted("{} is built into the compiler", directory));
    return true;
  };

  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (!argument.is("-isystem")) return {};
    Strings directories = split_path_list(Os::posix, argument.value);
    if (std::erase_if(directories, is_harmful) == 0) return {};
    if (directories.empty()) return Arguments();
    return Arguments{argument.with_value('"' + join(directories, "\",\"") + '"')};
  });

  Strings directories = call.environment.get_list("CPLUS_INCLUDE_PATH");
  if (std::erase_if(directories, is_harmful) == 0) return;
  call.environment.set_list("CPLUS_INCLUDE_PATH", directories);
}

}  // namespace nvcc_shim
