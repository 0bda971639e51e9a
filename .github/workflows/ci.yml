name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # .ci/run installs Debian 12 packages, as root.
    container:
      image: node:20-bookworm
      options: --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Check out the third-party test data
        uses: actions/checkout@v4
        with:
          repository: ${{ vars.TEST_DATA_REPOSITORY }}
          path: shared
        if: vars.TEST_DATA_REPOSITORY != ''
      - name: Put it beside the project
        run: mv shared ../shared
        if: vars.TEST_DATA_REPOSITORY != ''
      - name: Install micromamba, which brings Windows' Node
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  # Nobody has seen this job run: it is written from the documentation of the runners and of Playwright.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm test
      - run: npm run test:electron
      - run: npm run dist -- --dir
