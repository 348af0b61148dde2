//! The cookbook's decks pass, and fail on every change of one card that breaks them.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use crate::support::{Project, fenced};

/// How many changed decks go into one game file, which is quicker than a run for each.
const DECKS_PER_RUN: usize = 200;

/// Each different card, by its fields, and its copies.
type Deck = Vec<(Table, i64)>;

fn deck_of(recipe: &str) -> Deck {
    let entry = |entry: &serde_json::Value| {
        (Table::try_from(&entry["fields"]).unwrap(), entry["copies"].as_i64().unwrap())
    };
    Project::new(recipe).list(&[]).as_array().unwrap().iter().map(entry).collect()
}

/// What a card's field might wrongly be: each other value that it has in the deck, and a new one.
fn other_values(deck: &Deck, field: &str, current: &Value) -> Vec<Value> {
    let mut others = Vec::new();
    for value in deck.iter().filter_map(|(card, _)| card.get(field)) {
        if value != current && !others.contains(value) {
            others.push(value.clone());
        }
    }
    others.push(Value::from("Stranger"));
    others
}

/// Every deck that differs from this one by a copy removed, a copy added, or a field of one copy.
fn mutations(deck: &Deck) -> Vec<Deck> {
    let mut mutations = Vec::new();
    for (index, (card, _)) in deck.iter().enumerate() {
        let with_more_copies = |more: i64| {
            let mut changed = deck.clone();
            changed[index].1 += more;
            changed
        };
        mutations.push(with_more_copies(-1));
        mutations.push(with_more_copies(1));
        for (field, current) in card {
            for value in other_values(deck, field, current) {
                let mut altered = card.clone();
                altered.insert(field.clone(), value);
                let mut changed = with_more_copies(-1);
                changed.push((altered, 1));
                mutations.push(changed);
            }
        }
    }
    mutations
}

/// The `cards` of a game file that has this deck.
fn as_entries(deck: &Deck) -> Value {
    let mut entries = Vec::new();
    for (fields, copies) in deck {
        let mut entry = fields.clone();
        entry.insert("copies".to_owned(), Value::from(*copies));
        entries.push(entry);
    }
    entries.into()
}

/// Runs the recipe's rules on all the decks in one game, and returns the indices of those that
/// fail.
fn failing(recipe: &str, decks: &[Deck]) -> BTreeSet<usize> {
    let mut game: Table = recipe.parse().unwrap();
    let original = game["decks"]["cards"].clone();
    let recipe_rules = game["rules"].as_array().unwrap().clone();
    let mut rules = Vec::new();
    for (number, deck) in decks.iter().enumerate() {
        let mut table = original.clone();
        table["cards"] = as_entries(deck);
        game["decks"].as_table_mut().unwrap().insert(number.to_string(), table);
        for mut rule in recipe_rules.iter().cloned() {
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
    for (card, copies) in deck {
        if !card.contains_key("basic") {
            *by_name.entry(card["name"].to_string()).or_insert(0) += copies;
        }
    }
    deck.iter().map(|(_, copies)| copies).sum::<i64>() >= 60
        && by_name.values().all(|copies| *copies <= 4)
}

/// Checks that the cookbook's recipe with this index has `size` cards, and that its rules fail on
/// just those changed decks that `is_legal` refuses.
fn check_recipe(number: usize, size: i64, is_legal: fn(&Deck) -> bool) {
    let recipe = &fenced("docs/cookbook.md", "toml")[number];
    Project::new(recipe).passes();
    let deck = deck_of(recipe);
    assert_eq!(deck.iter().map(|(_, copies)| copies).sum::<i64>(), size);
    let mutations = mutations(&deck);
    let broken: BTreeSet<usize> =
        (0..mutations.len()).filter(|number| !is_legal(&mutations[*number])).collect();
    assert!(broken.len() >= deck.len() * 2);
    for (batch, decks) in mutations.chunks(DECKS_PER_RUN).enumerate() {
        let expected: BTreeSet<usize> = broken
            .range(batch * DECKS_PER_RUN..(batch + 1) * DECKS_PER_RUN)
            .map(|number| number % DECKS_PER_RUN)
            .collect();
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
