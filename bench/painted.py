"""A deck like a finished game's: every card has a painting of its own, edge to edge."""

import csv
import random
import shutil
from multiprocessing import Pool
from pathlib import Path

import workload

PAINTING_SIZE = (1500, 2100)
# Broad fields of colour, and then ever finer and fainter brushwork.
BRUSHWORK = ((500, 1.0), (120, 0.35), (25, 0.15), (5, 0.05))


def save_painting(path: Path) -> None:
    """The file's name is the seed. A PNG has alpha, as painting programs give it."""
    rng = random.Random(path.stem)
    painting = workload.layered_noise(rng, PAINTING_SIZE, BRUSHWORK, 0)
    if path.suffix == ".png":
        painting.convert("RGBA").save(path, compress_level=3)
    else:
        painting.save(path, quality=92)


def write(out: Path, count: int, ending: str) -> None:
    """Write `count` cards with art in files of this ending, and both templates."""
    (out / "art").mkdir(parents=True)
    art_names = [f"art/{index}.{ending}" for index in range(count)]
    with Pool() as pool:
        pool.map(save_painting, [out / name for name in art_names])

    rng = random.Random(workload.SEED)
    with (out / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("name", "art", "text"))
        for index, art_name in enumerate(art_names):
            name = f"{rng.choice(workload.NOUNS)} {index + 1}"
            writer.writerow((name, art_name, workload.body_text(rng)))

    here = Path(__file__).parent
    shutil.copy(here / "game.toml", out)
    shutil.copy(here / "painted.svg", out / "card.svg")
    shutil.copy(here / "painted.typ", out / "cards.typ")
