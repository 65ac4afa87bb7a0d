// The old enumerators have the values that they had in CUDA 11.8, and NVTX's old headers work.
#include <nvToolsExt.h>
#include <nvToolsExtCuda.h>
#include <nvToolsExtCudaRt.h>
#include <nvToolsExtSync.h>

#include "expect.cuh"

// The linter has no such headers. The suite does not build this program without them.
#if __has_include(<cusparse.h>)
#include <cufft.h>
#include <cusparse.h>

static_assert(CUFFT_INCOMPLETE_PARAMETER_LIST == 10 && CUFFT_PARSE_ERROR == 12);
static_assert(CUFFT_LICENSE_ERROR == 15);
static_assert(CUSPARSE_MV_ALG_DEFAULT == 0 && CUSPARSE_COOMV_ALG == 1);
static_assert(CUSPARSE_CSRMV_ALG1 == 2 && CUSPARSE_CSRMV_ALG2 == 3);
static_assert(CUSPARSE_MM_ALG_DEFAULT == 0 && CUSPARSE_CSRMM_ALG1 == 4);
static_assert(CUSPARSE_COOMM_ALG1 == 1 && CUSPARSE_COOMM_ALG2 == 2 && CUSPARSE_COOMM_ALG3 == 3);
#endif

int main() {
  use_gpu_or_skip();
  nvtxNameCuDeviceA(0, "driver");
  nvtxNameCudaDeviceA(0, "runtime");
  EXPECT(NVTX_VERSION == 3 && NVTX_SYNCUSER_ATTRIB_STRUCT_SIZE > 0);
  EXPECT(nvtxRangePushA("range") == nvtxRangePop());
}
