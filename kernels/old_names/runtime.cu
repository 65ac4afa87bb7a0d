// The runtime's old calls and intrinsics. Today's calls read back what they did.
#include <cuda_surface_types.h>
#include <cuda_texture_types.h>
#include <surface_functions.h>
#include <texture_fetch_functions.h>

#include "expect.cuh"

namespace {

__global__ void compare_intrinsics(float real, int whole, int* matches) {
  const auto natural = static_cast<unsigned>(whole);
  const auto wide = static_cast<long long>(whole) * 1'000'003;
  const bool results[] = {
      float_as_int(real) == __float_as_int(real),
      float_as_uint(real) == __float_as_uint(real),
      int_as_float(whole / -2) == __int_as_float(whole / -2),
      uint_as_float(natural) == __uint_as_float(natural),
      saturate(real) == __saturatef(real),
      mul24(whole, 3) == __mul24(whole, 3),
      umul24(natural, 3) == __umul24(natural, 3),
      mulhi(whole, 77) == __mulhi(whole, 77),
      mulhi(whole, 77U) == __umulhi(natural, 77),
      mul64hi(wide, -wide) == __mul64hi(wide, -wide),
      float2int(real) == __float2int_rz(real),
      float2int(real, cudaRoundNearest) == __float2int_rn(real),
      float2uint(real, cudaRoundPosInf) == __float2uint_ru(real),
      int2float(whole) == __int2float_rn(whole),
      uint2float(natural, cudaRoundMinInf) == __uint2float_rd(natural),
  };
  for (const bool result : results) *matches += result ? 1 : 0;
}

void check_device_calls() {
  std::size_t limit = 0;
  CALL(cudaThreadSetLimit(cudaLimitStackSize, 4096));
  CALL(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
  EXPECT(limit == 4096);
  CALL(cudaDeviceSetLimit(cudaLimitStackSize, 2048));
  CALL(cudaThreadGetLimit(&limit, cudaLimitStackSize));
  EXPECT(limit == 2048);

  cudaFuncCache cache = cudaFuncCachePreferNone;
  CALL(cudaThreadSetCacheConfig(cudaFuncCachePreferShared));
  CALL(cudaDeviceGetCacheConfig(&cache));
  EXPECT(cache == cudaFuncCachePreferShared);
  CALL(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
  CALL(cudaThreadGetCacheConfig(&cache));
  EXPECT(cache == cudaFuncCachePreferL1);

  CALL(cudaThreadExit());
  CALL(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
  EXPECT(limit != 2048);

  int* matches = nullptr;
  CALL(cudaMallocHost(&matches, sizeof(int)));
  *matches = 0;
  compare_intrinsics<<<1, 1>>>(2.75F, -1'234'567'891, matches);
  CALL(cudaThreadSynchronize());
  EXPECT(*matches == 15);

  double real = 0.1;
  CALL(cudaSetDoubleForDevice(&real));
  CALL(cudaSetDoubleForHost(&real));
  EXPECT(real == 0.1);

  cudaDeviceProp gpu{};
  int value = -1;
  CALL(cudaGetDeviceProperties_v2(&gpu, 0));
  CALL(cudaDeviceGetAttribute(&value, cudaDevAttrMaxTimelineSemaphoreInteropSupported, 0));
  EXPECT(value == gpu.timelineSemaphoreInteropSupported);
  CALL(cudaDeviceGetAttribute(&value, cudaDevAttrCooperativeMultiDeviceLaunch, 0));
  EXPECT(value == gpu.cooperativeLaunch);

  cudaEvent_t event = nullptr;
  float time = -1;
  CALL(cudaEventCreate(&event));
  CALL(cudaEventRecord(event));
  CALL(cudaEventSynchronize(event));
  CALL(cudaEventElapsedTime_v2(&time, event, event));
  EXPECT(time == 0);
}

void check_managed_memory() {
  constexpr std::size_t size = 1 << 21;
  char* memory = nullptr;
  CALL(cudaMallocManaged(&memory, size));
  const auto attribute = [&](cudaMemRangeAttribute which) {
    int value = 99;
    check(cudaDeviceSynchronize(), "prefetch");
    check(cudaMemRangeGetAttribute(&value, sizeof value, which, memory, size), "attribute");
    return value;
  };
  for (const int device : {0, cudaCpuDeviceId}) {
    CALL(cudaMemAdvise(memory, size, cudaMemAdviseSetPreferredLocation, device));
    EXPECT(attribute(cudaMemRangeAttributePreferredLocation) == device);
    CALL(cudaMemPrefetchAsync(memory, size, device));
    EXPECT(attribute(cudaMemRangeAttributeLastPrefetchLocation) == device);
  }
  // This advice ignores the device.
  CALL(cudaMemAdvise(memory, size, cudaMemAdviseSetReadMostly, cudaInvalidDeviceId));
  EXPECT(attribute(cudaMemRangeAttributeReadMostly) == 1);

  cudaMemLocation gpu{};
  gpu.type = cudaMemLocationTypeDevice;
  CALL(cudaMemAdvise_v2(memory, size, cudaMemAdviseSetPreferredLocation, gpu));
  CALL(cudaMemPrefetchAsync_v2(memory, size, gpu, 0));
  EXPECT(attribute(cudaMemRangeAttributePreferredLocation) == 0);
  EXPECT(attribute(cudaMemRangeAttributeLastPrefetchLocation) == 0);
}

void check_graphs() {
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t first = nullptr;
  cudaGraphNode_t second = nullptr;
  cudaGraphNodeParams empty = {};
  empty.type = cudaGraphNodeTypeEmpty;
  CALL(cudaGraphCreate(&graph, 0));
  CALL(cudaGraphAddNode_v2(&first, graph, nullptr, nullptr, 0, &empty));
  CALL(cudaGraphAddNode(&second, graph, &first, 1, &empty));
  const auto edges = [&] {
    std::size_t count = 0;
    check(cudaGraphGetEdges_v2(graph, nullptr, nullptr, nullptr, &count), "edges");
    return count;
  };
  EXPECT(edges() == 1);
  CALL(cudaGraphRemoveDependencies(graph, &first, &second, 1));
  EXPECT(edges() == 0);
  CALL(cudaGraphAddDependencies_v2(graph, &first, &second, nullptr, 1));
  CALL(cudaGraphRemoveDependencies_v2(graph, &first, &second, nullptr, 1));
  CALL(cudaGraphAddDependencies(graph, &second, &first, 1));

  cudaGraphNode_t found[6] = {};
  std::size_t count = 1;
  CALL(cudaGraphGetEdges(graph, &found[0], &found[1], &count));
  CALL(cudaGraphNodeGetDependencies(first, &found[2], &count));
  CALL(cudaGraphNodeGetDependentNodes(second, &found[3], &count));
  CALL(cudaGraphNodeGetDependencies_v2(first, &found[4], nullptr, &count));
  CALL(cudaGraphNodeGetDependentNodes_v2(second, &found[5], nullptr, &count));
  for (int i = 0; i < 6; i += 2) EXPECT(found[i] == second && found[i + 1] == first);

  cudaGraphExec_t executable = nullptr;
  cudaGraphExecUpdateResult result = cudaGraphExecUpdateError;
  CALL(cudaGraphInstantiate(&executable, graph));
  CALL(cudaGraphExecUpdate(executable, graph, &found[0], &result));
  EXPECT(result == cudaGraphExecUpdateSuccess);
  CALL(cudaGraphAddNode(&found[0], graph, nullptr, 0, &empty));
  EXPECT(cudaGraphExecUpdate(executable, graph, &found[0], &result) != cudaSuccess);
  EXPECT(result == cudaGraphExecUpdateErrorTopologyChanged);
}

void check_capture() {
  cudaStream_t stream = nullptr;
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  cudaGraph_t graph = nullptr;
  cudaGraphNode_t added[2] = {};
  const cudaGraphNode_t* nodes = nullptr;
  std::size_t count = 9;
  CALL(cudaStreamCreate(&stream));
  CALL(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  CALL(cudaStreamGetCaptureInfo_v2(stream, &status, nullptr, &graph, &nodes, &count));
  EXPECT(status == cudaStreamCaptureStatusActive && count == 0);
  for (auto& node : added) CALL(cudaGraphAddEmptyNode(&node, graph, nullptr, 0));
  CALL(cudaStreamUpdateCaptureDependencies(stream, &added[0], 1));
  CALL(cudaStreamGetCaptureInfo_v3(stream, &status, nullptr, &graph, &nodes, nullptr, &count));
  EXPECT(count == 1 && nodes[0] == added[0]);
  CALL(cudaStreamUpdateCaptureDependencies_v2(stream, &added[1], nullptr, 1));
  CALL(cudaStreamGetCaptureInfo(stream, &status, nullptr, &graph, &nodes, &count));
  EXPECT(count == 2);
  CALL(cudaStreamEndCapture(stream, &graph));
}

}  // namespace

int main() {
  use_gpu_or_skip();
  check_device_calls();
  check_managed_memory();
  check_graphs();
  check_capture();
}
