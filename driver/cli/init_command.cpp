#include "driver/cli/commands.hpp"
#include "driver/cli/installation.hpp"
#include "driver/plan/context.hpp"
#include "driver/view/view.hpp"

namespace nvcc_shim {
namespace {

std::string recipes(const Machine& machine, const std::string& view) {
  const auto paths = machine.paths();
  const auto quoted = [&](const std::string& path) { return quote_argument(machine.os(), path); };
  const auto bin = paths.join(view, "bin");
  const auto nvcc = quoted(paths.join(bin, paths.program("nvcc")));
  if (machine.is_windows()) {
    return formatted(
        "  CMake with Ninja   -DCMAKE_CUDA_COMPILER={0}\n"
        "  Visual Studio      /p:CudaToolkitNvccPath={0}\n"
        "  PyTorch, scripts   set \"CUDA_HOME={1}\" && set \"PATH={2};%PATH%\"\n",
        nvcc, view, bin);
  }
  return formatted(
      "  CMake      -DCMAKE_CUDA_COMPILER={0}\n"
      "  Make       make NVCC={0}\n"
      "  Meson      PATH={1}:\"$PATH\" meson setup build\n"
      "  PyTorch    PYTORCH_NVCC={0} pip install .\n",
      nvcc, quoted(bin));
}

}  // namespace

Exit init_command(Machine& machine, const std::string& release, const std::string& folder,
                  const std::string& nvcc) {
  const auto paths = machine.paths();
  if (folder.empty()) throw Error("init needs a folder");
  const auto given = machine.absolute(folder);
  const auto view = machine.exists(given)
                        ? machine.real_path(given)
                        : paths.join(machine.real_path(paths.parent(given)), paths.name(given));
  Settings settings = load_settings(machine);
  // Run again, it keeps the toolkit that the view has.
  const auto pinned = read_marker(machine, view) ? pinned_nvcc(machine, view) : "";
  if (!nvcc.empty() || !pinned.empty()) {
    settings.nvcc = nvcc.empty() ? pinned : machine.absolute(nvcc);
    settings.cuda.reset();
    settings.nvcc_source = nvcc.empty() ? "the view " + view : "--nvcc";
  }
  choose_release(machine, settings, release);
  Context context(machine, std::move(settings));
  const Toolkit& toolkit = complete_toolkit(context);
  const Strings missing = make_view(machine, toolkit, shim_path(machine), view);
  if (!missing.empty()) machine.print(Stream::err, incomplete_view(missing).line());
  machine.print(Stream::out, formatted("{} is a view of {} ({}). Use it with:\n\n{}", view,
                                       toolkit.title(), toolkit.root, recipes(machine, view)));
  return {};
}

}  // namespace nvcc_shim
