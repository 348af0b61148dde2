//! What `check` finds in faces, and whom it blames.

use crate::support::{Project, font};

const BOX: &str = r#"<text data-box="5 5 30 8" font-size="4">{{ text }}</text>"#;

/// A card named `word`, whose text is too long for `BOX`.
fn long(word: &str) -> String {
    format!(r#"name = "{word}", text = "{}""#, format!("{word} ").repeat(40))
}

#[test]
fn each_card_that_overflows_is_named_at_its_own_line() {
    let findings =
        Project::deck(BOX, &[r#"name = "Fine", text = "ok""#, &long("Gale"), &long("Squall")])
            .findings(&[]);
    assert_eq!(findings.len(), 2);
    for (found, (card, line)) in findings.into_iter().zip([("Gale", 7), ("Squall", 8)]) {
        assert_eq!(found.text("code"), "text-overflow");
        assert_eq!(found.0["related"][0]["file"].as_str(), Some("card.svg"));
        found.at("game.toml", line).on(card).says("at 6 pt").says("the box has 8 mm");
    }
}

#[test]
fn a_fault_that_sixty_cards_share_is_one_diagnostic() {
    let cards: Vec<String> = (0..60).map(|number| long(&format!("Card{number}"))).collect();

    Project::generated_deck(
        "<text x=\"9\" y=\"20\" font-size=\"3\">{{ name }}</text>\n<image href=\"frame.png\"/>",
        &cards,
    )
    .finds("missing-file")
    .at("card.svg", 3)
    .says("on 60 cards");
    Project::generated_deck(BOX, &cards)
        .finds("text-overflow")
        .at("card.svg", 2)
        .says("on 60 cards");
    Project::generated_deck(r#"<text x="1" y="20" font-size="3">{{ name }}</text>"#, &cards)
        .finds("near-cut")
        .at("card.svg", 2)
        .says("on 60 cards");
}

#[test]
fn text_may_not_near_or_cross_the_cut_unless_it_says_so() {
    let at = |x: f64, more: &str| {
        Project::deck(
            &format!(r#"<text x="{x}" y="20" font-size="4" {more}>{{{{ name }}}}</text>"#),
            &[r#"name = "Harbour""#],
        )
    };
    at(2.0, "").passes();
    assert_eq!(at(1.0, "").finds("near-cut").on("Harbour").text("severity"), "warning");
    at(55.0, "").finds("text-overflow").at("game.toml", 6).says("runs off");
    at(5.0, r#"transform="scale(5 1)""#).finds("text-overflow");
    at(55.0, r#"dx="0 1 1""#).finds("text-overflow");
    at(90.0, "").finds("ignored-svg").says("outside");
    at(55.0, r#"data-bleed="true""#).passes();
    let coin = Project::new(
        "[tokens.coins]\nshape = \"circle\"\nsize = \"30mm\"\ntemplate = \"coin.svg\"\npieces = [{}]",
    );
    coin.file(
        "coin.svg",
        r#"<svg viewBox="0 0 30 30"><text x="3" y="6" font-size="4">Corner</text></svg>"#,
    )
    .finds("text-overflow");
}

#[test]
fn a_missing_glyph_says_how_to_add_a_font() {
    let project =
        Project::deck(BOX, &[r#"name = "Plain", text = "a""#, r#"name = "Dragon", text = "a 竜""#]);
    project.finds("missing-glyph").at("game.toml", 7).on("Dragon").says("U+7ADC").says("fonts/");
    let font = font::squares("Squares", '一', '龥');
    let project = project.file("fonts/cjk/squares.ttf", &font);
    project.passes();
    assert_eq!(
        project.file("fonts/cjk/squares.ttf", &font[..font.len() - 4]).findings(&[])[0]
            .text("code"),
        "bad-font"
    );
}

#[test]
fn a_missing_font_is_a_warning_that_only_strict_fails() {
    let project =
        Project::deck(r#"<text x="9" y="20" font-family="Alegrya, serif">a</text>"#, &[""]);
    project.finds("missing-font").at("card.svg", 2).says("`Alegreya`");
    project.run(&["check", "--strict"]).exits(1);
    Project::deck(r#"<text x="9" y="20" font-family="Nowhere, Source Sans 3">a</text>"#, &[""])
        .passes();
}

#[test]
fn malformed_output_is_traced_to_the_line_that_wrote_it() {
    let body = "{% for n in range(end=30) %}\n<g/>\n{% endfor %}\n{% include \"part.svg\" %}";
    let with_part = |part: &str| Project::deck(body, &["on = true"]).file("part.svg", part);
    with_part("<g/>\n{% if on %}<g>\n</text>{% endif %}").finds("bad-svg").at("part.svg", 3);
    with_part("<text>{{ on }}\n\nsalt & pepper</text>")
        .finds("bad-svg")
        .at("part.svg", 3)
        .says("&amp;");
    with_part("\n<rect width={{ 3 }}/>").finds("bad-svg").at("part.svg", 2);
}

#[test]
fn values_that_a_renderer_would_skip_are_reported() {
    let rect = r#"<rect width="9" height="9" fill="{{ colour }}"/>"#;
    Project::deck(rect, &[r#"colour = "red""#, r#"name = "Typo", colour = "reed""#, ""])
        .finds("bad-svg")
        .at("game.toml", 7)
        .on("Typo");
    for (body, code) in [
        (r#"<rect width="-1" height="9"/>"#, "bad-svg"),
        (r#"<path d="M0 0L9"/>"#, "bad-svg"),
        (r#"<g transform="rotat(9)"/>"#, "bad-svg"),
        (r#"<text data-box="1 2 3">a</text>"#, "bad-svg"),
        (r#"<text data-box="9 9 30 30" data-valign="center">a</text>"#, "bad-svg"),
        (r##"<use href="#nothing"/>"##, "bad-svg"),
        (r#"<use href="other.svg#a"/>"#, "bad-svg"),
        (r#"<rect width="9" height="9" fill="url(#nothing)"/>"#, "ignored-svg"),
        (r#"<text data-box="9 9 30 30" data-valing="top">a</text>"#, "ignored-svg"),
        ("<foreignObject/>", "ignored-svg"),
    ] {
        Project::deck(body, &[""]).finds(code).at("card.svg", 2);
    }
}

#[test]
fn runaway_templates_meet_a_limit() {
    let bomb: String = (1..30)
        .map(|level| {
            format!(r##"<g id="g{level}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, level - 1)
        })
        .collect();
    for body in [
        "{% for a in range(end=99999) %}{% for b in range(end=99999) %}{% endfor %}{% endfor %}".to_owned(),
        "{% set_global s = 'ab' %}{% for a in range(end=60) %}{% set_global s = s ~ s %}{% endfor %}".to_owned(),
        "{{ 'ab' | repeat(times=99999999999) }}".to_owned(),
        format!("{}{}", "<g>".repeat(5000), "</g>".repeat(5000)),
        format!(r##"<defs><text id="g0"/>{bomb}</defs><use href="#g29"/>"##),
        r##"<g id="a"><use href="#a"/></g>"##.to_owned(),
    ] {
        Project::deck(&body, &["", ""]).finds("limit");
    }
}

#[test]
fn nothing_outside_the_root_is_read() {
    let project = |game: &str, template: &str| {
        Project::empty()
            .file("secret.svg", r#"<svg viewBox="0 0 1 1"/>"#)
            .file("inner/game.toml", game)
            .file("inner/card.svg", crate::support::svg(template))
    };
    let deck = "[decks.cards]\ntemplate = \"card.svg\"\ncards = [{}]";
    let outside = project(deck, "");
    let absolute = format!(r#"<image href="{}"/>"#, outside.path("secret.svg").display());
    for (game, template) in [
        (deck, r#"<image href="../secret.svg"/>"#),
        (deck, &absolute),
        (deck, r#"<image href="https://example.com/a.png"/>"#),
        (deck, r#"{% include "../secret.svg" %}"#),
        ("[decks.cards]\nsource = \"../secret.toml\"", ""),
    ] {
        assert_eq!(
            project(game, template).findings(&["inner"])[0].text("code"),
            "outside-root",
            "{template}"
        );
    }
    assert!(
        project(deck, r#"<image href="../secret.svg"/>"#)
            .findings(&["inner", "--root", "."])
            .is_empty()
    );
    #[cfg(unix)]
    {
        let linked = project(deck, r#"<image href="link.svg"/>"#);
        std::os::unix::fs::symlink(linked.path("secret.svg"), linked.path("inner/link.svg"))
            .unwrap();
        assert_eq!(linked.findings(&["inner"])[0].text("code"), "outside-root");
    }
}
