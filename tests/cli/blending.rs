//! Blend modes, and fonts that a face uses without naming them.

use serde_json::Value;

use crate::support::font::squares;
use crate::support::{Pdf, Project, RED, Rgb, svg};

const MAGENTA: Rgb = [255, 0, 255];
const YELLOW: Rgb = [255, 255, 0];

/// A yellow ground, and text that differs from card to card and so parts the layers around it.
const GROUND: &str = r#"<rect x="5" y="5" width="50" height="70" fill="yellow"/>
    <text x="9" y="70" font-size="5">{{ name }}</text>"#;
/// A magenta square, which is red where it is multiplied with the ground.
const SQUARE: &str = r#"x="20" y="20" width="20" height="20" fill="magenta""#;
const CARDS: [&str; 2] = ["name = \"Ash\"", "name = \"Birch\""];

/// Two cards that show `elements` over the ground. `SQUARE` in them stands for its attributes.
fn over_ground(elements: &str) -> Project {
    Project::deck(&format!("{GROUND}{}", elements.replace("SQUARE", SQUARE)), &CARDS)
}

fn colour_of_square(pdf: &Pdf) -> Rgb {
    pdf.picture(0, 50).at(30.0, 30.0)
}

#[test]
fn a_blend_is_found_however_it_is_written() {
    for elements in [
        r#"<rect SQUARE style="mix-blend-mode	:  multiply"/>"#,
        r#"<rect SQUARE style="/* a; b: c */ mix-blend-mode /* d */ : multiply /* e */"/>"#,
        r#"<rect SQUARE style="mix-blend-mode&#58;multiply"/>"#,
        r#"<rect SQUARE mix-blend-mode="multiply"/>"#,
        r#"<rect SQUARE style="mix-blend-mode : multiply ! important; mix-blend-mode:normal"/>"#,
        r#"<style>.ink { mix-blend-mode : multiply !important }</style>
           <rect SQUARE class="ink" style="mix-blend-mode:normal"/>"#,
        r#"<g style="mix-blend-mode : multiply"><rect SQUARE/></g>"#,
        r##"<defs><rect id="ink" SQUARE style="mix-blend-mode : multiply"/></defs>
            <use href="#ink"/>"##,
    ] {
        let project = over_ground(elements);
        for flags in [&[][..], &["--where", "name == 'Ash'"], &["--vector"]] {
            assert_eq!(colour_of_square(&project.build(flags)), RED, "{elements} {flags:?}");
        }
    }
}

#[test]
fn a_blend_that_no_drawn_element_has_leaves_the_face_as_shapes() {
    for elements in [
        r#"<rect SQUARE/><text x="9" y="60" font-size="3">mix-blend-mode:multiply</text>"#,
        r#"<rect SQUARE/><text x="9" y="60" font-size="3" rotate="5">mix-blend-mode:hue</text>"#,
        r#"<rect SQUARE/><!-- mix-blend-mode:multiply -->"#,
        r#"<rect SQUARE style="/* a; mix-blend-mode:multiply; */"/>"#,
        r#"<rect SQUARE style="mix-blend-mode:normal"/>"#,
        r#"<style>.unused { mix-blend-mode:multiply }</style><rect SQUARE/>"#,
        r#"<style>rect { mix-blend-mode:normal !important }</style>
           <rect SQUARE style="mix-blend-mode:multiply"/>"#,
        r#"<rect SQUARE/><rect SQUARE display="none" style="mix-blend-mode:multiply"/>"#,
    ] {
        let pdf = over_ground(elements).build(&["--vector"]);
        assert_eq!(colour_of_square(&pdf), MAGENTA, "{elements}");
        assert!(pdf.images().is_empty(), "{elements}");
    }
}

#[test]
fn a_blend_in_art_mixes_with_the_art_and_not_with_the_card() {
    let art = svg(&format!(
        r#"<style>.ink {{ mix-blend-mode : multiply }}</style>
           <rect x="26" y="10" width="20" height="40" fill="yellow"/><rect class="ink" {SQUARE}/>"#
    ));
    let project =
        over_ground(r#"<image href="art.svg" width="63.5" height="88.9"/>"#).file("art.svg", art);
    for flags in [&[][..], &["--where", "name == 'Ash'"], &["--vector"]] {
        let pdf = project.build(flags);
        let page = pdf.picture(0, 50);
        let colours = [10.0, 23.0, 33.0].map(|x| page.at(x, 30.0));
        assert_eq!(colours, [YELLOW, MAGENTA, RED], "{flags:?}");
        assert!(!pdf.images().is_empty(), "{flags:?}");
    }
}

/// A character that only the game's own font has. No template names that font.
const RUNE: char = '\u{f0041}';

/// A font that draws `RUNE` as a square. A smaller em makes the square larger.
fn rune_font(units_per_em: u16) -> Vec<u8> {
    const MAGIC_NUMBER: [u8; 4] = [0x5f, 0x0f, 0x3c, 0xf5];
    let mut font = squares("Runes", RUNE, RUNE);
    // In the `head` table, two bytes of flags lie between the magic number and the size of the em.
    let magic = font.windows(4).position(|bytes| bytes == MAGIC_NUMBER).unwrap();
    font[magic + 6..magic + 8].copy_from_slice(&units_per_em.to_be_bytes());
    font
}

/// The names of the cards that `diff` finds changed since the last commit.
fn changed_cards(project: &Project) -> Vec<Value> {
    let diff = project.run(&["diff", "--since", "HEAD", "--format", "json"]).exits(0).json();
    diff["changed"].as_array().unwrap().iter().map(|card| card["name"].clone()).collect()
}

#[test]
fn a_changed_fallback_font_changes_the_cards_whose_text_usvg_lays_out() {
    let turned = format!(r#"<text x="20" y="40" font-size="9" rotate="10">a{RUNE}</text>"#);
    let on_path = format!(
        r##"<path id="line" d="M15 40H50"/>
            <text font-size="9"><textPath href="#line">a{RUNE}</textPath></text>"##
    );
    let in_mask = format!(
        r##"<mask id="cut"><g fill="white">{turned}</g></mask>
            <rect width="60" height="60" mask="url(#cut)"/>"##
    );
    let in_art = r#"<image href="art.svg" width="63.5" height="88.9"/>"#;
    for elements in [&turned, &on_path, &in_mask, in_art] {
        let body = format!("{GROUND}{{% if name == \"Ash\" %}}{elements}{{% endif %}}");
        let project = Project::deck(&body, &CARDS)
            .file("art.svg", svg(&turned))
            .file("fonts/runes.ttf", rune_font(1000))
            .committed();

        project.write("fonts/unused.ttf", squares("Unused", '\u{f0100}', '\u{f0100}'));
        assert!(changed_cards(&project).is_empty(), "{elements}");

        project.write("fonts/runes.ttf", rune_font(700));
        assert_eq!(changed_cards(&project), ["Ash"], "{elements}");
    }
}
