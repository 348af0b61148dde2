//! The rulebook and the contents page.

use crate::support::{BLUE, Project, RED, assert_near, svg};

fn project(markdown: &str) -> Project {
    let game = "[game]\nname = \"Kite *2*\"\nrulebook = \"rules.md\"\n[vars]\nhand = 4\n[decks.winds]\ntemplate = \"front.svg\"\nback = \"back.svg\"\ncards = [{ name = \"Gust | *a*\", copies = 10 }]";
    let solid =
        |colour: &str| svg(&format!(r#"<rect width="63.5" height="88.9" fill="{colour}"/>"#));
    Project::new(game)
        .file("rules.md", markdown)
        .file("front.svg", solid("red"))
        .file("back.svg", solid("blue"))
}

#[test]
fn its_numbers_come_from_the_data_and_values_stay_text() {
    let markdown = "# {{ game.name }}\n\nDeal **{{ vars.hand }}** of {{ decks.winds.count }}.\n\n1. one\n   - inner\n2. two \\:x\\: \\<b>\n\n> quoted\n\n| Card | N |\n|-|-:|\n| {{ decks.winds.cards[0].name }} | 1 |";
    let lines = project(markdown).build(&["--only", "rulebook"]).lines(0);
    assert_eq!(
        lines[..13],
        [
            "Kite *2*",
            "Deal 4 of 10.",
            "1.",
            "one",
            "•",
            "inner",
            "2.",
            "two :x: <b>",
            "quoted",
            "Card",
            "N",
            "Gust | *a*",
            "1"
        ]
    );
}

#[test]
fn long_text_and_tables_flow_over_pages_with_nothing_lost() {
    let markdown = "{% for n in range(end=60) %}Paragraph {{ n }} {{ 'goes on and on ' | repeat(times=12) }}\n\n{% endfor %}| Head |\n|-|\n{% for n in range(end=90) %}| row{{ n }} |\n{% endfor %}";
    let pdf = project(markdown).build(&["--only", "rulebook", "--paper", "letter"]);
    let pages: Vec<Vec<String>> = (0..pdf.pages()).map(|page| pdf.lines(page)).collect();
    let count =
        |word: &str| pages.iter().flatten().map(|line| line.matches(word).count()).sum::<usize>();
    assert_eq!(count("Paragraph"), 60);
    assert_eq!(count("goes"), 720);
    assert_eq!(count("row"), 90);
    assert_eq!(pages.last().unwrap()[0], "Head", "a table's head is repeated");
    assert!((0..pdf.pages()).all(|page| pdf.picture(page, 40).ink().unwrap().right < 215.9 - 6.0));
}

#[test]
fn it_shows_cards_icons_and_art() {
    let markdown = "![Gust | \\*a\\*](card:winds) ![](back:winds \"20mm\")\n\nPay :dot: now.\n\n![](art.svg \"30mm\")";
    let square = r#"<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="lime"/></svg>"#;
    let page = project(markdown)
        .file("icons/dot.svg", square)
        .file("art.svg", square)
        .build(&["--only", "rulebook"])
        .picture(0, 100);
    assert_near(page.area_of(RED).unwrap().width(), 38.1, 0.6);
    assert_near(page.area_of(BLUE).unwrap().width(), 20.0, 0.6);
    let widths: Vec<f64> =
        page.patches(crate::support::GREEN).iter().map(|patch| patch.width().round()).collect();
    assert!(widths[0] <= 4.0, "{widths:?}");
    assert!(widths[1..] == [30.0], "{widths:?}");
}

#[test]
fn its_mistakes_are_reported_at_their_lines() {
    for (markdown, code) in [
        ("{{ vars.hnad }}", "unknown-field"),
        (":cion:", "unknown-icon"),
        ("羊", "missing-glyph"),
        ("![](map.png)", "missing-file"),
        ("![Gale](card:winds)", "bad-value"),
    ] {
        project(&format!("# Rules\n\n{markdown}")).finds(code).at("rules.md", 3);
    }
}

#[test]
fn the_first_page_lists_what_to_print_and_where_it_is() {
    let pdf = project("# Rules").build(&[]);
    let contents = pdf.text(0);
    assert!(contents.contains("4 sheets"), "{contents}");
    assert!(contents.contains("long edge"), "{contents}");
    assert!(contents.contains("3–4\nRules"), "{contents}");
    assert!(contents.contains("5–8\nWinds\n10"), "{contents}");
    assert_eq!(pdf.pages(), 8);
    assert_eq!(pdf.lines(2)[0].as_str(), "Rules");
    assert!(pdf.picture(4, 20).area_of(RED).is_some());
    assert!(pdf.picture(5, 20).area_of(BLUE).is_some());
    assert_eq!(project("# Rules").build(&["--only", "winds"]).pages(), 4);
}
