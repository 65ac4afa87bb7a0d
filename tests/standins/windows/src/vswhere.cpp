// A stand-in for vswhere.exe. It lists instances.txt, which lies beside it and holds one
// "version<TAB>product<TAB>path" line an installation, newest first.
#include <algorithm>
#include <map>
#include <set>

#include "text.hpp"

namespace standin {
namespace {

constexpr int bad_argument = 87;

using Options = std::map<std::string, std::vector<std::string>>;
using Instance = std::map<std::string, std::string>;

std::string value_of(const Options& options, const std::string& name) {
  const auto found = options.find(name);
  return found == options.end() || found->second.empty() ? "" : found->second.front();
}

// Like the real one, hides Build Tools unless -products asks for it.
bool is_wanted(const std::string& product, const Options& options) {
  const auto found = options.find("-products");
  if (found == options.end()) return !product.ends_with(".BuildTools");
  return std::ranges::any_of(found->second,
                             [&](const std::string& id) { return id == "*" || id == product; });
}

std::vector<Instance> select_instances(const Options& options) {
  std::vector<Instance> instances;
  for (const std::string& line :
       split(read_bytes(parent_of(own_path()) + "\\instances.txt"), '\n')) {
    const std::vector<std::string> fields = split(line, '\t');
    if (fields.size() != 3 || !is_wanted(fields[1], options)) continue;
    Instance instance{{"installationVersion", fields[0]},
                      {"productId", fields[1]},
                      {"installationPath", fields[2]}};
    if (const std::string property = value_of(options, "-property"); !property.empty()) {
      std::erase_if(instance, [&](const auto& entry) { return entry.first != property; });
    }
    instances.push_back(instance);
    if (options.contains("-latest")) break;
  }
  return instances;
}

std::string as_json(const std::vector<Instance>& instances) {
  std::string objects;
  for (const Instance& instance : instances) {
    std::string members;
    for (const auto& [name, value] : instance) {
      if (!members.empty()) members += ", ";
      members += '"' + name + "\": \"" + replace_all(value, "\\", "\\\\") + '"';
    }
    objects += (objects.empty() ? "{" : ",\n{") + members + "}";
  }
  return "[" + objects + "]\n";
}

std::string as_lines(const std::vector<Instance>& instances, bool values_only) {
  std::string text;
  for (const Instance& instance : instances) {
    if (!values_only && !text.empty()) text += "\n";
    for (const auto& [name, value] : instance) {
      text += (values_only ? "" : name + ": ") + value + "\n";
    }
  }
  return text;
}

int run(int argc, wchar_t** argv) {
  // Every installation counts as complete and as having what -requires names.
  const std::set<std::string> known = {"-all",      "-format",      "-latest",   "-nocolor",
                                       "-nologo",   "-prerelease",  "-products", "-property",
                                       "-requires", "-requiresAny", "-sort",     "-utf8"};
  Options options;
  std::string option;
  for (int i = 1; i < argc; ++i) {
    const std::string word = narrow(argv[i]);
    if (known.contains(word)) {
      option = word;
      options.try_emplace(option);
    } else if (word.starts_with('-') || option.empty()) {
      std::puts(("Error 0x57: Unknown parameter: " + word).c_str());
      return bad_argument;
    } else {
      options[option].push_back(word);
    }
  }
  const std::string format = value_of(options, "-format");
  const bool values_only = format == "value" || (format.empty() && options.contains("-property"));
  const std::vector<Instance> instances = select_instances(options);
  const std::string text = format == "json" ? as_json(instances) : as_lines(instances, values_only);
  std::fputs(encode(text, options.contains("-utf8") ? CP_UTF8 : CP_OEMCP).c_str(), stdout);
  return 0;
}

}  // namespace
}  // namespace standin

extern "C" int wmain(int argc, wchar_t** argv) { return standin::run(argc, argv); }
