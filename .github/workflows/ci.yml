name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The `rust-version` of Cargo.toml. A later Clippy would bring lints of its own.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  linux:
    name: Every check, on Linux
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
      - name: Install code-server
        run: |
          "$CONDA/bin/conda" create --yes --prefix "$RUNNER_TEMP/code-server" \
            --override-channels --channel conda-forge code-server=4.114
      - name: Drive the extension in VS Code
        working-directory: editors/vscode
        run: PATH="$GITHUB_WORKSPACE/target/debug:$RUNNER_TEMP/code-server/bin:$PATH" npm run drive
        env:
          CHROMIUM: /usr/bin/google-chrome
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: screenshots
          path: editors/vscode/out/*.png
          if-no-files-found: ignore

  others:
    name: Tests, on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    steps:
      # The tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-fail-fast

  program:
    name: The program, for ${{ matrix.target }}
    if: github.ref_type == 'tag'
    runs-on: ${{ matrix.os }}
    strategy:
      matrix:
        include:
          # With musl, the program does not need a C library as new as the builder's.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - run: cargo build --locked --release --target "$TARGET"
      - name: Try it on the demo
        run: target/"$TARGET"/release/rejoinder check testdata/Harbour.inform
      - name: Pack it with its licences
        run: |
          name="rejoinder-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" dist
          cp README.md LICENSE-APACHE LICENSE-MIT "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/rejoinder.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/rejoinder" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  extension:
    name: The VS Code extension
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci && npm run package
        working-directory: editors/vscode
      - uses: actions/upload-artifact@v4
        with:
          name: dist-vscode
          path: editors/vscode/*.vsix
          if-no-files-found: error

  release:
    name: A draft release
    needs: [linux, others, program, extension]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
