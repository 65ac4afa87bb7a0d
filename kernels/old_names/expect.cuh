#pragma once

#include "../harness.cuh"

inline void expect(bool holds, const char* what) {
  if (!holds) fail(what, "does not hold");
  std::printf("ok: %s\n", what);
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__)
// Success is zero in the runtime and in the driver.
#define CALL(...) expect((__VA_ARGS__) == 0, #__VA_ARGS__)
