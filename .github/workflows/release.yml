# Builds the archives, wheels and npm package, and installs the last two on each system.
# It publishes nothing: the files are the run's artifacts.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      matrix:
        # `system` is the name that Node.js gives it.
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, system: linux-x64 }
          - { os: macos-latest, target: aarch64-apple-darwin, system: darwin-arm64 }
          - { os: macos-latest, target: x86_64-apple-darwin, system: darwin-x64 }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, system: win32-x64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      PROGRAM: target/${{ matrix.target }}/release/levelwright${{ matrix.suffix }}
      # So that the program needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --no-self-update && rustup default 1.95
      - run: node packages/notices.mjs
      # On Linux it builds in a manylinux container, so the program runs on old systems too.
      - uses: PyO3/maturin-action@v1
        with:
          maturin-version: v1.17.1
          rust-toolchain: "1.95"
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --locked --strip --out wheels
      - name: Make the archive
        env:
          TARGET: ${{ matrix.target }}
        run: |
          name="levelwright-$TARGET"
          mkdir archives "$name"
          cp "$PROGRAM" README.md LICENSE-* "$name"
          cp -R docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "archives/$name.zip" "$name"; else tar czf "archives/$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: archives
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.system }}
          path: wheels
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: ${{ env.PROGRAM }}

  npm:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: "{linux,darwin,win32}-*"
          path: programs
      - run: rustup toolchain install 1.95 --no-self-update && rustup default 1.95
      - run: npm ci --no-audit --no-fund
      - run: node packages/notices.mjs
      - run: node packages/pack-npm.mjs programs dist
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: dist

  install:
    needs: npm
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, system: linux-x64 }
          - { os: macos-latest, system: darwin-arm64 }
          - { os: windows-latest, system: win32-x64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/download-artifact@v4
        with:
          pattern: "{wheel-${{ matrix.system }},npm}"
          merge-multiple: true
          path: dist
      - run: node --test packages/install.test.mjs
        env:
          DIST: dist
