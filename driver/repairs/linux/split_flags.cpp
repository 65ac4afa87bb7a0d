// nvcc splits an -Xcompiler value at every comma, also inside -Wl,-z,now or -fsanitize=a,b.
#include "driver/command/tokenizers.hpp"
#include "driver/repairs/repairs.hpp"

namespace nvcc_shim {
namespace {

bool is_compiler_flag(std::string_view item) {
  const bool is_long = item.size() > 3 && item[0] == '-';
  return (is_long && has(std::string_view("fWm"), item[1])) || item == "-pthread" || item == "-g" ||
         item.starts_with("-D") || item.starts_with("-I");
}

// Whether `item` is the rest of the last flag in `before`.
bool continues(const Machine& machine, std::string_view before, const std::string& item) {
  const auto flag = before.substr(before.rfind(' ') + 1);
  const auto name = flag.substr(0, flag.find("\\,"));
  if (name == "-Wl" || name == "-Wp" || name == "-Wa") {
    return name == flag || !is_compiler_flag(item);
  }
  const bool has_list = name.starts_with("-f") && name.contains('=');
  return has_list && is_letter(item.front()) && !machine.exists(item);
}

}  // namespace

void repair_split_flags(RepairContext& call) {
  call.command_line.rewrite([&](const Argument& argument) -> std::optional<Arguments> {
    if (!argument.is("-Xcompiler") || !argument.value.contains(',')) return {};
    const Strings items = split_list_value(argument.value);
    Strings joined;
    for (const auto& item : items) {
      // A flag whose commas are escaped already is as its author wants it.
      if (!joined.empty() && !argument.value.contains("\\,") &&
          continues(call.machine, joined.back(), item)) {
        joined.back() += "\\," + item;
      } else {
        joined.push_back(item);
      }
    }
    if (joined.size() == items.size()) return {};
    call.note(formatted("{} is passed to the host compiler as one flag", argument.value));
    return Arguments{argument.with_value(join(joined, ","))};
  });
}

}  // namespace nvcc_shim
