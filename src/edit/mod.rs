//! The workbench's changes to a game's own files. Nothing here writes.
//!
//! `plan` turns an `Operation` into the new bytes of each file. It finds what to change by the spans
//! of a `Build`, and replaces only those bytes. `CardListView` and `Layout` tell the page what there
//! is to change, and `UndoHistory` takes changes back.

mod art;
mod art_link;
mod card_list;
mod card_text;
mod cards;
mod changes;
mod column;
mod completions;
mod csv_row;
mod eject;
mod file_names;
mod geometry;
mod layout;
mod new_deck;
mod new_part;
mod operation;
mod properties;
mod refusal;
mod start_tag;
mod template;
mod toml_table;
mod toml_value;
mod undo;

pub use art::pictures;
pub use card_list::CardListView;
pub use changes::FileChange;
pub use completions::Completions;
pub use layout::Layout;
pub use operation::{FaceOfCard, Operation};
pub use refusal::{Planned, Refusal};
pub use undo::{UndoDirection, UndoHistory};

use crate::compile::Build;
use crate::world::World;
use changes::Changes;

/// What an operation does to the files. There is no build if the game file cannot be read.
pub fn plan(
    operation: &Operation,
    world: &World,
    build: Option<&Build>,
) -> Planned<Vec<FileChange>> {
    let mut changes = Changes::new(world);
    let build = || build.ok_or_else(Refusal::unreadable_game);
    match operation {
        Operation::Cards { component, set, add } => {
            cards::set_and_add(build()?, component, set, add, &mut changes)?;
        }
        Operation::Duplicate { cards } => cards::duplicate(build()?, cards, &mut changes)?,
        Operation::Delete { cards } => cards::delete(build()?, cards, &mut changes)?,
        Operation::Picture { card, field, name, data } => {
            art::add_to_card(build()?, card, field.as_deref(), name, data, &mut changes)?;
        }
        Operation::Part { face, part, change } => {
            template::change_part(build()?, face, part, change, &mut changes)?;
        }
        Operation::NewPart { face, content } => {
            new_part::add(build()?, face, content, &mut changes)?
        }
        Operation::NewDeck { name } => new_deck::add(world, name, &mut changes)?,
    }
    changes.finish()
}
