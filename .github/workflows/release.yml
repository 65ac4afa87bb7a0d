# Builds and tests the files of a release, and keeps them with the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: debian:12
      # The tests hide system folders in a mount namespace.
      options: --init --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    steps:
      - name: Install Git
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -F "project(nvcc-shim VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: scripts/test-release
      - uses: actions/upload-artifact@v7
        with:
          name: nvcc-shim-release
          path: build/release
          if-no-files-found: error
