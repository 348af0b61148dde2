//! `audit`: each kind of advice is given where it is due, and not where it is not.

use serde_json::Value;

use crate::support::{Project, Watch, fenced, repository, svg};

pub const ADVICE_CODES: [&str; 7] = [
    "colour-only",
    "cost-outlier",
    "dominated",
    "likely-typo",
    "low-contrast",
    "near-duplicate",
    "small-text",
];

const RATED: &str = "fields = { name = {}, cost = { better = 'lower' }, attack = { better = 'higher' }, text = {} }";

/// A deck from the lines of a CSV file, with more lines for its table.
fn listed(csv: &str, more: &str) -> Project {
    Project::new(&format!("[decks.cards]\nsource = 'cards.csv'\n{more}\n")).file("cards.csv", csv)
}

/// Twelve units that each cost their attack, but for the fifth, which costs `odd_cost`.
fn curve(odd_cost: usize) -> Project {
    let row = |n: usize| format!("Unit {n},{},{n},Rule {n}.\n", if n == 5 { odd_cost } else { n });
    listed(&format!("name,cost,attack,text\n{}", (1..=12).map(row).collect::<String>()), RATED)
}

fn with_kinds(kinds: &[&str]) -> Project {
    let rows = kinds.iter().enumerate().map(|(n, kind)| format!("Card {n},{kind}\n"));
    listed(&format!("name,kind\n{}", rows.collect::<String>()), "")
}

fn with_texts(texts: &[&str]) -> Project {
    let rows = texts.iter().enumerate().map(|(n, text)| format!("Card {n},{n},\"{text}\"\n"));
    listed(&format!("name,cost,text\n{}", rows.collect::<String>()), "")
}

fn drawing(body: &str) -> Project {
    Project::deck(body, &["name = 'Ferry'"])
}

/// Two suits of two cards, of which only `body` shows the suit.
fn suits(first: &str, second: &str, body: &str) -> Project {
    let csv =
        format!("name,suit,colour\nA,sun,{first}\nB,sun,{first}\nC,sea,{second}\nD,sea,{second}");
    let band = r#"<rect width="63" height="20" fill="{{ colour }}"/>"#;
    listed(&csv, "template = 'card.svg'").file("card.svg", svg(&format!("{band}{body}")))
}

/// A project of which `audit` gives this advice and no other.
pub fn advised(code: &str) -> Project {
    match code {
        "colour-only" => suits("#c03020", "#507818", ""),
        "cost-outlier" => curve(11),
        "dominated" => Project::new(&fenced("docs/advice.md", "toml")[0]),
        "likely-typo" => with_kinds(&["spell", "spell", "spell", "spel"]),
        "low-contrast" => {
            drawing(r##"<text x="9" y="20" font-size="4" fill="#ddd">{{ name }}</text>"##)
        }
        "near-duplicate" => with_texts(&["Draw a card.", "Draw a card.", "Draw 1 card."]),
        "small-text" => drawing(r#"<text x="9" y="40" font-size="1.4">{{ name }}</text>"#),
        other => panic!("no example of {other}"),
    }
}

fn advice(project: &Project) -> Vec<Value> {
    let report = project.run(&["audit", "--format", "json"]).exits(0).json();
    report["diagnostics"].as_array().unwrap().clone()
}

#[track_caller]
fn assert_no_advice(project: &Project) {
    assert_eq!(advice(project), Vec::<Value>::new());
}

#[track_caller]
fn assert_advises(project: &Project, code: &str, words: &str) {
    let found = advice(project);
    assert!(found.len() == 1 && found[0]["code"] == code, "{found:#?}");
    assert!(found[0].to_string().contains(words), "{found:#?}");
}

#[test]
fn advice_stops_no_check_and_allow_silences_it() {
    for code in ADVICE_CODES {
        let project = advised(code);
        assert_advises(&project, code, "\"line\":");
        project.passes();
        project.append("game.toml", &format!("\n[game]\nallow = ['{code}']"));
        project.run(&["audit", "--strict"]).exits(0);
    }
}

#[test]
fn a_value_near_a_common_one_is_a_typo_unless_it_is_of_a_series() {
    assert_advises(&with_kinds(&["Spell", "Spell", "spell"]), "likely-typo", "2 others");
    assert_no_advice(&with_kinds(&["Level 1", "Level 1", "Level 1", "Level 2"]));
    assert_no_advice(&with_kinds(&["Light", "Light", "Light", "Night"]));
}

#[test]
fn a_word_near_a_common_one_is_a_typo_unless_it_is_a_word_too() {
    let common =
        ["Take one from him.", "Take two from her.", "Take all from them.", "Take it from me."];
    let with = |text: &str| with_texts(&[&common[..], &[text]].concat());
    assert_advises(&with("Tkae nothing."), "likely-typo", "tkae");
    assert_no_advice(&with("A form of theft."));
}

#[test]
fn sentences_that_differ_in_meaning_are_no_duplicates() {
    assert_no_advice(&with_texts(&[
        "Draw a card.",
        "Draw a card.",
        "Draw 2 cards.",
        "Discard a card.",
    ]));
}

#[test]
fn two_cards_that_differ_only_in_name_are_pointed_out() {
    let csv = "name,cost,text\nCog,1,Sail on.\nHulk,2,Turn back.\nKeel,1,Sail on.";
    assert_advises(&listed(csv, ""), "near-duplicate", "only in name");
}

#[test]
fn a_card_is_dominated_only_by_one_with_the_same_text() {
    let with = |text: &str| {
        listed(&format!("name,cost,attack,text\nCog,2,2,{text}\nHulk,1,3,Sail on."), RATED)
    };
    assert_advises(&with("Sail on."), "dominated", "cost 2 against 1, and attack 2 against 3");
    assert_no_advice(&with("Draw two."));
}

#[test]
fn an_outlier_comes_with_the_curve_of_the_other_cards() {
    assert_advises(&curve(11), "cost-outlier", "cost ≈ 0 + 1 × attack");
    assert_no_advice(&curve(6));
}

#[test]
fn contrast_is_judged_against_what_is_drawn_behind_the_text() {
    let words = |more: &str| {
        format!(r#"<text x="9" y="20" font-size="4" fill="white" {more}>Ferry</text>"#)
    };
    let panel = |fill: &str| format!(r#"<rect y="10" width="63" height="15" fill="{fill}"/>"#);
    assert_advises(&drawing(&(panel("yellow") + &words(""))), "low-contrast", "#ffffff on #ffff00");
    assert_no_advice(&drawing(&(panel("navy") + &words(""))));
    let outlined = r#"stroke="black" stroke-width="0.8" paint-order="stroke""#;
    assert_no_advice(&drawing(&(panel("yellow") + &words(outlined))));
    assert_no_advice(&drawing(&(panel("yellow") + &words(r#"data-allow="low-contrast""#))));
}

#[test]
fn size_is_judged_as_it_prints() {
    let scaled = |scale: &str| {
        drawing(&format!(
            r#"<g transform="translate(9 40) scale({scale})"><text font-size="14">Ferry</text></g>"#
        ))
    };
    assert_advises(&scaled("0.1"), "small-text", "4 pt");
    assert_no_advice(&scaled("0.2"));
}

#[test]
fn kinds_that_also_differ_in_words_or_in_lightness_do_not_merge() {
    assert_advises(&advised("colour-only"), "colour-only", "colour-blind");
    assert_no_advice(&suits("#c03020", "#507818", r#"<text x="9" y="40">{{ suit }}</text>"#));
    assert_no_advice(&suits("#701010", "#b0e080", ""));
}

#[test]
fn pieces_that_each_have_a_symbol_do_not_merge() {
    let markers = ["audit", "urban-regeneration", "--only", "markers", "--strict"];
    crate::support::Run::of(repository(), &markers).exits(0);
}

#[test]
fn the_preview_shows_advice_beside_its_card_until_it_is_taken() {
    let project = advised("likely-typo");
    let watch = Watch::start(&project, &[]);
    let game = watch.until(|game| game["advice"][0]["code"] == "likely-typo");
    assert_eq!(game["advice"][0]["pieces"][0], game["pieces"][3]["key"]);
    assert!(game["diagnostics"].as_array().unwrap().is_empty());
    project.edit("cards.csv", "spel\n", "spell\n");
    watch.until(|game| game["advice"][0].is_null());
}

#[test]
fn cards_that_were_misread_get_their_errors_and_no_advice() {
    let csv = "name,cost,attack,text\nCog,2,2,Draw two.\nHulk,1,3,Sail on.";
    let run = listed(csv, &RATED.replace(", text = {}", "")).run(&["audit"]).exits(1);
    assert!(!run.complains("unknown-field").stderr.contains("dominated"));
}

#[test]
fn a_card_that_beats_many_is_one_finding() {
    let csv = "name,cost,attack,text\nA,1,1,Go on.\nB,2,2,Go on.\nC,3,3,Go on.\nFree,0,4,Go on.";
    assert_advises(&listed(csv, RATED), "dominated", r#"\"B\""#);
}

#[test]
fn one_faint_word_in_a_plain_sentence_is_found() {
    let words = r##"<text x="5" y="20" font-size="3">A long sentence with one <tspan fill="#ffe">word</tspan></text>"##;
    assert_advises(&drawing(words), "low-contrast", "#ffffee");
}

#[test]
fn a_card_without_a_name_is_known_by_its_text() {
    let csv = "kind,text\nask,Why am I late?\nask,Who ate the cake?\nask,Why am I late?";
    assert_advises(&listed(csv, ""), "near-duplicate", "listed twice");
}
