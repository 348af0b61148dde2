//! Art has one colour in every output. The expected colours are those that Little CMS gives.

use std::io::Cursor;

use image::{ImageDecoder, ImageReader};
use jpeg_encoder::ColorType;
use moxcms::ColorProfile;

use crate::support::{Picture, Project, Rgb, Watch, assert_colour};

/// Both hold `BROWN`, with a profile of a wide space in which that is `CLAY`.
const WIDE_JPEG: &[u8] = include_bytes!("../art/wide.jpg");
const WIDE_PNG: &[u8] = include_bytes!("../art/wide.png");
/// Stripes of cyan, magenta, green and black ink, with a profile.
const INKS_JPEG: &[u8] = include_bytes!("../art/inks.jpg");

const BROWN: Rgb = [0x8c, 0x5a, 0x3c];
const CLAY: Rgb = [0xc5, 0x5e, 0x45];
const CYAN_INK: Rgb = [0x00, 0x9f, 0xe2];
/// The width and height of the pictures that are made here.
const SIDE: u16 = 64;

fn profile_of(file: &[u8]) -> Vec<u8> {
    let reader = ImageReader::new(Cursor::new(file)).with_guessed_format().unwrap();
    reader.into_decoder().unwrap().icc_profile().unwrap().unwrap()
}

fn filled_with(pixel: &[u8]) -> Vec<u8> {
    pixel.repeat(usize::from(SIDE * SIDE))
}

fn jpeg(pixel: &[u8], colour: ColorType, profile: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 100);
    if !profile.is_empty() {
        encoder.add_icc_profile(profile).unwrap();
    }
    encoder.encode(&filled_with(pixel), SIDE, SIDE, colour).unwrap();
    file
}

/// A PNG file of one colour. Its depth follows from the length of `pixel`.
fn png(
    pixel: &[u8],
    colour: png::ColorType,
    profile: &[u8],
    chunks: &[(&[u8; 4], &[u8])],
) -> Vec<u8> {
    let mut info = png::Info::with_size(SIDE.into(), SIDE.into());
    info.color_type = colour;
    if pixel.len() > colour.samples() {
        info.bit_depth = png::BitDepth::Sixteen;
    }
    info.icc_profile = (!profile.is_empty()).then(|| profile.into());
    let mut file = Vec::new();
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    for (name, content) in chunks {
        writer.write_chunk(png::chunk::ChunkType(**name), content).unwrap();
    }
    writer.write_image_data(&filled_with(pixel)).unwrap();
    writer.finish().unwrap();
    file
}

/// One card that shows the file in a square from 10 to 20 mm.
fn showing(file: &[u8]) -> Project {
    let body =
        r#"<image href="art" x="10" y="10" width="10" height="10" preserveAspectRatio="none"/>"#;
    Project::deck(body, &[""]).file("art", file)
}

#[track_caller]
fn assert_prints_as(file: &[u8], expected: Rgb, what: &str) {
    let picture = Picture::of(&showing(file).exported("png", &[]), 300);
    assert_colour(picture.at(15.0, 15.0), expected, 2, what);
}

#[test]
fn a_profile_gives_one_colour_in_every_output() {
    for (file, expected) in [(WIDE_JPEG, CLAY), (WIDE_PNG, CLAY), (INKS_JPEG, CYAN_INK)] {
        for (output, picture) in showing(file).in_every_output(&[]) {
            assert_colour(picture.at(11.0, 15.0), expected, 3, output);
        }
    }
}

#[test]
fn the_darkest_colour_of_a_press_is_black() {
    let press = profile_of(INKS_JPEG);
    assert_prints_as(&jpeg(&[255; 4], ColorType::Cmyk, &press), [0; 3], "every ink");
    assert_prints_as(&jpeg(&[0, 0, 0, 255], ColorType::Cmyk, &press), [33; 3], "black ink");
}

#[test]
fn the_rulebook_applies_a_profile() {
    let game = "[game]\nrulebook = \"rules.md\"\n[decks.cards]\ncards = [{ name = \"a\" }]";
    let project =
        Project::new(game).file("rules.md", "![](a.jpg \"20mm\")").file("a.jpg", WIDE_JPEG);
    for flags in [&[][..], &["--vector"]] {
        let pdf = project.build(flags);
        let is_clay = |pixel: &Rgb| std::iter::zip(pixel, CLAY).all(|(a, b)| a.abs_diff(b) <= 3);
        let shows_clay = |page| pdf.picture(page, 30).pixels.iter().any(is_clay);
        assert!((0..pdf.pages()).any(shows_clay), "{flags:?}");
    }
}

#[test]
fn the_preview_applies_a_profile() {
    let project = showing(WIDE_JPEG);
    let watch = Watch::start(&project, &[]);
    let face = watch.picture("zoomed", &watch.game()["pieces"][0]["faces"][0]);
    assert_colour(Picture::of(&face, 450).at(18.0, 18.0), CLAY, 2, "preview");
}

#[test]
fn profiles_apply_to_grey_deep_and_translucent_pictures() {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb, Rgba};
    let wide = profile_of(WIDE_PNG);
    let linear_grey = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let deep_brown = [0x8c, 0x8c, 0x5a, 0x5a, 0x3c, 0x3c];
    assert_prints_as(&png(&deep_brown, Rgb, &wide, &[]), CLAY, "16 bits");
    assert_prints_as(&png(&[0x8c, 0x5a, 0x3c, 128], Rgba, &wide, &[]), [226, 174, 162], "alpha");
    assert_prints_as(&png(&[128], Grayscale, &linear_grey, &[]), [188; 3], "grey");
    assert_prints_as(&png(&[128, 128], GrayscaleAlpha, &linear_grey, &[]), [221; 3], "grey, alpha");
    assert_prints_as(&jpeg(&[128], ColorType::Luma, &linear_grey), [188; 3], "grey JPEG");
    // At 8 bits, this shadow would be black.
    assert_prints_as(&png(&[0, 120], Grayscale, &linear_grey, &[]), [6; 3], "deep shadow");

    let mut webp = Vec::new();
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut webp);
    image::ImageEncoder::set_icc_profile(&mut encoder, wide).unwrap();
    let side = SIDE.into();
    encoder.encode(&filled_with(&BROWN), side, side, image::ExtendedColorType::Rgb8).unwrap();
    assert_prints_as(&webp, CLAY, "WebP");
}

/// The file with its Adobe segment made into a comment, so that its inks are read as they are stored.
fn without_adobe_segment(mut file: Vec<u8>) -> Vec<u8> {
    let label = file.windows(5).position(|text| text == b"Adobe").unwrap();
    file[label - 3] = 0xfe;
    file
}

#[test]
fn cmyk_is_read_in_each_coding_and_looks_like_ink_without_a_profile() {
    let press = profile_of(INKS_JPEG);
    for (profile, expected) in [(&press[..], CYAN_INK), (&[], [0, 174, 239])] {
        assert_prints_as(&jpeg(&[255, 0, 0, 0], ColorType::Cmyk, profile), expected, "CMYK");
        assert_prints_as(&jpeg(&[255, 0, 0, 0], ColorType::CmykAsYcck, profile), expected, "YCCK");
        let plain = without_adobe_segment(jpeg(&[0, 255, 255, 255], ColorType::Cmyk, profile));
        assert_prints_as(&plain, expected, "not inverted");
    }
    assert_prints_as(&jpeg(&[0; 4], ColorType::Cmyk, &[]), [255; 3], "no ink");
    assert_prints_as(&jpeg(&[255; 4], ColorType::Cmyk, &[]), [7; 3], "every ink");
}

#[test]
fn a_png_may_declare_its_space_in_other_chunks() {
    let brown = |profile: &[u8], chunks: &[(&[u8; 4], &[u8])]| {
        png(&BROWN, png::ColorType::Rgb, profile, chunks)
    };
    let linear = (b"gAMA", &100_000_u32.to_be_bytes()[..]);
    let usual = (b"gAMA", &45_455_u32.to_be_bytes()[..]);
    let p3_primaries = [31_270, 32_900, 68_000, 32_000, 26_500, 69_000, 15_000, 6_000];
    let p3_primaries = p3_primaries.map(u32::to_be_bytes);
    let brown_in_p3 = [148, 87, 53];

    assert_prints_as(&brown(&[], &[linear]), [196, 160, 133], "linear");
    assert_prints_as(&brown(&[], &[(b"sRGB", &[0]), linear]), BROWN, "sRGB wins");
    assert_prints_as(&brown(&profile_of(WIDE_PNG), &[linear]), CLAY, "a profile wins");
    let primaries = (b"cHRM", p3_primaries.as_flattened());
    assert_prints_as(&brown(&[], &[usual, primaries]), brown_in_p3, "primaries");
    assert_prints_as(&brown(&[], &[usual, (b"cHRM", &[0; 32])]), BROWN, "no primaries");
    let p3 = (b"cICP", &[12, 13, 0, 1][..]);
    assert_prints_as(&brown(&profile_of(WIDE_PNG), &[p3]), brown_in_p3, "code points win");
    assert_prints_as(&png(&[12; 3], png::ColorType::Rgb, &[], &[usual]), [12; 3], "gamma 2.2");
    showing(&brown(&[], &[(b"cICP", &[9, 16, 0, 1])])).finds("bad-image").says("unsupported");
}

#[test]
fn art_that_is_tagged_as_srgb_gives_the_bytes_of_untagged_art() {
    let srgb = ColorProfile::new_srgb().encode().unwrap();
    let files = |profile: &[u8]| {
        [jpeg(&BROWN, ColorType::Rgb, profile), png(&BROWN, png::ColorType::Rgb, profile, &[])]
    };
    for (tagged, untagged) in std::iter::zip(files(&srgb), files(&[])) {
        for flags in [&[][..], &["--vector"]] {
            let project = showing(&tagged);
            let from_tagged = project.build(flags).bytes;
            project.write("art", &untagged);
            assert!(project.build(flags).bytes == from_tagged, "{flags:?}");
        }
    }
}

#[test]
fn a_profile_that_cannot_be_used_is_a_warning_only_if_it_mattered() {
    let cut_short = &profile_of(WIDE_JPEG)[..200];
    let project = showing(&jpeg(&BROWN, ColorType::Rgb, cut_short));
    let warning = project.finds("bad-image").at("card.svg", 2).says("convert the picture to sRGB");
    assert_eq!(warning.text("severity"), "warning");
    project.run(&["build", "--vector", "-o", "out.pdf"]).exits(0);
    assert_colour(project.pdf().picture(0, 100).at(15.0, 15.0), BROWN, 2, "damaged");

    let mut srgb = ColorProfile::new_srgb().encode().unwrap();
    // The number of its tags.
    srgb[128..132].fill(0xff);
    assert_prints_as(&jpeg(&BROWN, ColorType::Rgb, &srgb), BROWN, "damaged sRGB");
    assert_prints_as(&jpeg(&BROWN, ColorType::Rgb, b"not a profile"), BROWN, "no profile");
    assert_prints_as(&jpeg(&BROWN, ColorType::Rgb, &profile_of(INKS_JPEG)), BROWN, "left over");
}
