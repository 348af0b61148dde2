//! The whole kit as pages: contents, rulebook and sheets, in the order in which they print.

mod assemble;
mod batches;
mod binding;
mod blanks;
mod book;
mod contents;
mod for_machines;
mod instructions;
mod sides;
mod split;

pub use binding::Kit;
pub use book::rulebook_digest;
pub use for_machines::{CutOutCopies, CutterKit, cut_outs};
pub use split::FileRole;
