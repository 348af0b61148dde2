//! `suggest`: the rules that a deck keeps, and the cards that nearly all others contradict.

use crate::support::Project;

fn listed(header: &str, rows: impl IntoIterator<Item = String>) -> Project {
    let csv = format!("{header}\n{}", rows.into_iter().collect::<Vec<_>>().join("\n"));
    Project::new("[decks.cards]\nsource = 'cards.csv'\n").file("cards.csv", csv)
}

/// What is suggested. It passes once it is appended, and then leaves no rule to suggest.
fn suggested(project: &Project) -> String {
    let text = project.run(&["suggest"]).exits(0).stdout;
    project.append("game.toml", &text);
    project.run(&["check", "--strict"]).exits(0);
    let again = project.run(&["suggest"]).exits(0).stdout;
    assert!(!again.contains("[[rules]]"), "{text}\nand then\n{again}");
    text
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    for words in wanted {
        assert!(text.contains(words), "{words} is not in\n{text}");
    }
}

fn pack() -> Vec<String> {
    let suit = |suit: &'static str| (1..=6).map(move |rank| format!("{suit},{rank}"));
    ["cups", "coins", "swords"].into_iter().flat_map(suit).collect()
}

/// Eighteen units, whose colour goes by their faction and whose copies go by their rarity.
fn units() -> Vec<String> {
    let unit = |n: usize| {
        let (faction, colour) = [("Tide", "blue"), ("Ember", "red"), ("Moss", "green")][n % 3];
        let (rarity, copies) = if n.is_multiple_of(4) { ("rare", 1) } else { ("common", 3) };
        let next = if n < 6 { format!("Unit {}", n + 7) } else { String::new() };
        format!("Unit {n},{faction},{colour},{rarity},{copies},{next}")
    };
    (0..18).map(unit).collect()
}

const UNIT_HEADER: &str = "name,faction,colour,rarity,copies,upgrade";

#[test]
fn a_grid_comes_first_and_says_all_of_its_fields() {
    let text = suggested(&listed("suit,rank", pack()));
    let first = text.split("[[rules]]").nth(1).unwrap();
    assert_has(first, &["covers", "\"swords\"", "rank = [1, 2, 3, 4, 5, 6]", "because"]);
    assert!(!text.contains("rank >="), "{text}");
}

#[test]
fn a_hole_in_a_grid_is_a_comment() {
    let mut cards = pack();
    cards[8] = "coins,4".to_owned();
    let text = suggested(&listed("suit,rank", cards));
    assert!(text.trim_start().starts_with('#') && !text.contains("covers"), "{text}");
    assert_has(&text, &["coins"]);
}

#[test]
fn fields_copies_and_references_that_follow_a_pattern_become_rules() {
    let text = suggested(&listed(UNIT_HEADER, units()));
    assert_has(&text, &["count = 44", "unique = \"name\"", "[rarity]", "[faction]", "refers"]);
}

#[test]
fn the_card_that_breaks_a_pattern_is_named_with_its_line() {
    for (from, to) in [("Ember,red", "Ember,blue"), ("common,3", "common,2"), ("Ember", "Embre")] {
        let mut cards = units();
        cards[7] = cards[7].replace(from, to);
        let text = suggested(&listed(UNIT_HEADER, cards));
        assert_has(&text, &["\"Unit 7\" (cards.csv, line 9)"]);
    }
}

#[test]
fn a_field_that_only_one_kind_has_becomes_a_rule() {
    let card = |n: usize| match n % 2 {
        0 => format!("Card {n},beast,{}", n % 5 + 1),
        _ => format!("Card {n},spell,"),
    };
    assert_has(
        &suggested(&listed("name,kind,attack", (0..20).map(card))),
        &["attack is defined", "'beast'"],
    );
}

#[test]
fn odd_headers_and_values_give_rules_that_hold() {
    let card = |n: usize| {
        let (deck, home) = [("it's", "a\\b"), ("\"say \"\"hi\"\"\"", "{{ x }}"), ("7", "é")][n % 3];
        format!("Card {n},{deck},{home},{},{}", n % 7, n % 7 * 2)
    };
    let text = suggested(&listed("name,deck,Home town,2nd,in", (0..21).map(card)));
    assert_has(&text, &["card['in']", "card['2nd']"]);
}

#[test]
fn one_back_is_a_rule_and_one_odd_back_a_comment() {
    let cards = |last: &str| {
        let alike: String = (0..9).map(|n| format!("{{ name = 'Card {n}' }},")).collect();
        let back =
            |fill| crate::support::svg(&format!(r#"<rect width="63" height="88" fill="{fill}"/>"#));
        Project::new(&format!("[decks.cards]\nback = 'red.svg'\ncards = [{alike} {{ name = 'Last', back = '{last}' }}]\n"))
            .file("red.svg", back("red"))
            .file("blue.svg", back("blue"))
    };
    assert_has(&suggested(&cards("red.svg")), &["same_back = true"]);
    assert_has(&suggested(&cards("blue.svg")), &["\"Last\"", "its back differs"]);
}

#[test]
fn random_decks_get_few_rules_and_no_coincidence() {
    let mut random = fastrand::Rng::with_seed(19);
    for size in [7, 12, 25, 40, 80] {
        let mut card = |n: usize| {
            let kind = ["beast", "spell", "relic"][random.usize(..3)];
            let side = ["north", "south"][random.usize(..2)];
            let [cost, attack, health] = [(); 3].map(|()| random.u8(1..7));
            format!("Card {n},{kind},{side},{cost},{attack},{health}")
        };
        let rows: Vec<String> = (0..size).map(&mut card).collect();
        let text = suggested(&listed("name,kind,side,cost,attack,health", rows));
        assert!(text.matches("[[rules]]").count() <= 15, "{text}");
        assert!(!text.contains(" == ") && !text.contains("# Likely"), "{text}");
    }
}

#[test]
fn a_project_from_a_list_starts_with_its_rules() {
    let project = listed(UNIT_HEADER, units());
    project.run(&["new", "war", "--from", "cards.csv"]).exits(0);
    project.run_line_in("war", "deckpress check --strict").exits(0);
    project.edit("war/data/war/cards.csv", "Unit 7,Ember,red", "Unit 7,Ember,blue");
    project.run_line_in("war", "deckpress check --strict").exits(1).complains("Unit 7");
}

#[test]
fn groups_whose_numbers_add_up_alike_become_a_rule() {
    let clans = [
        ("oak", [1, 2, 3, 6]),
        ("elm", [3, 3, 2, 4]),
        ("ash", [1, 1, 5, 5]),
        ("yew", [2, 2, 1, 7]),
    ];
    let rows =
        clans.into_iter().flat_map(|(clan, costs)| costs.map(|cost| format!("{clan},{cost}")));
    assert_has(&suggested(&listed("clan,cost", rows)), &["Each clan has 12 cost in all"]);
}

#[test]
fn a_new_kind_fails_a_rule_about_kinds_and_does_not_break_it() {
    let project = listed(UNIT_HEADER, units());
    suggested(&project);
    project.edit("cards.csv", "Unit 7,Ember", "Unit 7,Frost");
    let findings = project.findings(&[]);
    assert!(!findings.is_empty() && findings.iter().all(|it| it.text("code") == "rule-failed"));
}

#[test]
fn one_kind_may_have_even_copies_where_the_others_do_not() {
    let market = |last: usize| {
        let actions =
            (0..10).map(move |n| format!("Deed {n},action,{}", if n == 9 { last } else { 10 }));
        let money = [60, 40, 30].map(|copies| format!("Coin {copies},money,{copies}"));
        suggested(&listed("name,kind,copies", actions.chain(money)))
    };
    assert_has(&market(10), &["10 copies of each action card"]);
    assert_has(&market(1), &["\"Deed 9\"", "it has 1 copy"]);
}
