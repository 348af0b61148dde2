//! Tokens that are cut to an outline from a file, and cards with rounded corners.

use crate::support::{BLUE, Picture, Project, RED, WHITE};

/// The letter L, which fills a square but for its top right quarter.
const ELL: &str = r#"<path d="M0 0H20V20H40V40H0Z"/>"#;

fn drawing(shapes: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 210 297">{shapes}</svg>"#)
}

/// One red token of 40 mm with a blue back, each painted only within its outline. It lies in the
/// middle of 60 mm paper, and `outline` is on line 5.
fn token(shapes: &str) -> Project {
    let face = r#"<svg><path d="{{ deck.outline }}" fill="{{ 'red' if side == 'front' else 'blue' }}"/></svg>"#;
    let game = "[print]\npaper = '60x60mm'\n[tokens.tiles]\nsize = '40mm'\noutline = 'cut.svg'\n\
        template = 'face.svg'\nback = 'face.svg'\npieces = [{}]\n";
    Project::new(game).file("cut.svg", drawing(shapes)).file("face.svg", face)
}

#[test]
fn the_cut_and_the_bleed_follow_an_outline_and_the_back_mirrors_it() {
    for mode in [&[][..], &["--vector"], &["--flatten"]] {
        let pdf = token(ELL).build(&[mode, &["--bleed", "2mm"]].concat());
        let front = pdf.picture(0, 300);
        front.area_of(RED).unwrap().assert_is([8.0, 8.0, 52.0, 52.0], 0.3);
        assert!(front.has_at(31.5, 20.0, RED) && front.has_at(40.0, 28.5, RED), "{mode:?}");
        assert!(front.has_at(33.0, 20.0, WHITE) && front.has_at(45.0, 15.0, WHITE), "{mode:?}");
        assert!(!front.has_at(30.0, 20.0, RED) && !front.has_at(40.0, 30.0, RED), "no line to cut");
        let back = pdf.picture(1, 300);
        assert!(back.has_at(45.0, 15.0, BLUE) && back.has_at(28.5, 20.0, BLUE), "{mode:?}");
        assert!(back.has_at(15.0, 15.0, WHITE), "{mode:?}");
    }
}

#[test]
fn an_outline_is_the_same_however_it_is_drawn() {
    let expected = Picture::of(&token(ELL).exported("png", &[]), 300);
    for shapes in [
        r#"<polygon points="5,5 7,5 7,7 9,7 9,9 5,9" fill="none" stroke="red"/>"#,
        r#"<rect width="20" height="40"/><rect y="20" width="40" height="20" fill="white"/>"#,
        &format!(r#"{ELL}{ELL}<path d="M90 90L91 91z"/><circle r="99" opacity="0"/>"#),
        r#"<g fill="none" stroke="red"><rect width="20" height="40"/><rect y="20" width="40" height="20"/></g>"#,
        r#"<g transform="translate(90 90) scale(-2 2)"><path d="M40 0H20V20H0V40H40V0"/></g>"#,
    ] {
        assert!(
            Picture::of(&token(shapes).exported("png", &[]), 300).difference(&expected) < 0.001,
            "{shapes}"
        );
    }
}

#[test]
fn a_hole_is_cut_too_and_is_clear_in_exports() {
    let ring = token(r#"<circle r="20"/><circle r="8" fill="none" stroke="red"/>"#);
    let page = ring.build(&[]).picture(0, 300);
    assert!(page.has_at(30.0, 30.0, WHITE) && page.has_at(30.0, 15.0, RED));
    for format in ["png", "svg"] {
        let picture = ring.exported(format, &[]);
        assert_eq!([236, 100, 3].map(|y| picture.get_pixel(236, y)[3]), [0, 255, 255], "{format}");
    }
}

#[test]
fn text_must_keep_clear_of_a_notch() {
    let with_text = |x: f64, y: f64| {
        let project = token(ELL);
        project.edit("game.toml", "back = 'face.svg'\n", "");
        project.file(
            "face.svg",
            format!(r#"<svg><text x="{x}" y="{y}" font-size="5">HH</text></svg>"#),
        )
    };
    with_text(25.0, 32.0).passes();
    with_text(25.0, 24.5).finds("near-cut");
    with_text(16.0, 12.0).finds("text-overflow");
}

#[test]
fn the_built_in_look_keeps_within_an_outline() {
    let game = "[tokens.meeples]\nsize = '30mm'\noutline = 'icons/meeple.svg'\nback = 'builtin/token.svg'\npieces = [{ name = 'Farmer' }]";
    assert!(Project::new(game).build(&["--strict"]).text(1).contains("Farmer"));
}

#[test]
fn a_changed_outline_is_reprinted() {
    let project = token(ELL).file("face.svg", "<svg/>").committed();
    project.write("cut.svg", drawing(r#"<circle r="9"/>"#));
    project.run(&["build", "--since", "HEAD", "-o", "out.pdf"]).exits(0);
    assert_eq!(project.pdf().pages(), 2);
}

#[test]
fn an_outline_that_cannot_be_cut_is_an_error_with_its_cure() {
    for (shapes, words) in [
        (r#"<path d="M0 0H20V20" fill="none" stroke="red"/>"#, "is open"),
        (r#"<path d="M0 0H20V20"/>"#, "with Z"),
        (r#"<circle r="5"/><circle cx="20" r="5"/>"#, "2 separate shapes"),
        (
            r#"<rect width="30" height="30"/><circle cx="15" cy="15" r="5" fill="white"/>"#,
            "background",
        ),
        (r#"<circle r="20" fill="white"/><path d="M0 0H9V9Z"/>"#, "background"),
        ("<text>A</text>", "no shape"),
        (r#"<path d="M0 0A1e300 1e300 0 1 1 5 5Z"/>"#, "too large"),
        ("<path", "cannot be read"),
    ] {
        token(shapes).finds("bad-svg").at("game.toml", 5).says(words);
    }
    let project = token(ELL);
    project.append("game.toml", "shape = 'hex'");
    project.finds("bad-value").says("remove `outline`");
}

#[test]
fn rounded_corners_print_whole_and_are_clear_in_exports() {
    let project = Project::deck(r#"<rect width="63.5" height="88.9" fill="red"/>"#, &[""]);
    project.append("game.toml", "corner_radius = '3mm'");
    assert!(project.build(&["--marks", "none"]).picture(0, 300).has_at(0.3, 0.3, RED));
    for format in ["png", "svg"] {
        let picture = project.exported(format, &[]);
        assert_eq!([4, 14].map(|at| picture.get_pixel(at, at)[3]), [0, 255], "{format}");
    }
    assert_eq!(project.exported("png", &["--bleed", "3mm"]).get_pixel(0, 0).0, [255, 0, 0, 255]);
    project.edit("game.toml", "3mm'", "40mm'");
    project.finds("bad-value").says("at most 31.75 mm");
}
