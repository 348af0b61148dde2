//! Fonts as people download them.

use crate::support::card::{DPI, assert_alike, card, drawn};
use crate::support::{BLACK, BLUE, Picture, Project, RED, assert_near, font, repository};

fn text(attributes: &str, words: &str) -> String {
    format!(r#"<text x="8" y="40" font-size="14" {attributes}>{words}</text>"#)
}

fn test_font(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/fonts").join(name)).unwrap()
}

/// How much of its box each black shape fills. A triangle and a diamond fill half.
fn fullness(picture: &Picture) -> f64 {
    let boxes: f64 = picture.patches(BLACK).iter().map(|it| it.width() * it.height()).sum();
    let dark = picture.pixels.iter().filter(|pixel| pixel[0] < 128).count() as f64;
    dark * (25.4 / f64::from(DPI)).powi(2) / boxes
}

#[test]
fn woff_files_are_read_in_every_output() {
    for family in ["Peaks", "Gems"] {
        let project = card(&text(&format!(r#"font-family="{family}""#), "AAA"));
        for (output, picture) in project.in_every_output(&[]) {
            assert_eq!(picture.patches(BLACK).len(), 3, "{family} in {output}");
            assert_near(fullness(&picture), 0.5, 0.04);
        }
    }
}

#[test]
fn a_damaged_woff_file_is_named_and_stops_no_build() {
    for name in ["Peaks.woff", "Gems.woff2"] {
        let whole = test_font(name);
        for length in [3, 30, whole.len() / 2] {
            let project = card(&text("", "A")).file(&format!("fonts/{name}"), &whole[..length]);
            assert_eq!(project.finds("bad-font").says(name).text("severity"), "warning");
        }
    }
}

#[test]
fn a_missing_family_lists_those_that_the_game_has() {
    let project = Project::deck(&text(r#"font-family="Mountain Display""#, "A"), &[""])
        .file("fonts/mountain-display.woff", test_font("Peaks.woff"));
    project.finds("missing-font").says("`Peaks`");
    card(&text(r#"font-family="monospace""#, "A")).finds("missing-font").says("a monospaced font");
}

#[test]
fn an_icon_font_turns_a_name_into_its_icon() {
    for attributes in ["", r#"letter-spacing="1""#, r#"data-box="8 8 50 40""#, r#"rotate="90""#] {
        let picture = drawn(&text(&format!(r#"font-family="Word Icons" {attributes}"#), "gem gem"));
        assert_eq!(picture.patches(BLACK).len(), 2, "{attributes}");
        assert_near(fullness(&picture), 0.5, 0.04);
    }
    let misspelt = card(&text(r#"font-family="Word Icons""#, "gme")).finds("missing-glyph");
    assert_eq!(misspelt.says("no icon").text("severity"), "warning");
    let mixed = drawn(&text(r#"font-family="Word Icons, sans-serif""#, "me gem"));
    assert_eq!(mixed.patches(BLACK).len(), 3);
}

#[test]
fn a_dingbat_font_draws_its_pictures_for_letters_and_for_private_characters() {
    let dings = |words: &str| text(r#"font-family="Dings""#, words);
    assert_alike(&dings("AB"), &dings("\u{f041}\u{f042}"));
    assert_alike(&text("", "\u{f041}\u{f042}"), &dings("AB"));
    for (output, picture) in card(&dings("AB")).in_every_output(&[]) {
        assert_eq!(picture.patches(BLACK).len(), 2, "{output}");
        assert_near(fullness(&picture), 0.5, 0.04);
    }
}

#[test]
fn a_character_comes_from_any_face_that_has_it() {
    let bold = text(r#"font-family="Marks" font-weight="bold""#, "\u{e123}");
    assert_alike(&text(r#"font-family="Marks""#, "\u{e123}"), &bold);
    assert_alike(&text("", "\u{e123}"), &bold);
}

#[test]
fn every_axis_of_a_variable_font_moves_in_every_output() {
    let bars = |attributes: &str| text(&format!(r#"font-family="Bars" {attributes}"#), "II");
    let settings = |value: &str| bars(&format!(r#"style="font-variation-settings:{value}""#));
    assert_alike(&settings("'wght' 900"), &bars(r#"font-weight="900""#));
    assert_alike(&settings("'wght' 100, 'none' 5, 'wght' 9000"), &bars(r#"font-weight="900""#));
    assert_alike(&settings("'wdth' 200"), &bars(r#"font-stretch="ultra-expanded""#));
    assert_alike(&settings("'wdth' 130"), &bars(r#"font-stretch="130%""#));

    let normal = drawn(&bars("")).patches(BLACK)[0].width();
    let outputs = card(&settings("'wdth' 200")).in_every_output(&[]);
    let wide = outputs[0].1.patches(BLACK)[0].width();
    assert!(wide > 2.0 * normal);
    for (_, picture) in &outputs {
        assert_near(picture.patches(BLACK)[0].width(), wide, 0.15);
    }
}

fn blue_png() -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    let pixels = image::RgbImage::from_pixel(128, 128, BLUE.into());
    pixels.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

#[test]
fn each_kind_of_colour_emoji_prints_in_every_output() {
    // DejaVu Sans has this one in black, which must not win.
    let emoji = '😀';
    for (kind, file, expected) in [
        ("sbix", font::bitmap_emoji(emoji, &blue_png(), 128), [9.4, 26.0, 23.4, 40.0]),
        ("SVG", font::svg_emoji(emoji), [9.4, 28.8, 20.6, 40.0]),
        ("COLR", font::gradient_emoji(emoji), [9.4, 28.8, 20.6, 40.0]),
    ] {
        let project = card(&text("", "😀")).file("fonts/emoji.ttf", file);
        for (output, picture) in project.in_every_output(&[]) {
            picture.ink().unwrap().assert_is(expected, 0.2);
            assert!(picture.has_at(20.0, 35.0, BLUE), "{kind} in {output}");
            assert_eq!(picture.has_at(10.0, 35.0, RED), kind == "COLR", "{kind} in {output}");
        }
        assert_eq!(project.build(&[]).text(0), "😀");
    }
}

#[test]
fn colour_emoji_wrap_in_boxes_and_print_in_the_rulebook() {
    let is_green = |pixel: &[u8; 3]| pixel[1] > 120 && pixel[0] < 60 && pixel[2] < 100;
    let project = card(r#"<text data-box="8 8 20 60" font-size="8">Dragon 🐉🐉🐉</text>"#)
        .file("rules.md", "# Rules\n\nFeed the 🐉.");
    let picture = Picture::of(&project.exported("png", &[]), DPI);
    assert!(picture.pixels.iter().any(is_green));
    assert!(picture.ink().unwrap().right <= 28.05);

    project.edit(
        "game.toml",
        "[print]\npaper = \"63.5x88.9mm\"",
        "[game]\nrulebook = \"rules.md\"",
    );
    for mode in [&[][..], &["--vector"]] {
        let pdf = project.build(&[mode, &["--only", "rulebook"]].concat());
        let mut pages = (0..pdf.pages()).map(|page| pdf.picture(page, 150));
        assert!(pages.any(|page| page.pixels.iter().any(is_green)), "{mode:?}");
    }
}

#[test]
fn japanese_stands_upright_in_a_column_and_latin_lies_on_its_side() {
    let column = |place: &str, words: &str| {
        format!(
            r#"<text {place} font-family="Strokes, sans-serif" font-size="8" writing-mode="vertical-rl">{words}</text>"#
        )
    };
    for place in [r#"x="30" y="8""#, r#"data-box="20 8 20 60""#] {
        for (output, picture) in card(&column(place, "一一")).in_every_output(&[]) {
            let strokes = picture.patches(BLACK);
            assert!(strokes[0].width() > 4.0 * strokes[0].height(), "{place} in {output}");
            assert_near(strokes[1].top - strokes[0].top, 8.0, 0.15);
        }
        let letter = drawn(&column(place, "I")).ink().unwrap();
        assert!(letter.width() > letter.height());
        let upright = format!(r#"{place} style="text-orientation:upright""#);
        let letter = drawn(&column(&upright, "I")).ink().unwrap();
        assert!(letter.width() < letter.height());
    }
    let wrapped =
        drawn(&column(r#"data-box="20 8 20 17" data-min-size="8""#, "一一一")).patches(BLACK);
    assert!(wrapped.len() == 3 && wrapped.iter().filter(|stroke| stroke.left < 30.0).count() == 1);
}

#[test]
fn a_font_with_no_space_draws_none_as_a_box() {
    // Every character of this font is a square, and its glyph for a missing one takes a whole em.
    let project = card(&text(r#"font-family="Squares""#, "a a"))
        .file("fonts/squares.ttf", font::squares("Squares", 'a', 'z'));
    let squares = Picture::of(&project.exported("png", &[]), DPI).patches(BLACK);
    let space = squares[1].left - squares[0].left - 14.0;
    assert!((2.0..5.0).contains(&space), "{space}");
}

#[test]
fn a_font_may_be_split_into_files_and_name_its_weight_as_its_family() {
    let project = Project::deck(&text(r#"font-family="Slices""#, "aж"), &[""])
        .file("fonts/latin.woff2", font::squares("Slices Thin", 'a', 'z'))
        .file("fonts/cyrillic.woff2", font::squares("Slices Thin", 'а', 'я'));
    assert_near(fullness(&Picture::of(&project.exported("png", &[]), DPI)), 1.0, 0.04);
}
