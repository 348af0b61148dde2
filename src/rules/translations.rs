//! Finds the words that would print in the wrong language.

use indexmap::IndexSet;

use crate::diag::{Code, Diagnostic, counted, cut_short, listed};
use crate::expr::{Value, value};
use crate::game::{Card, Component, Game, GameInfo, Language, Scope};

const MOST_CARDS: usize = 50;
const MOST_FIELDS: usize = 10;
/// Translated members of a table for each that is not.
const MOSTLY: usize = 4;

/// Numbers, icons, colours and the names of pictures are the same in every language.
fn is_words(field: &Value) -> bool {
    let text = value::text(field).to_lowercase();
    let is_picture =
        [".png", ".jpg", ".jpeg", ".webp", ".svg"].iter().any(|end| text.ends_with(end));
    let is_icon =
        |word: &str| word.starts_with(':') && word.trim_end_matches(['.', ',']).ends_with(':');
    let is_colour = text.starts_with('#') && text.parse::<svgtypes::Color>().is_ok();
    (field.is_string() || field.is_array())
        && text.split_whitespace().any(|word| word.contains(char::is_alphabetic) && !is_icon(word))
        && !is_picture
        && !is_colour
}

/// The fields that any component translates into any language.
fn translated_fields<'s>(scope: &'s Scope) -> IndexSet<&'s str> {
    let samples = scope.game.components.iter().map(|component| &component.sample);
    let bases = samples.flat_map(|sample| {
        value::members(sample)
            .filter_map(|(name, _)| scope.game.about.translated_field(name, sample))
    });
    bases.collect()
}

/// A computed field is worked out from the plain ones, so its words need a translation too.
fn computed_from<'s>(component: &'s Component, mut fields: IndexSet<&'s str>) -> IndexSet<&'s str> {
    for (name, formula) in &component.computed {
        if formula.names().any(|read| fields.contains(read)) {
            fields.insert(name);
        }
    }
    fields
}

fn untranslated<'c>(card: &'c Card, fields: &IndexSet<&str>, language: &Language) -> Vec<&'c str> {
    let lacks = |(name, field): &(&str, &Value)| {
        fields.contains(name)
            && is_words(field)
            && language.translation(&card.value, name).is_none()
    };
    value::members(&card.value).filter(lacks).map(|(name, _)| name).collect()
}

fn missing(subject: &str, names: &[&str], language: &Language) -> Diagnostic {
    let wanted = names.iter().map(|name| format!("`{}`", language.name_for(name)));
    let message = format!("{subject} no {}", listed(wanted, MOST_FIELDS));
    Diagnostic::new(Code::MissingTranslation, message)
        .note("the plain field prints in its place")
        .hint("add the translation; repeat the plain words if they stay the same")
}

fn in_component(
    scope: &Scope,
    place: usize,
    fields: &IndexSet<&str>,
    language: &Language,
) -> Vec<Diagnostic> {
    let component = &scope.game.components[place];
    let fields = &computed_from(component, fields.clone());
    let has_column = |base: &&str| {
        value::members(&component.sample).any(|(name, _)| language.base_of(name) == Some(base))
    };
    let (mut columns, mut on_cards) = (IndexSet::new(), Vec::new());
    for card in scope.present(place) {
        let (own, everywhere): (Vec<_>, Vec<_>) =
            untranslated(card, fields, language).into_iter().partition(has_column);
        columns.extend(everywhere);
        on_cards.extend((!own.is_empty()).then(|| {
            let at = card.entry.place_of(own.iter().copied());
            card.blame(missing("it has", &own, language).at(at))
        }));
    }
    let whole = (!columns.is_empty()).then(|| {
        let entries = counted(scope.present(place).count(), "entry");
        missing(
            &format!("`{}` ({entries}) has", component.name),
            &Vec::from_iter(columns),
            language,
        )
        .at(&component.span)
    });
    whole.into_iter().chain(cut_short(on_cards, MOST_CARDS)).collect()
}

/// `[vars]` holds colours and keys too, so only a table that is mostly translated must be wholly so.
fn in_vars(
    about: &GameInfo,
    (path, table): (&str, &Value),
    language: &Language,
) -> Vec<Diagnostic> {
    let plain =
        || value::members(table).filter(|(name, _)| about.translated_field(name, table).is_none());
    let words = plain().filter(|(_, own)| is_words(own)).map(|(name, _)| name);
    let is_done =
        |name: &&str| about.translations().any(|any| any.translation(table, name).is_some());
    let (done, undone): (Vec<&str>, Vec<&str>) = words.partition(is_done);
    let expected = done.iter().chain(undone.iter().filter(|_| done.len() >= MOSTLY * undone.len()));
    let lacking: Vec<&str> =
        expected.filter(|name| language.translation(table, name).is_none()).copied().collect();
    let own = (!lacking.is_empty())
        .then(|| missing(&format!("`{path}` has"), &lacking, language).at(&about.vars_span));
    let inner =
        plain().filter(|(name, own)| own.is_map() && language.translation(table, name).is_none());
    let inner =
        inner.flat_map(|(name, own)| in_vars(about, (&format!("{path}.{name}"), own), language));
    own.into_iter().chain(inner).collect()
}

/// Whether any field or constant has a translation into the language.
pub fn has_translations(game: &Game, language: &Language) -> bool {
    fn is_in(table: &Value, language: &Language) -> bool {
        let is_field = |base: &str| value::member(table, base).is_some();
        value::members(table)
            .any(|(name, own)| language.base_of(name).is_some_and(is_field) || is_in(own, language))
    }
    let samples = game.components.iter().map(|component| &component.sample);
    samples.chain([&game.about.vars]).any(|table| is_in(table, language))
}

/// `scope` has the plain fields, and `components` are those that are printed.
pub fn missing_translations(
    scope: &Scope,
    components: &[usize],
    language: &Language,
) -> Vec<Diagnostic> {
    if !has_translations(&scope.game, language) {
        let message = format!("nothing is translated into `{language}`");
        let hint =
            format!("add fields like `{}`, or remove the language", language.name_for("text"));
        return vec![
            Diagnostic::new(Code::MissingTranslation, message)
                .at(&scope.game.about.span)
                .hint(hint),
        ];
    }
    let fields = translated_fields(scope);
    let about = &scope.game.about;
    let on_cards =
        components.iter().flat_map(|place| in_component(scope, *place, &fields, language));
    on_cards.chain(in_vars(about, ("vars", &about.vars), language)).collect()
}
