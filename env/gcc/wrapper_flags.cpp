#include "env/gcc/wrapper_flags.hpp"

namespace nvcc_shim {
namespace {

// What a driver says that it would do for one compile.
struct Listing {
  Strings options;  // as the driver got them; GCC adds its defaults
  Strings compile;  // the compiler proper's command, sorted, and its include path
};

Listing listing_of(const Prober& prober, Command command, bool is_clang,
                   const WrapperFlags& flags = {}) {
  const auto output_of = [&](const Strings& arguments) {
    command.arguments = flags.before;
    append(command.arguments, arguments);
    append(command.arguments, {"-xc++", "/dev/null"});
    append(command.arguments, flags.after);
    return prober.run(command).text;
  };
  const auto text =
      output_of(is_clang ? Strings{"-S", "-###", "-frecord-command-line"} : Strings{"-S", "-###"});
  Listing listing{split_shell_words(between(text, "COLLECT_GCC_OPTIONS=", "\n")), {}};
  for (const auto& line : split(text, "\n")) {
    if (contains_any(line, {"cc1plus", "\"-cc1\""})) listing.compile = split_shell_words(line);
  }
  const auto record = std::ranges::find(listing.compile, "-record-command-line");
  if (listing.compile.end() - record > 1) {
    listing.options = split_shell_words(record[1]);
    listing.options.erase(listing.options.begin());
    std::erase_if(listing.options,
                  [](const auto& word) { return word.starts_with("--driver-mode"); });
    listing.compile.erase(record, record + 2);
  }
  // A wrapper can also add folders through variables.
  if (!listing.compile.empty())
    listing.compile.emplace_back(
        between(output_of({"-E", "-v"}), "search starts here:", "End of search"));
  std::ranges::sort(listing.compile);
  return listing;
}

// Fields: the two lists, packed. None if they do not account for all that the wrapper does.
ProbeCache::Result probe_flags(const Prober& prober, const Environment& environment,
                               const Compiler& compiler) {
  const bool is_clang = compiler.family == Compiler::Family::clang;
  const Command driver{compiler.wrapped, {}, probe_environment(environment)};
  const Listing wrapped = listing_of(prober, {compiler.program, {}, driver.environment}, is_clang);
  const auto ours = std::ranges::find(wrapped.options, "-S");
  WrapperFlags flags{{wrapped.options.begin(), ours}, {ours, wrapped.options.end()}};
  for (const auto& word : listing_of(prober, driver, is_clang).options) {
    for (Strings* side : {&flags.after, &flags.before}) {
      const auto found = std::ranges::find(*side, word);
      if (found == side->end()) continue;
      side->erase(found);
      break;
    }
  }
  if (wrapped.compile.empty() ||
      listing_of(prober, driver, is_clang, flags).compile != wrapped.compile) {
    return {.fields = {}, .is_cacheable = false};
  }
  return {{pack(flags.before), pack(flags.after)}};
}

}  // namespace

std::optional<WrapperFlags> wrapper_flags(const Prober& prober, const Environment& environment,
                                          const Compiler& compiler) {
  if (compiler.wrapped.empty()) return WrapperFlags();
  const Strings fields =
      prober.cache.get_or_run({"wrapper", compiler.signature}, {compiler.program},
                              [&] { return probe_flags(prober, environment, compiler); });
  if (fields.size() != 2) return {};
  return WrapperFlags{unpack(fields[0]).value_or(Strings()), unpack(fields[1]).value_or(Strings())};
}

}  // namespace nvcc_shim
