# shellcheck shell=bash disable=SC2154  # common.sh sets the variables
# The wheels, and the other files of a release.

python_build() {
  need_venv
  "$venv/bin/pip" install --quiet build==1.6.1 scikit-build-core==1.2.1
  "$venv/bin/python" -m build --no-isolation "$@" >/dev/null
}

# The programs are static and the preloaded library needs no symbol version, so any glibc will do.
platform_tag() {
  case $1 in
    linux) echo "manylinux_2_17_$(uname -m)" ;;
    aarch64) echo manylinux_2_17_aarch64 ;;
    windows) echo win_amd64 ;;
  esac
}

# build_wheel PRESET FOLDER: the back end works in the preset's tree, so nothing compiles twice.
build_wheel() {
  run_workflow "$1"
  say "Packing the wheel for $1 into $2"
  (
    # shellcheck disable=SC2064  # or a later `cmake --install` would go to the back end's temp folder
    trap "cmake -U 'SKBUILD*' -U CMAKE_INSTALL_PREFIX build/$1 >/dev/null" EXIT
    python_build --wheel --outdir "$2" -C "build-dir=build/$1" \
      -C "wheel.tags=py3-none-$(platform_tag "$1")"
  )
}

build_release() {
  local preset
  rm -rf build/release
  for preset in linux aarch64 windows; do
    build_wheel "$preset" build/release
    cpack --config "build/$preset/CPackConfig.cmake" -B build/release >/dev/null
  done
  rm -r build/release/_CPack_Packages
  python_build --sdist --outdir build/release
  (cd build/release && sha256sum -- * >../SHA256SUMS && mv ../SHA256SUMS . && ls)
}
