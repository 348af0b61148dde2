//! `--vector` shows what the raster kit shows.

use image::ImageFormat;

use crate::art::halves;
use crate::support::{Pdf, Project, RED};

/// Builds the vector PDF, and asserts that its first page looks like that of the raster PDF.
#[track_caller]
fn build_like_raster(project: &Project, flags: &[&str]) -> Pdf {
    let raster = project.build(flags).picture(0, 300).coarser(4);
    let vector = project.build(&[flags, &["--vector"]].concat());
    assert!(raster.ink().is_some());
    let difference = vector.picture(0, 300).coarser(4).difference(&raster);
    assert!(difference < 0.002, "{difference} of the pixels differ");
    vector
}

/// What each font's ToUnicode map holds.
fn character_maps(pdf: &Pdf) -> Vec<String> {
    let fonts = pdf.document.objects.values().filter_map(|object| object.as_dict().ok());
    let maps = fonts.filter_map(|font| font.get_deref(b"ToUnicode", &pdf.document).ok());
    maps.map(|map| map.as_stream().unwrap().get_plain_content().unwrap())
        .map(|map| String::from_utf8_lossy(&map).into_owned())
        .collect()
}

#[test]
fn shapes_and_text_need_no_bitmaps_and_a_font_is_stored_once() {
    let body = "<rect x=\"5\" y=\"5\" width=\"20\" height=\"9\" fill=\"red\"/>\
                <text data-box=\"5 20 50 40\" font-size=\"4\">{{ text | rich }}</text>";
    let cards =
        [r#"text = "Take a :coin: and a zebra, then wrap to a second line""#, r#"text = "Quiz""#];
    let pdf = build_like_raster(&Project::deck(body, &cards), &[]);
    assert!(pdf.images().is_empty());
    let maps = character_maps(&pdf);
    assert_eq!(maps.len(), 1);
    assert!(maps[0].contains("<0051>"));
    assert!(!maps[0].contains("<0058>"));
    assert_eq!(pdf.preference("PrintScaling"), "None");
}

#[test]
fn text_that_is_not_plain_looks_the_same_and_can_be_searched() {
    for attributes in [
        r#"stroke="red" stroke-width="0.3""#,
        r#"font-family="DejaVu Sans" font-style="italic""#,
        r#"transform="rotate(180 30 40)" fill-opacity="0.6""#,
    ] {
        let body =
            format!("<text x=\"8\" y=\"40\" font-size=\"9\" {attributes}>Quay x\u{301}</text>");
        let pdf = build_like_raster(&Project::deck(&body, &["n = 1"]), &[]);
        assert!(character_maps(&pdf).concat().contains("<0051>"), "{attributes}");
    }
}

#[test]
fn a_picture_is_stored_once_and_a_jpeg_untouched() {
    let body = r#"<image href="art" x="{{ x }}" y="9" width="40" height="20"/>"#;
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let project = Project::deck(body, &["x = 5", "x = 9"]).file("art", halves(format));
        let pdf = build_like_raster(&project, &[]);
        assert_eq!(pdf.images().len(), 1);
        assert_eq!(pdf.images()[0].content == halves(format), format == ImageFormat::Jpeg);
    }
}

#[test]
fn filters_and_extended_bleed_become_bitmaps() {
    let blurred = "<filter id=\"f\"><feGaussianBlur stdDeviation=\"1\"/></filter>\
                   <circle cx=\"30\" cy=\"40\" r=\"20\" fill=\"red\" filter=\"url(#f)\"/>";
    assert_eq!(build_like_raster(&Project::deck(blurred, &["n = 1"]), &[]).images().len(), 1);

    let full = Project::deck(r#"<rect width="63.5" height="88.9" fill="red"/>"#, &["n = 1"]);
    let pdf = build_like_raster(&full, &["--paper", "a6", "--bleed", "3mm"]);
    let red = pdf.picture(0, 100).area_of(RED).unwrap();
    crate::support::assert_near(red.width().min(red.height()), 69.5, 0.6);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let project = Project::new("[decks.cards]\ncards = [{ name = \"a\" }, { name = \"b\" }]");
    let build = |jobs| project.build(&["--vector", "--jobs", jobs]).bytes;
    assert!(build("1") == build("2"));
}
