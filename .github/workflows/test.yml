# Untried: actionlint accepts this workflow, but it has never run.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: swift:6.3-bookworm
      # The tests of `run` and `check` leave orphans, which process 1 must reap.
      options: --init
    steps:
      - uses: actions/checkout@v5
        with:
          # `make dependent` clones this checkout, and SwiftPM needs a whole history.
          fetch-depth: 0
      # `make lint` installs actionlint with it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The checkout belongs to the runner's user, and the container runs as root.
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  macos:
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: make test
      - run: make build
      - name: Serve a page
        run: |
          # shellcheck disable=SC2016
          .build/release/mockpager run -- sh -c 'curl --fail --silent --show-error "$MOCKPAGER_URL/items"'
      - name: Build the libraries for the iOS simulator
        run: |
          xcodebuild build -scheme MockPagerInProcess -destination 'generic/platform=iOS Simulator'
          xcodebuild build -scheme MockPagerRemote -destination 'generic/platform=iOS Simulator'
