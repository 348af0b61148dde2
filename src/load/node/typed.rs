//! Reads a node as text, a number, a length and so on, or says what should have been written.

use std::fmt::Display;
use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::tree::Node;
use crate::diag::{Diagnostic, Fallible, Spanned, suggest};
use crate::expr::{Expr, Value, value};
use crate::game::parse_distance;
use crate::limits;
use crate::load::keys::ShapeWord;
use crate::units::{Mm, Point, Shape, Size, parse_piece_size};

/// The shortest side that a piece or a paper may have.
const SHORTEST_SIDE: Mm = Mm(1.0);

impl Node {
    pub fn text(&self) -> Fallible<String> {
        let text = self.as_str().ok_or_else(|| self.expected("text", "\"this\", in quotes"))?;
        Ok(text.to_owned())
    }

    /// Text, or a number as it was typed: the version `1.10` is not `1.1`.
    pub fn label(&self) -> Fallible<String> {
        if self.as_scalar().is_some_and(Value::is_number) {
            Ok(self.span.text().to_owned())
        } else {
            self.text()
        }
    }

    /// Text with its span, for a value such as a file's name that may turn out to be wrong later.
    pub fn spanned_text(&self) -> Fallible<Spanned<String>> {
        Ok(Spanned { value: self.text()?, span: self.span.clone() })
    }

    pub fn boolean(&self) -> Fallible<bool> {
        self.as_scalar()
            .and_then(Value::as_bool)
            .ok_or_else(|| self.expected("true or false", "true, without quotes"))
    }

    pub fn number(&self) -> Fallible<f64> {
        self.as_scalar()
            .and_then(Value::as_f64)
            .ok_or_else(|| self.expected("a number", "3, without quotes"))
    }

    /// A whole number in a range.
    pub fn whole<T: TryFrom<i64> + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Fallible<T> {
        if let Some(number) = self.as_scalar().and_then(Value::as_i64)
            && let Ok(number) = T::try_from(number)
            && range.contains(&number)
        {
            return Ok(number);
        }
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        let error = self.expected(&wanted, &format!("{}, without quotes", range.start()));
        let is_only_out_of_range = self.as_scalar().and_then(Value::as_i64).is_some();
        Err(if is_only_out_of_range { error.hint("give a number in that range") } else { error })
    }

    /// One of an enum's words, in any letter case, and with `_` or a space for a hyphen.
    pub fn keyword<T: ValueEnum>(&self) -> Fallible<T> {
        const IGNORE_CASE: bool = true;
        let typed = self.text()?;
        let hyphenated = typed.trim().replace(['_', ' '], "-");
        T::from_str(&hyphenated, IGNORE_CASE).map_err(|_| {
            let words: Vec<_> =
                T::value_variants().iter().filter_map(T::to_possible_value).collect();
            self.bad_value(format!("`{typed}` is not one of the choices here"))
                .hint(suggest(&typed, words.iter().map(|word| word.get_name())))
        })
    }

    /// The outline of a token, or of a board's cell.
    pub fn shape(&self) -> Fallible<Shape> {
        Ok(match self.keyword()? {
            ShapeWord::Square => Shape::Square,
            ShapeWord::Circle => Shape::Circle,
            ShapeWord::Hex => Shape::Hex,
            ShapeWord::HexFlat => Shape::HexFlat,
        })
    }

    /// Hands text or a number to a parser. `wanted` and `example` are for any other value's error.
    pub fn parsed<T>(
        &self,
        wanted: &str,
        example: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Fallible<T> {
        match self.as_scalar() {
            Some(scalar) if !scalar.is_bool() => {
                parse(&value::text(scalar)).map_err(|complaint| self.refused(&complaint))
            }
            _ => Err(self.expected(wanted, example)),
        }
    }

    /// A length that is not negative.
    pub fn distance(&self) -> Fallible<Mm> {
        self.parsed("a length", "\"3mm\"", parse_distance)
    }

    /// A list of two lengths, either of which may be negative.
    pub fn point(&self) -> Fallible<Point> {
        let length = |node: &Node| node.parsed("a length", "\"3mm\"", str::parse);
        match self.list() {
            Ok([x, y]) => Ok(Point::new(length(x)?, length(y)?)),
            _ => Err(self.expected("two lengths", "[\"10mm\", \"5mm\"]")),
        }
    }

    /// A size that can be printed. `parse` decides which names of sizes are known.
    pub fn size_by(&self, parse: fn(&str) -> Result<Size, String>) -> Fallible<Size> {
        let size = self.parsed("a size", "\"63x88mm\"", parse)?;
        if size.width.max(size.height) > limits::LENGTH {
            let message = format!("{size} is longer than {}", limits::LENGTH);
            let hint = "check the number and its unit";
            return Err(Diagnostic::limit(message).at(&self.span).hint(hint));
        }
        if size.width.min(size.height) < SHORTEST_SIDE {
            let error = self.bad_value(format!("{size} is too small to print"));
            return Err(error.hint(format!("make each side at least {SHORTEST_SIDE}")));
        }
        Ok(size)
    }

    /// The size of a piece.
    pub fn size(&self) -> Fallible<Size> {
        self.size_by(parse_piece_size)
    }

    /// The size of the box around a shape. One length measures a hexagon across its flats.
    pub fn size_of_shape(&self, shape: &Shape) -> Fallible<Size> {
        let size = self.size()?;
        Ok(if size.width == size.height { shape.bounds(size.width) } else { size })
    }

    pub fn expression(&self) -> Fallible<Expr> {
        match self.as_str() {
            Some(text) => Expr::parse(text, &self.span),
            None => Err(self.expected("an expression", "\"cost < 3\", in quotes")),
        }
    }

    /// A number, or an expression that gives one.
    pub fn amount(&self) -> Fallible<Expr> {
        match self.number() {
            Ok(number) => Expr::parse(&number.to_string(), &self.span),
            Err(_) if self.as_str().is_some() => self.expression(),
            Err(_) => Err(self.expected("a number or an expression", "4 or \"2 * players\"")),
        }
    }
}
