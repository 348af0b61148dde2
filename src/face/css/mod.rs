//! CSS, resolved once and as a browser does it.
//!
//! A `Cascade` turns an XML node into an `Element`, whose properties each have one value in one
//! spelling: keywords in lower case, variables filled in, shorthands taken apart, and colours and
//! transforms in the forms that usvg reads. No later step sees a style sheet or a `style` attribute.

mod cascade;
mod colour;
mod declaration;
mod element;
mod grammar;
mod property;
mod selector;
mod shadow;
mod sheet;
mod shorthand;
mod transform;
mod value;
mod variables;

pub use cascade::Cascade;
pub use declaration::declared_in;
pub use element::{Element, Property, Rejected, is_blending, is_svg, means_on};
pub use property::is_inherited;
pub use shadow::{TextShadow, text_shadows};
pub use value::{components, font_settings, has_function, linked_ids, linked_urls};
pub use variables::Variables;
