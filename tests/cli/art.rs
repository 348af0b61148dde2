//! Art in templates: bitmaps and SVG files.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::support::{BLUE, GREEN, Project, RED, WHITE};

/// An image file that is red on the left and blue on the right, and twice as wide as it is high.
pub fn halves(format: ImageFormat) -> Vec<u8> {
    let picture = DynamicImage::from(RgbaImage::from_fn(800, 400, |x, _| {
        Rgba(if x < 400 { [255, 0, 0, 255] } else { [0, 0, 255, 255] })
    }));
    encoded(&picture.into_rgb8().into(), format)
}

fn encoded(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// One card that shows the file `art` in a square from 10 to 50 mm. `attributes` go on the
/// `<image>`.
fn showing(art: &str, attributes: &str) -> Project {
    Project::deck(
        &format!(
            r#"<image href="{{{{ art }}}}" x="10" y="10" width="40" height="40" {attributes}/>"#
        ),
        &[&format!(r#"name = "Gull", art = '{art}'"#)],
    )
}

#[test]
fn every_format_is_contained_or_covers() {
    let vector = b"<svg viewBox=\"0 0 2 1\"><rect x=\"-1\" width=\"2\" height=\"1\" fill=\"red\"/><rect x=\"1\" width=\"1\" height=\"1\" fill=\"blue\"/></svg>".to_vec();
    for (name, bytes) in [
        ("a.png", halves(ImageFormat::Png)),
        ("a.jpg", halves(ImageFormat::Jpeg)),
        ("a.webp", halves(ImageFormat::WebP)),
        ("a.svg", vector),
    ] {
        let contained = showing(name, "").file(name, &bytes).build(&[]).picture(0, 200);
        contained.area_of(RED).unwrap().assert_is([10.0, 20.0, 30.0, 40.0], 0.2);
        let covering = showing(name, r#"preserveAspectRatio="xMidYMid slice""#)
            .file(name, &bytes)
            .build(&[])
            .picture(0, 200);
        covering.area_of(BLUE).unwrap().assert_is([30.0, 10.0, 50.0, 50.0], 0.2);
    }
}

#[test]
fn transparency_shows_what_is_below_without_a_fringe() {
    let picture = RgbaImage::from_fn(1500, 1500, |x, _| {
        Rgba(if x < 751 { [0, 255, 0, 255] } else { [255, 0, 0, 0] })
    });
    let body = r#"<rect width="63.5" height="88.9" fill="lime"/><image href="a.png" x="10" y="10" width="40" height="40"/>"#;
    let page = Project::deck(body, &[""])
        .file("a.png", encoded(&picture.into(), ImageFormat::Png))
        .build(&[])
        .picture(0, 300);
    assert!(page.pixels.iter().all(|[red, green, _]| *red < 12 && *green > 243));
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    // An EXIF segment with orientation 6. It goes after the two bytes that open a JPEG.
    const TURN_RIGHT: &[u8] =
        b"\xff\xe1\x00\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = halves(ImageFormat::Jpeg);
    let page = showing("a.jpg", "")
        .file("a.jpg", [&jpeg[..2], TURN_RIGHT, &jpeg[2..]].concat())
        .build(&[])
        .picture(0, 200);
    page.area_of(RED).unwrap().assert_is([20.0, 10.0, 40.0, 30.0], 0.2);
}

#[test]
fn a_large_picture_is_averaged_down_and_not_sampled() {
    let stripes = RgbaImage::from_fn(2000, 2000, |x, _| {
        Rgba(if x % 2 == 0 { [0, 0, 0, 255] } else { [255; 4] })
    });
    let page = showing("a.png", "")
        .file("a.png", encoded(&stripes.into(), ImageFormat::Png))
        .build(&[])
        .picture(0, 300);
    assert!((110..490).all(|step| page.at(f64::from(step) / 10.0, 30.0)[0].abs_diff(128) < 12));
}

#[test]
fn cards_that_differ_only_in_their_art_all_differ() {
    let cards: Vec<String> =
        (0..162).map(|number| format!(r#"art = "art/{number}.png""#)).collect();
    let body = r#"<image href="{{ art }}" x="10" y="10" width="4" height="4"/>"#;
    let project = Project::generated_deck(body, &cards);
    for number in 0..162 {
        let art = RgbaImage::from_pixel(32, 32, Rgba([number, 0, 0, 255]));
        project.write(&format!("art/{number}.png"), encoded(&art.into(), ImageFormat::Png));
    }
    let pdf = project.build(&["--dpi", "50"]);
    for number in 0..162 {
        assert_eq!(pdf.picture(usize::from(number), 25).at(12.0, 12.0), [number, 0, 0]);
    }
}

#[test]
fn only_the_card_with_no_art_goes_without() {
    let body = r#"<image href="{{ art }}" width="40"/><image href="art/{{ art }}" width="0" display="none"/>"#;
    let cards = [r#"art = "a.png""#, "", r#"art = """#];
    let pdf = Project::deck(body, &cards).file("a.png", halves(ImageFormat::Png)).build(&[]);
    pdf.picture(0, 100).ink().unwrap().assert_is([0.0, 0.0, 40.0, 20.0], 0.3);
    assert!(pdf.picture(1, 50).ink().is_none());
    assert!(pdf.picture(2, 50).ink().is_none());
}

#[test]
fn svg_art_takes_a_colour_and_is_checked_like_a_template() {
    let art = "<svg viewBox=\"0 0 10 10\">\n<rect width=\"5\" height=\"10\" fill=\"currentColor\"/><image href=\"inner.png\" x=\"5\" width=\"5\" height=\"10\"/></svg>";
    let project = showing("art/a.svg", r#"color="lime""#).file("art/a.svg", art);
    project.finds("missing-file").at("art/a.svg", 2);
    let page = project.file("art/inner.png", halves(ImageFormat::Png)).build(&[]).picture(0, 100);
    assert!(page.has_at(20.0, 15.0, GREEN));
    assert!(page.has_at(33.0, 30.0, RED));
    assert!(page.has_at(40.0, 15.0, WHITE));
    showing("a.svg", "")
        .file("a.svg", r#"<svg viewBox="0 0 1 1"><image href="a.svg" width="1" height="1"/></svg>"#)
        .finds("limit");
}

#[test]
fn names_are_found_as_people_and_editors_write_them() {
    for name in ["art\\my gull.png", "art/my%20gull.png", "./art/../art/my gull.png"] {
        showing(name, "").file("art/my gull.png", halves(ImageFormat::Png)).passes();
    }
    showing("Art/gull.PNG", "")
        .file("art/gull.png", halves(ImageFormat::Png))
        .finds("missing-file")
        .at("game.toml", 6)
        .on("Gull")
        .says("letter case")
        .says("art/gull.png");
    showing("gull.jpg", "")
        .file("gull.png", halves(ImageFormat::Png))
        .finds("missing-file")
        .says("did you mean `gull.png`?");
}

#[test]
fn a_damaged_picture_is_an_error() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let whole = halves(format);
        showing("a", "")
            .file("a", &whole[..whole.len() * 2 / 3])
            .finds("bad-image")
            .at("game.toml", 6);
    }
    showing("a.png", "").file("a.png", "a gull").finds("bad-image").says("not a PNG");
}

#[test]
fn art_under_150_dpi_as_placed_is_a_warning() {
    let placed = |body: &str| Project::deck(body, &[""]).file("a.png", halves(ImageFormat::Png));
    placed(r#"<image href="a.png" width="135"/>"#).passes();
    placed(r#"<g transform="scale(4)"><image href="a.png" width="50"/></g>"#)
        .finds("low-resolution")
        .at("card.svg", 2)
        .says("102 dpi");
    placed(r#"<image href="a.png" width="10" height="80" preserveAspectRatio="xMidYMid slice"/>"#)
        .finds("low-resolution")
        .says("127 dpi");
}

#[test]
fn a_picture_given_as_a_back_gets_the_svg_that_shows_it() {
    Project::new("[decks.cards]\nback = \"back.png\"\ncards = [{ n = 1 }]")
        .file("back.png", halves(ImageFormat::Png))
        .finds("unreadable-file")
        .says(r#"<image href="back.png""#);
}
