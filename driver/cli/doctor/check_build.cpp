#include "driver/cli/doctor/checks.hpp"
#include "driver/cli/installation.hpp"
#include "driver/targets/support.hpp"
#include "env/cuda/gpus.hpp"

namespace nvcc_shim {
namespace {

constexpr std::string_view sample_program = R"(
__global__ void multiply(int* value) { *value *= 7; }
int main() {
  int value = 6;
  int* on_gpu = 0;
  cudaMalloc(&on_gpu, sizeof value);
  cudaMemcpy(on_gpu, &value, sizeof value, cudaMemcpyHostToDevice);
  multiply<<<1, 1>>>(on_gpu);
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpy(&value, on_gpu, sizeof value, cudaMemcpyDeviceToHost);
  return status != cudaSuccess ? status : value != 42;
}
)";

// The shim's own lines, which name the cause and the remedy.
void add_messages(const ProbeOutput& output, Section& section) {
  for (const auto& line : split(output.text, "\r\n")) {
    if (auto finding = Finding::from_line(line)) section.findings.push_back(std::move(*finding));
  }
  if (output.exit.succeeded()) return;
  if (section.findings.empty()) {
    section.findings.push_back({Code::tool_failed, output.text.substr(0, 300)});
  }
  section.findings.back().severity = Severity::error;
}

}  // namespace

Section check_build(DoctorContext& doctor) {
  Context& context = doctor.context;
  Machine& machine = context.machine;
  Section section{"build", "A kernel through the shim"};
  if (!doctor.in_use) {
    section.findings.push_back({Code::nvcc_not_found, "there is no toolkit to build with"});
    return section;
  }
  doctor.show_progress("Compiling a kernel");
  const Toolkit& toolkit = *doctor.in_use;
  const auto gpus = installed_gpus(context.prober);
  const auto output = context.paths.program("check");
  Command build{shim_path(machine), {"check.cu", "-o", output}, machine.environment()};
  build.environment.set("NVCC_SHIM_NVCC", toolkit.nvcc);
  build.environment.set("NVCC_SHIM_STATE_DIR", context.settings.state_dir);
  if (!gpus.empty() && !toolkit.targets.empty()) {
    build.arguments.push_back(
        formatted("-arch=sm_{}", Support(toolkit).at_most(gpus.front().capability)));
  }
  // Visual Studio links its projects itself, so there a program that cannot run is not linked.
  const bool links = !gpus.empty() || !machine.is_windows();
  if (!links) build.arguments.emplace_back("-c");

  try {
    machine.write_file(context.temp_dir.file("check.cu"), sample_program, Access::ordinary);
  } catch (const Error& error) {
    section.findings.push_back({Code::temp_directory, error.what()});
    return section;
  }
  ProbeOutput built = context.prober.run(build, std::chrono::seconds(300));
  built.text = machine.decode(built.text, CodePage::console);
  add_messages(built, section);
  if (!built.exit.succeeded()) return section;
  section.rows.push_back(
      {"build",
       formatted("{} with {}", links ? "compiled and linked" : "compiled", toolkit.title())});
  if (gpus.empty()) return section;

  doctor.show_progress("Running it");
  const ProbeOutput ran = context.prober.run(
      {context.temp_dir.file(output), {}, machine.environment()}, std::chrono::seconds(60));
  if (ran.exit.succeeded()) {
    section.rows.push_back({"run", "correct result on " + gpus.front().name});
  } else {
    section.warn(
        Code::no_kernel_image,
        formatted("it did not run on {} (CUDA error {})", gpus.front().name, ran.exit.code),
        "Check the driver and CUDA_VISIBLE_DEVICES.");
  }
  return section;
}

}  // namespace nvcc_shim
