#include "driver/planner/compiler_cache.hpp"

#include "driver/plan/host_compiler.hpp"

#include "env/gcc/compiler_search.hpp"

namespace nvcc_shim {
namespace {

// nvcc.profile adds these to its tools' commands.
constexpr std::array profile_variables{"INCLUDES", "SYSTEM_INCLUDES", "LIBRARIES", "CUDAFE_FLAGS",
                                       "PTXAS_FLAGS"};

std::string find_launcher(const Context& context) {
  const Machine& machine = context.machine;
  const auto& name = context.settings.launcher;
  const auto found =
      context.paths.is_absolute(name) ? name : machine.find_program(name, machine.environment());
  if (found && machine.is_program(*found)) return *found;
  throw FatalError({Code::cannot_start,
                    formatted("the launcher setting names {}, which was not found", name),
                    "Install it, or set the launcher to none."});
}

// What a cache cannot learn from the command or from the file that it runs. It holds no path of
// this computer, so a team's caches agree on it.
std::string hidden_inputs(Context& context, const Environment& environment) {
  const Toolkit& toolkit = context.toolkit();
  std::string text = toolkit.is_wrapper ? toolkit.version + "\n" : "";
  for (const auto* name : profile_variables) {
    if (const auto value = environment.get(name); !value.empty()) {
      text += digest(name + value) + "\n";
    }
  }
  return text;
}

}  // namespace

void add_launcher(Context& context, Plan& plan) {
  // Substitutes have names that a cache would store in dependency files and look for in vain.
  if (context.settings.launcher.empty() || plan.intent.phase != Phase::object ||
      plan.intent.is_dry_run || !plan.aliases.empty() || !plan.command_line) {
    return;
  }
  CommandLine& command_line = *plan.command_line;
  Environment& environment = plan.nvcc.environment;
  plan.launcher = find_launcher(context);
  command_line.flatten();
  // ccache follows only "-ccbin VALUE" to the host compiler.
  auto ccbin = requested_compiler(context, plan);
  environment.unset(ccbin_variable);
  command_line.remove("-ccbin");
  if (ccbin) command_line.append(Argument::of("-ccbin", std::move(*ccbin)));

  const auto hidden = hidden_inputs(context, environment);
  if (hidden.empty()) return;
  const auto folder = plan.add_folder(context, "key", {{"inputs", {FileKind::text, hidden}}});
  for (const auto* name : {"CCACHE_EXTRAFILES", "SCCACHE_EXTRAFILES"}) {
    Strings files = environment.get_list(name);
    files.push_back(context.paths.join(folder, "inputs"));
    environment.set_list(name, files);
  }
}

std::string fingerprint(Context& context) {
  const Machine& machine = context.machine;
  const Settings& settings = context.settings;
  const Environment& environment = machine.environment();
  const Toolkit& toolkit = context.toolkit();
  Strings facts{NVCC_SHIM_VERSION,
                toolkit.root,
                toolkit.version,
                hidden_inputs(context, environment),
                join(settings.disable, ","),
                formatted("{} {} {}", std::to_underlying(settings.targets.deprecated),
                          settings.targets.local_only, settings.targets.too_new_as_ptx)};
  for (const int gpu : context.gpus()) facts.push_back(std::to_string(gpu));
  facts.push_back(environment.get(ccbin_variable));
  for (const auto& names : {flag_variables, preferred_compiler_variables}) {
    for (const auto* name : names) facts.push_back(environment.get(name));
  }
  // The cache knows the compiler that was asked for, but not the one we may put in its place.
  if (!machine.is_windows()) {
    for (const Compiler& compiler : installed_compilers(context.prober, environment)) {
      facts.push_back(compiler.program + machine.stamp(compiler.program));
    }
  }
  return digest(pack(facts));
}

}  // namespace nvcc_shim
