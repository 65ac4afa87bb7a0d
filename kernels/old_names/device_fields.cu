// Reads the old members of a cudaDeviceProp that another file has filled.
#include <cstring>
#include <sstream>
#include <string>

#include "expect.cuh"
#include "fill_fields.cuh"

namespace {

int attribute(cudaDeviceAttr which) {
  int value = -1;
  check(cudaDeviceGetAttribute(&value, which, 0), "cudaDeviceGetAttribute");
  return value;
}

void check_members(const cudaDeviceProp& gpu) {
  const int clockRate = attribute(cudaDevAttrClockRate);  // NOLINT(readability-identifier-naming)
  EXPECT(clockRate > 0 && gpu.clockRate == clockRate);
  EXPECT(gpu.memoryClockRate == attribute(cudaDevAttrMemoryClockRate));
  EXPECT(gpu.computeMode == attribute(cudaDevAttrComputeMode));
  EXPECT(gpu.deviceOverlap == attribute(cudaDevAttrGpuOverlap));
  EXPECT(gpu.kernelExecTimeoutEnabled == attribute(cudaDevAttrKernelExecTimeout));
  EXPECT(gpu.maxTexture1DLinear == attribute(cudaDevAttrMaxTexture1DLinearWidth));
  EXPECT(gpu.singleToDoublePrecisionPerfRatio ==
         attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio));
  EXPECT(gpu.cooperativeMultiDeviceLaunch == gpu.cooperativeLaunch);

  char text[32] = {};
  std::snprintf(text, sizeof text, "%d", gpu.clockRate);
  EXPECT(text == std::to_string(clockRate));
  std::ostringstream stream;
  stream << gpu.clockRate;
  EXPECT(stream.str() == text);
  const auto copy = gpu.clockRate;
  EXPECT(copy == clockRate);
  EXPECT(static_cast<cudaComputeMode>(gpu.computeMode) == attribute(cudaDevAttrComputeMode));
}

}  // namespace

int main() {
  use_gpu_or_skip();
  EXPECT(sizeof(cudaDeviceProp) == properties_size());
  cudaDeviceProp gpu{};
  EXPECT(gpu.clockRate == 0);
  gpu.clockRate = 5;
  EXPECT(gpu.clockRate == 5);
  fill_properties(&gpu);
  check_members(gpu);
  check_members(std::vector<cudaDeviceProp>(2, gpu).back());
  check(cudaGetLastError(), "no error is left behind");
}
