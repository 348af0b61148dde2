# Checks the game at every push and pull request, and keeps its PDF for download.
name: Game

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  DECKPRESS_VERSION: "0.0.0"

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true

      # Compiling deckpress takes minutes, so it is done once for each version.
      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: ~/.cargo/bin/deckpress
          key: deckpress-${{ env.DECKPRESS_VERSION }}-${{ runner.os }}
      - name: Install deckpress
        if: steps.cache.outputs.cache-hit != 'true'
        # To install from a git repository, add --git and its address.
        run: cargo install --locked deckpress --version "$DECKPRESS_VERSION"
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/deckpress
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Check the game
        run: deckpress check --strict --format github
      - name: Build the kit
        run: deckpress build
      - uses: actions/upload-artifact@v4
        with:
          name: kit
          path: output/*.pdf
