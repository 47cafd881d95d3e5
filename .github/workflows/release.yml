# Not yet run: it has only been checked with actionlint.
name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: >-
          scripts/debian-packages libegl1 libgl1 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0
          libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 fonts-dejavu-core fonts-noto-cjk xvfb xauth xdotool
      - if: runner.os != 'Windows'
        run: scripts/test -q
      - if: runner.os == 'Windows'
        shell: cmd
        run: scripts\test.cmd -q

  package:
    strategy:
      fail-fast: false
      matrix:
        system: [linux, windows]
    runs-on: ubuntu-latest
    # The .deb takes the names of its dependencies from here, and later systems still know them.
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qq -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/package ${{ matrix.system }}
      - run: scripts/check-package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*

  package-macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/package macos
      - name: Print the demo from the app
        run: |
          ditto -xk dist/*-apple-silicon.zip .
          "GM Tool.app/Contents/MacOS/gm-tool-cli" new demo.json --demo
          "GM Tool.app/Contents/MacOS/gm-tool-cli" print demo.json -o demo.pdf
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/*

  install-on-windows:
    needs: package
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: windows
      - name: Install, and print the demo
        run: |
          Start-Process -Wait (Get-Item *-setup.exe) /S
          $cli = "$env:LOCALAPPDATA\Programs\GM Tool\gm-tool-cli.exe"
          & $cli new demo.json --demo && & $cli print demo.json -o demo.pdf

  release:
    if: github.ref_type == 'tag'
    needs: [test, package, package-macos, install-on-windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: The tag is the version
        run: test -e "dist/gm-tool_${GITHUB_REF_NAME#v}_amd64.deb"
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: >-
          gh release create "$GITHUB_REF_NAME" dist/* --title "GM Tool ${GITHUB_REF_NAME#v}"
          --notes "See [how to install]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/docs/install.md)
          and [what is new]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)."
