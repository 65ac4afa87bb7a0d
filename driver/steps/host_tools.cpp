#include "driver/steps/host_tools.hpp"

#include "driver/steps/reuse.hpp"
#include "env/base/content_hash.hpp"

namespace nvcc_shim {
namespace {

// The headers that were read, and each place where a new file would be found before one of them.
Strings header_dependencies(std::string_view preprocessed, std::string_view report) {
  Strings headers;
  add_included_files(headers, preprocessed, true);
  if (!headers.empty()) headers.erase(headers.begin());
  Strings places = headers;
  Strings earlier;
  for (const auto& line : split(report, "\n")) {
    if (line.starts_with("ignoring nonexistent")) earlier.emplace_back(between(line, "\"", "\""));
  }
  for (const auto& line : split(between(report, "search starts here:", "End of search"), "\n")) {
    if (!line.starts_with(' ')) continue;
    const std::string folder(trim(line));
    for (const auto& header : headers) {
      if (!header.starts_with(folder)) continue;
      const auto name = trim(std::string_view(header).substr(folder.size()), "/");
      for (const auto& other : earlier) places.push_back(formatted("{}/{}", other, name));
    }
    earlier.push_back(folder);
  }
  return places;
}

// Where the driver looks for its assembler before PATH, and the files that give it options.
Strings driver_files(const Paths& paths, std::string_view report) {
  Strings places;
  for (const auto& folder : split(between(report, "\nCOMPILER_PATH=", "\n"), ":"))
    places.push_back(paths.join(folder, "as"));
  for (const auto& line : split(report, "\n")) {
    for (const auto* start : {"Reading specs from ", "Configuration file: "}) {
      if (line.starts_with(start)) places.emplace_back(between(line, start, "\n"));
    }
  }
  return places;
}

ProbeCache::Result probe_host_tools(Context& context, const Compilation& compilation,
                                    const Strings& options, const std::string& directives) {
  Machine& machine = context.machine;
  const auto source = context.temp_dir.file("directives.cpp");
  const auto output = context.temp_dir.file("directives.ii");
  machine.write_file(source, directives, Access::ordinary);
  Command command{compilation.compiler.program, options, compilation.graph.environment};
  command.environment.set("LC_ALL", "C");
  append(command.arguments, {"-E", "-dD", "-v", "-w", source, "-o", output});
  const ProbeOutput report = capture(machine, command);
  if (!report.exit.succeeded()) return {.fields = {""}, .is_cacheable = false};

  const auto text = machine.read_whole_file(output);
  Strings dependencies = driver_files(context.paths, report.text);
  append(dependencies, compilation.compiler.parts);
  Strings facts{text, report.text};
  for (const auto& tool : dependencies) facts.push_back(machine.stamp(tool));
  append(dependencies, header_dependencies(text, report.text));
  // Calls share the result, and each has its own temp directory.
  const auto hash = content_hash(replace_all(join(facts, "\n"), context.temp_dir.path(), ""));
  // A header of the user's can ask whether other files exist.
  return {{hash}, dependencies, !has(compilation.host_options, "-include")};
}

}  // namespace

std::string host_tools_hash(Context& context, const Compilation& compilation,
                            const std::string& directives) {
  const Step& host = compilation.graph.host();
  const Environment& environment = compilation.graph.environment;
  Strings options;
  // Quoted includes are looked for beside the generated source, which --keep puts elsewhere.
  const auto folder = context.paths.parent(context.machine.absolute(host.inputs.front()));
  if (folder != context.temp_dir.path()) options = {"-iquote", folder};
  for (const auto& word : host.words | std::views::drop(1)) {
    if (word != "-c" && word != "-o" && word != host.inputs.front() && word != host.outputs.front())
      options.push_back(word);
  }
  const auto is_native = [](const std::string& word) { return word.ends_with("=native"); };
  const bool depends_on_cpu = std::ranges::any_of(compilation.host_options, is_native);
  const Compiler& compiler = compilation.compiler;
  const Strings key{"headers",
                    pack(options),
                    directives,
                    compiler.signature,
                    context.machine.working_directory(),
                    environment.get("PATH"),
                    pack(tool_variables(environment)),
                    depends_on_cpu ? context.machine.boot_id() : ""};
  const Strings fields = context.cache.get_or_run(key, {compiler.program, compiler.wrapped}, [&] {
    return probe_host_tools(context, compilation, options, directives);
  });
  if (fields.size() != 1 || fields.front().empty()) return {};
  const auto assembler = context.machine.find_command("as", environment).value_or("");
  return fields.front() + context.machine.stamp(assembler);
}

}  // namespace nvcc_shim
