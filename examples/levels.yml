# Copy this to .github/workflows/levels.yml in a Levelwright project.
# Set the repository variables LEVELWRIGHT_GIT and LEVELWRIGHT_REV to where you get Levelwright and the commit to pin.
# For a Rust game of your own, drop the install steps and write `cargo run --release --` for `levelwright`.
name: levels
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --since reads the history
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/levelwright
          key: levelwright-${{ runner.os }}-${{ vars.LEVELWRIGHT_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$GIT" --rev "$REV" levelwright
        env:
          GIT: ${{ vars.LEVELWRIGHT_GIT }}
          REV: ${{ vars.LEVELWRIGHT_REV }}
      - run: levelwright check ${GITHUB_BASE_REF:+--since "origin/$GITHUB_BASE_REF"}
      - if: ${{ !cancelled() }}
        run: levelwright diff --markdown >> "$GITHUB_STEP_SUMMARY"
