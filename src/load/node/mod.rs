//! A parsed file as a tree of nodes, and the ways to read typed values and tables from it.

mod table;
mod tree;
mod typed;

pub use table::Table;
pub use tree::{Content, Member, Members, Node, fields_of, values_of};
