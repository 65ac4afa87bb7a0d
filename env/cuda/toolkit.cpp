#include "env/cuda/toolkit.hpp"

namespace nvcc_shim {
namespace {

constexpr std::string_view runtime_header = "cuda_runtime.h";

// The order of the cached fields.
enum Field { root_at, include_at, version_at, targets_at, warning_at, options_at, field_count };

bool has_profile_beside(const Machine& machine, const std::string& nvcc) {
  const auto paths = machine.paths();
  return machine.exists(paths.join(paths.parent(nvcc), "nvcc.profile"));
}

// nvcc looks for its toolkit beside argv[0], so a link to the file must be followed. Links to
// directories stay, because their names reach dependency files and debug information.
std::optional<std::string> beside_its_profile(const Machine& machine, std::string nvcc) {
  constexpr int max_links = 40;
  for (int links = 0; links < max_links; ++links) {
    if (has_profile_beside(machine, nvcc)) return nvcc;
    const auto target = machine.link_target(nvcc);
    if (!target) break;
    const auto paths = machine.paths();
    const auto next = paths.join(paths.parent(nvcc), *target);
    nvcc = paths.is_absolute(*target)
               ? next
               : paths.join(machine.real_path(paths.parent(next)), paths.name(next));
  }
  return {};
}

std::string find_include_dir(const Machine& machine, const std::string& root) {
  // The last is Debian's, whose root is /usr/lib/nvidia-cuda-toolkit.
  for (const auto* place : {"targets/x86_64-linux/include", "targets/sbsa-linux/include",
                            "targets/aarch64-linux/include", "include", "../../include"}) {
    auto directory = machine.paths().join(root, place);
    if (machine.exists(machine.paths().join(directory, runtime_header))) return directory;
  }
  return {};
}

Command version_command(const Prober& prober, const std::string& nvcc) {
  Command command{nvcc, {"--version"}, probe_environment(prober.machine.environment())};
  command.environment.set(loop_variable, "1");
  return command;
}

std::string version_in(std::string_view output) {
  return std::string(trim(between(between(output, ", release ", "\n"), ", V", "\n")));
}

// A script that reads its choice of toolkit from a file or a command must be asked every time.
// Empty for any other.
std::string current_version(const Prober& prober, const std::string& script,
                            std::string_view text) {
  if (!text.starts_with("#!") || !contains_any(text, {"$(", "`", "source ", "\n. ", "read "}))
    return {};
  return version_in(prober.run(version_command(prober, script)).text);
}

ProbeCache::Result probe_toolkit(const Prober& prober, const std::string& nvcc, bool is_wrapper) {
  const auto paths = prober.machine.paths();
  Command command = version_command(prober, nvcc);
  const ProbeOutput version = prober.run(command);
  if (version.text.contains(loop_message)) return {};

  Strings fields(field_count);
  fields[root_at] = paths.parent(nvcc, 2);
  fields[version_at] = version_in(version.text);
  if (fields[version_at].empty()) return {.fields = fields, .is_cacheable = false};

  command.arguments = {"--help"};
  const ProbeOutput help = prober.run(command);
  const Strings targets = targets_in_help(help.text);
  fields[targets_at] = join(targets, " ");
  fields[options_at] = options_in_help(help.text);

  // The warning comes before nvcc looks for the host compiler, so none has to run.
  const auto lowest = targets.empty() ? "" : targets.front();
  command.arguments = {"--dryrun", "-c",
                       "probe.cu", "-arch=compute_" + lowest,
                       "-ccbin",   prober.temp_dir.file("no-compiler")};
  const ProbeOutput warning = prober.run(command);
  for (const auto& line : split(warning.text, "\r\n")) {
    if (line.starts_with("nvcc warning")) fields[warning_at] += line;
  }

  if (is_wrapper) {
    command.arguments = {"-v", "__nvcc_shim_probe"};
    const std::string here(trim(between(prober.run(command).text, "#$ _HERE_=", "\n")));
    if (!here.empty()) fields[root_at] = paths.parent(here);
  }
  fields[include_at] = find_include_dir(prober.machine, fields[root_at]);

  Strings sources{paths.join(fields[include_at], runtime_header)};
  if (is_wrapper) sources.push_back(paths.join(fields[root_at], paths.program("bin/nvcc")));
  return {fields, sources,
          help.exit.succeeded() && warning.is_conclusive() && !fields[include_at].empty()};
}

}  // namespace

bool Toolkit::has_option(std::string_view name) const {
  return options.contains(" " + std::string(name) + " ");
}

Strings targets_in_help(std::string_view help) {
  Strings targets;
  const auto section = between(help, "\n--gpu-code", "\n--generate-code");
  for (const auto& word :
       split(section.substr(std::min(section.find("Allowed"), section.size())), "', \r\n.")) {
    if (word.starts_with("sm_")) append_unique(targets, word.substr(3));
  }
  std::ranges::stable_sort(targets, {}, numbers_in);
  return targets;
}

std::string options_in_help(std::string_view help) {
  std::string names = " ";
  for (const auto& line : split(help, "\r\n")) {
    if (!line.starts_with("--")) continue;
    names += formatted("{} -{} ", split(line, " ").front(), between(line, "(-", ")"));
    for (const auto& standard : split(between(line, "--std {", "}"), "|")) {
      names += formatted("-std={} ", standard);
    }
  }
  return names;
}

// CUDA 12.8 and 12.9 give a threshold; earlier releases list the targets.
std::vector<int> deprecated_in_warning(std::string_view output, const Strings& targets) {
  if (output.empty()) return {};
  const auto threshold = numbers_in(between(output, "architectures prior to '", "'"));
  const bool has_list = output.contains("deprecated, and may be removed");
  std::vector<int> deprecated;
  for (const auto& target : targets) {
    const int number = static_cast<int>(parse_number(target).value_or(0));
    if (number == 0) continue;
    if (threshold.empty() ? has_list && output.contains("_" + target + "'")
                          : number < threshold.front()) {
      deprecated.push_back(number);
    }
  }
  return deprecated;
}

bool is_cuda_header(std::string_view name) {
  constexpr std::string_view starts =
      "CL Openacc Openmp builtin_types cccl channel_descriptor common_functions cooperative_groups "
      "crt "
      "cuComplex cublas cuda cudnn cufft cufile cuobj cupti curand cusolver cusparse device_atomic "
      "device_double device_functions device_launch device_types driver_functions driver_types "
      "fatBinary fatbinary generated_cu generated_nv host_config host_defines library_types "
      "math_constants math_functions mma.h nccl npp nv sm_ surface_ texture_ thrust "
      "vector_functions vector_types";
  return name == "cub" || starts_with_one_of(name, starts);
}

bool holds_other_toolkits_headers(const Machine& machine, const Toolkit& toolkit,
                                  const std::string& directory) {
  const auto paths = machine.paths();
  const auto include_dir = paths.name(directory) == "cccl" ? paths.parent(directory) : directory;
  const auto header = paths.join(include_dir, runtime_header);
  return !toolkit.include_dir.empty() && machine.exists(header) &&
         !machine.is_same_file(header, paths.join(toolkit.include_dir, runtime_header));
}

bool has_runtime_link(const Machine& machine, const Toolkit& toolkit) {
  const auto top = machine.paths().parent(toolkit.include_dir);
  return toolkit.has_debian_layout() || machine.exists(top + "/lib/libcudart.so") ||
         machine.exists(top + "/lib64/libcudart.so");
}

OptionKind probe_option(const Prober& prober, const Toolkit& toolkit, const std::string& name) {
  const Strings reply = prober.cache.get_or_run({"option", name}, {toolkit.nvcc}, [&] {
    const ProbeOutput output =
        prober.run({toolkit.nvcc, {name, "word"}, probe_environment(prober.machine.environment())});
    return ProbeCache::Result{{output.text}, {}, output.is_conclusive()};
  });
  if (reply.front().contains("Unknown option")) return OptionKind::unknown;
  // After a flag, nvcc reads the word as an input file.
  return reply.front().contains("to do with 'word'") ? OptionKind::flag : OptionKind::takes_value;
}

std::optional<Toolkit> describe_toolkit(const Prober& prober, const std::string& nvcc) {
  const auto real = beside_its_profile(prober.machine, nvcc);
  Toolkit toolkit{.nvcc = real.value_or(nvcc), .is_wrapper = !real};
  const auto text = toolkit.is_wrapper ? prober.machine.read_file(nvcc, 1 << 16).value_or("") : "";
  Strings key{"toolkit"};
  if (toolkit.is_wrapper) {
    // A script may choose its nvcc by these, or by any variable that it mentions.
    const auto script = text + " $PATH $CUDA_HOME $CUDA_PATH $CONDA_PREFIX";
    for (const auto& name : prober.machine.environment().names()) {
      if (script.contains("$" + name) || script.contains("${" + name)) {
        key.push_back(digest(name + prober.machine.environment().get(name)));
      }
    }
  }
  const auto probe = [&] { return probe_toolkit(prober, toolkit.nvcc, toolkit.is_wrapper); };
  Strings fields = prober.cache.get_or_run(key, {toolkit.nvcc}, probe);
  const bool is_known = fields.size() == field_count && !fields[version_at].empty();
  const auto version =
      is_known && toolkit.is_wrapper ? current_version(prober, toolkit.nvcc, text) : "";
  if (!version.empty() && version != fields[version_at]) {
    key.push_back(version);
    fields = prober.cache.get_or_run(key, {toolkit.nvcc}, probe);
  }
  if (fields.size() != field_count) return {};
  toolkit.root = std::move(fields[root_at]);
  toolkit.include_dir = std::move(fields[include_at]);
  toolkit.version = std::move(fields[version_at]);
  toolkit.release = Release::parse(toolkit.version);
  toolkit.targets = split(fields[targets_at], " ");
  toolkit.deprecated = deprecated_in_warning(fields[warning_at], toolkit.targets);
  toolkit.options = std::move(fields[options_at]);
  return toolkit;
}

}  // namespace nvcc_shim
