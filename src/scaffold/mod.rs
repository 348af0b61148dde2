//! Files for a designer to start from: a new project, one around their own card list, and a game
//! file made from a card list.
//!
//! This module makes their content, and the command line saves them.

mod declaration;
mod from_list;
mod game_file;
mod project;

pub use from_list::ListProject;
pub use game_file::game_file;
pub use project::{Example, NewProject};
