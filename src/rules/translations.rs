//! Finds the words that would print in the wrong language.
//!
//! No field is declared to need translating. One needs it if it holds words, and the game translates
//! a field of that name anywhere, into any language.

use indexmap::IndexSet;

use crate::diag::{Code, Diagnostic, counted, cut_short, listed};
use crate::expr::{Value, value};
use crate::game::{Card, Component, Game, GameInfo, Language, Scope};
use crate::world::is_picture_name;

/// The most cards of one component that are reported one by one.
const MOST_CARDS: usize = 50;
/// The most fields that one message names.
const MOST_FIELDS: usize = 10;
/// A table of `[vars]` is "mostly translated" if it has this many translated members for each
/// that is not.
const TRANSLATED_PER_UNTRANSLATED: usize = 4;

/// Whether any field, a component's own words, or anything in `[vars]`, `[keywords]` or `[words]`,
/// has a translation into the language.
pub fn has_translations(game: &Game, language: &Language) -> bool {
    let samples = game.components.iter().map(|component| &component.sample);
    let wording = game.info.wording.entries().map(|entry| &entry.settings);
    let mut tables = samples.chain([&game.info.vars]).chain(wording);
    let mut labels = game
        .components
        .iter()
        .flat_map(|component| [&component.title, &component.instruction, &component.stock])
        .chain(game.info.replaced_words.values());
    tables.any(|table| holds_translation(table, language))
        || labels.any(|label| label.translation(language).is_some())
}

/// Whether a table, or a table within it, has both a plain member and its translation.
fn holds_translation(table: &Value, language: &Language) -> bool {
    value::members(table).any(|(name, member)| {
        let is_translation =
            language.base_of(name).is_some_and(|plain| value::member(table, plain).is_some());
        is_translation || holds_translation(member, language)
    })
}

/// Reports the words that have no translation into the language, in `[vars]` and in the
/// `components` that are printed. `plain` is the game with its untranslated fields.
pub fn missing_translations(
    plain: &Scope,
    components: &[usize],
    language: &Language,
) -> Vec<Diagnostic> {
    let info = &plain.game.info;
    if !has_translations(&plain.game, language) {
        let message = format!("nothing is translated into `{language}`");
        let example = language.name_for("text");
        let hint = format!("add fields like `{example}`, or remove the language");
        return vec![Diagnostic::new(Code::MissingTranslation, message).at(&info.span).hint(hint)];
    }
    let fields = translated_fields(info, plain.game.printed_components());
    let mut diagnostics = Vec::new();
    for component in components {
        diagnostics.extend(missing_in_component(plain, *component, &fields, language));
    }
    // A table's words may be mere keys, so only the fields that it translates itself are expected.
    for (index, table) in plain.game.components.iter().enumerate() {
        if table.kind.is_printed() {
            continue;
        }
        let fields = translated_fields(info, std::slice::from_ref(table));
        diagnostics.extend(missing_in_component(plain, index, &fields, language));
    }
    diagnostics.extend(missing_in_vars(info, "vars", &info.vars, language));
    diagnostics.extend(missing_reminders(info, language));
    diagnostics
}

/// Once any keyword's reminder is translated, every reminder is expected in every language.
fn missing_reminders(info: &GameInfo, language: &Language) -> Vec<Diagnostic> {
    const REMINDER: &str = "reminder";
    let keywords = &info.wording.keywords;
    let is_translated_into = |language: &Language| {
        keywords.iter().any(|keyword| language.translation(&keyword.settings, REMINDER).is_some())
    };
    if !info.translations().any(is_translated_into) {
        return Vec::new();
    }
    let mut diagnostics = Vec::new();
    for keyword in keywords {
        if value::member(&keyword.settings, REMINDER).is_some_and(is_words)
            && language.translation(&keyword.settings, REMINDER).is_none()
        {
            let subject = format!("the keyword `{}`", keyword.key);
            diagnostics.push(lacks(&subject, &[REMINDER], language).at(&keyword.span));
        }
    }
    diagnostics
}

/// The fields that any of these components translates into any language.
fn translated_fields<'a>(info: &GameInfo, components: &'a [Component]) -> IndexSet<&'a str> {
    let mut fields = IndexSet::new();
    for component in components {
        for (name, _) in value::members(&component.sample) {
            if let Some(plain_name) = info.translated_field(name, &component.sample) {
                fields.insert(plain_name);
            }
        }
    }
    fields
}

/// These fields, and the component's computed fields that read them. A computed field is worked
/// out from the plain words, so it needs a translation too.
fn with_computed_fields<'a>(
    component: &'a Component,
    mut fields: IndexSet<&'a str>,
) -> IndexSet<&'a str> {
    for (name, formula) in &component.computed {
        if formula.names().any(|input| fields.contains(input)) {
            fields.insert(name);
        }
    }
    fields
}

/// A field that no card of the component translates is reported once, for the whole component.
/// One that only some cards translate is reported at each of the others.
fn missing_in_component(
    plain: &Scope,
    component_index: usize,
    translated_fields: &IndexSet<&str>,
    language: &Language,
) -> Vec<Diagnostic> {
    let component = &plain.game.components[component_index];
    let fields = with_computed_fields(component, translated_fields.clone());
    let has_column = |field: &str| {
        value::members(&component.sample).any(|(name, _)| language.base_of(name) == Some(field))
    };

    let mut missing_columns = IndexSet::new();
    let mut card_diagnostics = Vec::new();
    for card in plain.shown(component_index) {
        let mut missing_cells = Vec::new();
        for field in untranslated_fields(card, &fields, language) {
            if has_column(field) {
                missing_cells.push(field);
            } else {
                missing_columns.insert(field);
            }
        }
        if !missing_cells.is_empty() {
            let span = card.entry.span_of(missing_cells.iter().copied());
            card_diagnostics.push(card.blame(lacks("it", &missing_cells, language).at(span)));
        }
    }

    let mut diagnostics = Vec::new();
    if !missing_columns.is_empty() {
        let entries = counted(plain.present(component_index).count(), "entry");
        let subject = format!("`{}` ({entries})", component.name);
        let missing_columns = Vec::from_iter(missing_columns);
        diagnostics.push(lacks(&subject, &missing_columns, language).at(&component.span));
    }
    diagnostics.extend(cut_short(card_diagnostics, MOST_CARDS));
    diagnostics
}

/// Those of `fields` in which the card has words and no translation.
fn untranslated_fields<'a>(
    card: &'a Card,
    fields: &IndexSet<&str>,
    language: &Language,
) -> Vec<&'a str> {
    let mut untranslated = Vec::new();
    for (name, field) in value::members(&card.value) {
        if fields.contains(name)
            && is_words(field)
            && language.translation(&card.value, name).is_none()
        {
            untranslated.push(name);
        }
    }
    untranslated
}

/// Checks a table of `[vars]`, and the tables within it. `path` is its name, such as `vars.labels`.
fn missing_in_vars(
    info: &GameInfo,
    path: &str,
    table: &Value,
    language: &Language,
) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let is_untranslated = |name: &str| language.translation(table, name).is_none();

    let mut missing = vars_to_translate(info, table);
    missing.retain(|name| is_untranslated(name));
    if !missing.is_empty() {
        diagnostics.push(lacks(&format!("`{path}`"), &missing, language).at(&info.vars_span));
    }
    for (name, member) in plain_members(info, table) {
        if member.is_map() && is_untranslated(name) {
            diagnostics.extend(missing_in_vars(info, &format!("{path}.{name}"), member, language));
        }
    }
    diagnostics
}

/// The members of a table of `[vars]` that every language should translate.
///
/// `[vars]` holds colours and keys too, which can look like words. So a member that no language
/// translates is expected only in a table that is mostly translated.
fn vars_to_translate<'a>(info: &GameInfo, table: &'a Value) -> Vec<&'a str> {
    let mut translated = Vec::new();
    let mut untranslated = Vec::new();
    for (name, member) in plain_members(info, table) {
        if !is_words(member) {
            continue;
        }
        if info.translations().any(|language| language.translation(table, name).is_some()) {
            translated.push(name);
        } else {
            untranslated.push(name);
        }
    }
    if translated.len() >= TRANSLATED_PER_UNTRANSLATED * untranslated.len() {
        translated.extend(untranslated);
    }
    translated
}

/// The members of a table that are not themselves translations.
fn plain_members<'a>(
    info: &GameInfo,
    table: &'a Value,
) -> impl Iterator<Item = (&'a str, &'a Value)> {
    value::members(table).filter(move |(name, _)| info.translated_field(name, table).is_none())
}

/// Whether a field holds words. Numbers, icons, colours and the names of art files do not count,
/// since they are the same in every language.
fn is_words(field: &Value) -> bool {
    if !field.is_string() && !field.is_array() {
        return false;
    }
    let text = value::text(field).to_lowercase();
    let is_art = is_picture_name(&text);
    let is_colour = text.starts_with('#') && text.parse::<svgtypes::Color>().is_ok();
    let is_word = |word: &str| word.contains(char::is_alphabetic) && !is_icon(word);
    !is_art && !is_colour && text.split_whitespace().any(is_word)
}

/// Whether a word is an icon such as `:coin:`, perhaps with a full stop or a comma after it.
fn is_icon(word: &str) -> bool {
    word.starts_with(':') && word.trim_end_matches(['.', ',']).ends_with(':')
}

/// Says that `subject` has no translation of these fields.
fn lacks(subject: &str, fields: &[&str], language: &Language) -> Diagnostic {
    let wanted = fields.iter().map(|field| format!("`{}`", language.name_for(field)));
    let message = format!("{subject} has no {}", listed(wanted, MOST_FIELDS));
    Diagnostic::new(Code::MissingTranslation, message)
        .note("the plain field prints in its place")
        .hint("add the translation; repeat the plain words if they stay the same")
}
