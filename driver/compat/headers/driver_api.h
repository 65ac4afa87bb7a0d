// Calls of the driver API, as CUDA 11 and 12 had them. This is C as well as C++.
#pragma once

#include <cuda.h>

#include "functions.h"

#if CUDA_VERSION >= 12000
NVCC_SHIM_FUNCTION(CUresult, cuGraphExecUpdate)
(CUgraphExec executable, CUgraph graph, CUgraphNode* error_node, CUgraphExecUpdateResult* result) {
  CUgraphExecUpdateResultInfo info = {CU_GRAPH_EXEC_UPDATE_ERROR, NULL, NULL};
  const CUresult status = cuGraphExecUpdate(executable, graph, &info);
  if (error_node) *error_node = info.errorNode;
  if (result) *result = info.result;
  return status;
}

// The driver no longer writes a log.
NVCC_SHIM_FUNCTION(CUresult, cuGraphInstantiate)
(CUgraphExec* executable, CUgraph graph, CUgraphNode* error_node, char* log, size_t log_size) {
  CUDA_GRAPH_INSTANTIATE_PARAMS parameters = {0, NULL, NULL, CUDA_GRAPH_INSTANTIATE_SUCCESS};
  const CUresult status = cuGraphInstantiateWithParams(executable, graph, &parameters);
  if (error_node) *error_node = parameters.hErrNode_out;
  if (log && log_size > 0) *log = '\0';
  return status;
}

#ifdef NVCC_SHIM_OVERLOADS
NVCC_SHIM_FUNCTION(CUresult, cuStreamGetCaptureInfo)
(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id) {
#if CUDA_VERSION >= 13000
  return cuStreamGetCaptureInfo(stream, status, id, NULL, NULL, NULL, NULL);
#else
  return cuStreamGetCaptureInfo(stream, status, id, NULL, NULL, NULL);
#endif
}
#endif
#endif

#if CUDA_VERSION >= 13000
NVCC_SHIM_FUNCTION(CUresult, cuCtxCreate)(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, NULL, flags, device);
}
NVCC_SHIM_FUNCTION(CUresult, cuCtxCreate_v2)(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate(context, NULL, flags, device);
}
NVCC_SHIM_FUNCTION(CUresult, cuCtxCreate_v3)
(CUcontext* context, CUexecAffinityParam* affinities, int count, unsigned flags, CUdevice device) {
  CUctxCreateParams parameters = {affinities, count, NULL};
  return cuCtxCreate(context, count == 0 ? NULL : &parameters, flags, device);
}

static __inline CUmemLocation nvcc_shim_driver_location(CUdevice device) {
  CUmemLocation location;
  location.type = device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE;
  location.id = device;
  return location;
}

NVCC_SHIM_FUNCTION(CUresult, cuMemPrefetchAsync)
(CUdeviceptr memory, size_t size, CUdevice device, CUstream stream) {
  return cuMemPrefetchAsync(memory, size, nvcc_shim_driver_location(device), 0, stream);
}
NVCC_SHIM_FUNCTION(CUresult, cuMemAdvise)
(CUdeviceptr memory, size_t size, CUmem_advise advice, CUdevice device) {
  return cuMemAdvise(memory, size, advice, nvcc_shim_driver_location(device));
}

NVCC_SHIM_FUNCTION(CUresult, cuGraphAddNode)
(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, size_t count,
 CUgraphNodeParams* parameters) {
  return cuGraphAddNode(node, graph, dependencies, NULL, count, parameters);
}
NVCC_SHIM_FUNCTION(CUresult, cuGraphAddDependencies)
(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to, size_t count) {
  return cuGraphAddDependencies(graph, from, to, NULL, count);
}
NVCC_SHIM_FUNCTION(CUresult, cuGraphRemoveDependencies)
(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to, size_t count) {
  return cuGraphRemoveDependencies(graph, from, to, NULL, count);
}
NVCC_SHIM_FUNCTION(CUresult, cuGraphGetEdges)
(CUgraph graph, CUgraphNode* from, CUgraphNode* to, size_t* count) {
  return cuGraphGetEdges(graph, from, to, NULL, count);
}
NVCC_SHIM_FUNCTION(CUresult, cuGraphNodeGetDependencies)
(CUgraphNode node, CUgraphNode* nodes, size_t* count) {
  return cuGraphNodeGetDependencies(node, nodes, NULL, count);
}
NVCC_SHIM_FUNCTION(CUresult, cuGraphNodeGetDependentNodes)
(CUgraphNode node, CUgraphNode* nodes, size_t* count) {
  return cuGraphNodeGetDependentNodes(node, nodes, NULL, count);
}

NVCC_SHIM_FUNCTION(CUresult, cuStreamUpdateCaptureDependencies)
(CUstream stream, CUgraphNode* nodes, size_t count, unsigned flags) {
  return cuStreamUpdateCaptureDependencies(stream, nodes, NULL, count, flags);
}
NVCC_SHIM_FUNCTION(CUresult, cuStreamGetCaptureInfo)
(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
 const CUgraphNode** nodes, size_t* count) {
  return cuStreamGetCaptureInfo(stream, status, id, graph, nodes, NULL, count);
}
NVCC_SHIM_FUNCTION(CUresult, cuStreamGetCaptureInfo_v2)
(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
 const CUgraphNode** nodes, size_t* count) {
  return cuStreamGetCaptureInfo(stream, status, id, graph, nodes, NULL, count);
}
#endif
