// The `nvcc` executable. It has no options of its own.
#include "driver/shim/shim.hpp"
#include "env/os/entry.hpp"

namespace nvcc_shim {

Exit program_main(Machine& machine, const Strings& arguments) {
  return run_as_nvcc(machine, arguments);
}

}  // namespace nvcc_shim
