#!/usr/bin/env python3
"""Prints the notices of the crates that are linked into deckpress, on any system that it is made for.

After a change to Cargo.lock: licences/crates.py > licences/crates.txt
"""

import json
import re
import subprocess
import sys
import textwrap
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE_NAME = re.compile(r"licen[cs]e|notice|copying|copyright", re.IGNORECASE)
# What these folders of a crate hold is not compiled in.
UNLINKED_FOLDERS = {"benches", "examples", "scripts", "tests"}
RULE = "-" * 80

INTRODUCTION = """\
The source of each crate is at https://crates.io/crates/NAME. None has been changed.
The Rust standard library is by The Rust Project Developers, under MIT OR Apache-2.0.
This software is based in part on the work of the Independent JPEG Group.
"""
WITHOUT_TEXT = """
A crate that is not named below comes with no text of its own. Its licence is
the standard text of that name, which is among those below."""


@dataclass
class Crate:
    title: str
    licence: str
    authors: list[str]
    folder: Path

    def notices(self) -> list[str]:
        """The texts of the licence files that the crate's package holds."""
        texts = []
        for path in sorted(self.folder.rglob("*")):
            is_linked = UNLINKED_FOLDERS.isdisjoint(path.relative_to(self.folder).parts)
            if is_linked and path.is_file() and NOTICE_NAME.search(path.name):
                lines = path.read_text(encoding="utf-8").splitlines()
                texts.append("\n".join(line.rstrip() for line in lines).strip("\n"))
        return texts


def cargo(*arguments: str) -> str:
    return subprocess.check_output(
        ["cargo", *arguments, "--locked"], cwd=ROOT, text=True
    )


def linked_crates() -> list[Crate]:
    settings = tomllib.loads((ROOT / "deny.toml").read_text(encoding="utf-8"))
    targets = [f"--target={target}" for target in settings["graph"]["targets"]]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}

    crates = []
    for package in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        title = f"{package['name']} v{package['version']}"
        is_deckpress = package["source"] is None
        if title in linked and not is_deckpress:
            names = [author.split("<")[0].strip() for author in package["authors"]]
            authors = [name for name in names if name]
            folder = Path(package["manifest_path"]).parent
            crates.append(Crate(title, package["license"], authors, folder))
    return sorted(crates, key=lambda crate: crate.title)


def main() -> None:
    crates = linked_crates()
    lines = [INTRODUCTION]
    # Copies of a text that differ only in their spacing are printed once.
    texts: dict[str, str] = {}
    holders: dict[str, list[str]] = defaultdict(list)
    for crate in crates:
        credit = f", by {', '.join(crate.authors)}" if crate.authors else ""
        lines.append(f"{crate.title}{credit}: {crate.licence}")
        for text in crate.notices():
            words = " ".join(text.split())
            texts.setdefault(words, text)
            holders[words].append(crate.title)

    lines.append(WITHOUT_TEXT)
    for words, text in texts.items():
        heading = textwrap.fill(", ".join(dict.fromkeys(holders[words])), len(RULE))
        lines.append(f"\n{RULE}\n{heading}\n{RULE}\n\n{text}")
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main()
