//! Text on a path, and text on pieces that are not rectangles: every letter is accounted for.

use crate::support::card::{assert_alike, card, drawn};
use crate::support::{BLACK, Project, RED, assert_near};

const LINE: &str = r#"<path id="p" d="M10 40H50"/>"#;

fn on_path(path: &str, text_attributes: &str, path_attributes: &str, words: &str) -> String {
    format!(
        r##"<defs>{path}</defs><text font-size="5" {text_attributes}><textPath href="#p" {path_attributes}>{words}</textPath></text>"##
    )
}

fn token(shape: &str, body: &str) -> Project {
    let game = format!(
        "[tokens.coins]\nshape = \"{shape}\"\nsize = \"40mm\"\ntemplate = \"coin.svg\"\npieces = [{{}}]"
    );
    Project::new(&game).file("coin.svg", format!("<svg>{body}</svg>"))
}

#[test]
fn on_a_straight_path_text_stands_as_it_does_on_a_line() {
    for (anchor, offset, x) in [("start", "3", 13), ("middle", "50%", 30), ("end", "100%", 50)] {
        let anchor = format!(r#"text-anchor="{anchor}""#);
        let picture =
            drawn(&on_path(LINE, &anchor, &format!(r#"startOffset="{offset}""#), "Harbour"));
        let plain =
            drawn(&format!(r#"<text x="{x}" y="40" font-size="5" {anchor}>Harbour</text>"#));
        let ink = plain.ink().unwrap();
        picture.ink().unwrap().assert_is([ink.left, ink.top, ink.right, ink.bottom], 0.1);
    }
    let backwards = r#"<path id="p" d="M50 40H10"/>"#;
    assert_alike(
        &on_path(backwards, "", r#"side="right""#, "Gull"),
        &on_path(LINE, "", "", "Gull"),
    );
}

#[test]
fn it_shrinks_to_keep_every_letter_and_then_overflows() {
    let letters = |count: usize| "H".repeat(count);
    for (anchor, offset) in [("start", "0"), ("middle", "50%"), ("end", "40")] {
        let body = on_path(
            LINE,
            &format!(r#"text-anchor="{anchor}""#),
            &format!(r#"startOffset="{offset}""#),
            &letters(20),
        );
        let picture = drawn(&body);
        assert_eq!(picture.patches(BLACK).len(), 20);
        assert_near(picture.ink().unwrap().width(), 39.5, 0.3);
    }
    let cards = [r#"name = "Fits""#, &format!(r#"name = "{}""#, letters(40))];
    Project::deck(&on_path(LINE, "", "", "{{ name }}"), &cards)
        .finds("text-overflow")
        .at("game.toml", 7)
        .says("at 6 pt")
        .says("11 letters would be lost");
    card(&on_path(LINE, r#"data-min-size="5""#, "", &letters(20))).finds("text-overflow");
    card(&on_path(LINE, r#"text-anchor="middle""#, "", "Gull")).finds("text-overflow").says("50%");
}

#[test]
fn text_that_is_meant_to_run_off_keeps_its_size_and_still_warns() {
    let motto = |attributes: &str| on_path(LINE, attributes, "", &"H".repeat(40));
    let found = card(&motto(r#"data-bleed="true""#)).finds("text-overflow");
    assert_eq!(found.text("severity"), "warning");
    let picture = drawn(&motto(r#"data-bleed="true" data-allow="text-overflow""#));
    assert_eq!(picture.patches(BLACK).len(), 12);
    let found = card(&motto(r#"data-allow="text-overflow""#)).finds("text-overflow");
    assert_eq!(found.text("severity"), "error");
}

#[test]
fn on_a_loop_it_runs_on_past_the_start() {
    let ring = r#"<circle id="p" cx="30" cy="40" r="15"/>"#;
    let picture = drawn(&on_path(ring, r#"text-anchor="middle""#, "", "HHHHHH"));
    assert_eq!(picture.patches(BLACK).len(), 6);
    assert_near(picture.ink().unwrap().centre().1, 40.0, 0.1);
    card(&on_path(ring, "", "", &"H".repeat(90))).finds("text-overflow");
}

#[test]
fn it_has_icons_and_styles_and_can_be_searched_in_every_output() {
    let arc = r#"<path id="p" d="M12 45Q31.75 25 51.5 45"/>"#;
    let words = r#"{{ name }} <tspan fill="red">{{ ":gem:" | rich }}</tspan>"#;
    let project = card(&on_path(arc, r#"style="text-transform:uppercase""#, "", words));
    let outputs = project.in_every_output(&[]);
    for (output, picture) in &outputs {
        assert!(picture.area_of(RED).is_some(), "{output}");
        assert!(picture.coarser(3).difference(&outputs[0].1.coarser(3)) < 0.001, "{output}");
    }
    assert_eq!(project.build(&[]).text(0).trim(), "FERRY");
}

#[test]
fn words_with_no_path_to_follow_are_named() {
    card(&on_path(r#"<path id="q" d="M10 40H50"/>"#, "", "", "Gull"))
        .finds("ignored-svg")
        .says("not drawn");
    card(&on_path(r#"<path id="p" d="M10 40"/>"#, "", "", "Gull")).finds("ignored-svg");
    card(&on_path("", "", "", "")).passes();
}

#[test]
fn every_kind_of_text_is_measured_against_the_true_outline() {
    for attributes in
        [r#"textLength="12""#, r#"dx="0 0.1""#, r#"rotate="5""#, r#"opacity="0.9" rotate="5""#]
    {
        let corner = format!(r#"<text x="3" y="7" font-size="4.5" {attributes}>Gold</text>"#);
        token("square", &corner).passes();
        for shape in ["circle", "hex"] {
            token(shape, &corner).finds("text-overflow").says("runs off");
        }
    }
    let ring = |radius: f64| {
        on_path(
            &format!(r#"<circle id="p" cx="20" cy="20" r="{radius}"/>"#),
            "",
            "",
            "HARBOUR MASTER",
        )
    };
    token("circle", &ring(14.6)).passes();
    token("circle", &ring(15.5)).finds("near-cut");
    token("circle", &ring(17.5)).finds("text-overflow").says("move its path");
    // The corners of this letter's box lie outside the token, and the letter inside it.
    token("circle", r#"<text x="20" y="35" font-size="46" text-anchor="middle">O</text>"#).passes();
}

#[test]
fn lines_on_a_path_stack_by_their_shifts() {
    let lines =
        r#"<tspan x="0">H</tspan><tspan x="0" dy="6">H</tspan><tspan x="0" dy="6">H</tspan>"#;
    let letters = drawn(&on_path(LINE, "", "", lines)).patches(BLACK);
    assert_near(letters[2].top - letters[0].top, 12.0, 0.1);
}
