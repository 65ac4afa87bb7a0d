#include "driver/planner/compiler_cache.hpp"

#include "driver/plan/host_compiler.hpp"

#include "env/cuda/toolkit_search.hpp"
#include "env/gcc/compiler_search.hpp"
#include "env/os/interception_names.hpp"

namespace nvcc_shim {
namespace {

// nvcc.profile adds these to its tools' commands.
constexpr std::array profile_variables{"INCLUDES", "SYSTEM_INCLUDES", "LIBRARIES", "CUDAFE_FLAGS",
                                       "PTXAS_FLAGS"};

// Empty for none. A link of ccache's that the search for nvcc passed over was meant to cache it.
std::string find_launcher(const Context& context) {
  const Machine& machine = context.machine;
  const Settings& settings = context.settings;
  if (!settings.launcher) {
    const bool has_searched =
        !settings.chooses_toolkit() && !machine.environment().find(intercepted_variable);
    return has_searched ? ccache_on_path(machine) : "";
  }
  const auto& name = *settings.launcher;
  if (name.empty()) return {};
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

// The variable takes the place of ccache's setting, so it starts from that.
void add_extra_file(const Context& context, Plan& plan, const std::string& file) {
  Environment& environment = plan.nvcc.environment;
  const bool is_ccache = !context.settings.has_other_launcher();
  const auto* const name = is_ccache ? "CCACHE_EXTRAFILES" : "SCCACHE_EXTRAFILES";
  if (is_ccache && !environment.find(name)) {
    // Here and not in the temp directory: its settings can depend on the working directory.
    const ProbeOutput configured =
        capture(context.machine, {plan.launcher, {"-k", "extra_files_to_hash"}, environment});
    if (!configured.exit.succeeded()) throw Error("ccache cannot read its settings");
    environment.set(name, trim(configured.text));
  }
  Strings files = environment.get_list(name);
  files.push_back(file);
  environment.set_list(name, files);
}

// ccache above the shim hashes what -E prints. A line marker for a file that does not exist adds to
// that hash, and keeps ccache from recording the call for its direct mode, which would never run
// the shim.
void mark_for_ccache(Context& context, Plan& plan) {
  if (plan.intent.phase != Phase::preprocess || plan.intent.is_dry_run ||
      !context.machine.is_started_by("ccache"))
    return;
  // Under `run` it knows the real nvcc, and so all that matters about a call that we leave alone.
  const bool is_transparent = context.machine.environment().find(intercepted_variable) &&
                              !has_hidden_inputs(context) && plan.decisions.empty();
  if (!is_transparent)
    plan.preprocessed_suffix = formatted("\n# 1 \"/nvcc-shim-{}\"\n", fingerprint(context));
}

void add_launcher(Context& context, Plan& plan) {
  // Substitutes have names that a cache would store in dependency files and look for in vain.
  if (plan.intent.phase != Phase::object || plan.intent.is_dry_run || !plan.aliases.empty() ||
      !plan.command_line) {
    return;
  }
  CommandLine& command_line = *plan.command_line;
  Environment& environment = plan.nvcc.environment;
  plan.launcher = find_launcher(context);
  if (plan.launcher.empty()) return;
  command_line.flatten();
  // ccache follows only "-ccbin VALUE" to the host compiler.
  auto ccbin = requested_compiler(context, plan);
  environment.unset(ccbin_variable);
  command_line.remove("-ccbin");
  if (ccbin) command_line.append(Argument::of("-ccbin", std::move(*ccbin)));

  auto hidden = hidden_inputs(context, environment);
  if (context.toolkit().is_wrapper && !context.machine.is_windows()) {
    const Compiler compiler = describe_host_compiler(context, plan);  // which the script may choose
    hidden += compiler.title() + compiler.target;
  }
  if (hidden.empty()) return;
  const auto folder = plan.add_folder(context, "key", {{"inputs", {FileKind::text, hidden}}});
  add_extra_file(context, plan, context.paths.join(folder, "inputs"));
}

}  // namespace

void serve_caches(Context& context, Plan& plan) {
  mark_for_ccache(context, plan);
  add_launcher(context, plan);
}

bool has_hidden_inputs(const Context& context) {
  const auto is_set = [&](const char* name) {
    return !context.machine.environment().get(name).empty();
  };
  return context.settings.chooses_toolkit() || context.settings.targets != TargetPolicy() ||
         is_set(ccbin_variable) || std::ranges::any_of(flag_variables, is_set) ||
         std::ranges::any_of(profile_variables, is_set);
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
