//! The keys of `[print]` and of a component's `print`, which follow from the table of settings.

use super::key::{Keys, TableKey, ValueType, optional};
use crate::game::{PrintSettings, Quality, SettingDeclaration, SettingLevel, SettingSyntax};
use crate::units::paper_names;

const JPEG_QUALITY: ValueType =
    ValueType::Whole(*Quality::JPEG_RANGE.start() as i64, *Quality::JPEG_RANGE.end() as i64);
const LOSSLESS: ValueType = ValueType::Word(|| vec![Quality::LOSSLESS_WORD.to_owned()]);

pub const PRINT: Keys = Keys::Derived(game_keys);
pub const COMPONENT_PRINT: Keys = Keys::Derived(component_keys);

fn game_keys() -> Vec<TableKey> {
    PrintSettings::declarations().iter().map(key_of).collect()
}

fn component_keys() -> Vec<TableKey> {
    let settings = PrintSettings::declarations();
    settings.iter().filter(|setting| setting.level == SettingLevel::Component).map(key_of).collect()
}

fn key_of(setting: &SettingDeclaration) -> TableKey {
    let value_type = match &setting.syntax {
        SettingSyntax::Paper => ValueType::NamedSize(paper_names),
        SettingSyntax::Distance => ValueType::Length,
        SettingSyntax::Offset => ValueType::Point,
        SettingSyntax::Word(words) => ValueType::Word(*words),
        SettingSyntax::Whole(range) => {
            ValueType::Whole(i64::from(*range.start()), i64::from(*range.end()))
        }
        SettingSyntax::Switch => ValueType::Boolean,
        SettingSyntax::Quality => ValueType::Either(&[JPEG_QUALITY, LOSSLESS]),
    };
    let key = optional(setting.name, value_type, setting.description);
    TableKey { default: Some(setting.default), ..key }
}
