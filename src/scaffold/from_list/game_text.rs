//! Writes the commented game file of a project around a card list.

use super::plan::{DeckPlan, Reference, TablePlan, WorksheetPlan, WorksheetUse};
use crate::diag::toml_text::{comment, key, string};
use crate::expr::spelling;
use crate::game::Slot;

/// The game file for these sheets.
pub fn of(title: &str, sheets: &[WorksheetPlan]) -> String {
    let mut text = format!(
        r#"format = 1

# `deckpress watch` shows each change as you save it, and `deckpress build` writes the PDF.

[game]
name = {}
version = "0.1"                 # in every footer, so you can tell printouts apart
# players = {{ min = 2, max = 4 }}

[print]
paper = "a4"                    # or "letter"
# sides = "front"               # leave out the backs
# ink = "low"                   # leave out the backgrounds
"#,
        string(title)
    );
    for sheet in sheets {
        text += "\n";
        text += &match &sheet.purpose {
            WorksheetUse::Deck(deck) => deck_text(sheet, deck),
            WorksheetUse::Table(table) => table_text(sheet, table),
            WorksheetUse::LeftOut(reason) => left_out_text(sheet, reason),
        };
    }
    text
}

/// The rules that `suggest` has found, under a line that says so.
pub fn of_suggested(rules: &str) -> String {
    if rules.is_empty() {
        return String::new();
    }
    let heading = "The list keeps these rules today. Change or delete any that is not your intent.";
    format!("\n{}{rules}", comment(heading))
}

/// What reading the sheet warned of, as comments.
fn doubts(sheet: &WorksheetPlan) -> String {
    let mut text = String::new();
    for doubt in &sheet.doubts {
        text += &comment(&format!("To check: {}", doubt.message));
        text += &doubt.hint.as_deref().map(comment).unwrap_or_default();
    }
    text
}

fn deck_text(sheet: &WorksheetPlan, deck: &DeckPlan) -> String {
    let name = key(&sheet.key);
    let mut text = doubts(sheet);
    text += &format!("[decks.{name}]\nsource = {}\n", string(&sheet.source));
    text += "size = \"poker\"                  # or \"tarot\", \"mini-us\", \"70x70mm\"\n";
    text += "# The looks are classic, full-art, party and playing-card. Each draws its own back.\n";
    text += &format!("template = {}\n", string(deck.look.front()));
    text += &format!("back = {}\n", string(deck.look.back()));
    if let Some(field) = &deck.back_from {
        text += &format!("back_from = {}\n", string(field));
    }
    text += "# To put a field in another place, or to keep it off the card:\n";
    text += &comment(&format!("slots = {{ {} }}", slots(deck)));
    text += "# hide = []\n";

    let mut declarations = sheet.declarations.clone();
    if !declarations.is_empty() {
        declarations.extend(deck.references.iter().flat_map(inherited_declarations));
    }
    text += &fields_text(&format!("decks.{name}"), &declarations);
    for reference in &deck.references {
        text += &rule_text(&sheet.key, reference);
    }
    text
}

/// A computed field for each slot that a deck takes from the row that it refers to.
fn inherited_declarations(reference: &Reference) -> Vec<(String, String)> {
    let row = format!(
        "tables{}.row[{}]",
        spelling::member(&reference.table),
        spelling::field(&reference.field)
    );
    let mut declarations = Vec::new();
    for (slot, field) in &reference.inherited {
        let formula = string(&format!("{row}{}", spelling::member(field)));
        declarations.push((slot.key().to_owned(), format!("{{ compute = {formula} }}")));
    }
    declarations
}

/// The slots as they are filled now, as the members of an inline table.
fn slots(deck: &DeckPlan) -> String {
    let mut members = Vec::new();
    for slot in Slot::all() {
        let fields: Vec<String> =
            deck.slots.fields(slot).iter().map(|field| string(field)).collect();
        match &fields[..] {
            [] => {}
            [field] => members.push(format!("{} = {field}", slot.key())),
            _ => members.push(format!("{} = [{}]", slot.key(), fields.join(", "))),
        }
    }
    members.join(", ")
}

fn fields_text(owner: &str, declarations: &[(String, String)]) -> String {
    if declarations.is_empty() {
        return String::new();
    }
    let mut text =
        "\n# The columns, so that slips are caught. A new column needs a line here.\n".to_owned();
    text += &format!("[{owner}.fields]\n");
    for (field, declaration) in declarations {
        text += &format!("{} = {declaration}\n", key(field));
    }
    text
}

fn rule_text(deck: &str, reference: &Reference) -> String {
    let Reference { field, table, holds, .. } = reference;
    let name = string(&format!("Each {field} of {deck} is in {table}"));
    let mut text = format!("\n[[rules]]\nname = {name}\nin = {}\n", string(deck));
    text += &format!("refers = {{ field = {}, to = {} }}\n", string(field), string(table));
    if !holds {
        text += "severity = \"warning\"            # remove this line once it holds\n";
    }
    text
}

fn table_text(sheet: &WorksheetPlan, table: &TablePlan) -> String {
    let name = key(&sheet.key);
    let mut text = doubts(sheet);
    text += "# A table is looked up, and never printed. If these are cards, make it a deck.\n";
    text += &format!("[tables.{name}]\nsource = {}\n", string(&sheet.source));
    if let Some(field) = &table.key {
        text += &format!("key = {}\n", string(field));
    }
    text + &fields_text(&format!("tables.{name}"), &sheet.declarations)
}

fn left_out_text(sheet: &WorksheetPlan, reason: &str) -> String {
    let lines = [
        format!("The sheet \"{}\" is left out: {reason}. To print it:", sheet.name),
        format!("[decks.{}]", key(&sheet.key)),
        format!("source = {}", string(&sheet.source)),
    ];
    lines.iter().map(|line| comment(line)).collect()
}
