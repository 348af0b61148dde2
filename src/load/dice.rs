//! Reads a die, whose faces are the rows of a card list.

use super::board::VariantReader;
use super::deck;
use super::loader::Loader;
use super::node::{Node, TableReader};
use crate::diag::{Code, Diagnostic, Fallible};
use crate::game::{Component, Copies, Die, DieForm, Entry};
use crate::limits;
use crate::units::{Mm, Size, Solid};

/// The edge of a die whose own is left out or wrong.
const USUAL_EDGE: Mm = Mm(20.0);
/// A net with shorter edges has tabs that are too small to fold.
const SHORTEST_FOLDED_EDGE: Mm = Mm(6.0);

/// Fills in a die from its table. It has no entries if they make no solid.
pub fn read(loader: &Loader, table: &TableReader, component: &mut Component) {
    let form = table.optional("form", Node::keyword).unwrap_or(DieForm::Net);
    let edge = table.required("size", |node| edge_length(node, form)).unwrap_or(USUAL_EDGE);
    let numbers = VariantReader {
        variables: loader.globals.clone(),
        world: loader.world,
        diagnostics: loader.diagnostics,
    };
    let copies = table.optional("copies", |node| numbers.whole(node, 0..=limits::PIECES as i64));

    deck::read_die_faces(loader, table, component);
    let is_sound = !component.is_incomplete && !component.entries.is_empty();
    let solid = if is_sound { loader.diagnostics.ok_or_record(solid_of(component)) } else { None };
    let Some(solid) = solid else {
        component.entries.clear();
        component.is_incomplete = true;
        return;
    };
    let size = solid.face_bounds(edge).size();
    for entry in &mut component.entries {
        *entry = Entry { size, ..Entry::clone(entry) }.into();
    }
    component.shape = solid.face_shape(edge);
    component.die = Some(Die { solid, edge, form, copies: copies.unwrap_or(1) as usize });
}

fn edge_length(node: &Node, form: DieForm) -> Fallible<Mm> {
    let Size { width, height } = node.size()?;
    if width != height {
        let error = node.bad_value("the size of a die is the length of one edge");
        return Err(error.hint("write one length, like \"20mm\""));
    }
    if form == DieForm::Net && width < SHORTEST_FOLDED_EDGE {
        let error = node.bad_value(format!("a die with edges of {width} is too small to fold"));
        return Err(error.hint(format!("make it at least {SHORTEST_FOLDED_EDGE}")));
    }
    Ok(width)
}

/// The solid that has as many faces as the component's entries have copies.
fn solid_of(component: &Component) -> Fallible<Solid> {
    for entry in &component.entries {
        check_face(entry)?;
    }
    let count = component.count(None);
    let solid = Solid::ALL.into_iter().find(|solid| solid.face_count() == count);
    solid.ok_or_else(|| wrong_count(component, count))
}

fn check_face(entry: &Entry) -> Fallible<()> {
    if let Some(back) = &entry.back {
        let error = Diagnostic::new(Code::BadValue, "a face of a die has no back");
        return Err(error.at(&back.span).hint("remove `back`"));
    }
    if matches!(entry.copies, Copies::ByPlayers(_)) {
        let error = Diagnostic::new(Code::BadValue, "a die's faces cannot depend on `players`");
        return Err(error.at(&entry.span).hint("for more dice, put `copies` beside `size`"));
    }
    Ok(())
}

fn wrong_count(component: &Component, count: usize) -> Diagnostic {
    let name = &component.name;
    let message = format!("a die has 4, 6, 8, 12 or 20 faces, and `{name}` has {count}");
    let larger = || Solid::ALL.into_iter().map(Solid::face_count).filter(|faces| *faces > count);
    let multiple =
        larger().find(|faces| faces.is_multiple_of(count) && count == component.entries.len());
    let hint = match (multiple, larger().next()) {
        (Some(faces), _) => {
            format!("repeat each face, with `defaults = {{ copies = {} }}`", faces / count)
        }
        (None, Some(faces)) => {
            format!(
                "bring it to {faces} with faces that are blank, `{{}}`, or that say \"roll again\""
            )
        }
        (None, None) => "use two dice, or a deck".to_owned(),
    };
    let error = Diagnostic::new(Code::BadValue, message).at(&component.span).hint(hint);
    if count == component.entries.len() {
        return error;
    }
    error.note("a face with `copies = 2` takes two places on the die")
}
