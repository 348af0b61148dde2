//! A parsed file as a tree of nodes, and the ways to read typed values and tables from it.

mod table;
mod tree;
mod typed;

pub use table::TableReader;
pub use tree::{Member, Members, Node, NodeContent, fields_of, values_of};
