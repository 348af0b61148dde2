//! Moves and resizes a part by changing the numbers in its tag.

use super::changes::Changes;
use super::properties::{ValueSource, WrittenPart};
use super::refusal::{Planned, Refusal};
use super::start_tag::{StartTag, split};
use crate::diag::Span;
use crate::units::rounded;

/// The attributes that hold "x y width height".
const BOX_ATTRIBUTES: [&str; 3] = ["data-box", "data-column", "data-row"];
const DECIMALS: usize = 3;

/// One number of a part's place that can be rewritten.
enum WrittenNumber {
    At(Span, f64),
    /// The attribute is left out, and is then 0.
    Missing(&'static str),
}

/// The numbers for a part's place and size. Those that Tera gives are `None`.
pub struct Geometry {
    left: Option<WrittenNumber>,
    top: Option<WrittenNumber>,
    width: Option<WrittenNumber>,
    height: Option<WrittenNumber>,
    /// The numbers are those of a centre and of radii.
    is_round: bool,
}

fn number_at(span: Span) -> Option<WrittenNumber> {
    let number = span.text().trim().parse().ok()?;
    Some(WrittenNumber::At(span, number))
}

/// The four words of the attribute that gives the box of a text, a column or a row.
fn box_words(tag: &StartTag) -> Option<[Span; 4]> {
    for name in BOX_ATTRIBUTES {
        if let Some(attribute) = tag.attribute(name)
            && !attribute.is_conditional
            && let Ok(words) = split(&attribute.value, |c| c.is_whitespace() || c == ',').try_into()
        {
            return Some(words);
        }
    }
    None
}

impl WrittenNumber {
    fn add(&self, amount: f64, written: &WrittenPart, changes: &mut Changes) {
        if amount == 0.0 {
            return;
        }
        match self {
            WrittenNumber::At(span, old) => changes.replace(span, &rounded(old + amount, DECIMALS)),
            WrittenNumber::Missing(name) => {
                written.tag.add_attribute(name, &rounded(amount, DECIMALS), changes)
            }
        }
    }
}

impl Geometry {
    pub fn of(written: &WrittenPart) -> Geometry {
        let attribute = |name: &'static str| match written.source_of(name) {
            ValueSource::Plain(value) => number_at(value),
            ValueSource::Nowhere if matches!(name, "x" | "y" | "cx" | "cy") => {
                Some(WrittenNumber::Missing(name))
            }
            _ => None,
        };
        let name = written.part.name.as_str();
        let [mut left, mut top, width, height] = match (name, box_words(&written.tag)) {
            ("text" | "g", Some(words)) => words.map(number_at),
            ("rect" | "image", _) => ["x", "y", "width", "height"].map(attribute),
            ("circle", _) => ["cx", "cy", "r", "r"].map(attribute),
            ("ellipse", _) => ["cx", "cy", "rx", "ry"].map(attribute),
            _ => Default::default(),
        };
        // A transform takes a clip along, and new coordinates would not.
        if !matches!(written.source_of("clip-path"), ValueSource::Nowhere) {
            left = None;
            top = None;
        }
        Geometry { left, top, width, height, is_round: matches!(name, "circle" | "ellipse") }
    }

    /// Whether the part's width, and whether its height, can be changed.
    pub fn can_resize(&self) -> [bool; 2] {
        [self.width.is_some(), self.height.is_some()]
    }

    /// Adds the four amounts in `by` to the part's left, top, width and height.
    pub fn change(
        &self,
        by: [f64; 4],
        written: &WrittenPart,
        changes: &mut Changes,
    ) -> Planned<()> {
        let [mut across, mut down, mut wider, mut higher] = by;
        if self.is_round {
            wider /= 2.0;
            higher /= 2.0;
            across += wider;
            down += higher;
        }
        // A circle's one radius takes the larger change.
        if written.part.name == "circle" {
            wider = if wider.abs() > higher.abs() { wider } else { higher };
            higher = 0.0;
        }
        resize(self.width.as_ref(), wider, written, changes)?;
        resize(self.height.as_ref(), higher, written, changes)?;
        if across == 0.0 && down == 0.0 {
            return Ok(());
        }
        let (Some(left), Some(top)) = (&self.left, &self.top) else {
            return translate(written, across, down, changes);
        };
        left.add(across, written, changes);
        top.add(down, written, changes);
        Ok(())
    }
}

/// Adds an amount to a part's width or height.
fn resize(
    size: Option<&WrittenNumber>,
    amount: f64,
    written: &WrittenPart,
    changes: &mut Changes,
) -> Planned<()> {
    if amount == 0.0 {
        return Ok(());
    }
    let Some(size) = size else {
        return Err(Refusal::read_only("This size is no plain number", &written.tag.span));
    };
    if let WrittenNumber::At(_, old) = size
        && old + amount <= 0.0
    {
        return Err(Refusal::new("A size must be above 0."));
    }
    size.add(amount, written, changes);
    Ok(())
}

/// The length and the two numbers of a plain `translate` that ends a transform.
fn last_translation(transform: &str) -> Option<(usize, [f64; 2])> {
    let start = transform.rfind("translate(")?;
    let inside = transform[start + "translate(".len()..].trim_end().strip_suffix(')')?;
    let words = inside.split([' ', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<f64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let x = *numbers.first()?;
    let y = numbers.get(1).copied().unwrap_or(0.0);
    Some((transform.len() - start, [x, y]))
}

/// Moves a part by its `transform`, which leaves whatever Tera works out as it is.
fn translate(written: &WrittenPart, across: f64, down: f64, changes: &mut Changes) -> Planned<()> {
    const ORIGIN: [f64; 2] = [0.0, 0.0];
    let moved_from = |[x, y]: [f64; 2]| {
        format!("translate({} {})", rounded(x + across, DECIMALS), rounded(y + down, DECIMALS))
    };
    if matches!(written.source_of("transform"), ValueSource::Nowhere) {
        written.tag.add_attribute("transform", &moved_from(ORIGIN), changes);
        return Ok(());
    }
    let transform = match written.tag.attribute("transform") {
        Some(attribute) if !attribute.is_conditional && !written.is_styled("transform") => {
            &attribute.value
        }
        _ => {
            return Err(Refusal::read_only("CSS or Tera gives its `transform`", &written.tag.span));
        }
    };
    let Span { source, range } = transform;
    if let Some((length, old)) = last_translation(transform.text()) {
        changes.replace(&source.span(range.end - length..range.end), &moved_from(old));
    } else {
        changes.insert(source, range.end, &format!(" {}", moved_from(ORIGIN)));
    }
    Ok(())
}
