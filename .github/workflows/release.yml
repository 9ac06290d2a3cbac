# Pushing a tag such as v0.1.0 builds an archive for each system, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The checks that the manual's figures are those of the game as it now plays.
  figures:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked --no-default-features -- --ignored

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Built on Debian 12, so that the binary asks for an older C library than the runner's.
          - { os: ubuntu-latest, name: linux-x86_64, container: "rust:1.95-bookworm" }
          - { os: windows-latest, name: windows-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --release --locked
      - run: .ci/archive target/release "winded-${{ matrix.name }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: winded-${{ matrix.name }}.*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [figures, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" winded-* --draft --title "Winded $GITHUB_REF_NAME" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
