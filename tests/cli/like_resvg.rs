//! A template is rewritten before resvg sees it, and its text is laid out by deckpress. It must
//! still look as it does when resvg is given the file itself.

use resvg::{tiny_skia, usvg};

use crate::support::card::{DPI, card};
use crate::support::{Picture, repository, svg};

const PAINTS: &str = r#"<linearGradient id="down" x2="0" y2="1"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
    <filter id="box" x="0" y="0" width="1" height="1"><feFlood flood-color="teal"/></filter>
    <clipPath id="half" clipPathUnits="objectBoundingBox"><rect width="1" height="0.5"/></clipPath>
    <marker id="dot" overflow="visible"><circle r="1" fill="red"/></marker>"#;

fn by_resvg(body: &str, like: &image::RgbaImage) -> Picture {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_fonts_dir(repository().join("fonts"));
    options.fontdb_mut().load_fonts_dir(repository().join("tests/fonts"));
    let tree = usvg::Tree::from_str(&svg(body), &options).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(like.width(), like.height()).unwrap();
    pixmap.fill(tiny_skia::Color::WHITE);
    let scale = like.width() as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Picture::of(
        &image::RgbaImage::from_raw(like.width(), like.height(), pixmap.take()).unwrap(),
        DPI,
    )
}

#[track_caller]
fn assert_like_resvg(bodies: &[&str]) {
    for body in bodies {
        let document =
            format!(r#"{PAINTS}<g font-family="'Source Sans 3'" font-size="9">{body}</g>"#);
        let ours = card(&document).exported("png", &[]);
        let expected = by_resvg(&document, &ours).coarser(3);
        assert!(expected.ink().is_some(), "resvg draws nothing for {body}");
        let difference = Picture::of(&ours, DPI).coarser(3).difference(&expected);
        assert!(difference < 0.0003, "{difference} of the pixels differ for {body}");
    }
}

#[test]
fn lines_stand_where_their_coordinates_and_anchors_put_them() {
    assert_like_resvg(&[
        r#"<text x="5" y="12">Left <tspan dy="2" font-weight="bold">low</tspan></text>"#,
        r#"<text x="31" y="30" text-anchor="middle">Mid<tspan x="31" dy="1.4em">dle</tspan></text>"#,
        r#"<text x="58" y="60" text-anchor="end" letter-spacing="2" transform="rotate(-10 58 60)">Right</text>"#,
        r#"<text x="9" y="20">T<tspan fill="red">e</tspan>A<tspan fill="blue">VA</tspan></text>"#,
        r##"<defs><text id="words">Salt</text></defs><text x="9" y="20"><tref href="#words"/>&#13;box</text>"##,
    ]);
}

#[test]
fn letters_are_placed_turned_and_stretched_one_by_one() {
    assert_like_resvg(&[
        r#"<text x="5 14 24" y="20 30">Gull<tspan dx="1 2" dy="0 -3">wing</tspan></text>"#,
        r#"<text x="9" y="30" rotate="0 20 -20">Gu<tspan rotate="45">l</tspan>ls</text>"#,
        r#"<text x="6" y="30" textLength="50">Gull</text>"#,
        r#"<text x="6" y="30" textLength="50" lengthAdjust="spacingAndGlyphs">Gull</text>"#,
        r#"<text x="30" y="9" writing-mode="tb" font-family="Strokes">一二上</text>"#,
        r#"<text x="30" y="9" writing-mode="vertical-rl">Gull</text>"#,
    ]);
}

#[test]
fn baselines_and_decorations_follow_the_font() {
    for family in ["'Source Sans 3'", "Alegreya"] {
        let baselines =
            ["central", "middle", "hanging", "mathematical", "ideographic", "text-before-edge"];
        let lines = baselines.iter().zip(1..).map(|(baseline, row)| {
            format!(r#"<text x="9" y="{}" font-family="{family}" dominant-baseline="{baseline}">H8</text>"#, row * 12)
        });
        assert_like_resvg(&[&lines.collect::<String>()]);
    }
    assert_like_resvg(&[
        r#"<text x="9" y="30">x<tspan baseline-shift="super">2</tspan>H<tspan baseline-shift="sub">2</tspan></text>"#,
        r#"<text x="9" y="30">H<tspan alignment-baseline="hanging">H</tspan></text>"#,
        r#"<text x="9" y="30" text-decoration="underline" fill="red">Gu<tspan fill="blue" text-decoration="line-through">ll</tspan></text>"#,
        r#"<text x="9" y="30" font-size="x-large">Gull <tspan font-size="small">egg</tspan></text>"#,
    ]);
}

#[test]
fn gradients_filters_and_clips_are_fitted_to_a_texts_cells() {
    assert_like_resvg(&[
        r#"<text x="9" y="40" font-size="30" fill="url(#down)">oo</text>"#,
        r#"<text x="9" y="40" font-size="30" fill="none" stroke="url(#down)">oo</text>"#,
        r#"<text x="9" y="40" filter="url(#box)">oo</text>"#,
        r#"<g clip-path="url(#half)"><text x="9" y="60" visibility="hidden">H</text><text x="9" y="40" font-size="30">H</text></g>"#,
    ]);
}

#[test]
fn text_works_in_clips_and_links_and_takes_no_markers() {
    assert_like_resvg(&[
        r##"<defs><text id="t" y="30" font-size="30">H</text></defs><clipPath id="c"><use href="#t" x="9"/></clipPath><rect width="60" height="60" clip-path="url(#c)"/>"##,
        r##"<defs><text id="t" x="9" y="30" fill="context-stroke">H</text></defs><use href="#t" stroke="red" stroke-width="0.2"/>"##,
        r#"<g marker-mid="url(#dot)"><text x="9" y="30" stroke="blue" stroke-width="0.3">H</text></g>"#,
        r##"<symbol id="s" viewBox="0 0 20 20"><text y="15">Hi</text></symbol><use href="#s" x="9" y="9" width="40" height="40"/>"##,
    ]);
}

#[test]
fn definitions_inherit_from_the_elements_around_them() {
    assert_like_resvg(&[
        r#"<g color="red"><linearGradient id="g"><stop stop-color="currentColor"/></linearGradient></g><rect width="20" height="20" fill="url(#g)"/>"#,
        r#"<defs fill="blue"><pattern id="p" width="1" height="1"><circle cx="9" cy="9" r="9"/></pattern></defs><rect width="20" height="20" fill="url(#p)"/>"#,
        r#"<g clip-rule="evenodd"><clipPath id="c"><path d="M0 0h20v20H0zM5 5h9v9H5z"/></clipPath></g><rect width="20" height="20" clip-path="url(#c)"/>"#,
    ]);
}
