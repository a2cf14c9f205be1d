name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.task }} on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
        task: [test, program]  # each is also the extra that it installs
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install what Qt and the tests need
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 \
            libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \
            libxcb-image0 libxcb-render-util0 xvfb \
            fonts-dejavu-core fonts-nanum librsvg2-bin poppler-utils
      - name: Install linviz
        run: python -m pip install -e ".[${{ matrix.task }}]"
      - name: Test
        if: matrix.task == 'test'
        run: python -m pytest
      - name: Build the program, and try it
        if: matrix.task == 'program'
        run: ${{ runner.os == 'Linux' && 'xvfb-run ' || '' }}python packaging/make.py
      - if: matrix.task == 'program'
        uses: actions/upload-artifact@v4
        with:
          name: linviz-${{ runner.os }}
          path: dist/*.zip
          if-no-files-found: error
