// Compiles several targets side by side, on cores that would otherwise be idle.
#include "driver/repairs/repairs.hpp"
#include "driver/targets/spelling.hpp"

namespace nvcc_shim {
namespace {

// With threads, nvcc redirects each step to a file beside its temp files, and does not quote it.
bool has_plain_temp_files(const RepairContext& call) {
  Strings places{temp_directory_in(call.environment, call.machine.os())};
  if (call.command_line.has_any({"-objtemp", "--keep", "--save-temps"})) {
    append(places, {call.command_line.value_of("-o"), call.command_line.value_of("-odir"),
                    call.command_line.value_of("--keep-dir")});
  }
  return std::ranges::all_of(
      places, [&](const std::string& path) { return is_plain_path(call.paths.os, path); });
}

// With threads, the targets' reports come in the order in which they finish.
bool prints_reports(const CommandLine& command_line) {
  const Strings ptxas = split(join(command_line.items_of("-Xptxas"), " "), " \"");
  return command_line.has_any({"--verbose", "--resource-usage"}) || has(ptxas, "-v") ||
         has(ptxas, "--verbose");
}

// A call that runs out of memory in parallel is retried alone, so it must be repeatable.
bool suits_threads(const RepairContext& call) {
  const Intent& intent = call.intent;
  return intent.compiles_cuda && intent.phase >= Phase::fatbin && intent.is_repeatable &&
         !intent.runs_program &&
         !call.command_line.has_any(
             {"--threads", "--jobserver", "--time", "-fdevice-time-trace"}) &&
         !prints_reports(call.command_line) && call.toolkit.has_option("--threads") &&
         has_plain_temp_files(call) &&
         // sccache asks for a dry run, which fails with threads through CUDA 12.8.
         !call.context.settings.has_other_launcher();
}

}  // namespace

int parallel_targets(const RepairContext& call) {
  const auto spelled = read_targets(call.command_line);
  if (!spelled) return 1;
  std::vector<Target> passes;
  for (const Gencode& build : spelled->request.gencodes) append_unique(passes, build.arch);
  const auto cubins =
      std::ranges::count(codes_of(spelled->request.gencodes), Target::Kind::cubin, &Target::kind);
  auto targets = std::max(passes.size(), static_cast<std::size_t>(cubins));
  if (spelled->request.keyword == TargetRequest::Keyword::all) {
    targets = call.toolkit.targets.size();
  }
  return std::max(static_cast<int>(targets), 1);
}

void repair_threads(RepairContext& call) {
  const auto& chosen = call.context.settings.threads;
  if (chosen == 1 || !call.intent.compiles_cuda || call.remedy()) return;
  const int targets = parallel_targets(call);
  if (targets == 1 || !suits_threads(call)) return;
  call.plan.threads = chosen.value_or(targets + 1);  // one is for the host's pass over the source
}

}  // namespace nvcc_shim
