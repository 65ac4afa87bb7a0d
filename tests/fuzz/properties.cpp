#include "tests/fuzz/properties.hpp"

#include "driver/command/parser.hpp"
#include "driver/command/tokenizers.hpp"
#include "driver/compat/restoration.hpp"
#include "driver/diagnoses/diagnose.hpp"
#include "driver/launch/alias_filter.hpp"
#include "driver/plan/invocation.hpp"
#include "driver/planner/planner.hpp"
#include "driver/settings/assignment.hpp"
#include "driver/steps/dependency_rules.hpp"
#include "driver/steps/fatbin_source.hpp"
#include "driver/steps/graph.hpp"
#include "driver/steps/host_text.hpp"
#include "driver/targets/spelling.hpp"
#include "env/base/byte_order_mark.hpp"
#include "env/binary/elf_object.hpp"
#include "env/cuda/host_limits.hpp"
#include "env/cuda/view_marker.hpp"
#include "env/msvc/visual_studio.hpp"
#include "env/os/cgroups.hpp"
#include "tests/unit/fake_machine.hpp"

namespace nvcc_shim {
namespace {

void require(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

// Whether it ran to its end. Error is how any of our parsers may decline.
bool accepts(const std::function<void()>& parse) { return attempt(parse).has_value(); }

void check_tokenizers(std::string_view input) {
  split_environment_flags(input);
  split_list_value(input);
  for (const Os os : {Os::posix, Os::windows}) {
    split_path_list(os, input);
    for (const auto& word : split_options_file(os, input).value_or(Strings())) {
      const auto written = options_file_word(os, word);
      require(!written || split_options_file(os, *written + "\n") == Strings{word},
              "a written word reads back");
    }
  }
}

// Words are lines. The input is an options file too, so it can include itself.
void check_command_line(std::string_view input) {
  const Strings argv = split(input, "\n");
  for (const Os os : {Os::posix, Os::windows}) {
    FakeMachine machine(os);
    machine.add_toolkit("13.0");
    machine.add_file("f", std::string(input.substr(input.size() / 2)));
    accepts([&] {
      const CommandLine parsed = parse_command_line(machine, machine.variables, argv);
      require(parsed.is_flat() || parsed.words() == argv, "an unchanged command is the original");
    });
    Context context(machine, {});
    accepts([&] {
      const Plan original = original_plan(context, argv);
      const Plan plan = repaired_plan(context, original);
      // The planner would hide such an error by leaving the command or the repair out.
      require(plan.command_line ||
                  !accepts([&] { parse_command_line(machine, machine.variables, argv); }),
              "a readable command is read");
      const auto mentions_skip = [](const std::string& text) { return text.contains("skipped"); };
      require(std::ranges::none_of(describe(context, plan), mentions_skip) ||
                  !original.command_line ||
                  std::ranges::any_of(original.command_line->arguments(), mentions_skip,
                                      &Argument::value),
              "no repair fails");
    });
  }
}

void check_targets(std::string_view input) {
  const FakeMachine machine;
  const Toolkit toolkit{.nvcc = "",
                        .release = {12, 9},
                        .targets = split("50 61 70 75 80 90 90a 100 100f 101 120", " "),
                        .deprecated = {50, 61, 70}};
  const Support support(toolkit);
  const TargetPolicy policy{static_cast<TargetPolicy::Deprecated>(input.size() % 3),
                            input.size() % 5 == 0, input.size() % 2 == 0};
  accepts([&] {
    CommandLine command_line = parse_command_line(machine, machine.variables, split(input, " "));
    const auto spelled = read_targets(command_line);
    if (!spelled) return;
    const auto mapping =
        map_targets(spelled->request, support, policy, [] { return std::vector{61, 90}; });
    write_targets(command_line, *spelled, mapping);
    const auto reread = read_targets(command_line);
    require(reread && reread->request.gencodes == mapping.all(), "written targets read back");
  });
}

void check_settings(std::string_view input) {
  FakeMachine machine;
  machine.add_file("/nvcc-shim.toml", std::string(input));
  machine.add_file("/view/.nvcc-shim-view", std::string(input));
  read_marker(machine, "/view");
  try {
    load_settings(machine);
  } catch (const FatalError& fatal) {
    require(std::ranges::count(fatal.finding.line(), '\n') == 1, "a refusal is one line");
  }
}

void check_log(std::string_view input) {
  const auto cause_in = [&](std::size_t piece_size) {
    ScanResult scan;
    Scanner scanner(all_patterns, scan);
    BomDecoder text;
    for (std::size_t at = 0; at < input.size(); at += piece_size) {
      scanner.read(text.decode(input.substr(at, piece_size)));
    }
    scanner.finish();
    return diagnose({scan});
  };
  accepts([&] {
    const Findings whole = cause_in(input.size() + 1);
    require(whole == cause_in(7), "where the pieces end makes no difference");
    require(std::ranges::count(whole.back().line(), '\n') == 1, "a finding is one line");
  });
}

// The input is a source, a header, the toolkit's struct and a compiler's output at once.
void check_sources(std::string_view input) {
  FakeMachine machine;
  for (const auto* file : {"k.cu", "a.h"})
    machine.add_file(machine.absolute(file), std::string(input));
  machine.add_file("/cuda/driver_types.h", "__ cudaDeviceProp" + std::string(input));
  const Toolkit toolkit{.nvcc = "", .include_dir = "/cuda", .release = removed_in("cuda-12-apis")};
  const ProjectSources sources(machine, {"k.cu"}, {}, {});
  Missing missing;
  missing.read(machine, sources, toolkit.release, input);
  accepts([&] {
    for (const auto& [name, text] : restoring_headers(machine, toolkit, sources, missing))
      require(!name.contains("..") && !name.starts_with('/'), "headers stay in their folder");
  });
}

void check_aliases(std::string_view input) {
  const auto filtered = [&](std::size_t piece_size) {
    AliasFilter filter({{"/t/a", "x"}, {"/t/a/b", "/t/a"}, {"aa", ""}});
    std::string text;
    for (std::size_t at = 0; at < input.size(); at += piece_size) {
      text += filter.filter(input.substr(at, piece_size));
    }
    return text.append(filter.finish());
  };
  require(filtered(1) == filtered(input.size() + 1), "where the pieces end makes no difference");
}

void check_state(std::string_view input) {
  const Strings fields = split(input, ",");
  require(unpack(pack(fields)) == fields, "packed fields unpack");
  unpack(input);
}

void check_tool_output(std::string_view input) {
  const std::string text(input);
  deprecated_in_warning(input, targets_in_help(input));
  options_in_help(input);
  HostLimits::parse(input);
  Finding::from_line(input);
  FakeMachine windows(Os::windows);
  windows.add_file(text + "\\cl.exe");
  if (const auto msvc = msvc_at(windows, text)) {
    require(windows.is_program(msvc->program()), "a found compiler exists");
  }

  FakeMachine machine;
  for (const auto* file :
       {"/proc/self/cgroup", "/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/memory.max",
        "/sys/fs/cgroup/memory.current", "/sys/fs/cgroup/memory.stat"}) {
    machine.add_file(file, std::string_view(file).contains("proc") ? "0::/\n" + text : text);
  }
  const Capacity limited = within_cgroup_limits(machine, {8, 1, 8, 1000, 1000});
  require(limited.cores >= 1 && limited.cores <= 8 && limited.available_memory <= 1000,
          "a limit only lowers");
}

void check_steps(std::string_view input) {
  accepts([&] {
    const StepGraph graph = parse_steps(input, Environment());
    require(graph.stub_source < graph.bundle(), "the stub comes before the bundle");
  });
  accepts([&] { parse_fatbin_source(input); });
  Strings files;
  add_included_files(files, input, false);
  accepts([&] { dependency_rules({"k.o", false, true}, files); });
  const std::string text(input);
  require(read_host_text({text}, {}).tokens == read_host_text({"\n" + text}, {}).tokens,
          "an empty line changes no token");
  accepts([&] { with_section_changed({"\177ELF\2\1" + text}, {"a", 8, "12345678", 8}); });
}

}  // namespace

std::span<const Property> all_properties() {
  static constexpr auto table = std::to_array<Property>({
      {"tokenizers", "\"|\\| |,|\n|\r|\t|a|-D|'|[|]", check_tokenizers},
      {"command_line",
       "\n|\n|\n|-c|-o|-optf|f|k.cu|a.a|-I|-isystem|-include|-L|-l|-MD|-Xcompiler|-Wl,|-Werror|-"
       "flto|-std|-arch=sm_52|"
       "-ccbin|-x|cu|,|$a|`|'|\"|\\|=|é|/|/Fd|.pdb|%|-|-dlink|-odir|--param",
       check_command_line},
      {"targets",
       " -gencode arch=compute_|,code=sm_| -arch=sm_| -arch=compute_| -code=sm_| "
       "-arch=all|,code=[sm_|,compute_|,lto_|]|"
       "35|52|61|70|80|90a|101|103|110|999",
       check_targets},
      {"settings",
       "gpus|targets|threads|disable|nvcc|log| = "
       "|\"|'|[|]|,|8.6|86|local|\\|\n|\r\n|#|\xEF\xBB\xBF|\xFF\xFE|format=1",
       check_settings},
      {"log",
       "\n|\n|\r|nvcc fatal   : |k.cu(3): error: |k.cu:3:1: |C1083: |Unsupported gpu architecture "
       "|'|compute_52|Killed|\x1b[1m|\x1b]|"
       "1>|#12 3.4 |MSB3721|nvcc -c |C:\\é\\|Unknown option '|tmpxft_|Could not open output file "
       "|\xFF\xFE|/usr/include/c++/|"
       "cuda_runtime.h|No such file|identifier \"__|Failed to preprocess host compiler "
       "properties|cannot find -lcud",
       check_log},
      {"sources",
       "\n|\n|#include \"a.h\"|#define |#ifndef |#endif|_GNU_SOURCE|THRUST_DEVICE_SYSTEM|k.cu(1): "
       "error: |\"|class \"cudaDeviceProp\" has no member |clockRate|identifier |\" is "
       "undefined|DeviceField<|too few arguments|cuCtxCreate|thrust::|::|;|using namespace cub",
       check_sources},
      {"steps",
       "\n|\n#$ |gcc -E -x c++ -o |cudafe++ |cicc |ptxas |fatbinary |k.cpp4.ii|k.ptx| -o "
       "|\"|\\|A=|rm "
       "|\n# 1 \"|\n#if 0\n|\n#endif\n|\n\".quad 0x|1|, 0x|\\n\"|fatbinData[",
       check_steps},
      {"aliases", "/t/|a|/b|/|x", check_aliases},
      {"state", "0|1|9|99999999999999999999|:|\n|,|-|a", check_state},
      {"tool_output",
       "\n--gpu-code|Allowed|'sm_75'|\n--std {|}|(-|architectures prior to '|#if |__GNUC__ > "
       "|_MSC_VER < |\n#error|99999999999|"
       "1| |\n|max|C:\\VC|\\Tools\\MSVC\\14.3|\\bin|\\Hostx64|\\x64|_|nvcc-shim : error NVS|:",
       check_tool_output},
  });
  return table;
}

}  // namespace nvcc_shim
