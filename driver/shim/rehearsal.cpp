#include "driver/shim/rehearsal.hpp"

#include "driver/diagnoses/rules.hpp"
#include "driver/launch/launch.hpp"
#include "driver/plan/host_compiler.hpp"
#include "driver/plan/host_flags.hpp"
#include "driver/shim/retry.hpp"

namespace nvcc_shim {
namespace {

std::string retry_record(Context& context) {
  const auto state = context.cache.directory();
  return state ? context.paths.join(*state, "retried-" + digest(context.toolkit().nvcc)) : "";
}

bool writes_files(const Machine& machine, const Argument& argument) {
  return std::ranges::any_of(
      host_flags(machine, CommandLine({argument})), [](const std::string& flag) {
        return starts_with_any(flag,
                               {"-M", "-o", "-save-temps", "-fdump", "-fopt-info", "-aux-info"});
      });
}

// Those that decide what the headers look like.
Arguments rehearsed_arguments(const Machine& machine, const CommandLine& command_line,
                              Phase phase) {
  Arguments arguments{
      Argument::of(phase <= Phase::preprocess ? OptionName("-E") : OptionName("-ptx"))};
  for (const Argument& argument : command_line.arguments()) {
    const bool is_kept =
        argument.is_for_host_compiler()
            ? !writes_files(machine, argument)
            : argument.is_any({"-I", "-isystem", "-D", "-U", "-std", "-stdlib", "-ccbin",
                               "-target-dir", "-noprof", "-ldir", "-Xcudafe",
                               "-allow-unsupported-compiler", "-forward-unknown-to-host-compiler",
                               "-forward-unknown-opts"});
    if (is_kept) arguments.push_back(argument);
  }
  return arguments;
}

// Nothing if no remedy makes it pass.
std::optional<Remedies> run_rehearsal(Context& context, Plan trial, Arguments arguments) {
  const auto source = context.temp_dir.file("empty.cu");
  context.machine.append_file(source, "");
  append(arguments, {{.value = source}, Argument::of("-o", context.temp_dir.file("empty.out"))});
  CommandLine command_line(std::move(arguments));
  command_line.flatten();
  trial.intent = intent_of(context.paths, command_line);
  trial.command_line = std::move(command_line);

  std::optional<Plan> plan = prepare(context, trial);
  while (plan && plan->remedies.size() <= max_retries) {
    ScanResult scan;
    Scanner scanner(all_patterns, scan);
    const auto read = [&](Stream /*stream*/, std::string_view piece) {
      scanner.read(piece);
      return true;
    };
    const Exit exit = context.machine.run(prepare_command(context, *plan),
                                          {Streams::unconnected, read, std::chrono::seconds(60)});
    if (exit.succeeded()) return plan->remedies;
    scanner.finish();
    plan = plan_for_retry(context, trial, *plan, scan);
  }
  return {};
}

// Pairs of a repair and its evidence.
ProbeCache::Result rehearsal_result(Context& context, const Plan& original,
                                    const Arguments& arguments) {
  const auto remedies = run_rehearsal(context, original, arguments);
  ProbeCache::Result result{
      {}, describe_host_compiler(context, original).parts, remedies.has_value()};
  append(result.dependencies, {host_config_path(context.machine, context.toolkit()),
                               context.toolkit().include_dir + "/crt/math_functions.h"});
  for (const auto& [repair, evidence] : remedies.value_or(Remedies()))
    append(result.fields, {repair, evidence});
  return result;
}

Strings rehearse_cached(Context& context, const Plan& original, const CommandLine& command_line) {
  const Arguments arguments =
      rehearsed_arguments(context.machine, command_line, original.intent.phase);
  std::optional<ProbeCache::Result> result;
  const auto run_once = [&] {
    if (!result) result = rehearsal_result(context, original, arguments);
    return *result;
  };
  const auto requested = requested_compiler(context, original).value_or("");
  const Strings dependencies{
      context.toolkit().nvcc,
      resolve_compiler(context.machine, original.nvcc.environment, requested, "gcc")
          .value_or(requested)};
  Strings key{"rehearsal", std::string(arguments.front().option->short_name),
              join(context.settings.disable, ",")};
  append(key, compile_test_for(context, original, command_line).key());
  // The last call that looked alike is only a hint, but one that spares healthy calls the rest.
  if (context.cache.get_or_run(key, dependencies, run_once).empty()) return {};

  Strings words;
  for (const Argument& argument : arguments) argument.append_words(words);
  append(key, {digest(pack(words)), context.machine.working_directory(),
               describe_host_compiler(context, original).signature});
  return context.cache.get_or_run(key, dependencies, run_once);
}

}  // namespace

Remedies rehearse(Context& context, const Plan& original) {
  if (!original.command_line || !original.intent.compiles_cuda || context.machine.is_windows() ||
      context.toolkit().include_dir.empty()) {
    return {};
  }
  Strings fields;
  // Without it the call runs as nvcc's would.
  std::ignore =
      attempt([&] { fields = rehearse_cached(context, original, *original.command_line); });
  Remedies remedies;
  for (std::size_t i = 0; i + 1 < fields.size(); i += 2)
    remedies.push_back({fields[i], fields[i + 1]});
  return remedies;
}

bool needs_rehearsal(Context& context, const Plan& original) {
  return original.intent.compiles_cuda &&
         (!original.intent.is_repeatable || context.machine.exists(retry_record(context)));
}

void record_retry(Context& context, const Plan& retry) {
  const auto record = retry_record(context);
  const auto is_for_its_source = [](const Remedy& remedy) {
    return has(
        std::to_array<RepairName>({"language", "lambdas", "includes", "libraries", "compat"}),
        remedy.repair, &RepairName::text);
  };
  if (record.empty() || !retry.intent.compiles_cuda ||
      std::ranges::all_of(retry.remedies, is_for_its_source)) {
    return;
  }
  std::ignore = attempt([&] { context.machine.append_file(record, ""); });
}

}  // namespace nvcc_shim
