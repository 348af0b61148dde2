//! Lengths, sizes and papers as people write them.

use std::str::FromStr;

use super::{Mm, Size};
use crate::diag::nearest;

const PAPERS: [(&str, Size); 7] = [
    ("a3", Size::mm(297.0, 420.0)),
    ("a4", Size::mm(210.0, 297.0)),
    ("a5", Size::mm(148.0, 210.0)),
    ("a6", Size::mm(105.0, 148.0)),
    ("letter", Size::mm(215.9, 279.4)),
    ("legal", Size::mm(215.9, 355.6)),
    ("tabloid", Size::mm(279.4, 431.8)),
];

const CARDS: [(&str, Size); 10] = [
    ("poker", Size::mm(63.5, 88.9)),
    ("bridge", Size::mm(57.15, 88.9)),
    ("standard", Size::mm(63.0, 88.0)),
    ("mini-us", Size::mm(41.0, 63.0)),
    ("mini-euro", Size::mm(44.0, 67.0)),
    ("euro", Size::mm(59.0, 92.0)),
    ("tarot", Size::mm(69.85, 120.65)),
    ("square", Size::mm(63.5, 63.5)),
    ("jumbo", Size::mm(88.9, 139.7)),
    ("business", Size::mm(88.9, 50.8)),
];

/// A number and its unit, if it has one.
fn measure(text: &str) -> Option<(f64, Option<Mm>)> {
    let text = text.trim().replace('−', "-");
    let end =
        text.find(|c: char| !(c.is_ascii_digit() || "+-.,".contains(c))).unwrap_or(text.len());
    let (digits, unit) = text.split_at(end);
    // "1,000mm" is a metre to some and a millimetre to others.
    if digits.split_once(',').is_some_and(|(whole, decimals)| decimals.len() == 3 && whole != "0") {
        return None;
    }
    let unit = match unit.trim().to_lowercase().as_str() {
        "" => None,
        "mm" => Some(Mm(1.0)),
        "cm" => Some(Mm(10.0)),
        "m" => Some(Mm(1000.0)),
        "in" | "inch" | "inches" | "\"" | "”" | "″" | "''" => Some(Mm::INCH),
        "pt" => Some(Mm::POINT),
        _ => return None,
    };
    let number: f64 = digits.replace(',', ".").parse().ok()?;
    number.is_finite().then_some((number, unit))
}

impl FromStr for Mm {
    type Err = String;

    /// A bare number is millimetres.
    fn from_str(text: &str) -> Result<Mm, String> {
        let (number, unit) = measure(text).ok_or_else(|| {
            format!("`{text}` is not a length; write one like \"3mm\" or \"0.125in\"")
        })?;
        Ok(unit.unwrap_or(Mm(1.0)) * number)
    }
}

fn dimensions(text: &str) -> Option<Result<Size, String>> {
    // No piece is this small, so a bare "2.5x3.5" was meant in inches or centimetres.
    const SMALLEST_BARE: f64 = 12.0;
    let (first, second) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
    let ((width, width_unit), (height, height_unit)) = (measure(first)?, measure(second)?);
    let unit = height_unit.or(width_unit);
    Some(if width <= 0.0 || height <= 0.0 {
        Err(format!("the size `{text}` must be above zero"))
    } else if unit.is_none() && width.max(height) < SMALLEST_BARE {
        Err(format!("the size `{text}` needs a unit: \"{text}in\", \"{text}cm\" or \"{text}mm\""))
    } else {
        let unit = unit.unwrap_or(Mm(1.0));
        Ok(Size::new(width_unit.unwrap_or(unit) * width, unit * height))
    })
}

fn size(text: &str, presets: &[(&str, Size)], what: &str) -> Result<Size, String> {
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || c == '_')
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.join("-").to_lowercase();
    let name = name.strip_prefix("us-").unwrap_or(&name);
    if let Some((_, size)) = presets.iter().find(|(preset, _)| *preset == name) {
        return Ok(*size);
    }
    dimensions(text).unwrap_or_else(|| {
        let names: Vec<&str> = presets.iter().map(|(preset, _)| *preset).collect();
        let cure = match nearest(name, names.iter().copied()) {
            Some(close) => format!("did you mean `{close}`?"),
            None => format!("use {}, or a size like \"63x88mm\"", names.join(", ")),
        };
        Err(format!("`{text}` is not {what}; {cure}"))
    })
}

pub fn paper_names() -> Vec<String> {
    PAPERS.iter().map(|(name, _)| (*name).to_owned()).collect()
}

pub fn piece_size_names() -> Vec<String> {
    CARDS.iter().chain(&PAPERS).map(|(name, _)| (*name).to_owned()).collect()
}

pub fn parse_paper(text: &str) -> Result<Size, String> {
    size(text, &PAPERS, "a paper")
}

/// "A4" or "Letter", or else the size.
pub fn paper_name(paper: Size) -> String {
    let known = PAPERS.iter().find(|(_, size)| *size == paper.portrait());
    known.map_or_else(|| paper.to_string(), |(name, _)| name[..1].to_uppercase() + &name[1..])
}

pub fn parse_piece_size(text: &str) -> Result<Size, String> {
    size(text, &[&CARDS[..], &PAPERS[..]].concat(), "a size")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::seeded;

    #[test]
    fn sizes_read_as_people_write_them() {
        for text in
            ["standard", "63x88mm", "63 x 88 mm", "63×88", "63mm X 88mm", "6,3x8,8cm", " Standard "]
        {
            assert_eq!(parse_piece_size(text).unwrap().to_string(), "63 × 88 mm", "{text}");
        }
        for text in ["2.5x3.5in", "2.5\" x 3.5\"", "2.5 × 3.5 inches", "POKER"] {
            assert_eq!(parse_piece_size(text).unwrap().to_string(), "63.5 × 88.9 mm", "{text}");
        }
        assert_eq!(parse_piece_size("Mini US"), Ok(Size::mm(41.0, 63.0)));
        assert_eq!(parse_paper("US Letter"), parse_paper("letter"));
    }

    #[test]
    fn doubtful_sizes_are_refused() {
        for text in ["2.5x3.5", "1,000x500mm", "0x5mm", "-63x88mm", "63x88px", "63x88x2", "", "nan"]
        {
            assert!(parse_piece_size(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn a_written_length_reads_back(hundredths in -99_999..99_999i32, unit in 0..3usize, space in " ?") {
            let (name, one) = [("mm", 1.0), ("cm", 10.0), ("in", 25.4)][unit];
            let number = f64::from(hundredths) / 100.0;
            prop_assert_eq!(format!("{number}{space}{name}").parse(), Ok(Mm(one) * number));
        }

        #[test]
        fn any_accepted_size_is_positive(text in "[0-9x×.,+ mcin\"é-]{0,10}") {
            if let Ok(size) = parse_piece_size(&text) {
                prop_assert!(size.width.0 > 0.0 && size.height.0 > 0.0);
            }
        }
    }
}
