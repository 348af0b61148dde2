//! `[styles]`, `[keywords]` and `[symbols]`, and the vocabulary that they give in one language.

use indexmap::IndexSet;

use super::Language;
use crate::diag::Span;
use crate::expr::{Keyword, KnownIcons, RichStyle, Value, Vocabulary, value};

/// What a game adds to rich text, before any translation. All of it has been checked.
#[derive(Clone, Default)]
pub struct Wording {
    pub styles: Vec<WordingEntry>,
    /// Each is a table that has a `name`.
    pub keywords: Vec<WordingEntry>,
    pub symbols: Vec<WordingEntry>,
}

/// A style, a keyword or a symbol.
#[derive(Clone)]
pub struct WordingEntry {
    pub key: String,
    pub span: Span,
    /// A table that may hold translations of its members, as `reminder_de` is. That of a symbol has
    /// its replacement as `text`.
    pub settings: Value,
}

impl WordingEntry {
    /// The settings, with their translations into a language in the place of the plain ones.
    fn settings_in(&self, language: Option<&Language>) -> Value {
        let mut settings: Vec<_> = value::members(&self.settings).collect();
        // A setting may be given only for one language.
        for (name, setting) in value::members(&self.settings) {
            if let Some(plain_name) = language.and_then(|language| language.base_of(name))
                && setting.as_str() != Some("")
            {
                settings.push((plain_name, setting));
            }
        }
        value::table(settings.into_iter().map(|(name, setting)| (name, setting.clone())))
    }
}

fn text_of(settings: &Value, key: &str) -> Option<String> {
    value::member(settings, key).map(value::text).filter(|text| !text.is_empty())
}

fn style_of(settings: &Value) -> RichStyle {
    let is_on = |key| value::member(settings, key).and_then(Value::as_bool) == Some(true);
    RichStyle {
        is_bold: is_on("bold"),
        is_italic: is_on("italic"),
        is_underlined: is_on("underline"),
        has_small_capitals: is_on("small_caps"),
        fill: text_of(settings, "fill"),
        font: text_of(settings, "font"),
        size: value::member(settings, "size").and_then(Value::as_f64),
    }
}

/// The name of a keyword, and then its other forms.
fn spellings_of(settings: &Value) -> impl Iterator<Item = String> {
    let others = value::member(settings, "also").map(value::items).unwrap_or_default();
    text_of(settings, "name").into_iter().chain(others.iter().map(value::text))
}

impl Wording {
    pub fn entries(&self) -> impl Iterator<Item = &WordingEntry> {
        self.styles.iter().chain(&self.keywords).chain(&self.symbols)
    }

    /// The styles, symbols and keywords in one language, as rich text is read with them.
    pub fn vocabulary(&self, language: Option<&Language>, icons: KnownIcons) -> Vocabulary {
        let mut vocabulary = Vocabulary { icons, ..Vocabulary::default() };
        for style in &self.styles {
            vocabulary.styles.insert(style.key.clone(), style_of(&style.settings_in(language)));
        }
        for symbol in &self.symbols {
            let replacement = text_of(&symbol.settings_in(language), "text");
            vocabulary.symbols.insert(symbol.key.clone(), replacement.unwrap_or_default());
        }
        for keyword in &self.keywords {
            let settings = keyword.settings_in(language);
            // A card that has no translation prints its plain text, and so the plain keyword.
            let spellings: IndexSet<String> =
                spellings_of(&settings).chain(spellings_of(&keyword.settings)).collect();
            let style = text_of(&settings, "style").and_then(|name| vocabulary.styles.get(&name));
            vocabulary.keywords.push(Keyword {
                spellings: spellings.into_iter().collect(),
                style: style.cloned().unwrap_or_else(RichStyle::bold),
                reminder: text_of(&settings, "reminder"),
            });
        }
        vocabulary
    }

    /// The value of `keywords` in templates.
    pub fn keywords_value(&self, language: Option<&Language>) -> Value {
        let keywords = self.vocabulary(language, KnownIcons::default()).keywords;
        value::list(keywords.iter().zip(&self.keywords).map(|(keyword, entry)| {
            let style = text_of(&entry.settings_in(language), "style");
            value::table([
                ("name", keyword.spellings[0].as_str().into()),
                ("reminder", keyword.reminder_for(None).map_or_else(Value::none, Value::from)),
                ("style", style.map_or_else(Value::none, Value::from)),
            ])
        }))
    }
}
