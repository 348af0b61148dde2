//! The outline of a component's backs, which is that of its fronts seen from behind.

use crate::expr::{Value, value};
use crate::game::{Scope, shape_members};
use crate::units::Shape;

/// What differs on the back of a piece whose outline may not be symmetrical.
pub struct BackOutline {
    pub shape: Shape,
    /// The value of `deck` in the back's template.
    pub deck: Value,
}

impl BackOutline {
    /// `None` if the component's backs have the outline of its fronts.
    pub fn of(scope: &Scope, component_index: usize) -> Option<BackOutline> {
        let component = &scope.game.components[component_index];
        let size = component.entries.iter().find(|entry| entry.has_back())?.size;
        let shape = component.shape.mirrored(size);
        if shape == component.shape {
            return None;
        }
        let front = scope.deck(component_index);
        let members = value::members(&front).map(|(name, member)| (name, member.clone()));
        let deck = value::table(members.chain(shape_members(&shape, size)));
        Some(BackOutline { shape, deck })
    }
}
