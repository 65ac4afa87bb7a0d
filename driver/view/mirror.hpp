// Hard links or copies, for what Windows cannot reach through a junction. A mirror is renewed when
// its source folder changes, and never replaces a file that it did not make.
#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// The names, inside the folder, of what a mirror made there.
Strings mirrored_files(const Machine& machine, const std::string& folder);

void mirror_folder(Machine& machine, const std::string& from, const std::string& to);
void mirror_files(Machine& machine, const std::string& from, const std::string& to,
                  const Strings& names);

}  // namespace nvcc_shim
