//! `coverage`: which slips a game's rules and declared fields notice.

use serde_json::Value;

use crate::support::Project;

const CSV: &str =
    "name,kind,rent,copies\nFlat,home,2,2\nShop,trade,3,1\nInn,trade,5,1\nHut,home,1,3\n";

fn deck(more: &str) -> Project {
    Project::new(&format!("[decks.cards]\nsource = 'cards.csv'\n{more}\n")).file("cards.csv", CSV)
}

fn rule(test: &str) -> String {
    format!("[[rules]]\nin = 'cards'\n{test}\n")
}

fn coverage(project: &Project, flags: &[&str]) -> Value {
    project.run(&[&["coverage", "--format", "json"], flags].concat()).exits(0).json()
}

fn missed(project: &Project, field: &str) -> Vec<String> {
    let report = coverage(project, &[]);
    let slips = report["missed"].as_array().unwrap();
    assert_eq!(
        report["tried"].as_u64().unwrap() - report["caught"].as_u64().unwrap(),
        slips.len() as u64
    );
    let words = |slip: &Value| {
        format!("{}: {}", slip["card"].as_str().unwrap(), slip["change"].as_str().unwrap())
    };
    slips.iter().filter(|slip| slip["field"] == field).map(words).collect()
}

#[test]
fn a_deck_without_rules_misses_everything_and_says_where() {
    assert_eq!(coverage(&deck(""), &[])["caught"], 0);
    deck("").run(&["coverage"]).exits(0).prints("nothing checks `rent`");
}

#[test]
fn a_rule_or_a_declaration_catches_just_the_slips_that_break_it() {
    assert!(missed(&deck(&rule("count = 7")), "copies").is_empty());
    assert!(missed(&deck(&rule("sum = { of = 'rent', is = 15 }")), "rent").is_empty());
    let declared = "fields = { name = {}, kind = { values = ['home', 'trade'] }, rent = { min = 1, max = 5 } }";
    let rents = missed(&deck(declared), "rent");
    assert_eq!(rents.len(), 6);
    assert!(!rents.contains(&"Inn: rent 5 becomes 6".to_owned()), "{rents:?}");
    let kinds = missed(&deck(declared), "kind");
    assert!(
        kinds.len() == 4
            && kinds.iter().all(|it| it.ends_with("\"home\"") || it.ends_with("\"trade\""))
    );
}

#[test]
fn a_number_slip_is_missed_just_if_check_passes_with_it_in_the_file() {
    let fields = "fields = { name = {}, kind = {}, rent = {}, price = { compute = 'rent * 2' } }\n";
    let game = [fields, &rule("each = 'price <= 10'"), &rule("unique = 'rent'")].concat();
    let missed = missed(&deck(&game), "rent");
    assert!(!missed.is_empty());
    for (card, kind, rent) in
        [("Flat", "home", 2), ("Shop", "trade", 3), ("Inn", "trade", 5), ("Hut", "home", 1)]
    {
        for wrong in [rent - 1, rent + 1] {
            let project = deck(&game);
            project.edit(
                "cards.csv",
                &format!("{card},{kind},{rent}"),
                &format!("{card},{kind},{wrong}"),
            );
            let slip = format!("{card}: rent {rent} becomes {wrong}");
            assert_eq!(project.findings(&[]).is_empty(), missed.contains(&slip), "{slip}");
        }
    }
}

#[test]
fn a_rule_that_fails_already_catches_nothing() {
    assert_eq!(coverage(&deck(&rule("count = 99\nseverity = 'warning'")), &[])["caught"], 0);
}

#[test]
fn min_holds_a_share() {
    let project = deck(&rule("count = 7"));
    project.run(&["coverage", "--min", "0.2"]).exits(0);
    project.run(&["coverage", "--min", "0.9"]).exits(1);
    project.run(&["coverage", "--min", "90"]).exits(2);
}

#[test]
fn a_large_deck_is_sampled_by_its_seed() {
    let rows: String = (0..700).map(|n| format!("Card {n},home,{n},1\n")).collect();
    let project = deck("").file("cards.csv", format!("{CSV}{rows}"));
    let sample = coverage(&project, &[]);
    assert_eq!(sample["tried"], 1_000_000 / 704);
    assert_eq!(sample, coverage(&project, &["--jobs", "1"]));
    assert_ne!(sample["missed"], coverage(&project, &["--seed", "2"])["missed"]);
    project.run(&["coverage"]).prints("sample");
}

#[test]
fn round_numbers_slip_by_their_step() {
    let project = deck("").file("cards.csv", "name,rent\nFlat,200\nShop,300\nInn,500");
    assert_eq!(
        missed(&project, "rent")[..2],
        ["Flat: rent 200 becomes 100", "Flat: rent 200 becomes 300"]
    );
}
