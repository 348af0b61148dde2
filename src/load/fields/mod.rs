//! Declared fields: their types, ranges, allowed values and computed values.

mod declaration;
mod schema;

pub use crate::game::FieldType;
pub use declaration::FieldDeclaration;
pub use schema::FieldSchema;
