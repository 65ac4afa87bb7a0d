#include "env/state/prober.hpp"

#include "env/os/interception_names.hpp"

namespace nvcc_shim {

bool ProbeOutput::is_conclusive() const {
  if (exit.succeeded()) return true;
  const Words transient_errors{
      "No space left",           "Disk quota",          "Killed",
      "out of memory",           "Cannot allocate",     "died due to signal",
      "temporarily unavailable", "Too many open files", "Terminated",
      "size limit exceeded"};
  return !exit.timed_out && exit.signal == 0 && !text.empty() &&
         !contains_any(text, transient_errors);
}

Environment probe_environment(Environment environment) {
  for (const auto* name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN",
                           "VS_UNICODE_OUTPUT", intercepted_variable}) {
    environment.unset(name);
  }
  environment.set("LC_ALL", "C");
  return environment;
}

ProbeOutput capture(Machine& machine, const Command& command,
                    std::optional<std::chrono::seconds> timeout) {
  constexpr std::size_t largest_output = 4 << 20;
  ProbeOutput output;
  const auto keep = [&](Stream /*stream*/, std::string_view piece) {
    output.text += piece.substr(0, largest_output - output.text.size());
    return true;
  };
  try {
    output.exit =
        machine.run(command, {.streams = Streams::unconnected, .sink = keep, .timeout = timeout});
  } catch (const Error& error) {
    output = {{.code = 127}, error.what()};
  }
  return output;
}

ProbeOutput Prober::run(Command command, std::chrono::seconds timeout) const {
  const auto placed = attempt([&] { command.working_directory = temp_dir.path(); });
  if (!placed) return {{.code = 127}, placed.error().what()};
  set_temp_directory(command.environment, machine.os(), command.working_directory);
  return capture(machine, command, timeout);
}

}  // namespace nvcc_shim
