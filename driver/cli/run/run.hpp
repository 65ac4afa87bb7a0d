// The parts of `nvcc-shim run` and `nvcc-shim env`.
#pragma once

#include "driver/plan/context.hpp"
#include "env/os/interception.hpp"

namespace nvcc_shim {

inline constexpr std::array root_variables{"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT",        "CUDAHOME",
                                           "CUDAPATH",  "CUDA_DIR",  "CUDA_INSTALL_PATH"};
inline constexpr std::array cmake_root_variables{"CUDAToolkit_ROOT", "CUDA_BIN_PATH"};

// The build's command, with the variables that lead it to the shim. Its program is empty if it was
// not found. `report` may be empty.
Command prepare_build(Context& context, const Strings& words, const std::string& report);

// Neither adds a folder twice, so `env` can be applied again.
void put_first_on_path(const Paths& paths, Environment& environment, const std::string& folder);
void put_last_on_path(const Paths& paths, Environment& environment, const std::string& folder);

// Makes or updates a view of the toolkit. Build trees remember its path, so it goes with the user's
// data.
std::string make_run_view(Context& context, const Toolkit& toolkit);

// Linux: what makes every nvcc that the command starts reach the shim.
Interception interception_for(Context& context, const std::string& report);

// Takes out of TORCH_CUDA_ARCH_LIST what the installed PyTorch's extension builder would refuse.
void trim_torch_targets(Context& context, Command& command);

// Linux: gives a toolkit to a build that would find none, or the one that a setting names.
void offer_toolkit(Context& context, Command& command);

// Those of `names` that the command or its Makefiles and scripts use as a folder and never set or
// test.
Strings variables_without_default(const Machine& machine, const Command& command,
                                  const Strings& names);

// Windows: our environment, with every way of finding a toolkit leading to a view of that same
// toolkit.
Environment environment_with_views(Context& context);

// Windows: loads vcvars for a toolset that the toolkit accepts, unless the prompt has a compiler.
void add_developer_prompt(Context& context, Environment& environment);

// Windows: makes the command start what cmd.exe would for that name, if there is any.
void resolve_as_cmd(const Machine& machine, const std::string& name, Command& command);

}  // namespace nvcc_shim
