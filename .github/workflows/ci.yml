name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"

jobs:
  # The scripts install what they need, and are written for Debian 12.
  debian:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-bookworm
      # The RetroArch tests make namespaces of their own.
      options: --security-opt seccomp=unconfined --security-opt apparmor=unconfined --cap-add SYS_ADMIN
    strategy:
      fail-fast: false
      matrix:
        script:
          - .ci/run
          - scripts/package && scripts/windows && scripts/arm aarch64 && scripts/arm armv7
          - scripts/wayland
          - scripts/browsers firefox
          - scripts/browsers webkit
          - scripts/new-retroarch
          - scripts/type-check
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global safe.directory "$PWD" && rustup component add clippy rustfmt
      - run: ${{ matrix.script }}
      - if: startsWith(matrix.script, 'scripts/package')
        uses: actions/upload-artifact@v4
        with:
          name: release
          path: target/dist

  native:
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test-games
        shell: bash
