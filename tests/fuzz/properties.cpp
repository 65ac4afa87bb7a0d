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
#include "driver/targets/fatbin.hpp"
#include "driver/targets/spelling.hpp"
#include "env/base/byte_order_mark.hpp"
#include "env/binary/elf_object.hpp"
#include "env/binary/imports.hpp"
#include "env/binary/zip.hpp"
#include "env/cuda/host_limits.hpp"
#include "env/cuda/view_marker.hpp"
#include "env/msvc/visual_studio.hpp"
#include "env/os/cgroups.hpp"
#include "tests/fuzz/samples.hpp"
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

Strings source_samples() {
  return {
      "#include \"a.h\"\nk.cu(1): error: class \"cudaDeviceProp\" has no member "
      "\"clockRate\"\n;\nint last;\nint reserved[56];\n};\n",
      "#define _GNU_SOURCE\n#include <thrust/sort.h>\nusing namespace cub;\nk.cu(3): error: "
      "identifier \"Sum\" is undefined\nk.cu:3:1: error: 'uint8_t' was not declared\n",
      "cuCtxCreate(&c, 0, d);\nk.cu(1): error: too few arguments in function call\nk.cu:2:1: fatal "
      "error: thrust/optional.h: No such file or directory\n"};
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
  require(unpack_entry(input, pack_entry(input, fields)) == fields, "an entry unpacks");
  require(!unpack_entry("another", pack_entry(formatted("{}.", input), fields)),
          "an entry needs its key");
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
    for (const auto& [index, step] : std::views::enumerate(graph.steps)) {
      require(std::ranges::all_of(step.needs,
                                  [&](std::size_t need) { return std::cmp_less(need, index); }),
              "a step waits only for earlier ones");
    }
    require(!graph.stub().empty() && !graph.module_id_file().empty(), "shared files have names");
  });
  accepts([&] { parse_fatbin_source(input); });
  if (const auto data = input.substr(0, input.size() / 8 * 8); !data.empty())
    require(parse_fatbin_source(samples::fatbin_source(data)).data == data,
            "a fatbin's data reads back");
  Strings files;
  add_included_files(files, input, false);
  accepts([&] { dependency_rules({"k.o", false, true}, files); });
  const std::string text(input);
  require(read_host_text({text}, {}).tokens == read_host_text({"\n" + text}, {}).tokens,
          "an empty line changes no token");
}

Strings step_samples() {
  return {std::string(samples::listing), samples::fatbin_source("0123456789abcdef"),
          "# 1 \"k.cu\"\n# 1 \"/usr/include/a.h\" 1 3\n#pragma once\nint line = __LINE__;\n#if "
          "0\n{}\n#endif\n# 9 \"k.cu\" 2\n"};
}

// Each check of a binary format reads the input as a file, and then a valid file made of these.
Strings first_lines(std::string_view input) {
  Strings lines = split(input, {"\n\0", 2});
  lines.resize(std::min(lines.size(), 8UZ));
  return lines;
}

void check_imports(std::string_view input) {
  accepts([&] {
    const Imports imports = imports_of({input});
    const Imports padded = imports_of({std::string(input) + std::string(64, '\0')});
    require(imports.libraries == padded.libraries && imports.folders == padded.folders,
            "padding changes no import");
  });
  const Strings names = first_lines(input);
  const auto runpath = join(names, ":");
  const Imports elf = imports_of({samples::elf_library(names, runpath)});
  require(elf.libraries == names && elf.folders == split(runpath, ":"), "ELF imports read back");
  require(imports_of({samples::pe_library(names)}).libraries == names, "PE imports read back");
}

Strings import_samples() {
  return {samples::elf_library({"libcudart.so.12", "libc.so.6"}, "$ORIGIN:/lib"),
          samples::pe_library({"cudart64_12.dll", "nvcuda.dll"})};
}

void check_object(std::string_view input) {
  accepts([&] {
    const auto same_size = with_section_changed({input}, {".f", 8, "12345678", telling_alignment});
    const auto is_changed = [](const auto& pair) { return std::get<0>(pair) != std::get<1>(pair); };
    require(same_size.size() == input.size() &&
                std::ranges::count_if(std::views::zip(same_size, input), is_changed) <= 8,
            "only the section's bytes change");
    const std::string_view longer = "data of another length";
    require(with_section_changed({input}, {".f", 8, longer, 8}).contains(longer),
            "the object holds the new data");
  });
  std::vector<samples::ElfSection> sections;
  // Some are empty, and share their place with the next.
  for (const auto& line : first_lines(input))
    sections.push_back({".s", line.substr(1), std::uint64_t{1} << (line.front() & 7)});
  const std::size_t place = input.size() % (sections.size() + 1);
  sections.insert(sections.begin() + static_cast<std::ptrdiff_t>(place),
                  {".f", "12345678", telling_alignment});
  const std::uint64_t limit = input.size() % 16 == 0 ? telling_alignment : 8;
  const auto changed =
      with_section_changed({samples::elf_file(sections, limit)}, {".f", 8, input, 8});
  sections[place] = {".f", std::string(input), 8};
  require(changed == samples::elf_file(sections, limit), "the object is the assembler's");
}

Strings object_samples() {
  return {samples::elf_file({{".text", "code", 16},
                             {".bss", "", 4, 8},
                             {".f", "abcdefgh", telling_alignment},
                             {".data", "x"}})};
}

Strings names_and_contents(std::string_view zip) {
  Strings found;
  for_each_member({zip}, [&](const std::string& name, const std::function<std::string()>& read) {
    append(found, {name, read()});
  });
  return found;
}

void check_zip(std::string_view input) {
  accepts([&] { names_and_contents(input); });
  std::vector<samples::ZipMember> members;
  Strings expected;
  for (const auto& line : first_lines(input)) {
    const auto content = line.substr(1);
    members.push_back({line, content, line.size() % 2 == 0 ? "" : samples::deflate_block(content)});
    append(expected, {line, content});
  }
  require(names_and_contents(samples::zip_file(members)) == expected, "members read back");
}

Strings zip_samples() {
  // The last has a back reference, in deflate's fixed codes.
  return {samples::zip_file({{"a", "stored"},
                             {"b/c.so", "block", samples::deflate_block("block")},
                             {"d", "abcabcabcabc", {"\x4b\x4c\x4a\x4e\x84\x21\x00", 7}}})};
}

void check_fatbin(std::string_view input) {
  const auto is_empty = [](const Fatbin& fatbin) { return fatbin.codes.empty(); };
  require(std::ranges::none_of(fatbins_in({input}), is_empty), "every fatbin has code");
  std::vector<Target> codes{{.number = 80}};
  for (const auto& line : first_lines(input)) {
    const auto code = Target::parse(line);
    if (code && code->kind != Target::Kind::lto) append_unique(codes, *code);
  }
  const auto fatbin = samples::fatbin(codes);
  // The first is cut short, like the magic number in code that looks for one.
  const auto found = fatbins_in({fatbin.substr(0, 8) + fatbin + "other data" + fatbin});
  require(found.size() == 2 && found[0].codes == codes && found[1].codes == codes &&
              found[0].release == Release{12, 4},
          "targets read back");
}

Strings fatbin_samples() {
  return {
      samples::fatbin({{.number = 80}, {.number = 90, .suffix = 'a'}, {Target::Kind::ptx, 90}})};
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
       check_sources, source_samples},
      {"steps",
       "\n|\n#$ |gcc -E -x c++ -o |cudafe++ |cicc |ptxas |fatbinary |k.cpp4.ii|k.ptx| -o "
       "|\"|\\|A=|rm "
       "|\n# 1 \"|\n#if 0\n|\n#endif\n|\n\".quad 0x|1|, 0x|\\n\"|fatbinData[",
       check_steps, step_samples},
      {"imports", "\n|\n|a|:|$ORIGIN|MZ|PE|\177ELF\2", check_imports, import_samples},
      {"object", "\n|\n|a|b|c|d|.f|\177ELF\2\1", check_object, object_samples},
      {"zip", "\n|\n|a|/|PK\1\2|PK\3\4|PK\5\6|\xFF\xFF\xFF\xFF", check_zip, zip_samples},
      {"fatbin", "\nsm_|\ncompute_|75|90|100|a|f|\n|\177ELF|.text.|tools, release 12.8,",
       check_fatbin, fatbin_samples},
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
