//! Declared fields: their types, ranges, allowed values and computed values.

mod declaration;
mod schema;

pub use declaration::FieldDeclaration;
pub use schema::FieldSchema;
