# Shares `levelwright generate` out among four machines. Copy it to .github/workflows/ in your project, and set the
# repository variables LEVELWRIGHT_GIT and LEVELWRIGHT_REV to the address and the commit of Levelwright's source.
name: generate
on: workflow_dispatch
permissions:
  contents: read
jobs:
  # A cache serves only the executable that wrote it, so every job runs this one build.
  build:
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --git "$SOURCE" --rev "$REVISION" --root tool levelwright
        env:
          SOURCE: ${{ vars.LEVELWRIGHT_GIT }}
          REVISION: ${{ vars.LEVELWRIGHT_REV }}
      - uses: actions/upload-artifact@v4
        with:
          name: levelwright
          path: tool/bin/levelwright

  search:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: levelwright
          path: ${{ runner.temp }}/bin
      - run: chmod +x "$RUNNER_TEMP/bin/levelwright" && echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - run: levelwright generate --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      # What a failed shard has finished is still worth having.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: cache-${{ matrix.shard }}
          path: .levelwright/cache
          include-hidden-files: true
          overwrite: true

  # It does whatever a shard left undone, and names the slots that fail in all of them.
  finish:
    needs: [build, search]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: levelwright
          path: ${{ runner.temp }}/bin
      - run: chmod +x "$RUNNER_TEMP/bin/levelwright" && echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          pattern: cache-*
          merge-multiple: true
          path: .levelwright/cache
      - run: levelwright generate --max-cache 4GiB
      # Unpack this over your checkout, and then run `review` and `accept`.
      - uses: actions/upload-artifact@v4
        with:
          name: levels
          overwrite: true
          path: |
            contracts
            goldens
            packs
