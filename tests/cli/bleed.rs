//! Bleed continues a background across slivers and rounded corners, and leaves other white alone.

use image::ImageFormat;

use crate::art::halves;
use crate::support::{BLUE, Picture, Project, RED, Rgb, WHITE, Watch, assert_colour};

const BLEED: [&str; 2] = ["--bleed", "3mm"];
const ROUNDED: &str = r#"<rect width="63.5" height="88.9" rx="3" fill="red"/>"#;

fn card(body: &str, flags: &[&str]) -> Picture {
    Picture::of(&Project::deck(body, &[""]).exported("png", flags), 300)
}

#[track_caller]
fn assert_all(picture: &Picture, colour: Rgb, what: &str) {
    for pixel in &picture.pixels {
        assert_colour(*pixel, colour, 3, what);
    }
}

#[test]
fn every_output_fills_corners_and_slivers() {
    let body = r#"<rect x="0.3" y="0.3" width="63.1" height="88.5" rx="3" fill="red"/>"#;
    let project = Project::deck(body, &[""]);
    project.edit("game.toml", "\"63.5x88.9mm\"", "\"69.5x94.9mm\"\nmarks = \"none\"");
    for (output, picture) in project.in_every_output(&BLEED) {
        let white = picture.patches(WHITE);
        // A page's last row or column of pixels may lie partly off the paper.
        assert!(white.iter().all(|area| area.right > 69.4 && area.bottom > 94.8), "{output}");
        for (x, y) in [(1.0, 1.0), (3.1, 3.1), (3.1, 40.0), (68.0, 40.0), (66.4, 91.8)] {
            assert_eq!(picture.at(x, y), RED, "{output} at {x}, {y}");
        }
    }
    let shop = project.exported("shop", &["--shop", "tgc"]);
    assert_all(&Picture::of(&shop, 300), RED, "shop");
}

#[test]
fn a_corner_is_filled_however_it_was_rounded() {
    let mut bodies = vec![
        r#"<rect width="63.5" height="88.9" rx="3" ry="6" fill="red"/>"#.to_owned(),
        r#"<path d="M5 0H58.5Q63.5 0 63.5 5V83.9Q63.5 88.9 58.5 88.9H5Q0 88.9 0 83.9V5Q0 0 5 0" fill="red"/>"#.to_owned(),
        r#"<rect width="63.5" height="88.9" rx="5" fill="red" stroke="red" stroke-width="2"/>"#.to_owned(),
    ];
    for radius in [0.5, 1.0, 2.0, 3.175, 6.0, 12.0] {
        for gap in [0.0, 0.02, 0.1, 0.3] {
            bodies.push(format!(
                r#"<rect x="{gap}" width="{}" height="{}" rx="{radius}" fill="red"/>"#,
                63.5 - gap * 2.0,
                88.9 - gap
            ));
        }
    }
    for body in bodies {
        for dpi in ["150", "300"] {
            assert_all(&card(&body, &["--bleed", "1mm", "--dpi", dpi]), RED, &body);
        }
    }
}

#[test]
fn a_corner_takes_the_colour_of_a_frame_a_band_or_a_picture() {
    let frame =
        r#"<rect x="0.5" y="0.5" width="62.5" height="87.9" rx="3" fill="none" stroke="blue"/>"#;
    let framed = card(frame, &BLEED);
    assert_eq!(framed.patches(WHITE).len(), 1);
    framed.area_of(WHITE).unwrap().assert_is([4.0, 4.0, 65.5, 90.9], 0.2);

    let band = format!(
        r#"<clipPath id="c">{ROUNDED}</clipPath><rect width="63.5" height="6" fill="red" clip-path="url(#c)"/>"#
    );
    card(&band, &BLEED).area_of(WHITE).unwrap().assert_is([0.0, 9.0, 69.5, 94.9], 0.2);

    let clipped = format!(
        r#"<clipPath id="c">{ROUNDED}</clipPath>
        <image href="a.png" width="63.5" height="88.9" preserveAspectRatio="none" clip-path="url(#c)"/>"#
    );
    let project = Project::deck(&clipped, &[""]).file("a.png", halves(ImageFormat::Png));
    project.run(&["export", "png", "--bleed", "3mm", "-o", "out"]).exits(0);
    let picture = Picture::of(&project.image(&format!("out/{}", project.files("out")[0])), 300);
    assert_eq!(picture.area_of(WHITE), None);
    assert_eq!([picture.at(1.0, 1.0), picture.at(68.0, 94.0)], [RED, BLUE]);
}

#[test]
fn a_thin_border_bleeds_in_its_own_colour() {
    let body = r#"<rect x="0.15" y="0.15" width="63.2" height="88.6" rx="4" fill="red" stroke="blue" stroke-width="0.3"/>"#;
    for dpi in [150, 300] {
        let flags = ["--bleed", "3mm", "--dpi", &dpi.to_string()];
        let picture = Picture::of(&Project::deck(body, &[""]).exported("png", &flags), dpi);
        for (x, y) in [(1.0, 1.0), (3.3, 3.3), (1.0, 40.0), (68.0, 40.0), (66.2, 91.6)] {
            assert_colour(picture.at(x, y), BLUE, 3, &format!("{dpi} dpi at {x}, {y}"));
        }
    }
}

#[test]
fn white_that_belongs_to_the_design_is_left_alone() {
    for shape in [
        r#"<rect x="2" y="2" width="59.5" height="84.9" rx="3"/>"#,
        r#"<rect x="0.5" y="0.5" width="62.5" height="87.9"/>"#,
        r#"<rect x="0.2" y="0.2" width="63.1" height="88.5" rx="3" fill="none" stroke="black" stroke-width="0.1"/>"#,
        r#"<path d="M4 0H59.5L63.5 4V84.9L59.5 88.9H4L0 84.9V4Z"/>"#,
        r#"<path d="M4 0H63.5V88.9H0V4A4 4 0 0 0 4 0"/>"#,
        r#"<path d="M10 0H30L0 40V15Z"/>"#,
        r#"<circle cx="31.75" cy="44" r="31.55"/>"#,
        r#"<circle cx="6" cy="6" r="6"/>"#,
        r#"<circle cx="14" cy="14" r="14"/>"#,
        r#"<path d="M1 0H7V1H1ZM0 1H1V7H0ZM1 1H2V2H1Z"/>"#,
        r#"<rect width="40" height="8" rx="4"/>"#,
        r#"<radialGradient id="g" r="0.72"><stop offset="0.8"/><stop offset="1" stop-opacity="0"/></radialGradient>
           <rect width="63.5" height="88.9" fill="url(#g)"/>"#,
    ] {
        let project = Project::deck(shape, &[""]);
        let plain = Picture::of(&project.exported("png", &[]), 300);
        let bled = project.exported("png", &["--bleed", "0.1in"]);
        let trimmed = image::imageops::crop_imm(&bled, 30, 30, 750, 1050).to_image();
        // resvg smooths a few pixels differently where a curve touches the edge of its canvas.
        assert!(Picture::of(&trimmed, 300).difference(&plain) < 5e-5, "{shape}");
    }
}

#[test]
fn without_bleed_a_corner_stays_white_also_in_the_preview() {
    assert_eq!(card(ROUNDED, &[]).at(0.3, 0.3), WHITE);
    let project = Project::deck(ROUNDED, &[""]);
    for (flags, expected) in [(&[][..], WHITE), (&["--bleed", "2mm", "--paper", "a6"], RED)] {
        let watch = Watch::start(&project, flags);
        let face = watch.picture("zoomed", &watch.game()["pieces"][0]["faces"][0]);
        assert_eq!(Picture::of(&face, 450).at(3.3, 3.3), expected);
    }
}

/// Whether any white paper shows on a token with bleed. Its template's units are millimetres.
fn token_shows_paper(shape: &str, body: &str) -> bool {
    let game = format!(
        "[tokens.coins]\nshape = \"{shape}\"\nsize = \"20mm\"\ntemplate = \"coin.svg\"\npieces = [{{}}]"
    );
    let project = Project::new(&game).file("coin.svg", format!("<svg fill=\"red\">{body}</svg>"));
    project.exported("png", &BLEED).pixels().any(|pixel| pixel[3] == 255 && pixel[1] > 8)
}

#[test]
fn round_and_hex_tokens_reach_a_background_that_stops_short() {
    for (gap, is_margin) in [(0.1, false), (0.3, false), (0.6, true), (2.0, true)] {
        let scaled = format!("translate(10 11.547) scale({})", 1.0 - gap / 10.0);
        let hexagon = format!(
            r#"<path d="M0-11.547L10-5.774V5.774L0 11.547L-10 5.774V-5.774Z" transform="{scaled}"/>"#
        );
        let disc = format!(r#"<circle cx="10" cy="10" r="{}"/>"#, 10.0 - gap);
        assert_eq!(token_shows_paper("circle", &disc), is_margin, "{gap}");
        assert_eq!(token_shows_paper("hex", &hexagon), is_margin, "{gap}");
    }
    let rounded = r#"<path d="M0-11.547L10-5.774V5.774L0 11.547L-10 5.774V-5.774Z" stroke="red" stroke-width="13.33"
        stroke-linejoin="round" transform="translate(10 11.547) scale(0.6)"/>"#;
    assert!(!token_shows_paper("hex", rounded));
    assert!(token_shows_paper("hex", r#"<circle cx="10" cy="11.547" r="10"/>"#));
}
