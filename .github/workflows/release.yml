# A tag such as v0.2.0 gives a draft release, with a wheel and a zip file for each system.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  TAG: ${{ github.ref_name }}

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: rustup default 1.95
      - name: Tell the program where its wheel for Linux will be
        # `deckpress new` writes this address into a game's workflow.
        run: |
          wheel=deckpress-${TAG#v}-py3-none-manylinux_2_28_x86_64.whl
          address=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$TAG/$wheel
          echo "DECKPRESS_RELEASE_WHEEL=$address" >> "$GITHUB_ENV"
      - run: PYTHON=python .ci/package
      - name: Check that the tag is the version, and that the address names the wheel
        if: matrix.os == 'ubuntu-latest'
        run: test -f "target/dist/$(basename "$DECKPRESS_RELEASE_WHEEL")"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: target/dist

  draft:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$TAG" dist/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
