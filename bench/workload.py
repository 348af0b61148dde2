"""A seeded benchmark deck. A smaller deck is a prefix of a larger one."""

import csv
import random
import shutil
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageOps

SEED = 1
ART_SIZE = (900, 600)
TYPES = ("Creature", "Spell", "Relic")
ADJECTIVES = "Ashen Bold Cursed Dire Elder Feral Gilded Hollow Iron Jade".split()
NOUNS = "Drake Golem Idol Oath Raven Scout Sigil Storm Tide Wisp".split()
WORDS = (
    "a ally and any attack card cost damage deal deck discard draw each end "
    "enemy from gain gold hand if into may of one opponent play return reveal "
    "shield target the then this to token turn two until when you your"
).split()


def body_text(rng: random.Random) -> str:
    """Return 20 to 40 words, in sentences of at most ten."""
    words = rng.choices(WORDS, k=rng.randint(20, 40))
    sentences = (" ".join(words[i : i + 10]) for i in range(0, len(words), 10))
    return " ".join(f"{sentence.capitalize()}." for sentence in sentences)


def layered_noise(
    rng: random.Random,
    size: tuple[int, int],
    layers: Sequence[tuple[int, float]],
    grey_below: int,
) -> Image.Image:
    """Return noise that has detail at every scale, as a photo or a painting does.

    Each layer is a cell size in pixels, and a weight. One with cells smaller than
    `grey_below` has no colour.
    """
    image = Image.new("RGB", size)
    for cell, weight in layers:
        cells = (size[0] // cell, size[1] // cell)
        noise = Image.frombytes("RGB", cells, rng.randbytes(cells[0] * cells[1] * 3))
        if cell < grey_below:
            noise = noise.convert("L").convert("RGB")
        layer = noise.resize(size, Image.Resampling.BICUBIC)
        image = Image.blend(image, layer, weight)
    return ImageOps.autocontrast(image)


def photo(rng: random.Random) -> Image.Image:
    layers = ((300, 1.0), (75, 0.35), (20, 0.2), (5, 0.12), (2, 0.07))
    return layered_noise(rng, ART_SIZE, layers, 75)


def art_path(index: int, photos: int) -> str:
    return f"art/{index % photos:02}.jpg"


def write_art(out: Path, photos: int) -> None:
    rng = random.Random(SEED)
    (out / "art").mkdir(exist_ok=True)
    for index in range(photos):
        photo(rng).save(out / art_path(index, photos), quality=85)


def write_cards(out: Path, count: int, photos: int) -> None:
    rng = random.Random(SEED)
    with (out / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("name", "type", "cost", "art", "text"))
        for index in range(count):
            name = f"{rng.choice(ADJECTIVES)} {rng.choice(NOUNS)} {index + 1}"
            art = art_path(index, photos) if photos else ""
            writer.writerow(
                (name, rng.choice(TYPES), rng.randint(0, 9), art, body_text(rng))
            )


def write(out: Path, count: int, photos: int) -> None:
    """Write `count` cards that take turns at `photos` pictures, with both templates."""
    out.mkdir(parents=True, exist_ok=True)
    write_cards(out, count, photos)
    write_art(out, photos)
    for name in ("game.toml", "card.svg", "cards.typ"):
        shutil.copy(Path(__file__).with_name(name), out)
