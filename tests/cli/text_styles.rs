//! The CSS that changes how text looks.

use crate::support::card::{assert_alike, card, drawn};
use crate::support::{BLACK, BLUE, RED, WHITE, assert_near};

fn plain(attributes: &str, words: &str) -> String {
    format!(r#"<text x="6" y="30" font-size="7" {attributes}>{words}</text>"#)
}

fn boxed(attributes: &str, words: &str) -> String {
    format!(r#"<text data-box="6 20 50 30" font-size="7" {attributes}>{words}</text>"#)
}

#[test]
fn text_transform_changes_the_letters() {
    for text in [plain, boxed] {
        for (transform, typed, printed) in [
            ("uppercase", "Straße é", "STRASSE É"),
            ("lowercase", "ΟΔΟΣ A", "οδος a"),
            ("capitalize", "it's <tspan>o</tspan>ld-hat", "It's Old-Hat"),
        ] {
            let style = format!(r#"style="text-transform:{transform}""#);
            assert_alike(&text(&style, typed), &text("", printed));
        }
    }
    assert_alike(
        &plain(r#"xml:lang="tr" style="text-transform:uppercase""#, "iı"),
        &plain("", "İI"),
    );
}

#[test]
fn features_are_switched_by_name_and_by_tag() {
    let serif =
        |style: &str| plain(&format!(r#"font-family="serif" style="{style}""#), "Fifty 1789");
    for (by_name, by_tag) in [
        ("font-variant:small-caps lining-nums", "'smcp', 'lnum' on"),
        ("font-variant-caps:all-small-caps", "'smcp' 1, 'c2sc'"),
        ("font-variant-numeric:lining-nums tabular-nums", "'tnum', 'lnum'"),
    ] {
        assert_alike(&serif(by_name), &serif(&format!("font-feature-settings:{by_tag}")));
        assert!(drawn(&serif(by_name)) != drawn(&serif("")), "{by_name}");
    }
    assert_alike(&serif("font-variant:small-caps;font-feature-settings:'smcp' 0"), &serif(""));
}

#[test]
fn small_capitals_are_imitated_in_a_font_that_has_none() {
    let project = card(&plain(r#"font-family="DejaVu Sans" font-variant="small-caps""#, "Hh"));
    for (output, picture) in project.in_every_output(&[]) {
        let letters = picture.patches(BLACK);
        assert_near(letters[1].height() / letters[0].height(), 0.7, 0.03);
        assert!((letters[1].width() / letters[0].width() - 0.7).abs() < 0.04, "{output}");
    }
    assert_eq!(project.build(&[]).text(0), "Hh");
}

#[test]
fn emphasis_inside_italics_is_upright() {
    let italic = r#"font-style="italic""#;
    let rich = r#"{{ "a *b* ***c***" | rich }}"#;
    let by_hand = r#"a <tspan font-style="normal">b</tspan> <tspan font-style="normal" font-weight="bold">c</tspan>"#;
    assert_alike(&boxed(italic, rich), &boxed(italic, by_hand));
    assert_alike(&boxed(italic, r#"<tspan font-style="italic">b</tspan>"#), &boxed(italic, "b"));
}

#[test]
fn shadows_lie_below_the_letters_in_every_output() {
    for text in [plain, boxed] {
        let letter = drawn(&text("", "H")).ink().unwrap();
        let project = card(&text(r#"style="text-shadow:8px 0 red, blue 0 9px 0.4px""#, "H"));
        for (output, picture) in project.in_every_output(&[]) {
            let moved = |x: f64, y: f64| {
                [letter.left + x, letter.top + y, letter.right + x, letter.bottom + y]
            };
            picture.area_of(BLACK).expect(output).assert_is(moved(0.0, 0.0), 0.2);
            picture.area_of(RED).expect(output).assert_is(moved(8.0, 0.0), 0.2);
            picture.area_of(BLUE).expect(output).assert_is(moved(0.0, 9.0), 0.3);
        }
        assert_eq!(project.build(&[]).text(0), "H");
    }
}

#[test]
fn an_icon_gets_the_outline_of_the_letters_around_it() {
    let square = r#"<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="currentColor"/></svg>"#;
    let line = r#"<svg viewBox="0 0 9 9"><path d="M0 4.5H9" stroke="currentColor" stroke-width="9"/></svg>"#;
    let paint = r#"fill="blue" stroke="red" stroke-width="2" paint-order="stroke""#;
    let icon = r#"{{ ":mark:" | rich }}"#;
    for file in [square, line] {
        for body in [boxed(paint, icon), plain("", &format!("<tspan {paint}>{icon}</tspan>"))] {
            for (output, picture) in card(&body).file("icons/mark.svg", file).in_every_output(&[]) {
                let inner = picture.area_of(BLUE).expect(output);
                let around =
                    [inner.left - 1.0, inner.top - 1.0, inner.right + 1.0, inner.bottom + 1.0];
                picture.area_of(RED).expect(output).assert_is(around, 0.2);
            }
        }
    }
}

#[test]
fn a_decoration_may_have_a_colour_of_its_own() {
    let picture = drawn(&boxed(r#"style="text-decoration:underline red""#, "HH <tspan>HH</tspan>"));
    let line = picture.patches(RED);
    let letters = picture.area_of(BLACK).unwrap();
    assert!(
        line[0].top > letters.bottom && picture.area_of(RED).unwrap().width() > letters.width()
    );
}

#[test]
fn an_icon_in_gradient_text_takes_a_colour_of_it_and_in_hollow_text_is_hollow() {
    let icon = r#"{{ ":heart:" | rich }}"#;
    let gradient = r##"<linearGradient id="a"><stop stop-color="red"/></linearGradient><linearGradient id="b" href="#a"/>"##;
    assert_alike(
        &format!("{gradient}{}", plain(r#"fill="url(#b)""#, icon)),
        &plain(r#"fill="red""#, icon),
    );
    let hollow = drawn(&plain(r#"fill="none" stroke="blue" stroke-width="0.3""#, icon));
    let (x, y) = hollow.area_of(BLUE).unwrap().centre();
    assert!(hollow.has_at(x, y, WHITE));
}

#[test]
fn the_opacities_of_nested_spans_multiply() {
    for paint in ["", r#"stroke="red""#] {
        let nested =
            r#"<tspan opacity="0.8"><tspan opacity="0.8" fill-opacity="1">H</tspan></tspan>"#;
        assert_alike(&plain(paint, nested), &plain(paint, r#"<tspan opacity="0.64">H</tspan>"#));
    }
}
