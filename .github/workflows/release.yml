# Untried: actionlint accepts this workflow, but it has never run.
# It keeps what it builds as artifacts of the run, and publishes nothing.
name: Release

on:
  push:
    tags: ["*"]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container: swift:6.3-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: .ci/ensure-packages make
      - run: make dist
      - run: make wheel
      - uses: actions/upload-artifact@v6
        with:
          name: linux
          path: |
            dist/*.tar.gz
            dist/*.whl
          if-no-files-found: error

  macos:
    runs-on: macos-26
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: make dist
      - uses: actions/upload-artifact@v6
        with:
          name: macos
          path: dist/*.tar.gz
          if-no-files-found: error

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: docker build --tag mockpager .
      - run: docker run --rm mockpager --version
      - run: docker save --output mockpager-image.tar mockpager
      - uses: actions/upload-artifact@v6
        with:
          name: image
          path: mockpager-image.tar
          if-no-files-found: error
