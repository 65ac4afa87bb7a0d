#include "driver/diagnoses/rules.hpp"

namespace nvcc_shim {

const Rules& all_rules() {
  static const Rules rules = [] {
    Rules all;
    for (const auto group : {resource_rules, target_rules, windows_rules, toolkit_rules,
                             host_compiler_rules, command_rules, api_rules}) {
      append(all, group());
    }
    return all;
  }();
  return rules;
}

const PatternIndex& all_patterns() {
  static const PatternIndex index = [] {
    std::vector<std::string_view> patterns{fatal_pattern, own_error_pattern};
    patterns.append_range(error_patterns);
    patterns.append_range(release_patterns);
    patterns.append_range(command_patterns);
    patterns.append_range(target_patterns);
    patterns.append_range(failure_patterns);
    for (const Rule& rule : all_rules()) patterns.append_range(rule.patterns);
    return PatternIndex(patterns);
  }();
  return index;
}

}  // namespace nvcc_shim
