#include "env/gcc/compiler.hpp"

namespace nvcc_shim {
namespace {

// The order of the cached fields.
enum Field {
  family_at,
  major_at,
  target_at,
  includes_at,
  parts_at,
  wrapped_at,
  signature_at,
  field_count
};

ProbeCache::Result probe_compiler(const Prober& prober, Command command) {
  const Machine& machine = prober.machine;
  command.arguments = {"-x", "c++", "-E", "-dM", "-v", "/dev/null"};
  const ProbeOutput output = prober.run(command);
  const auto& text = output.text;
  if (!output.exit.succeeded()) {
    // Installing g++ adds cc1plus beside cc1, and a driver beside this one.
    const auto compiler = machine.real_path(command.program);
    const bool lacks_cpp = text.contains("cc1plus") || text.contains("No supported gcc");
    if (!lacks_cpp || !output.is_conclusive()) return {.fields = {}, .is_cacheable = false};
    return {{"no C++"}, {machine.paths().parent(compiler), "/usr/bin"}};
  }

  const bool is_clang = text.contains("#define __clang__ ");
  Strings includes;
  Strings parts;
  for (const auto& line : split(between(text, "<...> search starts here:", "End of"), "\n")) {
    const auto directory = machine.real_path(std::string(trim(line)));
    includes.push_back(directory);
    if (machine.exists(directory + "/features.h")) parts.push_back(directory + "/features.h");
  }
  // Behind a cache's link or a script, these are what really runs.
  for (const auto& line : split(text, "\n")) {
    if (line.contains("cc1plus ") || line.contains(" -cc1 ")) {
      parts.emplace_back(trim(split(line, " ").front(), "\""));
    }
  }
  // Clang takes the C++ library of the newest GCC there is.
  const std::string gcc(between(text, "Selected GCC installation: ", "\n"));
  if (!gcc.empty()) append(parts, {machine.paths().parent(gcc), "/usr/include/c++"});

  // Clang is its own compiler proper.
  std::string driver(between(text, "COLLECT_GCC=", "\n"));
  const auto cc1 = text.find(" -cc1 ");
  if (cc1 != std::string::npos)
    driver = split_shell_words(text.substr(text.rfind('\n', cc1) + 1)).front();
  driver = machine.find_command(driver, command.environment).value_or(command.program);

  Strings fields(field_count);
  if (!machine.is_same_file(driver, command.program)) fields[wrapped_at] = driver;
  fields[signature_at] = digest(replace_all(text, prober.temp_dir.path(), ""));
  fields[family_at] = is_clang ? "clang" : "gcc";
  fields[major_at] =
      between(text, is_clang ? "#define __clang_major__ " : "#define __GNUC__ ", "\n");
  fields[target_at] = between(text, "Target: ", "\n");
  fields[includes_at] = pack(includes);
  fields[parts_at] = pack(parts);
  return {fields, parts, fields[wrapped_at].empty()};
}

}  // namespace

std::string Compiler::title() const {
  return formatted("{} {}", family == Family::clang ? "clang" : "gcc", major);
}

std::optional<std::string> resolve_compiler(const Machine& machine, const Environment& environment,
                                            const std::string& ccbin, std::string_view tool) {
  if (!ccbin.empty() && machine.is_directory(ccbin))
    return machine.find_command(machine.paths().join(ccbin, tool), environment);
  return machine.find_command(ccbin.empty() ? std::string(tool) : ccbin, environment);
}

Strings compiler_variables(const Environment& environment) {
  Strings values;
  for (const auto* name : {"CPATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX", "COMPILER_PATH",
                           "INCLUDES", "SYSTEM_INCLUDES", "CUDAFE_FLAGS"}) {
    values.push_back(environment.get(name));
  }
  return values;
}

Compiler describe_compiler(const Prober& prober, const Environment& environment,
                           const std::string& program) {
  // Without the folders that variables add, the result depends on the compiler alone.
  const Strings key{"compiler", environment.get("GCC_EXEC_PREFIX"),
                    environment.get("COMPILER_PATH")};
  const Strings fields = prober.cache.get_or_run(key, {program}, [&] {
    Command command{program, {}, probe_environment(environment)};
    for (const auto* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) command.environment.unset(name);
    return probe_compiler(prober, command);
  });
  if (fields.size() != field_count) return {.program = program, .lacks_cpp = !fields.empty()};
  return {program,
          true,
          false,
          fields[family_at] == "clang" ? Compiler::Family::clang : Compiler::Family::gcc,
          static_cast<int>(parse_number(fields[major_at]).value_or(0)),
          fields[target_at],
          unpack(fields[includes_at]).value_or(Strings()),
          unpack(fields[parts_at]).value_or(Strings()),
          fields[wrapped_at],
          fields[signature_at]};
}

bool is_same_target(std::string_view a, std::string_view b) {
  const auto essentials = [](std::string_view triple) {
    return std::tuple(triple.substr(0, triple.find('-')), triple.contains("linux"),
                      triple.contains("musl"), triple.contains("android"));
  };
  return essentials(a) == essentials(b);
}

}  // namespace nvcc_shim
