# Checks the game, marks its mistakes in a pull request, lists the changed cards in the run's summary,
# and keeps the PDF for download.
name: Game

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

env:
  # Where deckpress is installed from. It is anything that `pip install` takes: the address of its
  # wheel for Linux, the path of that wheel in this repository, or `deckpress @ git+ADDRESS@COMMIT`
  # to compile it.
  DECKPRESS_SOURCE: ""

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          lfs: true
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
          cache: pip
          cache-dependency-path: .github/workflows/game.yml
      - name: Install deckpress
        run: |
          if [ -z "$DECKPRESS_SOURCE" ]; then
            echo "::error file=.github/workflows/game.yml::Set DECKPRESS_SOURCE to where deckpress is installed from."
            exit 1
          fi
          pip install "$DECKPRESS_SOURCE"

      - name: List the changed cards
        # If the game has errors, the next step reports them.
        continue-on-error: true
        env:
          BEFORE: ${{ github.event_name == 'pull_request' && 'HEAD^1' || github.event.before }}
        # A first push has nothing before it. If the project has several games, name one after `diff`.
        run: |
          before=$(git rev-parse --verify --quiet --short "$BEFORE^{commit}") || exit 0
          git lfs fetch origin "$before" || true
          deckpress diff --since "$before" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Check the game
        run: deckpress check --strict --format github
      - name: Build the kit
        run: deckpress build
      - uses: actions/upload-artifact@v7
        with:
          name: kit
          path: output/*.pdf
