#include "driver/compat/project_sources.hpp"

#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t max_source_files = 500;
constexpr std::size_t max_source_bytes = 2 << 20;

// A program differs if these are defined too late.
constexpr std::string_view decisive_macros =
    "CUDA_API_PER_THREAD_DEFAULT_STREAM THRUST_DEVICE_SYSTEM THRUST_HOST_SYSTEM CUB_NS_PREFIX "
    "THRUST_NS_PREFIX CUB_WRAPPED_NAMESPACE THRUST_WRAPPED_NAMESPACE THRUST_CUB_WRAPPED_NAMESPACE "
    "_GLIBCXX_USE_CXX11_ABI _GLIBCXX_DEBUG _GLIBCXX_PARALLEL";
// These only add declarations or messages.
constexpr std::string_view other_macros =
    "_GNU_SOURCE _DEFAULT_SOURCE _BSD_SOURCE _POSIX_C_SOURCE _XOPEN_SOURCE _USE_MATH_DEFINES "
    "CUB_STDERR THRUST_IGNORE_* CUB_IGNORE_* CCCL_IGNORE_*";

// Calls `test` with the text before each place that has the whole identifier.
bool any_use(std::string_view text, std::string_view name, const auto& test) {
  for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const auto end = at + name.size();
    if ((at == 0 || !is_identifier_character(text[at - 1])) &&
        (end == text.size() || !is_identifier_character(text[end])) && test(text.substr(0, at))) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<Directive> directives_in(std::string_view text) {
  std::vector<Directive> directives;
  for (int number = 1; !text.empty(); ++number) {
    const auto line = trim(take_line(text), " \t\r\xEF\xBB\xBF");
    if (!line.starts_with('#')) continue;
    Strings words = split(line, "# \t<>\"");
    words.resize(2);
    directives.push_back({words[0], words[1], std::string(line), number});
  }
  return directives;
}

ProjectSources::ProjectSources(const Machine& machine, const Strings& sources,
                               const Strings& pre_includes, const Strings& include_dirs)
    : has_one_source_(sources.size() == 1) {
  const Paths paths = machine.paths();
  Strings folders{"", "."};  // the first is that of the file with the #include
  for (const auto& folder : include_dirs) {
    if (!machine.exists(paths.join(folder, "cuda_runtime.h"))) folders.push_back(folder);
  }
  Strings asked;
  const auto add = [&](const std::string& name) {
    for (const auto& folder : folders) {
      const auto path = paths.join(folder, name);
      if (files_.size() == max_source_files || has(asked, path)) return;
      if (!machine.is_file(path)) continue;
      asked.push_back(path);
      const auto real = machine.real_path(path);
      if (!is_library_path(real) && !has(files_, real, &File::path))
        files_.push_back({real, machine.read_file(real, max_source_bytes).value_or("")});
      return;
    }
  };
  std::ranges::for_each(sources, add);
  std::ranges::for_each(pre_includes, add);
  for (std::size_t i = 0; i < files_.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
    folders.front() = paths.parent(files_[i].path);
    for (const auto& [keyword, header, line, number] : directives_in(files_[i].text)) {
      if (keyword == "include") add(header);
    }
  }
  std::erase_if(open_namespaces_,
                [&](const auto& name) { return !contains("using namespace " + name); });
}

bool ProjectSources::contains(std::string_view text) const {
  return std::ranges::any_of(files_, [&](const File& file) { return file.text.contains(text); });
}

bool ProjectSources::uses(std::string_view name) const {
  return std::ranges::all_of(split(name, ":"), [&](const std::string& word) {
    return std::ranges::any_of(files_, [&](const File& file) {
      return any_use(file.text, word, [](std::string_view /*before*/) { return true; });
    });
  });
}

bool ProjectSources::is_only_a_member(std::string_view name) const {
  return std::ranges::none_of(files_, [&](const File& file) {
    return any_use(file.text, name, [](std::string_view before) {
      const auto line = before.substr(before.rfind('\n') + 1);
      const bool is_code = !line.contains("//") && std::ranges::count(line, '"') % 2 == 0;
      return is_code && !trim(line).ends_with('.') && !trim(line).ends_with("->");
    });
  });
}

std::string ProjectSources::configuration() const {
  std::string lines;
  for (const File& file : files_) {
    // Only the top of the one source is certain to come before every header.
    bool is_certain = has_one_source_ && &file == files_.data();
    std::string guard;  // of an #ifndef just above
    for (const auto& [keyword, macro, line, number] : directives_in(file.text)) {
      if (keyword == "define" && is_certain && (guard.empty() || guard == macro) &&
          (is_listed(decisive_macros, macro) || is_listed(other_macros, macro))) {
        lines += formatted("#ifndef {}\n{}\n#endif\n", macro, line);
      } else if (keyword == "define" && is_listed(decisive_macros, macro)) {
        throw Error(formatted("{} defines {}, which must come first", file.path, macro));
      } else if (keyword == "ifndef" && guard.empty()) {
        guard = macro;
      } else if (keyword == "endif") {
        guard.clear();
      } else if (starts_with_any(keyword, {"include", "if", "el"})) {
        is_certain = false;
      }
    }
  }
  return lines;
}

std::string statement_at(const Machine& machine, const std::string& file, int line) {
  constexpr int most_lines = 10;
  const auto text = machine.is_file(file) ? machine.read_file(file, 16 << 20).value_or("") : "";
  std::string statement;
  for (const auto [index, piece] : std::views::split(text, '\n') | std::views::enumerate) {
    if (index >= line) break;
    if (index + most_lines < line) continue;
    statement.erase(0, statement.find_last_of(";{}") + 1);
    statement.append(std::string_view(piece)).append("\n");
  }
  return statement;
}

}  // namespace nvcc_shim
