//! The forms that the value of a print setting can take: a length, a word, a switch and so on.

use std::ops::RangeInclusive;

use clap::builder::EnumValueParser;
use clap::{Arg, ValueEnum, value_parser};

use super::choices::Quality;
use crate::diag::keyword;
use crate::expr::{Value, value};
use crate::game::measures::size_members;
use crate::limits;
use crate::units::{Mm, Point, Size, paper_names, parse_paper};

/// How a setting of the type `T` is written as a flag and as a key, and how templates see it.
pub trait SettingForm<T> {
    /// What the JSON Schema allows for the key.
    fn syntax(&self) -> SettingSyntax;

    /// Gives the flag its parser, and whatever else it needs to take such a value.
    fn configure(&self, flag: Arg) -> Arg;

    /// The value of the key, if the table gives a valid one.
    fn read(&self, table: &impl SettingsTable, key: &str) -> Option<T>;

    /// The value as it is typed after the flag.
    fn flag_text(&self, setting: T) -> String;

    /// The value as it is typed in the game file. A lone text is given without its quotes.
    fn key_text(&self, setting: T) -> String {
        self.flag_text(setting)
    }

    /// The value of `print.NAME`. Lengths are in millimetres.
    fn template_value(&self, setting: T) -> Value;
}

/// What the key of a setting may hold. There is a variant for each form.
pub enum SettingSyntax {
    Paper,
    Distance,
    Offset,
    /// One of the words that the function gives.
    Word(fn() -> Vec<String>),
    Whole(RangeInclusive<u32>),
    Switch,
    Quality,
}

/// A table of settings in the game file. Each method gives `None` if the key is left out, or if
/// its value is wrong, which the table then reports.
pub trait SettingsTable {
    fn paper(&self, key: &str) -> Option<Size>;
    fn distance(&self, key: &str) -> Option<Mm>;
    fn offset(&self, key: &str) -> Option<Point>;
    fn word<T: ValueEnum>(&self, key: &str) -> Option<T>;
    fn whole(&self, key: &str, range: RangeInclusive<u32>) -> Option<u32>;
    fn switch(&self, key: &str) -> Option<bool>;
    fn quality(&self, key: &str) -> Option<Quality>;
}

/// A paper's name, or a size.
pub struct Paper;

impl SettingForm<Size> for Paper {
    fn syntax(&self) -> SettingSyntax {
        SettingSyntax::Paper
    }

    fn configure(&self, flag: Arg) -> Arg {
        flag.value_parser(parse_paper)
    }

    fn read(&self, table: &impl SettingsTable, key: &str) -> Option<Size> {
        table.paper(key)
    }

    fn flag_text(&self, size: Size) -> String {
        let name = paper_names().into_iter().find(|name| parse_paper(name) == Ok(size));
        name.unwrap_or_else(|| format!("{}x{}mm", size.width.0, size.height.0))
    }

    fn template_value(&self, size: Size) -> Value {
        value::table(size_members(size))
    }
}

/// A length that is not negative.
pub struct Distance;

/// Reads a length that is neither negative nor above the limit on lengths.
pub fn parse_distance(text: &str) -> Result<Mm, String> {
    let length: Mm = text.parse()?;
    if (Mm::ZERO..=limits::LENGTH).contains(&length) {
        Ok(length)
    } else {
        Err(format!("`{text}` must be from 0 to {}", limits::LENGTH))
    }
}

impl SettingForm<Mm> for Distance {
    fn syntax(&self) -> SettingSyntax {
        SettingSyntax::Distance
    }

    fn configure(&self, flag: Arg) -> Arg {
        flag.value_name("LENGTH").value_parser(parse_distance)
    }

    fn read(&self, table: &impl SettingsTable, key: &str) -> Option<Mm> {
        table.distance(key)
    }

    fn flag_text(&self, length: Mm) -> String {
        format!("{}mm", length.0)
    }

    fn template_value(&self, length: Mm) -> Value {
        value::number(length.0)
    }
}

/// Two lengths, rightwards and downwards. Either may be negative.
pub struct Offset;

fn parse_offset(text: &str) -> Result<Point, String> {
    let (right, down) = text.split_once(',').ok_or("give two lengths, like 1mm,-0.5mm")?;
    Ok(Point::new(right.parse()?, down.parse()?))
}

impl SettingForm<Point> for Offset {
    fn syntax(&self) -> SettingSyntax {
        SettingSyntax::Offset
    }

    fn configure(&self, flag: Arg) -> Arg {
        flag.value_name("RIGHT,DOWN").allow_hyphen_values(true).value_parser(parse_offset)
    }

    fn read(&self, table: &impl SettingsTable, key: &str) -> Option<Point> {
        table.offset(key)
    }

    fn flag_text(&self, offset: Point) -> String {
        format!("{}mm,{}mm", offset.x.0, offset.y.0)
    }

    fn key_text(&self, offset: Point) -> String {
        format!("[\"{}mm\", \"{}mm\"]", offset.x.0, offset.y.0)
    }

    fn template_value(&self, offset: Point) -> Value {
        value::table([("right", value::number(offset.x.0)), ("down", value::number(offset.y.0))])
    }
}

/// The name of one of an enum's variants, in any letter case.
pub struct Word;

/// Every word that stands for a variant of an enum, aliases included.
pub fn words_of<T: ValueEnum>() -> Vec<String> {
    let mut words = Vec::new();
    for variant in T::value_variants().iter().filter_map(T::to_possible_value) {
        words.extend(variant.get_name_and_aliases().map(str::to_owned));
    }
    words
}

impl<T: ValueEnum + Send + Sync + 'static> SettingForm<T> for Word {
    fn syntax(&self) -> SettingSyntax {
        SettingSyntax::Word(words_of::<T>)
    }

    fn configure(&self, flag: Arg) -> Arg {
        flag.ignore_case(true).value_parser(EnumValueParser::<T>::new())
    }

    fn read(&self, table: &impl SettingsTable, key: &str) -> Option<T> {
        table.word(key)
    }

    fn flag_text(&self, choice: T) -> String {
        keyword(&choice)
    }

    fn template_value(&self, choice: T) -> Value {
        Value::from(keyword(&choice))
    }
}

/// A whole number in this range.
pub struct Whole(pub RangeInclusive<u32>);

impl SettingForm<u32> for Whole {
    fn syntax(&self) -> SettingSyntax {
        SettingSyntax::Whole(self.0.clone())
    }

    fn configure(&self, flag: Arg) -> Arg {
        let range = i64::from(*self.0.start())..=i64::from(*self.0.end());
        flag.value_parser(value_parser!(u32).range(range))
    }

    fn read(&self, table: &impl SettingsTable, key: &str) -> Option<u32> {
        table.whole(key, self.0.clone())
    }

    fn flag_text(&self, number: u32) -> String {
        number.to_string()
    }

    fn template_value(&self, number: u32) -> Value {
        Value::from(number)
    }
}

/// True or false. The flag alone means true, and `--flag=false` overrides the game file's true.
pub struct Switch;

impl SettingForm<bool> for Switch {
    fn syntax(&self) -> SettingSyntax {
        SettingSyntax::Switch
    }

    fn configure(&self, flag: Arg) -> Arg {
        flag.value_name("BOOL")
            .value_parser(value_parser!(bool))
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
    }

    fn read(&self, table: &impl SettingsTable, key: &str) -> Option<bool> {
        table.switch(key)
    }

    fn flag_text(&self, is_on: bool) -> String {
        is_on.to_string()
    }

    fn template_value(&self, is_on: bool) -> Value {
        Value::from(is_on)
    }
}

/// A JPEG quality, or the word "lossless".
pub struct JpegQuality;

impl SettingForm<Quality> for JpegQuality {
    fn syntax(&self) -> SettingSyntax {
        SettingSyntax::Quality
    }

    fn configure(&self, flag: Arg) -> Arg {
        flag.value_parser(str::parse::<Quality>)
    }

    fn read(&self, table: &impl SettingsTable, key: &str) -> Option<Quality> {
        table.quality(key)
    }

    fn flag_text(&self, quality: Quality) -> String {
        value::text(&self.template_value(quality))
    }

    fn template_value(&self, quality: Quality) -> Value {
        match quality {
            Quality::Jpeg(number) => Value::from(u32::from(number)),
            Quality::Lossless => Value::from(Quality::LOSSLESS_WORD),
        }
    }
}
