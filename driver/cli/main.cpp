// The `nvcc-shim` executable: reads its own command line and runs a command.
#include <CLI/CLI.hpp>
#include <sstream>

#include "driver/cli/commands.hpp"
#include "driver/cli/installation.hpp"
#include "driver/messages/finding.hpp"
#include "env/os/entry.hpp"

namespace nvcc_shim {
namespace {

constexpr const char* examples = R"help(Examples:
  nvcc-shim doctor                    Check this machine
  nvcc-shim doctor ./app              Check that a built file can run here
  nvcc-shim run -- pip install .      Build anything through the shim
  nvcc-shim run --cuda 12 -- make     Build with another installed toolkit
  eval "$(nvcc-shim env)"             Send every build of this shell through the shim
  nvcc-shim explain build.log         Find the cause of a failed build
  nvcc-shim explain NVS2001           Describe a message code
  nvcc-shim plan -- -arch=sm_52 -c kernel.cu
  nvcc-shim init ~/cuda-view --nvcc /usr/local/cuda/bin/nvcc
  cmake -B build -DCMAKE_CUDA_COMPILER="$(nvcc-shim path)")help";

constexpr int usage_status = 2;

// CLI11's own messages for these two mistakes do not say what to type.
void check_command_name(const CLI::App& app, const Strings& arguments) {
  const auto& name = arguments.front();
  Strings names;
  for (const auto* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (!name.starts_with('-') && !has(names, name)) {
    throw CLI::ValidationError(
        formatted("There is no command '{}'. Did you mean '{}'?", name, nearest_word(name, names)));
  }
  std::size_t next = 1;
  if (name == "run" && arguments.size() > 1 && arguments[1].starts_with("--cuda"))
    next += arguments[1] == "--cuda" ? 2U : 1U;
  const bool wants_dashes = (name == "run" || name == "plan") && arguments.size() > next;
  if (wants_dashes && !has(std::array{"--", "--help", "-h"}, arguments[next])) {
    throw CLI::ValidationError(
        formatted("Put -- first: nvcc-shim {} -- {} ...", name, arguments[next]));
  }
}

Exit dispatch(Machine& machine, const Strings& arguments) {
  // What follows "--" belongs to another program, so CLI11 must not read it.
  const auto dashes = std::ranges::find(arguments, "--");
  const Strings foreign(dashes == arguments.end() ? dashes : std::next(dashes), arguments.end());
  Strings own(std::make_reverse_iterator(dashes), arguments.rend());

  CLI::App app("Repairs CUDA builds and names the cause of their failures.", "nvcc-shim");
  app.set_version_flag("--version", "nvcc-shim " NVCC_SHIM_VERSION);
  app.require_subcommand(1);
  app.allow_windows_style_options(false);
  app.get_formatter()->column_width(16);
  Exit exit;
  const auto require_foreign = [&](const char* what) {
    if (foreign.empty()) throw CLI::RequiredError(formatted("'--' followed by {}", what));
  };

  std::string release;
  const auto add_cuda_option = [&](CLI::App* command) {
    return command->add_option("--cuda", release, "The installed release to use: 12.4, or 12");
  };

  std::string subject;
  bool as_json = false;
  auto* doctor =
      app.add_subcommand("doctor", "Check this machine, or whether a built file can run on it");
  doctor->add_option("FILE", subject, "A program, a library or a wheel");
  doctor->add_flag("--json", as_json, "Print JSON");
  add_cuda_option(doctor);
  doctor->callback([&] { exit = doctor_command(machine, release, subject, as_json); });

  auto* run = app.add_subcommand("run", "Run a build so that it finds the shim: run -- COMMAND");
  add_cuda_option(run);
  run->callback([&] {
    require_foreign("a command");
    exit = run_command(machine, release, foreign);
  });

  std::string shell;
  auto* env =
      app.add_subcommand("env", "Print the variables that run sets, for a shell or a CI job");
  env->add_option("--shell", shell, "bash, zsh, fish, cmd, powershell or github");
  add_cuda_option(env);
  env->callback([&] { exit = env_command(machine, release, shell); });

  auto* explain =
      app.add_subcommand("explain", "Find the cause in a build log, or describe a message code");
  explain->add_option("FILE|-|CODE", subject)->required();
  explain->callback([&] { exit = explain_command(machine, subject); });

  app.add_subcommand("plan", "Show what the shim would run, and why: plan -- ARGS")->callback([&] {
    require_foreign("nvcc's arguments");
    const bool starts_with_nvcc = foreign.front() == "nvcc";
    exit =
        plan_command(machine, Strings(foreign.begin() + (starts_with_nvcc ? 1 : 0), foreign.end()));
  });

  std::string nvcc;
  auto* init =
      app.add_subcommand("init", "Make a folder that looks like the toolkit, with the shim in it");
  init->add_option("DIR", subject)->required();
  init->add_option("--nvcc", nvcc, "The real nvcc to pin")->excludes(add_cuda_option(init));
  init->callback([&] { exit = init_command(machine, release, subject, nvcc); });

  auto* views = app.add_subcommand("views", "List or remove the toolkit views that run made");
  auto* remove = views->add_option("--remove", subject, "Remove the view in that folder");
  bool prunes = false;
  views->add_flag("--prune", prunes, "Remove those whose toolkit is gone")->excludes(remove);
  views->callback([&] {
    if (remove->count() > 0) {
      exit = remove_view_command(machine, subject);
    } else {
      exit = (prunes ? prune_views_command : list_views_command)(machine);
    }
  });

  app.add_subcommand("path", "Print the shim's path")->callback([&] {
    machine.print(Stream::out, shim_path(machine) + "\n");
  });

  auto* fingerprint =
      app.add_subcommand("fingerprint", "Identify a compiler and its settings, for ccache");
  fingerprint->add_option("COMPILER", subject)->required();
  fingerprint->callback([&] { exit = fingerprint_command(machine, subject); });
  app.footer(examples);

  try {
    if (arguments.empty() || arguments.front() == "help") throw CLI::CallForHelp();
    check_command_name(app, arguments);
    app.parse(own);
  } catch (const CLI::ParseError& error) {
    std::ostringstream text;
    const bool is_mistake = app.exit(error, text, text) != 0;
    machine.print(is_mistake ? Stream::err : Stream::out, text.str());
    exit.code = is_mistake ? usage_status : 0;
  }
  return exit;
}

}  // namespace

Exit program_main(Machine& machine, const Strings& arguments) {
  try {
    return dispatch(machine, arguments);
  } catch (const FatalError& fatal) {
    machine.print(Stream::err, fatal.finding.line());
  } catch (const Error& error) {
    machine.print(Stream::err, Finding{Code::command_failed, error.what()}.line());
  }
  return {.code = 1};
}

}  // namespace nvcc_shim
