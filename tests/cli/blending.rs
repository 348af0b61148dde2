//! Blend modes, and fonts that a face uses without naming them.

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
