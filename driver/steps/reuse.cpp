#include "driver/steps/reuse.hpp"

#include <set>

#include "driver/scan/log_line.hpp"
#include "env/base/content_hash.hpp"

namespace nvcc_shim {
namespace {

constexpr std::size_t fields_for_messages = 3;

Strings variables_starting(const Environment& environment, Words starts) {
  Strings found = environment.entries();
  std::erase_if(found, [&](const std::string& entry) {
    return !starts_with_any(entry, starts) || entry.starts_with(setting_prefix);
  });
  std::ranges::sort(found);
  return found;
}

// GCC quotes the lines that its messages are about from the files as they are, comments and all.
std::string quoted_lines(const Machine& machine, std::string_view messages) {
  std::set<std::string> files;
  std::set<int> numbers;
  for (auto& line : split(messages, "\n")) {
    strip_colours(line);
    const auto head = line.substr(0, std::min(line.find(": "), line.find(" |")));
    numbers.insert_range(numbers_in(head));
    if (head.contains(':')) files.insert(head.substr(0, head.find(':')));
  }
  std::string quoted;
  for (const auto& file : files) {
    const auto content = machine.is_file(file) ? machine.read_file(file, SIZE_MAX) : std::nullopt;
    std::string_view rest = content ? std::string_view(*content) : "";
    for (int number = 1; !rest.empty(); ++number) {
      const auto line = take_line(rest);
      if (numbers.contains(number)) (quoted += line) += '\n';
    }
  }
  return quoted;
}

}  // namespace

Strings tool_variables(const Environment& environment) {
  return variables_starting(
      environment, {"CPATH=", "CPLUS_INCLUDE_PATH=", "COMPILER_PATH=", "GCC_", "CCC_", "CLANG_",
                    "SOURCE_DATE_EPOCH=", "LD_LIBRARY_PATH=", "LANG", "LC_", "NV", "LIBNVVM",
                    "CICC", "PTX", "OCG", "EDG", "CUDAFE", "CUDA_DISABLE", "CUDA_FORCE"});
}

Reuse::Reuse(Context& context, const Environment& environment)
    : machine_(context.machine),
      environment_(environment),
      cache_(context.machine, context.cache, context.settings.reuse_bytes) {}

std::string Reuse::key(const Step& step, const Strings& inputs) const {
  const auto program = machine_.find_command(step.words.front(), environment_).value_or("");
  return content_hash(pack({NVCC_SHIM_VERSION, pack(step.words), program, machine_.stamp(program),
                            machine_.working_directory(), environment_.get("PWD"),
                            pack(tool_variables(environment_)), pack(inputs)}));
}

std::string Reuse::message_inputs(const Messages& messages, const std::string& positions) const {
  if (messages == Messages()) return {};
  Strings inputs =
      variables_starting(environment_, {"TERM", "COLORTERM=", "NO_COLOR=", "COLUMNS="});
  inputs.push_back(formatted("{} {} {}", machine_.is_terminal(Stream::out),
                             machine_.is_terminal(Stream::err),
                             machine_.is_same_file("/dev/stdout", "/dev/stderr")));
  if (!positions.empty()) append(inputs, {positions, quoted_lines(machine_, messages[1])});
  return content_hash(pack(inputs));
}

std::optional<Strings> Reuse::load(const std::string& key, Messages& messages,
                                   const std::string& positions) const {
  auto fields = cache_.load(key);
  if (!fields || fields->size() <= fields_for_messages) return {};
  const auto tail = fields->end() - fields_for_messages;
  const Messages stored{tail[0], tail[1]};
  if (tail[2] != message_inputs(stored, positions)) return {};
  messages = stored;
  fields->erase(tail, fields->end());
  return fields;
}

void Reuse::store(const std::string& key, Strings results, const Messages& messages,
                  const std::string& positions) {
  append(results, {messages[0], messages[1], message_inputs(messages, positions)});
  cache_.store(key, results);
}

}  // namespace nvcc_shim
