//! Fields that some cards leave out, and cells whose type is not what a rule spells.

use crate::support::{Project, RED, WHITE, svg};

const LIST: &str = "name,kind,cost,rare\nShip,war,3,Yes\nStorm,event,,No\nRaft,war,2.50,No";

fn deck(keys: &str) -> Project {
    Project::new(&format!("[decks.cards]\nsource = \"a.csv\"\n{keys}")).file("a.csv", LIST)
}

/// The deck of `LIST` on this template, a card to a page.
fn drawn(body: &str) -> Project {
    deck("template = \"t.svg\"\nprint = { paper = \"63.5x88.9mm\" }").file("t.svg", svg(body))
}

#[test]
fn a_where_picks_the_same_cards_however_it_is_put() {
    let project = deck("");
    for (filter, expected) in [
        ("cost >= 3 or kind == 'event'", "Ship Storm"),
        ("kind == 'event' or cost >= 3", "Ship Storm"),
        ("(cost >= 3 or kind == 'event') and name != 'Ship'", "Storm"),
        ("cost < 3 and rare or (cost > 9 or name == 'Storm')", "Storm"),
        ("cost >= 3 and kind == 'event'", ""),
        ("not (cost >= 3)", "Raft"),
        ("cost in [2.5]", "Raft"),
        ("cost == '3'", "Ship"),
        ("rare == 'Yes'", "Ship"),
        ("rare in ['no']", "Storm Raft"),
    ] {
        let listed = project.list(&["--where", filter]);
        let names =
            listed.as_array().unwrap().iter().filter_map(|entry| entry["fields"]["name"].as_str());
        assert_eq!(names.collect::<Vec<_>>().join(" "), expected, "{filter}");
        let count = expected.split_whitespace().count();
        deck(&format!("[[rules]]\nin = \"cards\"\nwhere = \"{filter}\"\ncount = {count}")).passes();
    }
}

#[test]
fn yes_and_no_print_as_typed() {
    let body = r#"<text x="9" y="30">{{ rare }}{% if rare %}!{% endif %}</text>"#;
    let pdf = drawn(body).build(&[]);
    assert_eq!([pdf.text(0), pdf.text(1)], ["Yes!", "No"]);
    let ways = "{{ rare | rich }} {{ card.rare }} {{ rare | default(value='-') }} {{ rare ~ '!' }} {{ rare | upper }} {{ cost == 3 }}";
    let pdf = drawn(&format!(r#"<text x="5" y="30" font-size="3">{ways}</text>"#)).build(&[]);
    assert_eq!([pdf.text(0), pdf.text(1)], ["Yes Yes Yes Yes! YES true", "No No No No! NO false"]);
    for rule in [
        r#"counts = { of = "rare", is = { Yes = 1, No = 2 } }"#,
        r#"covers = { values = { rare = ["Yes", "No"] }, times = { min = 1 } }"#,
    ] {
        deck(&format!("[[rules]]\nin = \"cards\"\n{rule}")).passes();
    }
    let votes = Project::empty().file("v.csv", "name,agrees\nYes,Yes\nNo,No");
    let text = votes.build(&["v.csv"]).text(0);
    assert!(text.contains("Yes"), "{text}");
    assert!(!text.contains("true"), "{text}");
    assert!(!text.contains("false"), "{text}");
}

#[test]
fn a_blank_draws_nothing() {
    let body = "<rect width=\"20\" height=\"20\" fill=\"{{ 'red' if cost else cost }}\"/>\
                <image href=\"art/{{ cost }}.svg\" width=\"9\" height=\"9\"/>\
                <text x=\"9\" y=\"50\">={% for pip in range(end=cost | round) %}o{% endfor %}</text>";
    let cards = ["cost = 3", r#"name = "b""#];
    let pdf = Project::deck(body, &cards).file("art/3.svg", svg("")).build(&[]);
    assert_eq!([0, 1].map(|page| pdf.picture(page, 50).at(15.0, 15.0)), [RED, WHITE]);
    assert_eq!([pdf.text(0), pdf.text(1)], ["=ooo", "="]);
}

#[test]
fn a_misspelt_value_in_a_list_is_no_accidental_pass() {
    let fields = r#"fields = { name = {}, kind = { values = ["war", "event"] }, cost = { optional = true }, rare = {} }"#;
    deck(&format!(
        "{fields}\n[[rules]]\nin = \"cards\"\nwhere = \"kind in ['event', 'wra']\"\ncount = 1"
    ))
    .finds("bad-expression")
    .says("did you mean `war`");
}

#[test]
fn a_grouped_count_that_picks_no_card_finds_zero() {
    let rule = |bound: &str| {
        deck(&format!(
            "[[rules]]\nin = \"cards\"\nwhere = \"cost > 9\"\nper = \"kind\"\ncount = {bound}"
        ))
    };
    rule("3").finds("rule-failed").says("found 0, expected 3");
    rule("{ max = 3 }").passes();
    rule(r#""kind | length""#).finds("empty-rule");
}
