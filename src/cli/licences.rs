//! `licences`, which prints the notices of everything that is built into the program.

use super::{Outcome, terminal};
use crate::world::with_plain_line_ends;

macro_rules! text_of {
    ($path:literal) => {
        include_str!(concat!("../../", $path))
    };
}

/// Each part of the program, with its notice.
const NOTICES: [(&str, &str); 10] = [
    ("deckpress, with its templates, icons and games", text_of!("LICENSE")),
    ("Font: Alegreya", text_of!("fonts/Alegreya-LICENSE.txt")),
    ("Font: Barlow Condensed", text_of!("fonts/BarlowCondensed-LICENSE.txt")),
    ("Font: DejaVu Sans", text_of!("fonts/DejaVuSans-LICENSE.txt")),
    ("Font: Source Sans 3", text_of!("fonts/SourceSans3-LICENSE.txt")),
    ("Script: interact.js", text_of!("src/preview/page/lib/interact-LICENSE.txt")),
    ("Script: Tabulator", text_of!("src/preview/page/lib/tabulator-LICENSE.txt")),
    ("Colour profile for presses", text_of!("profiles/README.md")),
    ("Hyphenation patterns", text_of!("licences/patterns.txt")),
    (
        "Rust crates, with the colour profiles and data that they hold",
        text_of!("licences/crates.txt"),
    ),
];

pub fn licences() -> Outcome {
    const PAGE_WIDTH: usize = 80;
    let rule = "#".repeat(PAGE_WIDTH);
    for (part, notice) in NOTICES {
        let notice = with_plain_line_ends(notice.trim_end());
        terminal::say(&format!("{rule}\n{part}\n{rule}\n\n{notice}\n\n"))?;
    }
    Ok(())
}
