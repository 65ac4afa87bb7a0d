#include "driver/cli/installation.hpp"

#include "driver/messages/finding.hpp"
#include "env/os/installation.hpp"

namespace nvcc_shim {

std::string shim_path(const Machine& machine) {
  const auto paths = machine.paths();
  const auto prefix = own_prefix(machine);
  // In an installation, the nvcc beside us may be a real one.
  const bool is_build_tree = machine.exists(paths.join(prefix, "CMakeCache.txt"));
  auto installed = paths.join(prefix, paths.program(installed_shim));
  if (!is_build_tree && machine.is_program(installed)) return installed;
  auto beside =
      paths.join(paths.parent(machine.real_path(machine.own_path())), paths.program("nvcc"));
  // Only a shim has this text in it.
  if (is_build_tree || machine.read_file(beside, 16 << 20).value_or("").contains(loop_variable)) {
    return beside;
  }
  throw Error(formatted("the shim is missing from {}; install nvcc-shim again", installed));
}

std::string data_file(const Machine& machine, std::string_view name) {
  return machine.paths().join(own_prefix(machine), formatted("share/nvcc-shim/{}", name));
}

bool is_shim(const Context& context, const std::string& program) {
  return context.paths.stem(program) == "nvcc" && context.machine.is_program(program) &&
         !describe_toolkit(context.prober, program);
}

const Toolkit& complete_toolkit(Context& context) {
  const Toolkit& toolkit = context.toolkit();
  if (toolkit.is_known() && !toolkit.include_dir.empty()) return toolkit;
  throw FatalError(
      {Code::toolkit_incomplete,
       formatted("{} is not a working nvcc, or its CUDA headers are missing", toolkit.nvcc),
       "Run `nvcc-shim doctor`."});
}

}  // namespace nvcc_shim
