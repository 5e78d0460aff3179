# Checks Harcrend itself, and publishing never waits for it. A fork runs it only by hand.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # A fork's tests take the pages from its history, as they were before its owner's edits.
  HARCREND_TEST_EDITS: ${{ !github.event.repository.fork && '1' || '' }}

jobs:
  test:
    if: ${{ !github.event.repository.fork || github.event_name == 'workflow_dispatch' }}
    runs-on: ubuntu-latest
    strategy:
      matrix:
        # The oldest supported Python compiles the runtime under Node, 3.14 with pyodide-build.
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python3 build.py test

  other-systems:
    if: ${{ !github.event.repository.fork || github.event_name == 'workflow_dispatch' }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python build.py build
      - name: Build over the last build
        run: python build.py build
      - run: python build.py test --quick
