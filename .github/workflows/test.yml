name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install 1.95 --component rustfmt,clippy && rustup default 1.95
      # The chores install the SDKs and linters that they lack with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run
      - if: github.event_name == 'pull_request'
        run: cargo xtask check --since "origin/$GITHUB_BASE_REF"

  # Lints and browser tests are the same everywhere. `check` shows that these systems make the committed bytes.
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --no-self-update && rustup default 1.95
      - run: cargo test --workspace --locked --no-fail-fast
      - if: ${{ !cancelled() }}
        run: target/debug/levelwright check
