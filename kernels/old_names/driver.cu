// The driver's old calls. Today's calls read back what they did.
#include <cuda.h>
#include <dlfcn.h>

#include "expect.cuh"

static_assert(CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS == 92);
static_assert(CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS_V2 == 122);
static_assert(CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2 == 123);

namespace {

void check_contexts() {
  const auto has_flag = [](unsigned flag) {
    unsigned flags = 0;
    return cuCtxGetFlags(&flags) == CUDA_SUCCESS && (flags & CU_CTX_SCHED_MASK) == flag;
  };
  CUcontext context = nullptr;
  CALL(cuCtxCreate_v3(&context, nullptr, 0, CU_CTX_SCHED_SPIN, 0));
  EXPECT(has_flag(CU_CTX_SCHED_SPIN));
  CALL(cuCtxCreate_v2(&context, CU_CTX_SCHED_YIELD, 0));
  EXPECT(has_flag(CU_CTX_SCHED_YIELD));
  CALL(cuCtxCreate(&context, CU_CTX_SCHED_BLOCKING_SYNC, 0));
  EXPECT(has_flag(CU_CTX_SCHED_BLOCKING_SYNC));
}

void check_managed_memory() {
  constexpr std::size_t size = 1 << 21;
  CUdeviceptr memory = 0;
  CALL(cuMemAllocManaged(&memory, size, CU_MEM_ATTACH_GLOBAL));
  const auto attribute = [&](CUmem_range_attribute which) {
    int value = 99;
    CALL(cuStreamSynchronize(nullptr));
    CALL(cuMemRangeGetAttribute(&value, sizeof value, which, memory, size));
    return value;
  };
  for (const CUdevice device : {0, CU_DEVICE_CPU}) {
    CALL(cuMemAdvise(memory, size, CU_MEM_ADVISE_SET_PREFERRED_LOCATION, device));
    EXPECT(attribute(CU_MEM_RANGE_ATTRIBUTE_PREFERRED_LOCATION) == device);
    CALL(cuMemPrefetchAsync(memory, size, device, nullptr));
    EXPECT(attribute(CU_MEM_RANGE_ATTRIBUTE_LAST_PREFETCH_LOCATION) == device);
  }
  // This advice ignores the device.
  CALL(cuMemAdvise(memory, size, CU_MEM_ADVISE_SET_READ_MOSTLY, CU_DEVICE_INVALID));
  EXPECT(attribute(CU_MEM_RANGE_ATTRIBUTE_READ_MOSTLY) == 1);
}

void check_graphs() {
  CUgraph graph = nullptr;
  CUgraphNode first = nullptr;
  CUgraphNode second = nullptr;
  CUgraphNodeParams empty = {};
  empty.type = CU_GRAPH_NODE_TYPE_EMPTY;
  CALL(cuGraphCreate(&graph, 0));
  CALL(cuGraphAddNode(&first, graph, nullptr, 0, &empty));
  CALL(cuGraphAddNode(&second, graph, &first, 1, &empty));
  CALL(cuGraphRemoveDependencies(graph, &first, &second, 1));
  CALL(cuGraphAddDependencies(graph, &second, &first, 1));

  CUgraphNode found[6] = {};
  std::size_t count = 1;
  CALL(cuGraphGetEdges(graph, &found[0], &found[1], nullptr, &count));
  CALL(cuGraphGetEdges(graph, &found[2], &found[3], &count));
  CALL(cuGraphNodeGetDependencies(first, &found[4], &count));
  CALL(cuGraphNodeGetDependentNodes(second, &found[5], &count));
  for (int i = 0; i < 6; i += 2) EXPECT(found[i] == second && found[i + 1] == first);

  CUgraphExec executable = nullptr;
  CUgraphExecUpdateResult result = CU_GRAPH_EXEC_UPDATE_ERROR;
  char log[8] = "unset";
  CALL(cuGraphInstantiate(&executable, graph, &found[0], log, sizeof log));
  EXPECT(log[0] == '\0');
  CALL(cuGraphLaunch(executable, nullptr));
  CALL(cuGraphExecUpdate(executable, graph, &found[0], &result));
  EXPECT(result == CU_GRAPH_EXEC_UPDATE_SUCCESS);
}

void check_capture() {
  CUstream stream = nullptr;
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  cuuint64_t ids[2] = {1, 2};
  CUgraph graph = nullptr;
  CUgraphNode added = nullptr;
  const CUgraphNode* nodes = nullptr;
  std::size_t count = 9;
  CALL(cuStreamCreate(&stream, 0));
  CALL(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_RELAXED));
  CALL(cuStreamGetCaptureInfo(stream, &status, &ids[0]));
  CALL(cuStreamGetCaptureInfo_v2(stream, &status, &ids[1], &graph, &nodes, &count));
  EXPECT(status == CU_STREAM_CAPTURE_STATUS_ACTIVE && ids[0] == ids[1] && count == 0);
  CALL(cuGraphAddEmptyNode(&added, graph, nullptr, 0));
  CALL(cuStreamUpdateCaptureDependencies(stream, &added, 1, 0));
  CALL(cuStreamGetCaptureInfo(stream, &status, nullptr, &graph, &nodes, &count));
  EXPECT(count == 1 && nodes[0] == added);
  CALL(cuStreamEndCapture(stream, &graph));
}

}  // namespace

int main() {
  use_gpu_or_skip();
  EXPECT(dlopen("libcuda.so.1", RTLD_LAZY | RTLD_GLOBAL) != nullptr);
  check_contexts();
  check_managed_memory();
  check_graphs();
  check_capture();
}
