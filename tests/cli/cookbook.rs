//! The cookbook's decks pass, and fail on every change of one card that breaks them.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use crate::support::{Project, fenced};

/// Each different card, by its fields, and its copies.
type Deck = Vec<(Table, i64)>;

fn deck_of(recipe: &str) -> Deck {
    let entry = |entry: &serde_json::Value| {
        (Table::try_from(&entry["fields"]).unwrap(), entry["copies"].as_i64().unwrap())
    };
    Project::new(recipe).list(&[]).as_array().unwrap().iter().map(entry).collect()
}

/// One copy removed, added, or with one field changed to another of the deck's values or a new one.
fn mutations(deck: &Deck) -> Vec<Deck> {
    let mut mutations = Vec::new();
    for (place, (card, _)) in deck.iter().enumerate() {
        let changed = |by: i64, extra: Option<Table>| {
            let mut deck = deck.clone();
            deck[place].1 += by;
            deck.into_iter().chain(extra.map(|card| (card, 1))).collect()
        };
        mutations.extend([changed(-1, None), changed(1, None)]);
        for (field, own) in card {
            let mut others: Vec<&Value> = Vec::new();
            for value in
                deck.iter().filter_map(|(other, _)| other.get(field)).filter(|value| *value != own)
            {
                others.extend((!others.contains(&value)).then_some(value));
            }
            let stranger = Value::from("Stranger");
            for value in others.into_iter().chain([&stranger]) {
                let mut altered = card.clone();
                altered.insert(field.clone(), value.clone());
                mutations.push(changed(-1, Some(altered)));
            }
        }
    }
    mutations
}

/// Runs the recipe's rules on all the decks at once, and tells which of them fail.
fn failing(recipe: &str, decks: &[Deck]) -> BTreeSet<usize> {
    let mut game: Table = recipe.parse().unwrap();
    let (original, own_rules) =
        (game["decks"]["cards"].clone(), game["rules"].as_array().unwrap().clone());
    let mut rules = Vec::new();
    for (number, deck) in decks.iter().enumerate() {
        let card = |(fields, copies): &(Table, i64)| {
            Value::from(
                fields
                    .clone()
                    .into_iter()
                    .chain([("copies".to_owned(), Value::from(*copies))])
                    .collect::<Table>(),
            )
        };
        let mut table = original.clone();
        table["cards"] = deck.iter().map(card).collect::<Vec<_>>().into();
        game["decks"].as_table_mut().unwrap().insert(number.to_string(), table);
        for mut rule in own_rules.iter().cloned() {
            rule["in"] = number.to_string().into();
            rule["name"] = format!("{number} {}", rule["name"]).into();
            rules.push(rule);
        }
    }
    game["rules"] = rules.into();
    let findings =
        Project::new(&game.to_string()).findings(&["--only", "cards", "--where", "index == 1"]);
    findings.iter().filter_map(|found| found.text("rule").split(' ').next()?.parse().ok()).collect()
}

fn is_legal_in_magic(deck: &Deck) -> bool {
    let mut by_name = BTreeMap::new();
    deck.iter()
        .filter(|(card, _)| !card.contains_key("basic"))
        .for_each(|(card, copies)| *by_name.entry(card["name"].to_string()).or_insert(0) += copies);
    deck.iter().map(|(_, copies)| copies).sum::<i64>() >= 60
        && by_name.values().all(|copies| *copies <= 4)
}

fn check_recipe(number: usize, size: i64, is_legal: fn(&Deck) -> bool) {
    let recipe = &fenced("docs/cookbook.md", "toml")[number];
    Project::new(recipe).passes();
    let deck = deck_of(recipe);
    assert_eq!(deck.iter().map(|(_, copies)| copies).sum::<i64>(), size);
    let mutations = mutations(&deck);
    let broken: BTreeSet<usize> =
        (0..mutations.len()).filter(|number| !is_legal(&mutations[*number])).collect();
    assert!(broken.len() >= deck.len() * 2);
    for (batch, decks) in mutations.chunks(200).enumerate() {
        let expected: BTreeSet<usize> =
            broken.range(batch * 200..(batch + 1) * 200).map(|number| number % 200).collect();
        assert_eq!(failing(recipe, decks), expected);
    }
}

#[test]
fn a_standard_deck() {
    check_recipe(0, 52, |_| false);
}

#[test]
fn uno() {
    check_recipe(1, 108, |_| false);
}

#[test]
fn love_letter() {
    check_recipe(2, 16, |_| false);
}

#[test]
fn catan() {
    check_recipe(3, 25, |_| false);
}

#[test]
fn magic() {
    check_recipe(4, 60, is_legal_in_magic);
}
