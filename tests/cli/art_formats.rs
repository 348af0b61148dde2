//! Animations, packed SVG, and the formats that cannot be art.

use std::io::Write;

use image::codecs::gif::GifEncoder;
use image::{Frame, Rgba, RgbaImage};

use crate::support::{BLUE, GREEN, Picture, Project, RED};

/// One green card that shows `href` in a square from 10 to 20 mm.
fn showing(href: &str) -> Project {
    let image =
        format!(r#"<image href="{href}" x="10" y="10" width="10" height="10" color="red"/>"#);
    Project::deck(&format!(r#"<rect width="63.5" height="88.9" fill="lime"/>{image}"#), &[""])
}

fn drawn(project: &Project) -> Picture {
    Picture::of(&project.exported("png", &[]), 300)
}

fn data_url(bytes: &[u8]) -> String {
    format!("data:,{}", percent_encoding::percent_encode(bytes, percent_encoding::NON_ALPHANUMERIC))
}

/// The first frame is red on the left and clear on the right. The second is blue.
fn animated_gif() -> Vec<u8> {
    let first = RgbaImage::from_fn(64, 64, |x, _| Rgba([255, 0, 0, if x < 32 { 255 } else { 0 }]));
    let second = RgbaImage::from_pixel(64, 64, Rgba([0, 0, 255, 255]));
    let mut file = Vec::new();
    GifEncoder::new(&mut file).encode_frames([first, second].map(Frame::new)).unwrap();
    file
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_gif_shows_its_first_frame_in_every_output() {
    let gif = animated_gif();
    for (output, picture) in showing("a.gif").file("a.gif", &gif).in_every_output(&[]) {
        picture.area_of(RED).unwrap().assert_is([10.0, 10.0, 15.0, 20.0], 0.2);
        assert_eq!(picture.at(18.0, 15.0), GREEN, "{output}");
    }
    assert_eq!(drawn(&showing(&data_url(&gif))).at(12.0, 15.0), RED);
}

#[test]
fn a_frame_may_be_smaller_than_its_gif() {
    let mut gif = animated_gif();
    // The width and height of the whole.
    gif[6..10].copy_from_slice(&[128, 0, 128, 0]);
    let picture = drawn(&showing("a.gif").file("a.gif", gif));
    picture.area_of(RED).unwrap().assert_is([10.0, 10.0, 12.5, 15.0], 0.2);
    assert_eq!(picture.at(18.0, 18.0), GREEN);
}

#[test]
fn an_animated_png_shows_its_first_frame_and_not_its_still() {
    for (has_still, expected) in [(false, RED), (true, BLUE)] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 64, 64);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_animated(if has_still { 2 } else { 3 }, 0).unwrap();
        encoder.set_sep_def_img(has_still).unwrap();
        let mut writer = encoder.write_header().unwrap();
        for colour in [RED, BLUE, GREEN] {
            writer.write_image_data(&colour.repeat(64 * 64)).unwrap();
        }
        writer.finish().unwrap();
        assert_eq!(drawn(&showing("a.png").file("a.png", file)).at(15.0, 15.0), expected);
    }
}

#[test]
fn an_animated_webp_shows_its_first_frame_on_a_clear_canvas() {
    // Its first frame is a red square in the top left quarter, and its second is all blue.
    let webp = include_bytes!("../art/animated.webp");
    let picture = drawn(&showing("a.webp").file("a.webp", webp));
    picture.area_of(RED).unwrap().assert_is([10.0, 10.0, 15.0, 15.0], 0.2);
    assert_eq!(picture.at(18.0, 18.0), GREEN);
}

#[test]
fn packed_svg_is_art_like_any_other() {
    let svgz =
        packed(br#"<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="currentColor"/></svg>"#);
    for project in [showing("a.svgz").file("a.svgz", &svgz), showing(&data_url(&svgz))] {
        drawn(&project).area_of(RED).unwrap().assert_is([10.0, 10.0, 20.0, 20.0], 0.2);
    }
    let faulty = packed(b"<svg viewBox=\"0 0 1 1\">\n\n<image href=\"lost.png\"/></svg>");
    showing("a.svgz").file("a.svgz", faulty).finds("missing-file").at("a.svgz", 3);
    showing("a.svgz").file("a.svgz", &svgz[..30]).finds("bad-image").says("is damaged");
    let huge = packed(&[b' '; 1 << 20]).repeat(65);
    showing("a.svgz").file("a.svgz", huge).finds("limit").says("unpacks to more than 64 MiB");
}

#[test]
fn a_picture_that_cannot_be_read_is_named_for_what_it_is() {
    let files: [(&[u8], &str); 8] = [
        (b"II*\0\x08\0\0\0", "a TIFF picture"),
        (b"8BPS\0\x01", "Photoshop"),
        (b"\0\0\0\x1cftypavif", "an AVIF picture"),
        (b"\0\0\0\x18ftypheic", "a HEIC picture"),
        (b"BM\x36\0\0\0", "a BMP picture"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"words", "not a PNG, JPEG, WebP, GIF or SVG"),
        (&animated_gif()[..60], "is damaged"),
    ];
    for (bytes, words) in files {
        showing("a.png").file("a.png", bytes).finds("bad-image").at("card.svg", 2).says(words);
    }
}
