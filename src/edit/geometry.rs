//! Moves and resizes a part by changing the numbers in its tag.

use super::changes::Changes;
use super::properties::{ValueSource, WrittenPart};
use super::refusal::{Planned, Refusal};
use super::start_tag::split;
use crate::diag::Span;
use crate::units::rounded;

/// The attributes that hold "x y width height".
const BOX_ATTRIBUTES: [&str; 3] = ["data-box", "data-column", "data-row"];
const DECIMALS: usize = 3;

/// One number of a part's place that can be rewritten.
enum Number {
    At(Span, f64),
    /// The attribute is left out, and is then 0.
    Missing(&'static str),
}

/// The numbers for a part's left, top, width and height. Those that Tera gives are `None`.
pub struct Geometry {
    numbers: [Option<Number>; 4],
    /// They are a centre and radii.
    is_round: bool,
}

fn number_at(span: Span) -> Option<Number> {
    let number = span.text().trim().parse().ok()?;
    Some(Number::At(span, number))
}

impl Number {
    fn add(&self, amount: f64, written: &WrittenPart, changes: &mut Changes) {
        match self {
            _ if amount == 0.0 => {}
            Number::At(span, old) => changes.replace(span, &rounded(old + amount, DECIMALS)),
            Number::Missing(name) => {
                written.tag.add_attribute(name, &rounded(amount, DECIMALS), changes)
            }
        }
    }
}

impl Geometry {
    pub fn of(written: &WrittenPart) -> Geometry {
        let attribute = |name: &'static str| match written.find(name) {
            ValueSource::Plain(value) => number_at(value),
            ValueSource::Nowhere if matches!(name, "x" | "y" | "cx" | "cy") => {
                Some(Number::Missing(name))
            }
            _ => None,
        };
        let in_box = BOX_ATTRIBUTES.iter().filter_map(|name| written.tag.attribute(name));
        let words = in_box.filter(|it| !it.is_conditional).find_map(|it| {
            <[Span; 4]>::try_from(split(&it.value, |c| c.is_whitespace() || c == ',')).ok()
        });
        let name = written.part.name.as_str();
        let mut numbers = match (name, words) {
            ("text" | "g", Some(words)) => words.map(number_at),
            ("rect" | "image", _) => ["x", "y", "width", "height"].map(attribute),
            ("circle", _) => ["cx", "cy", "r", "r"].map(attribute),
            ("ellipse", _) => ["cx", "cy", "rx", "ry"].map(attribute),
            _ => Default::default(),
        };
        // A transform takes a clip along, and new coordinates would not.
        if !matches!(written.find("clip-path"), ValueSource::Nowhere) {
            numbers[..2].fill_with(|| None);
        }
        Geometry { numbers, is_round: matches!(name, "circle" | "ellipse") }
    }

    /// Whether its width, and whether its height, can be changed.
    pub fn can_resize(&self) -> [bool; 2] {
        [2, 3].map(|index| self.numbers[index].is_some())
    }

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
        if written.part.name == "circle" {
            wider = if wider.abs() > higher.abs() { wider } else { higher };
            higher = 0.0;
        }
        let [left, top, width, height] = &self.numbers;
        for (side, amount) in [(width, wider), (height, higher)] {
            match side {
                _ if amount == 0.0 => {}
                Some(Number::At(_, old)) if old + amount <= 0.0 => {
                    return Err(Refusal::new("A size must be above 0."));
                }
                Some(side) => side.add(amount, written, changes),
                None => {
                    return Err(Refusal::read_only(
                        "This size is no plain number",
                        &written.tag.span,
                    ));
                }
            }
        }
        match (left, top) {
            _ if across == 0.0 && down == 0.0 => Ok(()),
            (Some(left), Some(top)) => {
                left.add(across, written, changes);
                top.add(down, written, changes);
                Ok(())
            }
            _ => translate(written, across, down, changes),
        }
    }
}

/// The length and the two numbers of a plain `translate` that ends a transform.
fn last_translation(transform: &str) -> Option<(usize, [f64; 2])> {
    let start = transform.rfind("translate(")?;
    let inside = transform[start + "translate(".len()..].trim_end().strip_suffix(')')?;
    let words = inside.split([' ', ',']).filter(|word| !word.is_empty());
    let numbers: Vec<f64> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    Some((transform.len() - start, [*numbers.first()?, numbers.get(1).copied().unwrap_or(0.0)]))
}

/// Moves a part by its `transform`, which leaves whatever Tera works out as it is.
fn translate(written: &WrittenPart, across: f64, down: f64, changes: &mut Changes) -> Planned<()> {
    let call = |[x, y]: [f64; 2]| {
        format!("translate({} {})", rounded(x + across, DECIMALS), rounded(y + down, DECIMALS))
    };
    let is_styled = written.part.styled.iter().any(|name| name == "transform");
    match (written.find("transform"), written.tag.attribute("transform")) {
        (ValueSource::Nowhere, _) => {
            written.tag.add_attribute("transform", &call([0.0; 2]), changes)
        }
        (_, Some(attribute)) if !attribute.is_conditional && !is_styled => {
            let Span { source, range } = &attribute.value;
            match last_translation(attribute.value.text()) {
                Some((length, old)) => {
                    changes.replace(&source.span(range.end - length..range.end), &call(old))
                }
                None => changes.insert(source, range.end, &format!(" {}", call([0.0; 2]))),
            }
        }
        _ => {
            return Err(Refusal::read_only("CSS or Tera gives its `transform`", &written.tag.span));
        }
    }
    Ok(())
}
