//! The model: a game as its files describe it, with the span at which each value is written.

mod allow;
mod board;
mod card;
mod component;
mod declared;
mod delimited_list;
mod die;
mod download;
mod info;
mod kind;
mod language;
mod measures;
mod model;
mod network;
mod own_words;
mod pile;
mod print;
mod rule;
mod rulebook;
mod scope;
mod selection;
mod skipped_row;
mod slot;
mod table;
mod wording;

pub use board::{Board, BoardCell, BoardGrid, Track, TrackPath};
pub use card::{Card, FormerCard};
pub use component::{BoxStyle, Component, Copies, Entry, Field, FileName, GameBox};
pub use declared::{Better, DeclaredField, FieldType};
pub use delimited_list::DelimitedList;
pub use die::{Die, DieForm};
pub use download::Download;
pub use info::GameInfo;
pub use kind::ComponentKind;
pub use language::{Language, TranslatedText};
pub use measures::{figure_value, length_value, shape_members, size_members};
pub use model::Game;
pub use network::{Network, Place, Route};
pub use own_words::{OwnWord, OwnWords, ReplacedWords, gaps_in};
pub use pile::{Pack, PackPart, Pile};
pub use print::{
    Ink, Marks, Orientation, Packing, PrintOptions, PrintSettings, Quality, SettingDeclaration,
    SettingLevel, SettingSyntax, SettingsTable, Sides, parse_distance, words_of,
};
pub use rule::{Bound, Measure, Rule, RuleField, RuleTest, Trend, Want};
pub use rulebook::{RulebookSettings, is_pdf_name};
pub use scope::Scope;
pub use selection::{ChosenCard, Selection};
pub use skipped_row::{SkipReason, SkippedRow};
pub use slot::{Slot, StatedSlots};
pub use table::table_value;
pub use wording::{Wording, WordingEntry};
