//! What `split` means: which pieces go into which of a game's files.

use crate::game::{PrintSettings, Sides};
use crate::sheet::{Batch, Construction, PrintedFaces};

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    Whole,
    TwoSided,
    OneSided,
}

impl FileRole {
    /// What follows the game's name in the name of the file.
    pub fn suffix(self) -> &'static str {
        match self {
            FileRole::Whole => "",
            FileRole::TwoSided => "-two-sided",
            FileRole::OneSided => "-one-sided",
        }
    }
}

/// The batches of one file.
pub struct FileBatches<'a> {
    pub role: FileRole,
    pub batches: Vec<Batch<'a>>,
}

/// Whether something goes on the reverse of a batch's sheets. The two passes of `sides = "front"`
/// and `"back"` must agree on that, or the backs would land on other sheets.
fn is_two_sided(batch: &Batch, print: &PrintSettings) -> bool {
    let is_flat = matches!(batch.construction, Construction::Cards | Construction::Tokens);
    let has_backs = is_flat && batch.copies.iter().any(|copy| copy.back.is_some());
    match batch.faces {
        PrintedFaces::BothSides | PrintedFaces::Backs => true,
        PrintedFaces::Folded => false,
        PrintedFaces::Fronts => has_backs && matches!(print.sides, Sides::Front | Sides::Back),
    }
}

/// The main file, which also takes the rulebook, and the one-sided pieces that go apart from it.
pub fn into_files<'a>(
    batches: Vec<Batch<'a>>,
    print: &PrintSettings,
    has_booklet: bool,
) -> (FileBatches<'a>, FileBatches<'a>) {
    let one_sided = |batches| FileBatches { role: FileRole::OneSided, batches };
    if !print.split {
        return (FileBatches { role: FileRole::Whole, batches }, one_sided(Vec::new()));
    }
    let (two_sided, others): (Vec<_>, Vec<_>) =
        batches.into_iter().partition(|batch| is_two_sided(batch, print));
    if two_sided.is_empty() && !has_booklet {
        return (one_sided(others), one_sided(Vec::new()));
    }
    (FileBatches { role: FileRole::TwoSided, batches: two_sided }, one_sided(others))
}
