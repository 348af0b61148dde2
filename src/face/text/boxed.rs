//! Text boxes: `data-box`, and the three kinds that Inkscape saves.

use resvg::tiny_skia::{PathBuilder, Rect, Transform};
use svgtypes::{Length, LengthUnit, NumberListParser, SimplePathSegment, SimplifyingPathParser};

use super::QUOTED_CHARS;
use super::content::Content;
use crate::diag::{Code, Diagnostic, Fallible, excerpt};
use crate::face::compose::Composer;
use crate::face::css::{Element, is_svg};
use crate::face::markup;
use crate::face::state::{self, State};
use crate::text::{Align, ShapedText, TextFrame, VerticalAlign, fit};
use crate::units::{Mm, rounded};

/// The default of `data-min-size`, in points as printed.
const LEAST_POINTS: f32 = 6.0;

pub fn is_vertical(state: &State) -> bool {
    state.writing_mode.starts_with("vertical") || state.writing_mode.starts_with("tb")
}

fn aligned(word: &str) -> Align {
    match word {
        "middle" | "center" => Align::Centre,
        "end" | "right" => Align::End,
        "justify" => Align::Justify,
        _ => Align::Start,
    }
}

fn frame(bounds: Rect, align: Align) -> TextFrame {
    let (x, y, width, height) = (bounds.x(), bounds.y(), bounds.width(), bounds.height());
    TextFrame {
        x,
        y,
        width,
        height,
        align,
        vertical: VerticalAlign::Top,
        stacks_upward: false,
        line_height: 1.0,
        least_scale: 1.0,
        most_scale: 1.0,
    }
}

fn bad_box(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadSvg, message)
        .hint("write data-box=\"x y width height\", with a width and a height above 0")
}

/// The largest rectangle that is simple to find in a shape, and whether it is the shape itself.
fn area_of(shape: &Element, state: &State) -> Option<(Rect, bool)> {
    let at = |name: &str| state.coordinate(shape, name);
    let (bounds, is_exact) = match shape.name {
        "rect" => (
            Rect::from_xywh(
                at("x").unwrap_or(0.0),
                at("y").unwrap_or(0.0),
                at("width")?,
                at("height")?,
            )?,
            true,
        ),
        "circle" | "ellipse" => {
            let [across, down] = [at("rx").or(at("r"))?, at("ry").or(at("r"))?]
                .map(|radius| radius * std::f32::consts::FRAC_1_SQRT_2);
            (
                Rect::from_xywh(
                    at("cx").unwrap_or(0.0) - across,
                    at("cy").unwrap_or(0.0) - down,
                    across * 2.0,
                    down * 2.0,
                )?,
                false,
            )
        }
        _ => {
            let mut corners = PathBuilder::new();
            for segment in SimplifyingPathParser::from(shape.get("d")?).flatten() {
                if let SimplePathSegment::MoveTo { x, y }
                | SimplePathSegment::LineTo { x, y }
                | SimplePathSegment::CurveTo { x, y, .. }
                | SimplePathSegment::Quadratic { x, y, .. } = segment
                {
                    if corners.is_empty() {
                        corners.move_to(x as f32, y as f32)
                    } else {
                        corners.line_to(x as f32, y as f32)
                    }
                }
            }
            let outline = corners.finish()?;
            let bounds = outline.bounds();
            let is_corner = |point: &resvg::tiny_skia::Point| {
                [bounds.left(), bounds.right()].contains(&point.x)
                    && [bounds.top(), bounds.bottom()].contains(&point.y)
            };
            (bounds, outline.points().len() >= 4 && outline.points().iter().all(is_corner))
        }
    };
    let transform = shape.get("transform").and_then(state::parse_transform).unwrap_or_default();
    Some((bounds.transform(transform)?, is_exact && !transform.has_skew()))
}

impl<'a> Composer<'a> {
    fn shape_inside(&mut self, element: &Element<'a>, state: &State<'a>) -> Fallible<Option<Rect>> {
        let linked = |id: &str| self.ids.get(id.trim_start_matches('#')).copied();
        let shape = if element.name == "flowRoot" {
            let region = element
                .node
                .children()
                .find(|child| child.tag_name().name() == "flowRegion")
                .and_then(|region| region.children().find(is_svg));
            region.map(|shape| {
                Element::new(shape, &self.sheet).get("href").and_then(linked).unwrap_or(shape)
            })
        } else {
            let Some(id) = element.get("shape-inside").and_then(|link| markup::links(link).next())
            else {
                return Ok(None);
            };
            // Inkscape leaves the link behind when a text is taken out of its frame.
            let Some(shape) = linked(id) else { return Ok(None) };
            Some(shape)
        };
        let area = shape.and_then(|shape| area_of(&Element::new(shape, &self.sheet), state));
        let (bounds, is_exact) =
            area.ok_or_else(|| bad_box("the shape that this text flows into has no size"))?;
        if !is_exact || element.get("shape-subtract").is_some() {
            let warning = Diagnostic::new(
                Code::IgnoredSvg,
                "text flows into a rectangle here, not along this shape's outline",
            );
            self.fault(warning.hint("flow the text into a rectangle"), element.offset(), "");
        }
        let padding = state.coordinate(element, "shape-padding").unwrap_or(0.0);
        bounds
            .inset(padding, padding)
            .map(Some)
            .ok_or_else(|| bad_box("`shape-padding` leaves no room for the text"))
    }

    /// The element's box, if it has one.
    pub(super) fn text_box(
        &mut self,
        element: &Element<'a>,
        state: &State<'a>,
    ) -> Fallible<Option<TextFrame>> {
        if let Some(text) = element.node.attribute("data-box") {
            let bounds =
                match NumberListParser::from(text).collect::<Result<Vec<f64>, _>>().as_deref() {
                    Ok(&[x, y, width, height]) if width > 0.0 && height > 0.0 => {
                        Rect::from_xywh(x as f32, y as f32, width as f32, height as f32)
                    }
                    _ => None,
                };
            let bounds = bounds.ok_or_else(|| {
                bad_box(format!("`data-box` cannot be \"{}\"", excerpt(text, QUOTED_CHARS)))
            })?;
            return Ok(Some(frame(bounds, aligned(state.anchor))));
        }
        if let Some(bounds) = self.shape_inside(element, state)? {
            return Ok(Some(frame(
                bounds,
                aligned(if state.text_align == "start" && element.name == "flowRoot" {
                    state.anchor
                } else {
                    state.text_align
                }),
            )));
        }
        let Some(width) = state
            .coordinate(element, "inline-size")
            .filter(|width| *width > 0.0 && !is_vertical(state))
        else {
            return Ok(None);
        };
        let [x, y] = ["x", "y"].map(|name| state.coordinate(element, name).unwrap_or(0.0));
        let left = match (state.anchor, state.is_right_to_left) {
            ("middle", _) => x - width / 2.0,
            ("end", false) | ("start", true) => x - width,
            _ => x,
        };
        Ok(Rect::from_xywh(left, y, width, 1.0).map(|line| TextFrame {
            vertical: VerticalAlign::FromBaseline,
            ..frame(line, aligned(state.anchor))
        }))
    }

    /// The smallest font size that the box may shrink to. With a unit, it is a size as printed.
    fn least_size(state: &State) -> f32 {
        let per_point = if state.is_placed { Mm::POINT.0 as f32 / state.scale() } else { 0.0 };
        match state.min_size.and_then(|size| size.parse::<Length>().ok()) {
            Some(length)
                if matches!(
                    length.unit,
                    LengthUnit::Pt | LengthUnit::Mm | LengthUnit::Cm | LengthUnit::In
                ) =>
            {
                state::absolute(length).unwrap_or(0.0) * 0.75 * per_point
            }
            Some(_) => {
                state.min_size.and_then(|size| state.length(size, state.font_size)).unwrap_or(0.0)
            }
            None => LEAST_POINTS * per_point,
        }
    }

    pub(super) fn boxed(
        &mut self,
        element: &Element<'a>,
        content: &Content<'a>,
        shaped: &ShapedText,
        mut frame: TextFrame,
        id: Option<&str>,
    ) {
        /// Text of no set minimum, in art or a definition, still stays legible.
        const LEAST_SCALE: f32 = 0.05;
        let state = &content.spans[0].state;
        let turn = is_vertical(state).then(|| Transform::from_rotate(90.0));
        if turn.is_some() {
            let stacks_upward = state.writing_mode == "vertical-lr";
            let vertical = if stacks_upward { VerticalAlign::Bottom } else { VerticalAlign::Top };
            frame = TextFrame {
                x: frame.y,
                y: -frame.x - frame.width,
                width: frame.height,
                height: frame.width,
                stacks_upward,
                vertical,
                ..frame
            };
        }
        frame.vertical =
            match Some(state.valign).filter(|_| frame.vertical != VerticalAlign::FromBaseline) {
                Some("middle") => VerticalAlign::Middle,
                Some("bottom") => VerticalAlign::Bottom,
                _ => frame.vertical,
            };
        if state.is_justified || state.text_align == "justify" {
            frame.align = Align::Justify;
        }
        let stroke = content.spans.iter().map(|span| span.state.stroke_reach()).fold(0.0, f32::max);
        let rise = if frame.vertical == VerticalAlign::FromBaseline { 0.0 } else { stroke };
        frame = TextFrame {
            x: frame.x + stroke,
            y: frame.y + rise,
            width: frame.width - 2.0 * stroke,
            height: frame.height - 2.0 * rise,
            ..frame
        };

        let size = content.usual_size();
        let group = element.is_on("data-same-size").then(|| match element.get("data-same-size") {
            Some(name) if name != "true" => name.to_owned(),
            _ => format!("{} {} {}", frame.x, frame.y, frame.width),
        });
        let cap = self
            .request
            .size_caps
            .iter()
            .find(|(name, _)| Some(name) == group.as_ref())
            .map_or(size, |(_, cap)| *cap);
        frame.line_height = content
            .spans
            .iter()
            .map(|span| span.state.line_height())
            .next_back()
            .filter(|_| element.get("line-height") == Some("0"))
            .unwrap_or(state.line_height());
        frame.least_scale = LEAST_SCALE.max((Composer::least_size(state) / size).min(1.0));
        frame.most_scale = (cap / size).min(1.0);
        let fitted = fit(shaped, &frame);
        self.out.fitted_sizes.extend(
            group.filter(|_| fitted.overflow.is_none()).map(|group| (group, size * fitted.scale)),
        );

        if let Some(needed) = fitted.overflow {
            let printed = |length: f32| Mm(f64::from(length * state.scale()));
            let points = rounded(printed(size * fitted.scale).points(), 1);
            let note = match needed.is_finite() {
                true => format!(
                    "at {points} pt, its smallest, it needs {} of height, and the box has {}",
                    printed(needed),
                    printed(frame.height)
                ),
                false => format!("at {points} pt, its smallest, one letter is wider than the box"),
            };
            let error = Diagnostic::new(
                Code::TextOverflow,
                format!("\"{}\" does not fit its box", excerpt(&content.words, QUOTED_CHARS)),
            );
            self.fault(
                error
                    .note(note)
                    .hint("shorten the text, enlarge the box, or lower its `data-min-size`"),
                element.offset(),
                &content.words,
            );
            return self.draw_text(element, content, fitted.block, turn, id);
        }
        self.finish_text(element, content, fitted.block, turn, id);
    }

    /// Prints the name of missing art in the picture's place.
    pub(in crate::face) fn stand_in_text(
        &mut self,
        image: &Element<'a>,
        state: &State<'a>,
        name: &str,
    ) {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| state.coordinate(image, name).unwrap_or(0.0));
        let Some(bounds) = Rect::from_xywh(x, y, width, height)
            .and_then(|bounds| bounds.inset(width / 20.0, height / 20.0))
        else {
            return;
        };
        let mut content = Content::new(state, true);
        content.push_text(0, name);
        let shaped = self.shape(&content, image);
        self.boxed(
            image,
            &content,
            &shaped[0],
            TextFrame { vertical: VerticalAlign::Middle, ..frame(bounds, Align::Centre) },
            None,
        );
    }
}
