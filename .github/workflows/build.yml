name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux on offer, since a bundle runs only on systems as new as its builder.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Check, test and build
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Build
        if: runner.os != 'Linux'
        run: |
          python -m pip install '.[bundle]'
          pyinstaller --noconfirm resources/packaging/rollbook.spec
          dist/Rollbook/Rollbook new --game oncewas --to trial
          dist/Rollbook/Rollbook export trial -o trial.pdf
          test -s trial.pdf
      # An archive of our own keeps the links and permissions that an artifact would lose.
      - name: Pack
        working-directory: dist
        run: |
          case "$RUNNER_OS" in
            Windows) 7z a ../Rollbook-Windows.zip Rollbook ;;
            macOS) ditto -c -k --keepParent Rollbook.app ../Rollbook-macOS.zip ;;
            *) tar czf ../Rollbook-Linux.tar.gz Rollbook ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: Rollbook-${{ runner.os }}
          path: Rollbook-${{ runner.os }}.*
