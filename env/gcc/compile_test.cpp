#include "env/gcc/compile_test.hpp"

#include "env/cuda/host_limits.hpp"
#include "env/gcc/math_overlay.hpp"

namespace nvcc_shim {
namespace {

// The headers that nvcc's front end most often fails to parse.
constexpr std::string_view sample =
    "#include <vector>\n#include <functional>\n#if __cplusplus >= 201103L\n#include "
    "<chrono>\n#endif\n";

// An error in a header is caused by the compiler. Any other may be the toolkit's, or transient.
std::string header_error_in(const ProbeOutput& output) {
  if (!output.is_conclusive() || output.text.contains("cuda_runtime.h: No such")) return {};
  for (const auto& line : split(output.text, "\n")) {
    if (line.contains(": error") || line.contains(": fatal error")) {
      return line.starts_with('/') || line.starts_with("probe.cu") ? line : "";
    }
  }
  return {};
}

// One field: the first error, empty if it works. None if unknown.
ProbeCache::Result compile_sample(const Prober& prober, const CompileTest& test,
                                  const Compiler& compiler) {
  Machine& machine = prober.machine;
  Command command{test.toolkit.nvcc, {"-ptx", "probe.cu"}, probe_environment(test.environment)};
  append(command.arguments, test.flags);
  append(command.arguments, {"-ccbin", compiler.program});
  for (const auto& directory : test.include_dirs) {
    if (!is_c_library_dir(machine, compiler, directory)) {
      append(command.arguments, {"-isystem", directory});
    }
  }
  constexpr std::chrono::seconds timeout(60);
  machine.write_file(prober.temp_dir.file("probe.cu"), sample, Access::ordinary);
  ProbeOutput output = prober.run(command, timeout);

  const Strings clashes = math_clashes_in(output.text);
  if (!clashes.empty()) {
    const auto header = machine.paths().join(prober.temp_dir.file("overlay"), math_overlay_name);
    machine.make_private_directory(machine.paths().parent(header));
    machine.write_file(header, math_overlay(clashes), Access::ordinary);
    command.arguments.insert(command.arguments.begin(), "-Ioverlay");
    output = prober.run(command, timeout);
  }
  Strings fields{output.exit.succeeded() ? "" : header_error_in(output)};
  if (!output.exit.succeeded() && fields.front().empty())
    return {.fields = {}, .is_cacheable = false};

  Strings sources = compiler.parts;
  sources.push_back(host_config_path(machine, test.toolkit));
  // Users patch this one by hand for a new glibc.
  sources.push_back(test.toolkit.include_dir + "/crt/math_functions.h");
  for (const auto& directory : test.include_dirs) sources.push_back(directory);
  // A missing header may be installed tomorrow, and we could not tell.
  return {fields, sources, !fields.front().contains("fatal error")};
}

}  // namespace

Strings CompileTest::key() const {
  return {toolkit.root, pack(flags), pack(include_dirs), pack(compiler_variables(environment))};
}

CompileTestResult run_compile_test(const Prober& prober, const CompileTest& test,
                                   const Compiler& compiler) {
  if (!compiler.compiles_cpp) return CompileTestResult::unknown;
  Strings key{"compile-test", compiler.signature};
  append(key, test.key());
  const Strings fields = prober.cache.get_or_run(key, {test.toolkit.nvcc, compiler.program}, [&] {
    return compile_sample(prober, test, compiler);
  });
  if (fields.empty()) return CompileTestResult::unknown;
  return fields.front().empty() ? CompileTestResult::works : CompileTestResult::fails;
}

bool is_c_library_dir(const Machine& machine, const Compiler& compiler,
                      const std::string& directory) {
  return machine.exists(directory + "/features.h") &&
         has(compiler.include_dirs, machine.real_path(directory));
}

}  // namespace nvcc_shim
