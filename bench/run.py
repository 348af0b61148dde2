#!/usr/bin/env python3
"""Time deckpress beside Typst on the same cards, and print Markdown tables."""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import painted
import workload

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent
DECKPRESS = ROOT / "target/release/deckpress"
PHOTOS = 20
PAINTED_CARDS = 90
MAP_LAYERS = ((500, 1.0), (60, 0.3), (5, 0.1))
# Typst's PNGs of a larger deck take minutes and gigabytes.
MOST_PNGS = 500
# A command is repeated until it has run this often, or for this long.
RUNS, ENOUGH_SECONDS = 7, 6.0

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    memory_mb: float
    output_mb: float


def run_once(command: Command, folder: Path, keeps_cache: bool = False) -> Cost:
    """GNU time reports the command's own peak; a fork of Python would start at Python's."""
    out, report = folder / "out", folder / "time.txt"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    cache = folder / "cache"
    if not keeps_cache:
        shutil.rmtree(cache, ignore_errors=True)
    environment = {**os.environ, "DECKPRESS_CACHE": str(cache)}
    start = time.perf_counter()
    timed = ["/usr/bin/time", "-o", report, "-f", "%U %S %M", *command]
    subprocess.run(timed, cwd=folder, check=True, env=environment)
    wall = time.perf_counter() - start
    user, system, kibibytes = map(float, report.read_text().split())
    size = sum(file.stat().st_size for file in out.rglob("*") if file.is_file())
    return Cost(wall, user + system, kibibytes * 1024 / 1e6, size / 1e6)


def measure(command: Command, folder: Path, after_edit: bool = False) -> Cost:
    """With `after_edit`, the cache is kept, and one card's text changes before each run."""
    costs: list[Cost] = []
    while len(costs) < RUNS and sum(cost.wall for cost in costs) < ENOUGH_SECONDS:
        if after_edit:
            cards = folder / "cards.csv"
            cards.write_text(cards.read_text().replace(".\n", "!\n", 1))
        costs.append(run_once(command, folder, keeps_cache=after_edit))
    return Cost(
        statistics.median(cost.wall for cost in costs),
        statistics.median(cost.cpu for cost in costs),
        max(cost.memory_mb for cost in costs),
        costs[0].output_mb,
    )


def heading(title: str) -> None:
    print(f"\n| {title} | Wall s | CPU s | Peak MB | Output MB | Against Typst |")
    print("|---|--:|--:|--:|--:|---|")


def row(name: str, cost: Cost, against: str = "") -> None:
    output = f"{cost.output_mb:.2f}" if cost.output_mb else ""
    figures = f"{cost.wall:.2f} | {cost.cpu:.2f} | {cost.memory_mb:.0f} | {output}"
    print(f"| {name} | {figures} | {against} |", flush=True)


def ratios(own: Cost, peer: Cost | None, peer_name: str) -> str:
    if peer is None:
        return ""
    size = f", {own.output_mb / peer.output_mb:.2f}× the size" if own.output_mb else ""
    return f"{peer.wall / own.wall:.1f}× the speed of its {peer_name}{size}"


def deckpress(folder: Path, *args: str | Path) -> Cost:
    return measure([DECKPRESS, "--quiet", *args], folder)


def compare(typst: str, folder: Path, title: str, with_pngs: bool) -> None:
    fonts = [
        "--ignore-system-fonts",
        "--ignore-embedded-fonts",
        "--font-path",
        "../fonts",
    ]
    compile_cards = [typst, "compile", *fonts, "cards.typ"]
    heading(title)
    pdf = measure([*compile_cards, "out/cards.pdf", "--no-pdf-tags"], folder)
    row("Typst, PDF", pdf)
    pngs = None
    if with_pngs:
        as_pngs = ["out/{0p}.png", "--input", "mode=cards", "--ppi", "300"]
        pngs = measure([*compile_cards, *as_pngs], folder)
        row("Typst, PNGs", pngs)
    for command, peer, peer_name in (
        ("build", pngs, "PNGs"),
        ("export png", pngs, "PNGs"),
        ("build --vector", pdf, "PDF"),
        ("check", pdf, "PDF"),
    ):
        output = [] if command == "check" else ["-o", "out"]
        own = deckpress(folder, *command.split(), *output)
        row(f"`{command}`", own, ratios(own, peer, peer_name))


def photo_decks(typst: str, work: Path) -> None:
    for count, photos in ((54, PHOTOS), (500, PHOTOS), (5000, PHOTOS), (500, 500)):
        folder = work / "photos"
        workload.write(folder, count, photos)
        compare(typst, folder, f"{count:,} cards, {photos} photos", count <= MOST_PNGS)
        shutil.rmtree(folder)


def warm_runs(folder: Path) -> None:
    for args in (["build", "-o", "out"], ["check"]):
        command: Command = [DECKPRESS, "--quiet", *args]
        run_once(command, folder)
        cost = measure(command, folder, after_edit=True)
        row(f"`{args[0]}` again, after one card's text changes", cost)


def painted_decks(typst: str, work: Path) -> None:
    for ending, format_name in (("png", "PNG"), ("jpg", "JPEG")):
        folder = work / "painted"
        painted.write(folder, PAINTED_CARDS, ending)
        compare(typst, folder, f"{PAINTED_CARDS} painted cards, {format_name}", True)
        warm_runs(folder)
        shutil.rmtree(folder)


def large_painted_deck(work: Path) -> None:
    folder = work / "painted"
    painted.write(folder, 10 * PAINTED_CARDS, "png")
    heading(f"{10 * PAINTED_CARDS} painted cards, PNG")
    row("`check`", deckpress(folder, "check"))
    exports = [f"export {kind}" for kind in ("png", "svg", "tts", "shop --shop pdf")]
    for command in ("build", "build --vector", *exports):
        row(f"`{command}`", deckpress(folder, *command.split(), "-o", "out"))
    shutil.rmtree(folder)


def other_jobs(work: Path) -> None:
    folder = work / "other"
    workload.write(folder, 10_000, 0)
    with (folder / "game.toml").open("a") as game:
        game.write((BENCH / "rules.toml").read_text())
    shutil.copy(BENCH / "board.toml", folder)
    heading("Other jobs")
    # Rules always see the whole deck, so this leaves out only the other cards' faces.
    rules = deckpress(folder, "check", "--where", "index == 1")
    row("Six rules over 10,000 cards", rules)
    board = deckpress(folder, "build", "board.toml", "-o", "out")
    row("A 600 × 600 mm board", board)
    for game_folder in sorted((ROOT / "data").iterdir()):
        for flags in ([], ["--vector"]):
            cost = deckpress(folder, "build", game_folder, *flags, "-o", "out")
            row(f"`{' '.join(['build', game_folder.name, *flags])}`", cost)


def press_files(work: Path) -> None:
    for photos in (PHOTOS, 500):
        folder = work / "press"
        workload.write(folder, 500, photos)
        heading(f"500 cards, {photos} photos, for a shop")
        for shop in ("pdf", "pdfx"):
            row(
                f"`--shop {shop}`",
                deckpress(folder, "export", "shop", "--shop", shop, "-o", "out"),
            )
        shutil.rmtree(folder)


def column_card(work: Path) -> None:
    folder = work / "column"
    workload.write(folder, 500, PHOTOS)
    heading("500 cards, 20 photos, laid out")
    row("With coordinates", deckpress(folder, "build", "-o", "out"))
    shutil.copy(BENCH / "column.svg", folder / "card.svg")
    row("As a column", deckpress(folder, "build", "-o", "out"))
    shutil.rmtree(folder)


def boards_and_shadows(work: Path) -> None:
    folder = work / "boards"
    folder.mkdir()
    small_map = workload.layered_noise(random.Random(1), (2000, 2000), MAP_LAYERS, 0)
    small_map.resize((8000, 8000)).save(folder / "map.jpg", quality=88)
    shutil.copy(BENCH / "large-board.toml", folder / "game.toml")
    shutil.copy(BENCH / "large-board.svg", folder)
    heading("A 1 m board, in 24 tiles")
    for design, description in (
        ("map", "A 64-megapixel map"),
        ("frame", "A frame with a drop shadow"),
        ("shadows", "1,672 cells, each with a drop shadow"),
        ("clipped", "The map and 1,672 outlines, in one clipped group"),
    ):
        where = f"design == '{design}'"
        row(description, deckpress(folder, "build", "--where", where, "-o", "out"))
    shutil.rmtree(folder)

    heading("A drop shadow on every title")
    workload.write(folder, 500, PHOTOS)
    title_shadows(folder, "500 cards, 20 photos")
    painted.write(folder, PAINTED_CARDS, "png")
    title_shadows(folder, f"{PAINTED_CARDS} painted cards")


def title_shadows(folder: Path, deck: str) -> None:
    """Time a deck without shadows and with them, and remove it."""
    row(f"{deck}, without", deckpress(folder, "build", "-o", "out"))
    template = folder / "card.svg"
    shadow = '<filter id="s"><feDropShadow dx=".3" dy=".3" stdDeviation=".4"/></filter>'
    with_shadow = f'{shadow}<text filter="url(#s)" '
    template.write_text(template.read_text().replace("<text ", with_shadow, 1))
    row(f"{deck}, with", deckpress(folder, "build", "-o", "out"))
    shutil.rmtree(folder)


def preview(work: Path, script: str, start: str) -> None:
    print(f"\n| From {start} to the new picture | Median ms | Fastest | Slowest |")
    print("|---|--:|--:|--:|")
    for count, photos in ((54, PHOTOS), (500, PHOTOS), (500, 500), (5000, PHOTOS)):
        folder = work / "preview"
        workload.write(folder, count, photos)
        command: Command = ["node", BENCH / script, DECKPRESS, folder]
        figures = " | ".join(subprocess.check_output(command, text=True).split())
        print(f"| {count:,} cards, {photos} photos | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--typst", default="typst", help="the Typst program")
    parts = ("photos", "painted", "large", "effects", "press", "other", "preview")
    parser.add_argument("--only", choices=parts, action="append", help="run this part")
    args = parser.parse_args()
    found = shutil.which(args.typst)
    if found is None:
        sys.exit("Typst was not found: install it, or name it with --typst")
    typst = str(Path(found).resolve())
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    subprocess.run([typst, "--version"], check=True)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        (work / "fonts").mkdir()
        for font in (ROOT / "fonts").rglob("DejaVuSans*.ttf"):
            shutil.copy(font, work / "fonts")
        wanted = args.only or parts
        if "photos" in wanted:
            photo_decks(typst, work)
        if "painted" in wanted:
            painted_decks(typst, work)
        if "large" in wanted:
            large_painted_deck(work)
        if "effects" in wanted:
            boards_and_shadows(work)
        if "press" in wanted:
            press_files(work)
        if "other" in wanted:
            other_jobs(work)
            column_card(work)
        if "preview" in wanted:
            preview(work, "preview.js", "a save")
            preview(work, "typing.js", "a key")


if __name__ == "__main__":
    main()
