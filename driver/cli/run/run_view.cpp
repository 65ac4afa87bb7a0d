#include "driver/cli/installation.hpp"
#include "driver/cli/run/run.hpp"
#include "driver/view/view.hpp"
#include "env/os/user_directories.hpp"

namespace nvcc_shim {

std::pair<std::string, bool> make_run_view(Context& context, const Toolkit& toolkit) {
  Machine& machine = context.machine;
  const auto directory = user_data_directory(machine);
  if (!machine.ensure_private_directory(directory)) {
    throw Error("cannot keep a toolkit view without a home directory that only you can write to");
  }
  const auto root = context.paths.join(directory, "cuda-" + digest(toolkit.nvcc).substr(0, 8));
  return {root, make_view(machine, toolkit, shim_path(machine), root).empty()};
}

}  // namespace nvcc_shim
