#include "driver/cli/commands.hpp"
#include "driver/cli/installation.hpp"
#include "driver/planner/compiler_cache.hpp"

namespace nvcc_shim {

Exit fingerprint_command(Machine& machine, const std::string& compiler) {
  const auto program = machine.real_path(machine.absolute(compiler));
  if (!machine.is_file(program)) throw Error("there is no compiler at " + compiler);
  Context context(machine, load_settings(machine, program));
  // By content, so that computers which share a cache agree.
  Strings parts = context.cache.get_or_run({"content"}, {program}, [&] {
    return ProbeCache::Result{{digest(machine.read_whole_file(program))}};
  });
  if (is_shim(context, program)) parts.push_back(fingerprint(context));
  machine.print(Stream::out, join(parts, " ") + "\n");
  return {};
}

}  // namespace nvcc_shim
