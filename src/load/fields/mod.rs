//! Declared fields: their types, ranges, allowed values and computed values.

mod declaration;
mod schema;

pub use super::keys::FieldType;
pub use declaration::Declaration;
pub use schema::Schema;
