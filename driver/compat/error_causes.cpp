#include "driver/compat/error_causes.hpp"

#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

using Uses = std::vector<RemovedUse>;

bool is_call_mismatch(std::string_view line) {
  return contains_any(line, {"too few arguments", "too many arguments", "no suitable",
                             "incompatible", "not convert", "invalid conversion",
                             "no matching function", "no instance of", "from pointer without",
                             "from integer without", "C2660", "C2664", "C2665", "实参", "转换"});
}

Uses uses_of_missing(const Strings& spellings) {
  for (const RemovedApi& api : removed_apis()) {
    for (const auto& name : spellings) {
      if (!api.is_changed && is_listed(api.names, name)) return {{&api, name}};
    }
  }
  return {};
}

Uses uses_in_code(std::string_view line, const std::string& code, const Strings& open_namespaces) {
  const Strings words = identifiers_in(code);
  if (code.contains("DeviceField<")) {
    Uses uses = uses_where([&](const RemovedApi& api, const std::string& name) {
      return api.code == device_fields_header && has(words, unqualified(name));
    });
    for (RemovedUse& use : uses) use.needs_int = true;
    return uses;
  }
  if (is_call_mismatch(line)) {
    return uses_where([&](const RemovedApi& api, const std::string& name) {
      // nvcc quotes the line after macros have added a version.
      return api.is_changed && (has(words, name) || code.contains(name + "_v"));
    });
  }
  Uses uses;
  for (const auto& name : names_behind_syntax_error(line, code, open_namespaces))
    append(uses, uses_of_missing({name}));
  return uses;
}

}  // namespace

std::string RemovedUse::title() const {
  if (name.empty()) return std::string(api->subject);
  return api->is_changed ? "the old form of " + name : name;
}

Uses uses_where(const std::function<bool(const RemovedApi&, const std::string&)>& test) {
  Uses uses;
  for (const RemovedApi& api : removed_apis()) {
    for (const auto& name : split(api.names, " ")) {
      if (test(api, name)) uses.push_back({&api, name});
    }
  }
  return uses;
}

Strings spellings_of(const std::string& name, const Strings& open_namespaces) {
  Strings scopes = split(name, ":");
  if (scopes.empty()) return {};
  scopes.pop_back();
  Strings spellings{name};
  for (const auto& scope : scopes.empty() ? open_namespaces : scopes)
    spellings.push_back(formatted("{}::{}", scope, unqualified(name)));
  return spellings;
}

Strings names_behind_syntax_error(std::string_view line, std::string_view code,
                                  const Strings& open_namespaces) {
  if (!contains_any(line, {"expected template-name", "expected class-name", "is not a template",
                           "not a class or struct name", "must be a class or namespace name",
                           "qualified name is not allowed"})) {
    return {};
  }
  Strings names;
  for (const auto& word : identifiers_in(code)) {
    if (code.contains(word + "::")) append_unique(names, word);
    for (const auto* space : {"std", "thrust", "cub"}) {
      const auto name = formatted("{}::{}", space, word);
      if (code.contains(name) || (has(open_namespaces, space) && code.contains(word + "<")))
        append_unique(names, name);
    }
  }
  return names;
}

Uses removed_in_error(std::string_view line, std::string_view code,
                      const Strings& open_namespaces) {
  if (const auto header = missing_header(line)) return uses_of_missing({*header});
  const auto error = located_error(line);
  if (!error) return {};
  if (const auto name = undeclared_name(line))
    return uses_of_missing(spellings_of(*name, open_namespaces));
  Uses uses = uses_in_code(line, formatted("{}\n{}", error->message, code), open_namespaces);
  if (!uses.empty()) return uses;
  for (const RemovedApi& api : removed_apis()) {
    if (!api.pattern.empty() && error->message.contains(api.pattern) &&
        (!api.is_changed || is_call_mismatch(line))) {
      return {{&api, ""}};
    }
  }
  return {};
}

}  // namespace nvcc_shim
