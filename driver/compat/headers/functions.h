// How a removed function is defined, so that a project's own fallback for it still wins.
#pragma once

#if defined(__cplusplus) && (__cplusplus >= 201103L || defined(_MSC_VER))
// Overload resolution prefers any function that is not a template.
#define NVCC_SHIM_OVERLOADS
#define NVCC_SHIM_FUNCTION(result, name) \
  template <class = void>                \
  inline result name
#define NVCC_SHIM_DEFAULT(value) = value
#else
// A macro leads here, but only from a name that the compiler has missed.
#define NVCC_SHIM_FUNCTION(result, name) static __inline result nvcc_shim_##name
#define NVCC_SHIM_DEFAULT(value)
#endif
