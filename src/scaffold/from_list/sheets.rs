//! Decides what each sheet of a workbook is: cards, a table to look things up in, or notes.
//!
//! A sheet is cards unless it plainly is not, since a deck too many is seen at once, and a missing
//! one may not be.

use std::collections::HashSet;

use super::draft::Draft;
use super::look::BuiltInLook;
use super::plan::{DeckPlan, Reference, TablePlan, WorksheetPlan, WorksheetUse};
use super::reading::Reading;
use crate::diag::toml_text;
use crate::diag::{Code, Diagnostic};
use crate::export::slug;
use crate::face::Assignment;
use crate::game::{ComponentKind, Slot};
use crate::load;
use crate::scaffold::declaration::declaration;
use crate::world::File;

/// The names of sheets in which designers write to themselves.
#[rustfmt::skip]
const NOTE_SHEETS: [&str; 22] = [
    "readme", "read_me", "notes", "design_notes", "playtest_notes", "todo", "to_do", "changelog",
    "change_log", "log", "about", "info", "instructions", "help", "summary", "stats", "statistics",
    "totals", "balance", "analysis", "notizen", "lisez_moi",
];
/// The names of sheets that are looked things up in, whether or not a card refers to them.
#[rustfmt::skip]
const LOOK_UP_SHEETS: [&str; 17] = [
    "glossary", "keywords", "rarities", "rarity", "types", "card_types", "colours", "colors", "icons",
    "symbols", "legend", "lookup", "lookups", "look_up", "config", "variables", "glossar",
];
/// The names of a field that names a card's other face.
const BACK_FIELDS: [&str; 6] =
    ["flips_to", "flip_side", "transforms_into", "other_side", "back_side", "reverse"];
/// The slots that a card can take from the row that it refers to.
const INHERITED_SLOTS: [Slot; 3] = [Slot::Colour, Slot::Font, Slot::Icon];

/// A sheet before it is known what it is.
struct Candidate {
    name: String,
    key: String,
    source: String,
    as_deck: Reading,
    as_table: Reading,
    slots: Assignment,
}

impl Candidate {
    fn read(draft: &Draft, worksheet: Option<&str>, key: String) -> Candidate {
        let list_name = &draft.list_name;
        let source = worksheet.map_or(list_name.clone(), |sheet| format!("{list_name}#{sheet}"));
        let as_deck = Reading::of(draft, ComponentKind::Deck, &source, "");
        Candidate {
            name: worksheet.unwrap_or(list_name).to_owned(),
            key,
            as_table: Reading::of(draft, ComponentKind::Table, &source, ""),
            slots: Assignment::of(as_deck.component(), &as_deck.game.info, &draft.world),
            as_deck,
            source,
        }
    }

    /// Whether a column gives copies, which is a field only if the sheet is read as a table.
    fn has_copies(&self) -> bool {
        self.as_table.fields().count() > self.as_deck.fields().count()
    }

    fn has(&self, slot: Slot) -> bool {
        !self.slots.fields(slot).is_empty()
    }

    /// Why the sheet is neither cards nor a table, if it is not.
    fn reason_to_leave_out(&self) -> Option<&'static str> {
        let is_usual = |field: &str| Slot::all().any(|slot| slot.usual_names().contains(&field));
        let is_plainly_cards = self.has_copies() || self.as_deck.fields().any(is_usual);
        let is_doubtful = self
            .as_deck
            .diagnostics
            .iter()
            .any(|diagnostic| diagnostic.is_error() || diagnostic.code == Code::AmbiguousList);
        let has_text_and_copies = self.has(Slot::Text) && self.has_copies();
        if self.as_deck.entry_count() == 0 && self.as_deck.errors() == 0 {
            Some("it has no rows under a header")
        } else if NOTE_SHEETS.contains(&self.key.as_str()) && !has_text_and_copies {
            Some("its name says that it holds notes")
        } else if is_doubtful && !is_plainly_cards {
            Some("it does not read as a list")
        } else {
            None
        }
    }

    /// The field of a deck that is named after this sheet and mostly holds its keys, with the field
    /// of this sheet that has those keys.
    fn referring_field<'a>(&'a self, deck: &'a Candidate) -> Option<(&'a str, &'a str)> {
        let mut pairs = deck.as_deck.fields().flat_map(|field| {
            let keys = self.as_table.fields().filter(|key| self.as_table.is_key(key));
            keys.map(move |key| (field, key))
        });
        pairs.find(|(field, key)| {
            let subject = field.trim_end_matches("_id");
            let is_named_so =
                is_plural_of(&self.key, subject) || (field == key && !is_own_name(field));
            let values = deck.as_deck.texts(field);
            is_named_so && self.count_keys(key, &values) * 2 > values.len()
        })
    }

    /// How many of these values some row has in its field `key`.
    fn count_keys(&self, key: &str, values: &[String]) -> usize {
        let keys: HashSet<String> = self.as_table.texts(key).into_iter().collect();
        values.iter().filter(|value| keys.contains(*value)).count()
    }

    /// The key that another sheet looks this one up by, if this one has no marks of cards.
    fn referred_key<'a>(&'a self, all: &[&'a Candidate]) -> Option<&'a str> {
        let is_cards = self.has_copies() || (self.has(Slot::Text) && self.has(Slot::Cost));
        if is_cards {
            return None;
        }
        let mut larger =
            all.iter().filter(|other| other.as_deck.entry_count() > self.as_table.entry_count());
        let (_, key) = larger.find_map(|deck| self.referring_field(deck))?;
        Some(key)
    }

    /// What the sheet would be as a table, if it is one.
    fn table_plan(&self, all: &[&Candidate]) -> Option<TablePlan> {
        let is_named_so =
            LOOK_UP_SHEETS.contains(&self.key.as_str()) || self.key.ends_with("settings");
        let referred = self.referred_key(all);
        let is_table = referred.is_some() || (is_named_so && !self.has(Slot::Art));
        if !is_table {
            return None;
        }
        let key =
            referred.or_else(|| self.as_table.fields().find(|field| self.as_table.is_key(field)));
        Some(TablePlan { rows: self.as_table.entry_count(), key: key.map(str::to_owned) })
    }

    /// The fields of this deck that name rows of these tables.
    fn references(&self, tables: &[(&Candidate, TablePlan)]) -> Vec<Reference> {
        let mut references: Vec<Reference> = Vec::new();
        for (table, plan) in tables {
            let Some((field, key)) = table.referring_field(self) else { continue };
            if plan.key.as_deref() != Some(key) {
                continue;
            }
            let values = self.as_deck.texts(field);
            let holds = table.count_keys(key, &values) == values.len();
            let inherited =
                if holds { self.inherited_from(table, &references) } else { Vec::new() };
            references.push(Reference {
                field: field.to_owned(),
                table: table.key.clone(),
                holds,
                inherited,
            });
        }
        references
    }

    /// The slots that a table fills, and that neither this deck nor an `earlier` reference does.
    /// Each comes with the table's field for it.
    fn inherited_from(&self, table: &Candidate, earlier: &[Reference]) -> Vec<(Slot, String)> {
        let mut inherited = Vec::new();
        for slot in INHERITED_SLOTS {
            let is_filled =
                self.has(slot) || self.as_deck.fields().any(|field| field == slot.key());
            let mut taken = earlier.iter().flat_map(|reference| &reference.inherited);
            if !is_filled
                && taken.all(|(other, _)| *other != slot)
                && let Some(field) = table.slots.fields(slot).first()
            {
                inherited.push((slot, field.clone()));
            }
        }
        inherited
    }

    /// The field that is named like a card's other face, and holds only names of this deck's cards.
    fn back_field(&self) -> Option<&'static str> {
        let entries = &self.as_deck.component().entries;
        let labels: HashSet<&String> = entries.iter().map(|entry| &entry.label).collect();
        BACK_FIELDS.into_iter().find(|field| {
            let names = self.as_deck.texts(field);
            !names.is_empty() && names.iter().all(|name| labels.contains(name))
        })
    }

    fn deck_plan(&self, tables: &[(&Candidate, TablePlan)]) -> DeckPlan {
        let deck = self.as_deck.component();
        DeckPlan {
            entries: deck.entries.len(),
            copies: deck.count(None),
            look: BuiltInLook::of(deck, &self.slots),
            slots: self.slots.clone(),
            back_from: self.back_field().map(str::to_owned),
            references: self.references(tables),
        }
    }

    /// The whole plan for the sheet. Its fields are declared only if it then reads the same.
    fn plan(&self, draft: &Draft, purpose: WorksheetUse) -> WorksheetPlan {
        let (reading, kind) = match purpose {
            WorksheetUse::Table(_) => (&self.as_table, ComponentKind::Table),
            WorksheetUse::Deck(_) | WorksheetUse::LeftOut(_) => {
                (&self.as_deck, ComponentKind::Deck)
            }
        };
        let declare = |field: &str| (field.to_owned(), declaration(reading.component(), field));
        let mut declarations: Vec<(String, String)> = reading.fields().map(declare).collect();
        let lines = declarations
            .iter()
            .map(|(field, text)| format!("fields.{} = {text}\n", toml_text::key(field)));
        let declared = Reading::of(draft, kind, &self.source, &lines.collect::<String>());
        if reading.errors() + declared.errors() > 0 || declared.contents() != reading.contents() {
            declarations.clear();
        }
        let doubts = reading.diagnostics.iter().filter(|doubt| doubt.code == Code::AmbiguousList);
        WorksheetPlan {
            name: self.name.clone(),
            key: self.key.clone(),
            source: self.source.clone(),
            purpose,
            declarations,
            doubts: doubts.cloned().collect(),
        }
    }
}

/// Whether a field is what any sheet calls its own rows by.
fn is_own_name(field: &str) -> bool {
    field == "id" || Slot::Name.usual_names().contains(&field)
}

/// Whether a sheet's name is a word, or its plural in one of several languages.
fn is_plural_of(name: &str, word: &str) -> bool {
    const LONGEST_ENDING: usize = 3;
    let stem = word.strip_suffix('y').unwrap_or(word);
    name.strip_prefix(stem).is_some_and(|ending| ending.len() <= LONGEST_ENDING)
}

/// A name for a deck or a table that is not among those `taken`.
fn unused_key(worksheet: Option<&str>, taken: &[Candidate]) -> String {
    let stem = worksheet.map_or("cards".to_owned(), |name| slug(name).replace('-', "_"));
    let mut keys =
        (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
    keys.find(|key| taken.iter().all(|other| other.key != *key)).unwrap_or_default()
}

/// Why a list has no cards: the errors of its sheets, or else one that says just that.
fn errors_of_empty_list(candidates: Vec<Candidate>, list: &File) -> Vec<Diagnostic> {
    let diagnostics = candidates.into_iter().flat_map(|sheet| sheet.as_deck.diagnostics);
    let mut errors: Vec<Diagnostic> = diagnostics.filter(Diagnostic::is_error).collect();
    if errors.is_empty() {
        let error = Diagnostic::new(Code::NothingToPrint, format!("`{}` has no cards", list.name));
        errors.push(error.hint("give it a header, and a row for each card below that"));
    }
    errors.into_iter().map(|error| Draft::about_list(error, list)).collect()
}

/// What to make of each sheet of the list, or of the one that is named. Fails with the list's
/// errors if no sheet has a card.
pub fn read(draft: &Draft, worksheet: Option<&str>) -> Result<Vec<WorksheetPlan>, Vec<Diagnostic>> {
    let list = draft.world.find(&draft.list_name, &[]).map_err(|error| vec![error])?;
    let names = load::list_names(&list);
    let worksheets: Vec<Option<&str>> = match worksheet {
        None if names.len() > 1 => names.iter().map(|name| Some(name.as_str())).collect(),
        _ => vec![worksheet],
    };
    let mut candidates = Vec::new();
    for worksheet in worksheets {
        let key = unused_key(worksheet.filter(|name| *name != load::EVERY_LIST), &candidates);
        candidates.push(Candidate::read(draft, worksheet, key));
    }
    if candidates.iter().all(|sheet| sheet.as_deck.entry_count() == 0) {
        return Err(errors_of_empty_list(candidates, &list));
    }
    Ok(plans(draft, &candidates))
}

/// Decides what each sheet is, in the light of the others.
fn plans(draft: &Draft, candidates: &[Candidate]) -> Vec<WorksheetPlan> {
    let kept: Vec<&Candidate> =
        candidates.iter().filter(|sheet| sheet.reason_to_leave_out().is_none()).collect();
    let mut tables: Vec<(&Candidate, TablePlan)> =
        kept.iter().filter_map(|sheet| Some((*sheet, sheet.table_plan(&kept)?))).collect();
    // If nothing looks like cards, then all that has rows is taken for them.
    let has_deck = kept.len() > tables.len();
    if !has_deck {
        tables.clear();
    }
    let mut plans = Vec::new();
    for sheet in candidates {
        let has_rows = sheet.as_deck.entry_count() > 0;
        let purpose = match (sheet.reason_to_leave_out(), sheet.table_plan(&kept)) {
            (Some(reason), _) if has_deck || !has_rows => WorksheetUse::LeftOut(reason),
            (_, Some(plan)) if has_deck => WorksheetUse::Table(plan),
            _ => WorksheetUse::Deck(sheet.deck_plan(&tables)),
        };
        plans.push(sheet.plan(draft, purpose));
    }
    plans
}
