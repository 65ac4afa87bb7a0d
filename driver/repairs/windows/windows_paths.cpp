// Gives every path of the call an ASCII spelling.
#include "driver/command/tokenizers.hpp"
#include "driver/repairs/substitutes.hpp"
#include "driver/repairs/windows/ascii_paths.hpp"

namespace nvcc_shim {
namespace {

class PathRewriter {
 public:
  explicit PathRewriter(RepairContext& call) : call_(call), paths_(call.paths) {}

  // Relative paths work from any directory, but cl.exe reports them joined to it.
  void respell_working_directory() {
    const auto directory = call_.machine.working_directory();
    if (!needs_ascii_spelling(directory)) return;
    // Not a junction: debug information would keep its name.
    const auto shortened = call_.machine.short_path(directory);
    if (is_ascii(shortened)) {
      call_.plan.nvcc.working_directory = shortened;
      add_alias(call_, shortened, directory);
    } else {
      respells_relative_inputs_ =
          call_.intent.phase == Phase::dependencies || !call_.intent.dependency_files.empty();
    }
  }

  std::string respell(const Argument& argument) {
    const auto& value = argument.value;
    if (argument.is_any({"-I", "-isystem", "-L", "-include"})) return list(argument);
    if (argument.is_operand()) return needs_new_spelling(value) ? input(value) : value;
    if (!needs_ascii_spelling(value)) return value;
    if (argument.is_any({"-o", "-MF"})) return output(value, argument.is("-o"));
    if (argument.is("-MT")) return token_for(value);
    if (argument.is_any({"-odir", "--keep-dir", "-ldir", "-ccbin", "-arbin"})) {
      return or_original(ascii_spelling(call_, value), value);
    }
    return value;
  }

  // Such as MSBuild's /Fd, which lies below the same folders as the other paths.
  std::string with_known_spellings(std::string flags) const {
    for (const auto& [substitute, original] : call_.plan.aliases) {
      if (paths_.is_absolute(original) && !original.ends_with('\\')) {
        flags = replace_all(flags, original + '\\', substitute + '\\');
      }
    }
    return flags;
  }

  std::string or_original(std::optional<std::string> spelling, const std::string& path) {
    if (spelling) return std::move(*spelling);
    call_.cannot_repair(
        {Code::path_not_ascii,
         formatted("nvcc.exe may be unable to open {}, which has no ASCII name", path),
         "Move it to a local drive, or rename it."});
    return path;
  }

  Strings folders_of_copies;

 private:
  bool needs_new_spelling(const std::string& path) const {
    return needs_ascii_spelling(path) || (respells_relative_inputs_ && !paths_.is_absolute(path));
  }

  std::string token_for(const std::string& text) {
    auto token = plain_name_for(paths_, text);
    add_alias(call_, token, text);
    return token;
  }

  std::string list_item(const Argument& argument, const std::string& path) {
    if (argument.is("-include")) return file_to_read(path);
    return or_original((argument.is("-L") ? ascii_spelling : ascii_folder_to_read)(call_, path),
                       path);
  }

  std::string list(const Argument& argument) {
    const auto& value = argument.value;
    if (!value.contains(',') && !needs_new_spelling(value)) return value;
    Strings items = paths_in_list(call_, value);
    const bool is_one_path = items.size() != split_path_list(Os::windows, value).size();
    if (!is_one_path &&
        std::ranges::none_of(items, [&](const auto& item) { return needs_new_spelling(item); })) {
      return value;
    }
    for (auto& item : items) {
      if (needs_new_spelling(item) && call_.machine.exists(item)) item = list_item(argument, item);
      if (item.contains(',')) item = formatted("\"{}\"", trim(item, "\\"));
    }
    return join(items, ",");
  }

  // A copy finds the headers beside its original through -I.
  std::string file_to_read(const std::string& path) {
    if (auto spelling = ascii_spelling(call_, path)) return std::move(*spelling);
    const auto name = paths_.name(path);
    const auto folder = call_.context.temp_dir.file("in-" + digest(path));
    auto copy =
        paths_.join(folder, needs_ascii_spelling(name) ? plain_name_for(paths_, path) : name);
    call_.plan.files[copy] = {FileKind::copy, path};
    add_alias(call_, copy, path);
    if (call_.intent.kind_of(paths_, path) != InputKind::linkable || name.contains(".h") ||
        name.ends_with(".cuh")) {
      const auto home = paths_.parent(call_.machine.absolute(path));
      append_unique(folders_of_copies, or_original(ascii_folder_to_read(call_, home), home));
    }
    return copy;
  }

  std::string input(const std::string& path) {
    if (!call_.machine.is_file(path)) return path;
    auto spelling = file_to_read(path);
    if (paths_.stem(spelling) != paths_.stem(path) &&
        call_.intent.kind_of(paths_, path) != InputKind::linkable) {
      stage_default_output(call_, spelling, path);
    }
    return spelling;
  }

  std::string output(const std::string& path, bool is_main_output) {
    const auto name = paths_.name(path);
    const bool has_non_ascii_name = needs_ascii_spelling(name);
    if (!has_non_ascii_name) {
      if (const auto folder = ascii_spelling(call_, paths_.parent(path))) {
        auto spelling = paths_.join(*folder, name);
        add_alias(call_, spelling, path);
        return spelling;
      }
    } else if (is_main_output && call_.command_line.has("-shared") &&
               call_.intent.phase == Phase::link) {
      return or_original({}, path);  // its import library would name the substitute
    }
    const auto folder = call_.context.temp_dir.file("out-" + digest(path));
    call_.plan.files[folder] = {FileKind::directory};
    auto staged = paths_.join(folder, has_non_ascii_name ? plain_name_for(paths_, path) : name);
    stage_output(call_, staged, path);
    if (is_main_output && call_.intent.phase == Phase::link) {
      for (const auto* extension : {".exe", ".lib", ".exp", ".pdb"}) {
        call_.plan.moves.push_back({paths_.without_extension(staged) + extension,
                                    paths_.without_extension(path) + extension});
      }
    }
    return staged;
  }

  RepairContext& call_;
  const Paths paths_;
  bool respells_relative_inputs_ = false;
};

}  // namespace

void repair_windows_paths(RepairContext& call) {
  if (call.intent.phase == Phase::query) return;
  PathRewriter rewriter(call);
  // nvcc.exe finds its toolkit from argv[0]. pip puts one below the user's profile.
  auto& program = call.plan.nvcc.program;
  if (needs_ascii_spelling(program)) {
    program = rewriter.or_original(ascii_spelling(call, program), program);
  }
  rewriter.respell_working_directory();

  call.command_line.rewrite_values(
      [&](const Argument& argument) { return rewriter.respell(argument); });
  call.command_line.rewrite_values([&](const Argument& argument) {
    const bool is_for_a_tool = argument.is_for_host_compiler() || argument.is("-Xlinker");
    return is_for_a_tool ? rewriter.with_known_spellings(argument.value) : argument.value;
  });
  for (const auto& folder : rewriter.folders_of_copies) {
    call.command_line.prepend(Argument::of("-I", folder));
  }
  // nvcc.exe could not open it, but we have read it already.
  if (!is_ascii(join(call.command_line.items_of("--options-file"), ""))) {
    call.command_line.flatten();
  }
}

}  // namespace nvcc_shim
