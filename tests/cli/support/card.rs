//! Shortcuts for tests that look at a single card.

use super::{Picture, Project};

/// The resolution of `drawn`.
pub const DPI: u16 = 300;

/// A deck of one card, named Ferry, whose template is `body`. It has the fonts of `tests/fonts`.
pub fn card(body: &str) -> Project {
    Project::deck(body, &[r#"name = "Ferry""#]).with_copy("tests/fonts", "fonts")
}

/// The picture of that card, which must have no diagnostics.
#[track_caller]
pub fn drawn(body: &str) -> Picture {
    Picture::of(&card(body).exported("png", &[]), DPI)
}

/// Asserts that two templates draw something, and the same.
#[track_caller]
pub fn assert_alike(body: &str, plainer: &str) {
    let [picture, expected] = [drawn(body), drawn(plainer)];
    assert!(expected.ink().is_some(), "nothing is drawn by {plainer}");
    let difference = picture.difference(&expected);
    assert!(difference < 0.000_02, "{difference} of the pixels differ:\n{body}\n{plainer}");
}
