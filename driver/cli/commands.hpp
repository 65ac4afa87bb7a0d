// The commands of `nvcc-shim`. Each returns its exit status, and throws FatalError or Error to fail
// with a message.
#pragma once

#include "env/os/machine.hpp"

namespace nvcc_shim {

// `release`, the value of --cuda, may be empty. So may `file`.
Exit doctor_command(Machine& machine, const std::string& release, const std::string& file,
                    bool as_json);
Exit plan_command(Machine& machine, const Strings& nvcc_arguments);
// `subject` is a log, "-" or a message code.
Exit explain_command(Machine& machine, const std::string& subject);
// `nvcc` may be empty.
Exit init_command(Machine& machine, const std::string& release, const std::string& folder,
                  const std::string& nvcc);
Exit run_command(Machine& machine, const std::string& release, const Strings& words);
// `shell_name` may be empty.
Exit env_command(Machine& machine, const std::string& release, const std::string& shell_name);
Exit list_views_command(Machine& machine);
Exit remove_view_command(Machine& machine, const std::string& folder);
// Removes those of `run` whose toolkit is gone.
Exit prune_views_command(Machine& machine);
// For ccache's compiler_check, which asks about every compiler of a build.
Exit fingerprint_command(Machine& machine, const std::string& compiler);

}  // namespace nvcc_shim
