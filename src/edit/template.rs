//! Changes one part of a face in its template.

use super::art_link;
use super::cards::{self, CardEditor};
use super::changes::Changes;
use super::eject::eject_if_built_in;
use super::geometry::Geometry;
use super::operation::{FaceOfCard, PartChange, SeenPart};
use super::properties::{ValueSource, WrittenPart};
use super::refusal::{Planned, Refusal};
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::Span;
use crate::face::{FaceParts, Part};
use crate::units::rounded;
use crate::world::is_built_in;

/// The field that an image is made to read its focus from, if it reads none yet.
const FOCUS_FIELD: &str = "focus";

/// The card that the page means, and the parts of its face.
pub fn parts_of(build: &Build, face: &FaceOfCard) -> Planned<(CardId, FaceParts)> {
    let id = cards::find(build, &face.card)?;
    let Some(drawn) = build.renderer.parts(id, face.side) else {
        return Err(Refusal::new("This face has no template that runs. Mend its error first."));
    };
    Ok((id, drawn))
}

/// The part that the page saw, unless its tag has been changed since.
fn seen_part<'a>(drawn: &'a FaceParts, seen: &SeenPart) -> Planned<WrittenPart<'a>> {
    if let Some((part, place)) = drawn.parts.get(seen.index)
        && let Some(written) = WrittenPart::read(part, place)
        && written.stamp() == seen.stamp
    {
        return Ok(written);
    }
    Err(Refusal::changed_meanwhile("This part"))
}

/// Takes an element out, and its line if it has that to itself.
fn remove(written: &WrittenPart, changes: &mut Changes) -> Planned<()> {
    let refusal = || Refusal::read_only("It holds other parts", &written.tag.span);
    let Span { source, range } = written.tag.element().ok_or_else(refusal)?;
    let lines = source.line_around(range.start).start..source.line_around(range.end).end;
    let is_alone = source.text[lines.clone()].trim().len() == range.len();
    let removed = if is_alone { lines.start..lines.end + 1 } else { range };
    changes.replace(&source.span(removed), "");
    Ok(())
}

/// Moves, restyles or removes a part, or sets the focus of its picture.
pub fn change_part(
    build: &Build,
    face: &FaceOfCard,
    seen: &SeenPart,
    change: &PartChange,
    changes: &mut Changes,
) -> Planned<()> {
    let (id, drawn) = parts_of(build, face)?;
    let written = seen_part(&drawn, seen)?;
    let place = &written.tag.span;
    match change {
        PartChange::Place { .. } if written.part.is_in_flow => {
            return Err(Refusal::new("Its column or row places this part. Move that instead."));
        }
        PartChange::Place { by } => Geometry::of(&written).change(*by, &written, changes)?,
        PartChange::Style { property, value } if Part::STYLES.contains(&property.as_str()) => {
            written.set(property, value, changes)?;
        }
        PartChange::Style { property, .. } => {
            return Err(Refusal::read_only(&format!("`{property}` cannot be set here"), place));
        }
        PartChange::Remove => remove(&written, changes)?,
        PartChange::Focus { at } => {
            let (field, is_template_changed) = focus_field(build, drawn.card, &written, changes)?;
            let [x, y] = at.map(|share| rounded(share.clamp(0.0, 1.0) * 100.0, 0));
            let mut editor = CardEditor::new(build, id.component);
            editor.set(drawn.card.index, &field, None, &format!("{x}% {y}%"))?;
            editor.finish(changes);
            if !is_template_changed {
                return Ok(());
            }
        }
    }
    if is_built_in(&place.source.path) && place.source.path != drawn.template.path {
        return Err(Refusal::read_only(
            "It is part of a built-in template that yours includes",
            &drawn.template.start(),
        ));
    }
    eject_if_built_in(build, id, &drawn, changes)
}

/// The field that gives an image's focus, and whether the image had to be changed to read it.
fn focus_field(
    build: &Build,
    id: CardId,
    image: &WrittenPart,
    changes: &mut Changes,
) -> Planned<(String, bool)> {
    let expression =
        |default: &str| format!("{{{{ {FOCUS_FIELD} | default(value='{default}') }}}}");
    match image.source_of("data-focus") {
        ValueSource::ByTera(value) => {
            let written = image.tag.attribute_value("data-focus");
            let Some(field) = art_link::field_in(written, build, id.component) else {
                return Err(Refusal::read_only("Tera works the focus out", &value));
            };
            return Ok((field, false));
        }
        ValueSource::Plain(value) => {
            let old_focus = value.text().replace(['\'', '"'], "");
            changes.replace(&value, &expression(&old_focus));
        }
        ValueSource::BySheet | ValueSource::Nowhere => {
            image.tag.add_attribute("data-focus", &expression(""), changes);
        }
    }
    Ok((FOCUS_FIELD.to_owned(), true))
}
