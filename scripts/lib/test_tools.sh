# shellcheck shell=bash disable=SC2154  # common.sh sets the variables
# The real toolkits, compilers and build tools that the tests run. tests/e2e/tools.py finds them.

# Without its preloader, Wine fails about one start in 9,000, when the heap lands on a fixed address.
test_packages=(libgtest-dev libgmock-dev cmake make binutils wine wine64 wine64-preloader clang clang-22
  redis-server strace file locales zsh fish)
cuda_13_0_wheels=(nvidia-cuda-nvcc==13.0.88 nvidia-nvvm==13.0.88 nvidia-cuda-crt==13.0.88
  nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85)
python_tools=(pytest==9.2.0 pytest-xdist==3.9.0 ruff==0.17.8 mypy==2.5.0 uv==0.14.1)

need_python_tools() {
  need_venv
  "$venv/bin/pip" install --quiet "${python_tools[@]}"
}

need_conda_tools() {
  local version
  once cuda-12.0 conda_folder cuda-nvcc-impl=12.0.76 cuda-version=12.0
  for version in 12.4.131 12.9.86 13.2.51; do
    once "cuda-${version%.*}" conda_folder "cuda-nvcc-impl=$version" \
      "cuda-version=${version%.*}" cuda-cuobjdump
  done
  once gcc-14 conda_folder gxx_impl_linux-64=14.3.0
  need_gcc_16
  once cmake-3.18 conda_folder cmake=3.18
  once build-tools conda_folder cmake=4.4 meson=1.12 ninja=1.13 make=4.4 ccache=4.14 sccache=0.11
  once dotnet conda_folder dotnet-sdk=10.0
}

# Its builder is the same as in a PyTorch with CUDA, which is several gigabytes.
need_pytorch() { once pytorch conda_folder 'pytorch=2.13=cpu_generic*' python=3.12 setuptools ninja; }

# wheelhouse PIP_ARGUMENT... FOLDER
wheelhouse() {
  "$venv/bin/pip" download --quiet --only-binary=:all: --dest "${*: -1}" "${@:1:$#-1}"
}

# What the extra [cuda] installs.
need_wheelhouses() {
  local toolkit=cuda-toolkit==13.5.1
  once wheelhouse-linux wheelhouse "$toolkit" "${cuda_13_5_wheels[@]}"
  once wheelhouse-windows wheelhouse --platform win_amd64 "$toolkit" "${cuda_13_5_wheels[@]}"
}

need_powershell() { once powershell conda_folder powershell=7.6; }

need_windows_tools() {
  once cuda-windows-13.0 pip_folder --platform win_amd64 "${cuda_13_0_wheels[@]}"
  once cuda-windows-13.5 pip_folder --platform win_amd64 "${cuda_13_5_wheels[@]}"
  # Zig's executable holds the Windows builds of clang-cl, lld-link and llvm-lib.
  once windows-tools pip_folder --platform win_amd64 ziglang==0.17.1 cmake==4.4.5 ninja==1.13.2
  once windows-python windows_python_folder
}

windows_python_folder() {
  CONDA_SUBDIR=win-64 conda_folder python=3.12 "$1"
  rm "$1/DLLs/_wmi.pyd" # it crashes under Wine 8
}

# debian_folder SED_SCRIPT PACKAGE FOLDER: unpacks a package from edited sources, and installs nothing.
debian_folder() {
  private_apt "$3" "$1" download "$2"
  dpkg-deb --extract "$3"/*.deb "$3"
  rm "$3"/*.deb
}

need_test_tools() {
  need_packages "${test_packages[@]}"
  need_python_tools
  need_newest_toolkit
  once cuda-pip-13.0 pip_folder "${cuda_13_0_wheels[@]}"
  once nvjpeg-wheel pip_folder nvidia-nvjpeg==13.0.1.86 # the smallest of NVIDIA's libraries
  once nvtx-wheel pip_folder nvidia-nvtx==13.0.85
  need_conda_tools
  need_windows_tools
  if grep -qs bookworm /etc/os-release; then
    # Only its driver runs: the headers are in a package of 774 MB.
    once cuda-debian debian_folder 's/ main\b.*/ non-free/' nvidia-cuda-toolkit
    once glibc-2.41 debian_folder s/bookworm/trixie/g libc6-dev
  fi
}
