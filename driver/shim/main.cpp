// The `nvcc` executable. It has no options of its own.
#include "driver/shim/shim.hpp"
#include "driver/view/view.hpp"
#include "env/os/entry.hpp"

namespace nvcc_shim {

Exit program_main(Machine& machine, const Strings& arguments) {
  if (const auto call = call_for_upgraded_shim(machine, arguments)) {
    Exit exit;
    if (attempt([&] { exit = machine.exec(*call); })) return exit;
  }
  return run_as_nvcc(machine, arguments);
}

}  // namespace nvcc_shim
