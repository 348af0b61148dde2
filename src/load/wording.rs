//! Reads `[styles]`, `[keywords]` and `[symbols]`.

use indexmap::IndexMap;

use super::keys::{self, Keys};
use super::node::{Members, Node, NodeContent, TableReader};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, suggest};
use crate::expr::{Value, value};
use crate::game::{GameInfo, Language, Wording, WordingEntry};

/// The sizes that a style may have, as multiples of the text's.
const STYLE_SIZES: std::ops::RangeInclusive<f64> = 0.2..=5.0;

/// Reads the value of one setting, given its plain key.
type ReadSetting<'a> = &'a dyn Fn(&str, &Node) -> Fallible<Value>;

struct WordingReader<'a> {
    root: &'a TableReader<'a>,
    info: &'a GameInfo,
    diagnostics: &'a Diagnostics,
}

/// Reads the three tables. Whatever is wrong in them is reported, and left out.
pub fn read(root: &TableReader, info: &GameInfo, diagnostics: &Diagnostics) -> Wording {
    let reader = WordingReader { root, info, diagnostics };
    let styles = reader.section("styles", |node| reader.table(node, keys::STYLE, &style_setting));
    let mut keywords = reader.section("keywords", |node| match node.as_str() {
        Some(reminder) => vec![("reminder".to_owned(), reminder.into())],
        None => reader.table(node, keys::KEYWORD, &|key, node| keyword_setting(key, node, &styles)),
    });
    for keyword in &mut keywords {
        let stated =
            value::members(&keyword.settings).map(|(name, setting)| (name, setting.clone()));
        keyword.settings =
            value::table([("name", keyword.key.as_str().into())].into_iter().chain(stated));
    }
    let symbols = reader.section("symbols", |node| {
        let replacement = diagnostics.ok_or_record(node.text());
        Vec::from_iter(replacement.map(|text| ("text".to_owned(), text.into())))
    });
    Wording { styles, keywords, symbols }
}

impl WordingReader<'_> {
    /// Splits a key such as `reminder_de` into its plain key and its language, if `is_plain` knows
    /// the former. A game that declares no languages may be printed in any.
    fn as_translation<'k>(
        &self,
        key: &'k str,
        is_plain: impl Fn(&str) -> bool,
    ) -> Option<(&'k str, Language)> {
        let mut splits = key.match_indices('_').map(|(at, _)| (&key[..at], &key[at + 1..]));
        splits.find_map(|(plain, code)| {
            let language: Language = code.parse().ok().filter(|_| is_plain(plain))?;
            let is_possible = match self.info.languages[..] {
                [] => Language::is_likely_code(code),
                _ => self.info.languages.contains(&language),
            };
            is_possible.then_some((plain, language))
        })
    }

    /// The entries of one of the three tables. One that translates another, as `Flying_de` does,
    /// becomes a part of that one.
    fn section(
        &self,
        name: &str,
        settings_of: impl Fn(&Node) -> Vec<(String, Value)>,
    ) -> Vec<WordingEntry> {
        let Some(members) = self.root.optional(name, Node::members) else { return Vec::new() };
        let mut settings_by_key = IndexMap::<&str, Vec<(String, Value)>>::new();
        for (key, member) in members {
            let settings = settings_of(&member.node);
            if key.trim().is_empty() {
                let error = Diagnostic::new(Code::BadValue, format!("a key of `{name}` is blank"));
                self.diagnostics.push(error.at(&member.key).hint("write what cards are to say"));
                continue;
            }
            // Unless the game declares its languages, `hot_ice` is as likely a name of its own.
            let translated = self.as_translation(key, |plain| members.contains_key(plain));
            if let Some((plain, language)) = translated
                && self.info.translations().any(|declared| *declared == language)
            {
                let renamed =
                    settings.into_iter().map(|(key, setting)| (language.name_for(&key), setting));
                settings_by_key.entry(plain).or_default().extend(renamed);
            } else {
                settings_by_key.entry(key).or_default().extend(settings);
            }
        }
        let entry = |(key, settings): (&str, Vec<_>)| WordingEntry {
            key: key.to_owned(),
            span: members[key].key.clone(),
            settings: value::table(settings),
        };
        settings_by_key.into_iter().filter(|(key, _)| !key.trim().is_empty()).map(entry).collect()
    }

    /// The settings in the table of a style or a keyword, with their translations.
    fn table(&self, node: &Node, keys: Keys, read: ReadSetting) -> Vec<(String, Value)> {
        let Some(members) = self.diagnostics.ok_or_record(node.members()) else {
            return Vec::new();
        };
        let known = keys.names();
        let mut settings = Vec::new();
        let mut unknown = Members::new();
        for (key, member) in members {
            let translated = self.as_translation(key, |plain| known.contains(&plain));
            let plain = translated.map_or(key.as_str(), |(plain, _)| plain);
            if !known.contains(&plain) {
                unknown.insert(key.clone(), member.clone());
            } else if let Some(setting) = self.diagnostics.ok_or_record(read(plain, &member.node)) {
                settings.push((key.clone(), setting));
            }
        }
        // A reader reports each key that it does not know.
        let unknown = Node { span: node.span.clone(), content: NodeContent::Table(unknown) };
        TableReader::new(&unknown, keys, self.diagnostics);
        settings
    }
}

fn style_setting(key: &str, node: &Node) -> Fallible<Value> {
    match key {
        "fill" if node.text()?.parse::<svgtypes::Color>().is_err() => {
            Err(node.expected("a colour", "\"#c00000\" or \"navy\""))
        }
        "size" if !STYLE_SIZES.contains(&node.number()?) => {
            let (least, most) = STYLE_SIZES.into_inner();
            let wanted = format!("a multiple of the text's size, from {least} to {most}");
            Err(node.expected(&wanted, "1.2"))
        }
        "fill" | "size" => Ok(node.value()),
        "font" => Ok(node.text()?.into()),
        _ => Ok(node.boolean()?.into()),
    }
}

fn keyword_setting(key: &str, node: &Node, styles: &[WordingEntry]) -> Fallible<Value> {
    let spelling = |node: &Node| match node.text()?.trim() {
        "" => Err(node.bad_value("a keyword cannot be blank").hint("write it as cards do")),
        text => Ok(Value::from(text)),
    };
    match key {
        "name" => spelling(node),
        "also" => Ok(value::list(node.read_each(spelling)?)),
        "style" => {
            let name = node.text()?;
            if styles.iter().any(|style| style.key == name) {
                return Ok(name.into());
            }
            let hint = suggest(&name, styles.iter().map(|style| style.key.as_str()));
            Err(node.bad_value(format!("there is no style `{name}` in [styles]")).hint(hint))
        }
        _ => Ok(node.text()?.into()),
    }
}
