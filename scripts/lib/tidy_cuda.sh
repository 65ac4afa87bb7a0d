#!/usr/bin/env bash
# tidy_cuda.sh TOOLKIT FILE: runs clang-tidy on CUDA code.
set -euo pipefail
cuda=$1 file=$2
flags=(-Itests/projects/windows_app/include)

# The shim's log has the flags with which such a file compiles.
if [[ $file == kernels/old_names/* ]]; then
  log=$(mktemp)
  trap 'rm -f "$log" "$log.ptx"' EXIT
  NVCC_SHIM_NVCC=$cuda/bin/nvcc NVCC_SHIM_LOG=$log build/linux/bin/nvcc -ptx "$file" -o "$log.ptx" \
    -ccbin /usr/bin/g++ 2>/dev/null
  mapfile -t flags < <(grep '] run ' "$log" | tail -n 1 | grep -oE -- '-(I|include|isystem) [^ ]+' | tr ' ' '\n')
fi

# For CUDA, Clang declares cudaDeviceProp before any header of ours can change it.
language=(-x cuda --cuda-host-only "--cuda-path=$cuda" -nocudalib -Wno-unknown-cuda-version)
case $file in
  examples/*) flags=(-DclockRate=major -DcudaThreadSynchronize=cudaDeviceSynchronize) ;;
  */device_fields.cu)
    language=(-x c++ -isystem "$cuda/include")
    flags+=(-include device_launch_parameters.h)
    ;;
  */device_field_values.h)
    language=(-x c++ -isystem "$cuda/include")
    flags=(-include "${file%/*}/device_fields.h" -include "${file%/*}/device_members.h"
      '-DhostNumaMultinodeIpcSupported=NVCC_SHIM_MEMBERS(last, 56, nvcc_shim_replaced)')
    ;;
esac

clang-tidy-22 --quiet "$file" -- "${language[@]}" -std=c++17 \
  -Wno-pragma-once-outside-header -isystem "$cuda/include/cccl" "${flags[@]}"
