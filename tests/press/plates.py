#!/usr/bin/env python3
"""Holds PDF/X files against Ghostscript's plates, and their inks against Little CMS.

Usage: plates.py DECKPRESS [PROFILE.icc]
"""

import itertools
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageCms

BUILT_IN = Path(__file__).parents[2] / "profiles" / "swop-240.icc"
LEVELS = [round(255 * step / 8) for step in range(9)]
CHART = list(itertools.product(LEVELS, repeat=3))
# The chart's patches are 2 mm wide, in rows of this many.
ROW = 27
PIXELS_PER_MM = 10
GAME = """
[decks.chart]
template = "chart.svg"
cards = [{}]

[tokens.disc]
shape = "circle"
size = "30mm"
template = "disc.svg"
pieces = [{}]
"""
DISC = '<svg><rect width="30" height="30" fill="#c83"/></svg>'


def chart_svg():
    patches = [
        f'<rect x="{index % ROW * 2}" y="{index // ROW * 2}" width="2" height="2" fill="rgb{rgb}"/>'
        for index, rgb in enumerate(CHART)
    ]
    text = '<text x="8" y="70" font-size="3">Small black text</text>'
    return f"<svg>{''.join(patches)}{text}</svg>"


def ghostscript(pdf, device):
    """Draws the first page, and returns the file. `tiffsep` puts the plates beside it."""
    tiff = pdf.with_suffix(".tif")
    options = ["-q", "-dLastPage=1", f"-sDEVICE={device}", "-r254", "-o", tiff]
    subprocess.run(["gs", *options, pdf], check=True)
    return tiff


def plate(tiff, name):
    """On a plate, 255 is bare paper."""
    return Image.open(tiff.with_name(f"{tiff.stem}({name}).tif"))


def check_black_text(pdf):
    tiff = ghostscript(pdf, "tiffsep")
    text = [side * PIXELS_PER_MM for side in (5, 62, 60, 80)]
    assert plate(tiff, "Black").crop(text).getextrema()[0] == 0
    for name in ("Cyan", "Magenta", "Yellow"):
        assert plate(tiff, name).crop(text).getextrema() == (255, 255), name


def check_die_line(pdf):
    tiff = ghostscript(pdf, "tiffsep")
    die = plate(tiff, "CutContour").tobytes()
    beneath = {
        ink for ink, line in zip(plate(tiff, "Yellow").tobytes(), die) if line < 255
    }
    assert len(beneath) == 1 and beneath != {255}, (
        "the art must be whole under the line"
    )


def most_ink(pdf):
    inks = Image.open(ghostscript(pdf, "tiff32nc")).tobytes()
    return max(map(sum, itertools.zip_longest(*[iter(inks)] * 4))) / 2.55


def colours_in_lab(inks, profile):
    lab = ImageCms.createProfile("LAB")
    intent = ImageCms.Intent.RELATIVE_COLORIMETRIC
    image = ImageCms.profileToProfile(inks, str(profile), lab, intent, "LAB")
    pixels = (image.getpixel((x, 0)) for x in range(image.width))
    return [(lightness / 2.55, a, b) for lightness, a, b in pixels]


def compare_with_little_cms(pdf, profile):
    page = Image.open(ghostscript(pdf, "tiff32nc"))
    chart = Image.new("RGB", (len(CHART), 1))
    chart.putdata(CHART)
    own = Image.new("CMYK", chart.size)
    bleed = 3.175
    for index in range(len(CHART)):
        centre = (bleed + 1 + index % ROW * 2, bleed + 1 + index // ROW * 2)
        own.putpixel(
            (index, 0), page.getpixel([int(mm * PIXELS_PER_MM) for mm in centre])
        )
    srgb = ImageCms.createProfile("sRGB")
    theirs = ImageCms.profileToProfile(chart, srgb, str(profile), outputMode="CMYK")
    inks = [abs(a - b) / 2.55 for a, b in zip(own.tobytes(), theirs.tobytes())]
    colours = list(
        map(math.dist, colours_in_lab(own, profile), colours_in_lab(theirs, profile))
    )
    print(
        f"Against Little CMS {ImageCms.core.littlecms_version}, on {len(CHART)} colours:"
    )
    print(
        f"  one ink differs by {statistics.mean(inks):.2f}% on average, {max(inks):.1f}% at most"
    )
    print(
        f"  CIE76 is {statistics.mean(colours):.2f} on average, {max(colours):.1f} at most"
    )
    assert statistics.mean(colours) < 1 and max(colours) < 5


def main(deckpress, profile=BUILT_IN):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in {
            "game.toml": GAME,
            "chart.svg": chart_svg(),
            "disc.svg": DISC,
        }.items():
            (folder / file).write_text(text)
        shops = ["--shop", "pdfx", "--profile", profile]
        export = [deckpress, "--quiet", "export", "shop", folder, *shops]
        subprocess.run([*export, "-o", folder / "usual"], check=True)
        subprocess.run(
            [*export, "--ink-limit", "180", "-o", folder / "light"], check=True
        )
        check_black_text(folder / "usual/pdfx/chart.pdf")
        check_die_line(folder / "usual/pdfx/disc.pdf")
        assert 179 < most_ink(folder / "light/pdfx/chart.pdf") <= 180
        compare_with_little_cms(folder / "usual/pdfx/chart.pdf", profile)


if __name__ == "__main__":
    main(*sys.argv[1:])
