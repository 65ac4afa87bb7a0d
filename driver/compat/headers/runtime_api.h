// Calls of the runtime API, as CUDA 11 and 12 had them. This is C as well as C++.
#pragma once

#include <cuda_runtime_api.h>

#include "functions.h"

#if CUDART_VERSION >= 12000
NVCC_SHIM_FUNCTION(cudaError_t, cudaGraphExecUpdate)
(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphNode_t* error_node,
 enum cudaGraphExecUpdateResult* result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, NULL, NULL};
  const cudaError_t status = cudaGraphExecUpdate(executable, graph, &info);
  if (error_node) *error_node = info.errorNode;
  if (result) *result = info.result;
  return status;
}
#endif

#if CUDART_VERSION >= 13000
NVCC_SHIM_FUNCTION(cudaError_t, cudaThreadSynchronize)(void) { return cudaDeviceSynchronize(); }
NVCC_SHIM_FUNCTION(cudaError_t, cudaThreadExit)(void) { return cudaDeviceReset(); }

NVCC_SHIM_FUNCTION(cudaError_t, cudaThreadSetLimit)(enum cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaThreadGetLimit)(size_t* value, enum cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaThreadSetCacheConfig)(enum cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaThreadGetCacheConfig)(enum cudaFuncCache* config) {
  return cudaDeviceGetCacheConfig(config);
}

// They converted only for GPUs without double precision.
NVCC_SHIM_FUNCTION(cudaError_t, cudaSetDoubleForDevice)(const double* value) {
  (void)value;
  return cudaSuccess;
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaSetDoubleForHost)(const double* value) {
  (void)value;
  return cudaSuccess;
}

static __inline struct cudaMemLocation nvcc_shim_runtime_location(int device) {
  struct cudaMemLocation location;
  location.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  location.id = device;
  return location;
}

NVCC_SHIM_FUNCTION(cudaError_t, cudaMemPrefetchAsync)
(const void* memory, size_t size, int device, cudaStream_t stream NVCC_SHIM_DEFAULT(0)) {
  return cudaMemPrefetchAsync(memory, size, nvcc_shim_runtime_location(device), 0, stream);
}

NVCC_SHIM_FUNCTION(cudaError_t, cudaMemAdvise)
(const void* memory, size_t size, enum cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(memory, size, advice, nvcc_shim_runtime_location(device));
}

NVCC_SHIM_FUNCTION(cudaError_t, cudaGraphAddNode)
(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* dependencies, size_t count,
 struct cudaGraphNodeParams* parameters) {
  return cudaGraphAddNode(node, graph, dependencies, NULL, count, parameters);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaGraphAddDependencies)
(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count) {
  return cudaGraphAddDependencies(graph, from, to, NULL, count);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaGraphRemoveDependencies)
(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count) {
  return cudaGraphRemoveDependencies(graph, from, to, NULL, count);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaGraphGetEdges)
(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, size_t* count) {
  return cudaGraphGetEdges(graph, from, to, NULL, count);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaGraphNodeGetDependencies)
(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return cudaGraphNodeGetDependencies(node, nodes, NULL, count);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaGraphNodeGetDependentNodes)
(cudaGraphNode_t node, cudaGraphNode_t* nodes, size_t* count) {
  return cudaGraphNodeGetDependentNodes(node, nodes, NULL, count);
}

NVCC_SHIM_FUNCTION(cudaError_t, cudaStreamUpdateCaptureDependencies)
(cudaStream_t stream, cudaGraphNode_t* nodes, size_t count, unsigned flags NVCC_SHIM_DEFAULT(0)) {
  return cudaStreamUpdateCaptureDependencies(stream, nodes, NULL, count, flags);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaStreamGetCaptureInfo)
(cudaStream_t stream, enum cudaStreamCaptureStatus* status, unsigned long long* id,
 cudaGraph_t* graph, const cudaGraphNode_t** nodes, size_t* count) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, NULL, count);
}
NVCC_SHIM_FUNCTION(cudaError_t, cudaStreamGetCaptureInfo_v2)
(cudaStream_t stream, enum cudaStreamCaptureStatus* status,
 unsigned long long* id NVCC_SHIM_DEFAULT(0), cudaGraph_t* graph NVCC_SHIM_DEFAULT(0),
 const cudaGraphNode_t** nodes NVCC_SHIM_DEFAULT(0), size_t* count NVCC_SHIM_DEFAULT(0)) {
  return cudaStreamGetCaptureInfo(stream, status, id, graph, nodes, NULL, count);
}
#endif
