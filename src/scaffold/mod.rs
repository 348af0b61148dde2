//! Files for a designer to start from: a new project, and a game file made from a card list.
//!
//! This module makes their content, and the command line saves them.

mod game_file;
mod project;

pub use game_file::game_file;
pub use project::{Example, NewFile, NewProject};
