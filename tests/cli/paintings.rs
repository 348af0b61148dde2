//! How a PDF stores art: paintings as JPEG, and everything with sharp edges without loss.

use image::{ImageFormat, Rgba, RgbaImage};

use crate::support::painting::{encoded, painting, painting_png};
use crate::support::{Pdf, Project};

const IMAGE: &str = r#"<image href="art.png" width="42" height="42"/>"#;
const TITLE: &str = r#"<text x="4" y="20" font-size="6">Heron</text>"#;

fn card(body: &str, art: Vec<u8>) -> Project {
    Project::deck(body, &["name = \"Heron\""]).file("art.png", art)
}

fn jpegs(pdf: &Pdf) -> Vec<&lopdf::Stream> {
    let is_jpeg =
        |image: &&lopdf::Stream| format!("{:?}", image.dict.get(b"Filter")).contains("DCT");
    pdf.images().into_iter().filter(is_jpeg).collect()
}

fn image_bytes(pdf: &Pdf) -> usize {
    pdf.images().iter().map(|image| image.content.len()).sum()
}

/// The largest difference in any channel between two cards, within `left, top, right, bottom` in mm.
fn largest_difference(a: &Pdf, b: &Pdf, [left, top, right, bottom]: [u32; 4]) -> u8 {
    let a = a.picture(0, 300).to_image();
    let b = b.picture(0, 300).to_image();
    let pixels = |mm: u32| mm * 3000 / 254;
    let mut largest = 0;
    for y in pixels(top)..pixels(bottom) {
        for x in pixels(left)..pixels(right) {
            for (a, b) in std::iter::zip(a[(x, y)].0, b[(x, y)].0) {
                largest = largest.max(a.abs_diff(b));
            }
        }
    }
    largest
}

#[test]
fn a_painting_is_jpeg_however_it_is_shown() {
    let clip = r#"<clipPath id="c"><circle cx="21" cy="21" r="20"/></clipPath>"#;
    let pattern = format!(
        r#"<pattern id="p" patternUnits="userSpaceOnUse" width="42" height="42">{IMAGE}</pattern>"#
    );
    let bleed = ["--bleed", "2mm", "--paper", "a6"];
    for (body, flags) in [
        (IMAGE.to_owned(), &[][..]),
        (IMAGE.to_owned(), &["--vector"]),
        (format!("{IMAGE}{TITLE}"), &["--flatten"]),
        (format!(r#"<rect width="63.5" height="88.9" fill="tan"/>{IMAGE}"#), &bleed),
        (
            format!(r#"<rect width="63.5" height="88.9" fill="tan"/>{IMAGE}"#),
            &[&bleed[..], &["--vector"]].concat(),
        ),
        (format!(r#"{clip}<g clip-path="url(#c)">{IMAGE}</g>"#), &[]),
        (format!(r#"{clip}<g clip-path="url(#c)">{IMAGE}{TITLE}</g>"#), &[]),
        (format!(r#"<g transform="translate(20 5) rotate(20)">{IMAGE}</g>"#), &[]),
        (format!(r#"{pattern}<rect width="42" height="42" fill="url(#p)"/>"#), &[]),
    ] {
        let project = card(&body, painting_png(1));
        let lossy = project.build(flags);
        let lossless = project.build(&[flags, &["--quality", "lossless"]].concat());
        assert_eq!(jpegs(&lossy).len(), 1, "{body} {flags:?}");
        assert_eq!(jpegs(&lossless).len(), 0, "{body} {flags:?}");
        assert!(image_bytes(&lossy) < image_bytes(&lossless), "{body} {flags:?}");
        let difference = lossy.picture(0, 100).difference(&lossless.picture(0, 100));
        assert!(difference < 0.002, "{body} {flags:?}: {difference}");
    }
}

#[test]
fn text_over_a_painting_is_lossless_even_in_one_bitmap() {
    let project = card(&format!("{IMAGE}{TITLE}"), painting_png(1));
    let lossless = project.build(&["--flatten", "--quality", "lossless"]);
    let coarse = project.build(&["--flatten", "--quality", "5"]);
    assert_eq!(largest_difference(&coarse, &lossless, [5, 17, 18, 20]), 0);
    assert!(largest_difference(&coarse, &lossless, [5, 28, 18, 38]) > 10);
    assert!(coarse.images().iter().all(|image| !image.dict.has(b"SMask")));
}

#[test]
fn a_paintings_alpha_is_a_mask() {
    let mut cut_out = painting(2);
    for (x, _, pixel) in cut_out.enumerate_pixels_mut() {
        pixel[3] = if x < 250 { u8::MAX } else { 0 };
    }
    let body = format!(r#"<rect width="63.5" height="88.9" fill="blue"/>{IMAGE}"#);
    let project = card(&body, encoded(cut_out, ImageFormat::Png));
    for flags in [&[][..], &["--vector"]] {
        let pdf = project.build(flags);
        assert_eq!(jpegs(&pdf).len(), 1);
        let picture = pdf.picture(0, 100);
        assert!(picture.has_at(30.0, 20.0, [0, 0, 255]));
        assert!(!picture.has_at(10.0, 20.0, [0, 0, 255]));
    }
}

#[test]
fn pixel_art_flat_colour_and_line_art_stay_lossless() {
    let source = painting(3);
    let pixel_art = |x: u32, y: u32| source[(x / 10 * 10, y / 10 * 10)];
    let dithered = |x: u32, y: u32| Rgba([((x + y) % 2 * 200) as u8, (x / 50 * 20) as u8, 90, 255]);
    let flat = |x: u32, _: u32| Rgba([(x / 125 * 60) as u8, 120, 30, 255]);
    let smooth_rings = |x: u32, y: u32| {
        let from_line = (f64::from(x).hypot(f64::from(y)) % 24.0 - 12.0).abs();
        let shade = ((from_line - 1.0).clamp(0.0, 1.0) * 255.0) as u8;
        Rgba([shade, shade, shade, 255])
    };
    let kinds: [&dyn Fn(u32, u32) -> Rgba<u8>; 4] = [&pixel_art, &dithered, &flat, &smooth_rings];
    for (number, kind) in kinds.into_iter().enumerate() {
        let project = card(IMAGE, encoded(RgbaImage::from_fn(500, 500, kind), ImageFormat::Png));
        for flags in [&[][..], &["--vector"], &["--flatten"]] {
            assert_eq!(jpegs(&project.build(flags)).len(), 0, "picture {number} {flags:?}");
        }
    }
}

#[test]
fn a_grey_painting_is_a_painting() {
    let grey = image::DynamicImage::from(painting(4)).grayscale().into_rgba8();
    assert_eq!(jpegs(&card(IMAGE, encoded(grey, ImageFormat::Png)).build(&[])).len(), 1);
}

#[test]
fn quality_is_a_key_and_a_flag_and_exports_follow_only_the_flag() {
    let project = card(IMAGE, painting_png(5));
    let usual = image_bytes(&project.build(&[]));
    project.edit("game.toml", "[print]\n", "[print]\nquality = 40\n");
    assert!(image_bytes(&project.build(&[])) < usual / 2);
    assert_eq!(image_bytes(&project.build(&["--quality", "92"])), usual);

    let exported = |flags: &[&str]| {
        project.run(&[&["export", "svg", "-o", "svg"], flags].concat()).exits(0);
        project.read(&format!("svg/{}", project.files("svg")[0]))
    };
    assert!(!exported(&[]).contains("image/jpeg"));
    assert!(exported(&["--quality", "80"]).contains("image/jpeg"));

    project.run(&["build", "--quality", "0"]).exits(2).complains("from 1 to 100");
    for wrong in ["101", "\"best\"", "0.9"] {
        project.edit("game.toml", "quality = 40", &format!("quality = {wrong}"));
        project.finds("bad-value").says("quality");
        project.edit("game.toml", &format!("quality = {wrong}"), "quality = 40");
    }
}

#[test]
fn a_cropped_painting_lies_where_resvg_puts_it() {
    for attributes in [
        r#"x="3" y="7" width="30" height="41" preserveAspectRatio="xMidYMid slice""#,
        r#"x="3" y="7" width="41" height="20" preserveAspectRatio="xMaxYMax slice""#,
        r#"x="-9" y="60" width="40" height="40""#,
        r#"x="3" y="7" width="41" height="20" preserveAspectRatio="none""#,
    ] {
        let plain = format!(r#"<image href="art.png" {attributes}/>"#);
        // The least fading keeps a picture from being scaled straight onto the page.
        let through_resvg = format!(r#"<g opacity="0.999">{plain}</g>"#);
        let picture = |body: &str| {
            card(body, painting_png(6)).build(&["--quality", "lossless"]).picture(0, 100)
        };
        let difference = picture(&plain).difference(&picture(&through_resvg));
        assert!(difference < 0.002, "{attributes}: {difference}");
    }
}

#[test]
fn build_finds_damage_deep_in_a_painting_and_names_the_card() {
    let mut damaged = painting_png(7);
    damaged.truncate(damaged.len() * 3 / 4);
    let off_the_card = r#"<image href="art.png" x="500" width="42" height="42"/>"#;
    let with_other_error = format!(r#"{IMAGE}<image href="lost.png" width="9" height="9"/>"#);
    for body in [IMAGE, off_the_card, &with_other_error] {
        for flags in [&[][..], &["--vector"]] {
            let project = card(body, damaged.clone()).file("out.pdf", "previous");
            let run = project.run(&[&["build", "-o", "out.pdf"], flags].concat()).exits(1);
            run.complains("error[bad-image]").complains("\"Heron\"").complains("not built");
            assert_eq!(project.read("out.pdf"), "previous");
        }
    }
}

#[test]
fn a_large_map_is_cut_to_each_tile_and_stays_in_its_place() {
    let squares = |x: u32, y: u32| Rgba([(x / 300 * 36) as u8, (y / 300 * 36) as u8, 99, 255]);
    let map = encoded(RgbaImage::from_fn(2100, 2100, squares), ImageFormat::Png);
    let board = |body: &str| {
        let game = "[print]\ndpi = 40\n[boards.map]\nsize = \"350mm\"\ntemplate = \"map.svg\"\n";
        let template = format!("<svg viewBox=\"0 0 350 350\">{body}</svg>");
        Project::new(game).file("map.svg", template).file("map.png", &map).build(&[])
    };
    let image = r#"<image href="map.png" width="350" height="350"/>"#;
    let plain = board(image);
    let cut_for_resvg = board(&format!(r#"<g opacity="0.999">{image}</g>"#));
    assert!(plain.pages() >= 4);
    for page in 0..plain.pages() {
        let difference = plain.picture(page, 20).difference(&cut_for_resvg.picture(page, 20));
        assert!(difference < 0.005, "page {page}: {difference}");
    }
}
