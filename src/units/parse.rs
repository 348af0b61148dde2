//! Reads lengths, sizes and papers as people write them. Each error is a message for the designer.

use std::str::FromStr;

use super::geometry::Size;
use super::length::Mm;
use crate::diag::nearest;

const MILLIMETRE: Mm = Mm(1.0);

const PAPERS: [(&str, Size); 7] = [
    ("a3", Size::mm(297.0, 420.0)),
    ("a4", Size::mm(210.0, 297.0)),
    ("a5", Size::mm(148.0, 210.0)),
    ("a6", Size::mm(105.0, 148.0)),
    ("letter", Size::mm(215.9, 279.4)),
    ("legal", Size::mm(215.9, 355.6)),
    ("tabloid", Size::mm(279.4, 431.8)),
];

const CARD_SIZES: [(&str, Size); 10] = [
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

/// A length as it was written.
struct WrittenLength {
    number: f64,
    /// The length of its unit, if it has one.
    unit: Option<Mm>,
}

impl WrittenLength {
    /// Reads a number, which may have a decimal comma, and then an optional unit.
    fn parse(text: &str) -> Option<WrittenLength> {
        let text = text.trim().replace('−', "-");
        let is_numeric = |c: char| c.is_ascii_digit() || "+-.,".contains(c);
        let unit_start = text.find(|c| !is_numeric(c)).unwrap_or(text.len());
        let (digits, unit_name) = text.split_at(unit_start);
        if has_ambiguous_comma(digits) {
            return None;
        }
        let unit = match unit_name.trim() {
            "" => None,
            name => Some(unit_named(name)?),
        };
        let number: f64 = digits.replace(',', ".").parse().ok()?;
        number.is_finite().then_some(WrittenLength { number, unit })
    }
}

/// Whether a comma could mark either thousands or decimals. "1,000mm" is a metre to some and a
/// millimetre to others.
fn has_ambiguous_comma(digits: &str) -> bool {
    const GROUP_LENGTH: usize = 3;
    digits
        .split_once(',')
        .is_some_and(|(before, after)| after.len() == GROUP_LENGTH && before != "0")
}

fn unit_named(name: &str) -> Option<Mm> {
    match name.to_lowercase().as_str() {
        "mm" => Some(MILLIMETRE),
        "cm" => Some(Mm(10.0)),
        "m" => Some(Mm(1000.0)),
        "in" | "inch" | "inches" | "\"" | "”" | "″" | "''" => Some(Mm::INCH),
        "pt" => Some(Mm::POINT),
        _ => None,
    }
}

impl FromStr for Mm {
    type Err = String;

    /// Reads a length. A bare number is millimetres.
    fn from_str(text: &str) -> Result<Mm, String> {
        let length = WrittenLength::parse(text).ok_or_else(|| {
            format!("`{text}` is not a length; write one like \"3mm\" or \"0.125in\"")
        })?;
        Ok(length.unit.unwrap_or(MILLIMETRE) * length.number)
    }
}

/// The size that `text` gives as `width` by `height`. A unit on either of them serves for both.
fn size_of_sides(text: &str, width: WrittenLength, height: WrittenLength) -> Result<Size, String> {
    /// No piece is this small in millimetres, so a bare "2.5x3.5" was meant in another unit.
    const SMALLEST_BARE: f64 = 12.0;
    if width.number <= 0.0 || height.number <= 0.0 {
        return Err(format!("the size `{text}` must be above zero"));
    }
    let written_unit = height.unit.or(width.unit);
    if written_unit.is_none() && width.number.max(height.number) < SMALLEST_BARE {
        return Err(format!(
            "the size `{text}` needs a unit: \"{text}in\", \"{text}cm\" or \"{text}mm\""
        ));
    }
    let height_unit = written_unit.unwrap_or(MILLIMETRE);
    let width_unit = width.unit.unwrap_or(height_unit);
    Ok(Size::new(width_unit * width.number, height_unit * height.number))
}

/// Spells a name as the presets do: "Mini US" is `mini-us`, and "US Letter" is `letter`.
fn preset_spelling(text: &str) -> String {
    let words: Vec<&str> = text
        .split(|c: char| c.is_whitespace() || c == '_')
        .filter(|word| !word.is_empty())
        .collect();
    let name = words.join("-").to_lowercase();
    name.strip_prefix("us-").unwrap_or(&name).to_owned()
}

/// Reads the name of one of `presets`, a width and a height, or the side of a square. `expected`
/// says in an error what the text should have been.
fn parse_size(text: &str, presets: &[(&str, Size)], expected: &str) -> Result<Size, String> {
    let name = preset_spelling(text);
    if let Some((_, size)) = presets.iter().find(|(preset, _)| *preset == name) {
        return Ok(*size);
    }
    let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
    if let Some(width) = WrittenLength::parse(width)
        && let Some(height) = WrittenLength::parse(height)
    {
        return size_of_sides(text, width, height);
    }
    let names: Vec<&str> = presets.iter().map(|(preset, _)| *preset).collect();
    let hint = match nearest(&name, names.iter().copied()) {
        Some(close) => format!("did you mean `{close}`?"),
        None => format!("use {}, or a size like \"63x88mm\"", names.join(", ")),
    };
    Err(format!("`{text}` is not {expected}; {hint}"))
}

/// The names that [`parse_paper`] knows.
pub fn paper_names() -> Vec<String> {
    PAPERS.iter().map(|(name, _)| (*name).to_owned()).collect()
}

/// The names that [`parse_piece_size`] knows.
pub fn piece_size_names() -> Vec<String> {
    CARD_SIZES.iter().chain(&PAPERS).map(|(name, _)| (*name).to_owned()).collect()
}

/// Reads a paper's name, or a size like "210x297mm".
pub fn parse_paper(text: &str) -> Result<Size, String> {
    parse_size(text, &PAPERS, "a paper")
}

/// Reads the name of a card size or of a paper, or a size like "63x88mm".
pub fn parse_piece_size(text: &str) -> Result<Size, String> {
    let presets = [CARD_SIZES.as_slice(), PAPERS.as_slice()].concat();
    parse_size(text, &presets, "a size")
}

/// A paper's name for people, such as "A4" or "Letter". A paper with no name is given by its size.
pub fn paper_name(paper: Size) -> String {
    match PAPERS.iter().find(|(_, size)| *size == paper.portrait()) {
        Some((name, _)) => name[..1].to_uppercase() + &name[1..],
        None => paper.to_string(),
    }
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
            let (name, millimetres) = [("mm", 1.0), ("cm", 10.0), ("in", 25.4)][unit];
            let number = f64::from(hundredths) / 100.0;
            prop_assert_eq!(format!("{number}{space}{name}").parse(), Ok(Mm(millimetres) * number));
        }

        #[test]
        fn any_accepted_size_is_positive(text in "[0-9x×.,+ mcin\"é-]{0,10}") {
            if let Ok(size) = parse_piece_size(&text) {
                prop_assert!(size.width.0 > 0.0 && size.height.0 > 0.0);
            }
        }
    }
}
