//! Adds a text box, a picture or a rectangle on top of a face.

use resvg::tiny_skia::{Rect, Transform};

use super::changes::Changes;
use super::eject::eject_if_built_in;
use super::operation::{FaceOfCard, PartContent};
use super::refusal::{Planned, Refusal};
use super::start_tag::attribute_text;
use super::template::parts_of;
use crate::compile::Build;
use crate::expr::value;
use crate::face::FaceParts;
use crate::units::{Size, rounded};

const FONT_SIZE_MM: f32 = 4.0;
/// The shares of a face's width and height that a new text box takes.
const TEXT_SHARES: [f32; 2] = [0.7, 0.14];
/// The shares that a new picture or rectangle takes.
const SHAPE_SHARES: [f32; 2] = [0.6, 0.3];
const DECIMALS: usize = 1;

/// How a template names a field. Tera can spell only some names bare, and its own hide others.
fn variable(field: &str, build: &Build, component: usize) -> Planned<String> {
    let sample = &build.game().components[component].sample;
    let is_known = value::flattened(sample).iter().any(|(name, _)| name == field);
    if !is_known || field.contains(['\'', '"', '}']) {
        return Err(Refusal::new(format!("No card has `{field}` yet. Fill it in on one first.")));
    }
    let is_bare = field.starts_with(|c: char| c.is_ascii_lowercase())
        && field.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.'));
    Ok(if is_bare { format!("card.{field}") } else { format!("card['{field}']") })
}

/// The left, top, width and height of a box in the middle of a face, in the template's units.
/// `shares` are those of the face's width and height that it takes.
fn middle_box(face: Size, shares: [f32; 2], to_units: Transform) -> Option<[String; 4]> {
    let face_width = face.width.0 as f32;
    let face_height = face.height.0 as f32;
    let width = face_width * shares[0];
    let height = face_height * shares[1];
    let left = (face_width - width) / 2.0;
    let top = (face_height - height) / 2.0;
    let area = Rect::from_xywh(left, top, width, height)?.transform(to_units)?;
    let lengths = [area.x(), area.y(), area.width(), area.height()];
    Some(lengths.map(|length| rounded(length.into(), DECIMALS)))
}

/// Where in the template's main file an element lies on top of the others. If the file extends
/// another, that is the end of the block that draws its last part.
fn end_of_drawing(drawn: &FaceParts) -> Option<usize> {
    let text = &drawn.template.text;
    if !text.contains("extends ") || !text.contains("endblock") {
        return text.rfind("</svg>");
    }
    let mut places = drawn.parts.iter().rev().map(|(_, place)| place);
    let last = places.find(|place| place.source.path == drawn.template.path)?;
    let block_end = last.range.end + text[last.range.end..].find("endblock")?;
    text[..block_end].rfind("{%")
}

/// Writes a new element at the end of a face's template, so that it lies in the middle and on top.
pub fn add(
    build: &Build,
    face: &FaceOfCard,
    content: &PartContent,
    changes: &mut Changes,
) -> Planned<()> {
    let (id, drawn) = parts_of(build, face)?;
    let source = &drawn.template;
    let has_no_end = || Refusal::read_only("The template's end cannot be found", &source.start());
    let to_units = drawn.root_transform.invert().ok_or_else(has_no_end)?;
    let shares =
        if matches!(content, PartContent::Text { .. }) { TEXT_SHARES } else { SHAPE_SHARES };
    let [x, y, width, height] = middle_box(drawn.size, shares, to_units).ok_or_else(has_no_end)?;
    let area = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    let element = match content {
        PartContent::Text { field } => format!(
            r#"<text data-box="{x} {y} {width} {height}" font-size="{}">{{{{ {} | default(value='') | rich }}}}</text>"#,
            rounded((FONT_SIZE_MM * to_units.sx).into(), DECIMALS),
            variable(field, build, id.component)?
        ),
        PartContent::Art { field } => format!(
            r#"<image href="{{{{ {} | default(value='') }}}}" {area} preserveAspectRatio="xMidYMid slice"/>"#,
            variable(field, build, id.component)?
        ),
        PartContent::Picture { name } => {
            format!(r#"<image href="{}" {area}/>"#, attribute_text(name))
        }
        PartContent::Rectangle => format!(r##"<rect {area} fill="#d9d4c7"/>"##),
    };

    let text = &source.text;
    let end = end_of_drawing(&drawn).ok_or_else(has_no_end)?;
    let line_break = if text[..end].ends_with('\n') { "" } else { "\n" };
    changes.insert(source, end, &format!("{line_break}  {element}\n"));
    eject_if_built_in(build, id, &drawn, changes)
}
