#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// The site-packages folders of: the environment that `program` is in, if it is given; the active
// environments; the one that we are installed in; the user; and each Python on PATH.
Strings package_folders(const Machine& machine, const std::string& program = {});

// A file of the first PyTorch in those folders, such as "version.py". Empty if there is none.
std::string read_pytorch_file(const Machine& machine, const std::string& program,
                              const std::string& name);

}  // namespace nvcc_shim
