#include "driver/compat/restoration.hpp"

#include "driver/compat/device_fields.hpp"
#include "driver/compat/implicit_includes.hpp"
#include "driver/scan/log_line.hpp"
#include "driver/scan/missing_names.hpp"

namespace nvcc_shim {
namespace {

// The files in headers/.
HeaderTexts our_headers() {
  return {
#include "driver/compat/headers.inc"
  };
}

bool is_cccl(std::string_view name) { return starts_with_any(name, {"thrust", "cub"}); }

bool is_function_in_c(const RemovedApi& api) { return api.code.ends_with("_api.h"); }

// The rows that the errors name, and then those that are safe to add unasked.
std::vector<RemovedUse> with_likely_uses(const Missing& missing, const ProjectSources& sources,
                                         Release release) {
  const bool uses_cccl =
      missing.uses_cccl || std::ranges::any_of(missing.includes, is_cccl) ||
      std::ranges::any_of(missing.apis, [](const RemovedUse& use) { return is_cccl(use.name); });
  const auto is_likely = [&](const RemovedApi& api, const std::string& name) {
    // Otherwise the project may have a Thrust or a CUB of its own.
    if (api.since > release || (is_cccl(api.names) && !uses_cccl)) return false;
    return (api.restored_by == RestoredBy::header && sources.uses(name)) ||
           (api.restored_by == RestoredBy::file && sources.contains(name));
  };
  std::vector<RemovedUse> uses = missing.apis;
  append(uses, uses_where(is_likely));
  return uses;
}

// They could take the place of a project's fallback, so only an error asks for one.
std::string macro_for(const RemovedUse& use, const ProjectSources& sources) {
  const RemovedApi& api = *use.api;
  if (api.restored_by == RestoredBy::macro)
    return formatted("#define {}{}{}\n", use.name, api.code.starts_with("(a, b)") ? "" : " ",
                     api.code);
  if (const auto member = unqualified(use.name);
      use.needs_int && sources.is_only_a_member(member)) {
    // The driver's header has members of the same names.
    return formatted("#include <cuda.h>\n#define {0} {0}.value()\n", member);
  }
  if (!is_function_in_c(api) || use.name.empty()) return {};
  return formatted("#ifndef NVCC_SHIM_OVERLOADS\n#undef {0}\n#define {0} nvcc_shim_{0}\n#endif\n",
                   use.name);
}

void add_includes(Strings& includes, const ProjectSources& sources, std::string_view line,
                  std::string_view code) {
  const auto name = undeclared_name(line);
  for (const auto& one : name ? spellings_of(*name, sources.open_namespaces())
                              : names_behind_syntax_error(line, code, sources.open_namespaces())) {
    const HeaderNames* const found = header_with(one);
    if (found && found->is_implicit() && sources.contains(found->brought_by) &&
        (name || !sources.contains(formatted("<{}>", found->header)))) {
      append_unique(includes, std::string(found->header));
    }
  }
}

}  // namespace

void Missing::read(const Machine& machine, const ProjectSources& sources, Release release,
                   std::string_view output) {
  const Strings lines = split(output, "\n");
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const auto error = located_error(*line);
    if (!error || error->is_in_system_header() || error->file.contains("cccl")) continue;
    const auto next_error = std::find_if(line + 1, lines.end(), located_error);
    const auto code =
        statement_at(machine, error->file, error->line) + join({line + 1, next_error}, "\n");
    for (const RemovedUse& use : removed_in_error(*line, code, sources.open_namespaces())) {
      if (use.api->restored_by != RestoredBy::nothing && use.api->since <= release)
        append_unique(apis, use);
    }
    // C has no libraries that include each other.
    if (!error->file.ends_with(".c") && !contains_any(*line, {"implicit decl", "undeclared ("}))
      add_includes(includes, sources, *line, code);
  }
}

void Missing::add_symbol(const std::string& symbol, Release release) {
  const auto api = std::ranges::find(removed_apis(), symbol, &RemovedApi::names);
  if (api != removed_apis().end() && symbol.starts_with("cudaThread") && api->since <= release)
    apis.push_back({&*api, symbol});
}

HeaderTexts restoring_headers(const Machine& machine, const Toolkit& toolkit,
                              const ProjectSources& sources, const Missing& missing) {
  HeaderTexts files;
  const HeaderTexts ours = our_headers();
  Strings lines;
  for (const auto& [api, name, needs_int] : with_likely_uses(missing, sources, toolkit.release)) {
    if (api->restored_by == RestoredBy::file) {
      std::string target(api->code);
      for (auto depth = ours.contains(target) ? split(name, "/").size() : 0; depth > 0; --depth)
        target.insert(0, "../");
      files[formatted("{}/{}", last_folder, name)] = include_line(target);
    } else if (api->code == device_fields_header) {
      if (has(lines, include_line(runtime_with_fields))) continue;
      files.insert_range(device_field_headers(machine, toolkit));
      lines.insert(lines.begin(), include_line(runtime_with_fields));
    } else if (api->restored_by == RestoredBy::header) {
      append_unique(lines, include_line(api->code));
    }
  }
  for (const auto& header : missing.includes)
    lines.push_back(formatted("#ifdef __cplusplus\n#include <{}>\n#endif\n", header));
  for (const RemovedUse& use : missing.apis) append_unique(lines, macro_for(use, sources));
  const auto text = join(lines, "");
  if (text.empty() && files.empty()) return {};
  files[std::string(compat_header)] = formatted(
      "{}{}{}", as_system_header, text.contains("#include") ? sources.configuration() : "", text);
  files.insert_range(ours);
  return files;
}

HeaderTexts restoring_source(const Missing& missing) {
  HeaderTexts files = our_headers();
  std::string& text = files[std::string(compat_source)];
  for (const auto& [api, name, needs_int] : missing.apis) {
    text +=
        formatted("{0}__typeof__(nvcc_shim_{1}) {1} __attribute__((alias(\"nvcc_shim_{1}\")));\n",
                  include_line(api->code), name);
  }
  return files;
}

}  // namespace nvcc_shim
