#include "driver/cli/doctor/checks.hpp"
#include "driver/targets/support.hpp"
#include "env/cuda/gpus.hpp"

namespace nvcc_shim {
namespace {

void check_gpu(const Gpu& gpu, const Toolkit& toolkit, Section& section) {
  if (const int driver = oldest_driver_for(toolkit.release);
      Release::parse(gpu.driver).major < driver) {
    section.warn(Code::driver_too_old,
                 formatted("driver {} cannot run programs from {}", gpu.driver, toolkit.title()),
                 formatted("Install driver {} or later.", driver));
  }
  const Target target{.number = gpu.capability};
  const auto first = first_release_with(target);
  if (toolkit.targets.empty() || !first) return;
  const SupportLevel level = Support(toolkit).level(target);
  if (level == SupportLevel::removed && renamed_target(target.number) == 0) {
    section.warn(Code::gpu_unsupported,
                 formatted("{} cannot compile for {}", toolkit.title(), gpu.name),
                 formatted("CUDA {} is the last release that can.",
                           last_release_with(target).value_or(*first).text()));
  } else if (level == SupportLevel::too_new) {
    section.warn(
        Code::target_too_new, formatted("{} is newer than {}", gpu.name, toolkit.title()),
        formatted("Install CUDA {} or later, or set NVCC_SHIM_TOO_NEW=ptx.", first->text()));
  }
}

}  // namespace

Section check_gpus(DoctorContext& doctor) {
  doctor.show_progress("Querying the driver");
  Section section{"gpus", "Driver and GPUs"};
  const auto gpus = installed_gpus(doctor.context.prober);
  for (const Gpu& gpu : gpus) {
    const auto target = Target{.number = gpu.capability}.name();
    section.rows.push_back({target,
                            formatted("{}, driver {}", gpu.name, gpu.driver),
                            {},
                            {{"model", gpu.name}, {"driver", gpu.driver}}});
    if (doctor.in_use) check_gpu(gpu, *doctor.in_use, section);
  }
  if (const auto error = driver_error(doctor.context.prober)) {
    section.findings.push_back({Code::driver_broken, formatted("nvidia-smi fails ({})", *error),
                                "Restart if the driver was updated; otherwise install it again."});
    return section;
  }
  if (gpus.empty()) section.title += ": none, so programs can be built but not run";
  return section;
}

}  // namespace nvcc_shim
