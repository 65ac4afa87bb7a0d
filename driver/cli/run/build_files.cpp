// A variable in the environment beats a Makefile's `?=`, so one may be set only if the build has no
// default for it. Only the build's files can tell.
#include "driver/cli/run/run.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t max_build_files = 500;
constexpr std::size_t max_listed_entries = 50'000;

bool is_makefile(std::string_view name) {
  return starts_with_any(name, {"Make", "make", "GNUmake"}) ||
         has(std::array{".mk", ".mak", ".make"}, Paths{Os::posix}.extension(name));
}

class BuildFiles {
 public:
  explicit BuildFiles(const Machine& machine) : machine_(machine), paths_(machine.paths()) {}

  // The lines that mention CUDA. Nothing if some of the files are out of sight.
  std::optional<std::string> read(const std::string& command) {
    std::string lines = command + '\n';
    Strings folders{"."};
    const Strings words = split(command, " ;&");
    for (std::size_t i = 0; i < words.size(); ++i) {
      const auto path = words[i].substr(starts_with_any(words[i], {"-C", "-f"}) ? 2 : 0);
      const bool is_entered =
          words[i].starts_with("-C") || (i > 0 && has(std::array{"-C", "cd"}, words[i - 1]));
      if (is_entered && machine_.is_directory(path)) folders.push_back(path);
      if (machine_.is_file(path)) files_.push_back(path);
    }
    note_make(command);
    if (!read_files(lines)) return {};
    if (runs_make_ && !(add_makefiles(folders) && read_files(lines))) return {};
    return lines;
  }

 private:
  void note_make(std::string_view line) {
    runs_make_ |=
        line.contains("make") && std::ranges::any_of(split(line, " \t;&/()"), [](const auto& word) {
          return word == "make" || word == "gmake";
        });
  }

  bool add_makefiles(Strings folders) {
    std::size_t entries = 0;
    for (std::size_t i = 0; i < folders.size(); ++i) {
      const Strings names = machine_.list_directory(folders[i]);
      entries += names.size();
      if (entries > max_listed_entries) return false;
      for (const auto& name : names) {
        const auto path = paths_.join(folders[i], name);
        if (is_makefile(name) && machine_.is_file(path)) {
          append_unique(files_, path);
        } else if (!name.contains('.') && name != "CMakeFiles" && machine_.is_directory(path) &&
                   !machine_.link_target(path)) {
          folders.push_back(path);
        }
      }
    }
    return true;
  }

  bool read_files(std::string& lines) {
    for (; files_read_ < files_.size(); ++files_read_) {
      if (files_.size() > max_build_files) return false;
      const auto file = files_[files_read_];
      const auto text = machine_.read_file(file, 1 << 18).value_or("");
      for (const auto& line : split(text.substr(0, text.find('\0')), "\r\n")) {
        if (trim(line).starts_with('#')) continue;
        if (!add_includes(line, paths_.parent(file))) return false;
        note_make(line);
        if (line.contains("CUDA")) lines += line + '\n';
      }
    }
    return true;
  }

  bool add_includes(std::string_view line, const std::string& folder) {
    if (!starts_with_any(trim(line), {"include ", "-include ", "sinclude ", "source ", ". "}))
      return true;
    for (const auto& word : std::views::drop(split(line, " \t\"'"), 1)) {
      const auto name = paths_.name(word);
      // Lists of dependency files look like these.
      if (contains_any_of(name, "$*%)") || name.ends_with(".d")) continue;
      if (!word.contains('$')) {
        const auto path = paths_.join(folder, word);
        if (machine_.is_file(path) && std::ranges::none_of(files_, [&](const auto& file) {
              return machine_.is_same_file(file, path);
            }))
          files_.push_back(path);
      } else if (std::ranges::none_of(
                     files_, [&](const auto& file) { return paths_.name(file) == name; })) {
        return false;
      }
    }
    return true;
  }

  const Machine& machine_;
  const Paths paths_;
  Strings files_;
  std::size_t files_read_ = 0;
  bool runs_make_ = false;
};

bool is_only_used_as_folder(std::string_view text, std::string_view name) {
  bool is_used = false;
  bool finds_nvcc = false;
  bool is_in_runpath = false;
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const auto before = text.substr(0, at);
    const auto after = text.substr(at + name.size());
    if ((at > 0 && is_identifier_character(before.back())) ||
        (!after.empty() && is_identifier_character(after.front())))
      continue;
    const auto line = before.substr(before.rfind('\n') + 1);
    // $(wildcard $(CUDA_PATH)/bin/nvcc) is a test.
    if (!starts_with_any(after, {"/", ")/", "}/", "\"/", ")\"/", "}\"/"}) ||
        contains_any(line, {"wildcard", "[ -", "test -"}))
      return false;
    is_used = true;
    finds_nvcc |= after.substr(after.find('/')).starts_with("/bin");
    is_in_runpath |= line.contains("rpath");
  }
  // A build that finds nvcc in another way may work as it is, and then must keep its runpath.
  return is_used && (finds_nvcc || !is_in_runpath);
}

}  // namespace

Strings variables_without_default(const Machine& machine, const Command& command,
                                  const Strings& names) {
  const auto text =
      BuildFiles(machine).read(command.name + ' ' + join(command.arguments, " ")).value_or("");
  return {std::from_range, std::views::filter(names, [&](const std::string& name) {
            return is_only_used_as_folder(text, name);
          })};
}

}  // namespace nvcc_shim
