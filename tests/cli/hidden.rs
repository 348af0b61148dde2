//! Text that is covered, values that are blank, and `data-allow`.

use crate::support::Project;
use crate::support::card::card;

const TEXT: &str = r#"<text x="10" y="30" font-size="6">HHHHHH</text>"#;

fn cover(attributes: &str) -> String {
    format!(r#"<rect x="5" y="20" width="50" height="20" fill="teal" {attributes}/>"#)
}

/// A PNG that is opaque but for a clear band across its middle third, if it has a `window`.
fn frame(has_window: bool) -> Vec<u8> {
    let pixels = image::RgbaImage::from_fn(300, 300, |_, y| {
        image::Rgba([0, 90, 90, if has_window && (100..200).contains(&y) { 0 } else { 255 }])
    });
    let mut png = std::io::Cursor::new(Vec::new());
    pixels.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

#[test]
fn text_under_anything_opaque_is_named() {
    let clip = r#"<clipPath id="c"><rect width="60" height="80"/></clipPath>"#;
    let opaque = cover("");
    for body in [
        format!("{TEXT}{opaque}"),
        format!(r#"{TEXT}<path d="M0 28H60" stroke="red" stroke-width="9"/>"#),
        format!(r#"{TEXT}<image href="solid.png" x="0" y="8" width="40" height="40"/>"#),
        format!(r##"{TEXT}<defs><g id="u">{opaque}</g></defs><use href="#u"/>"##),
        format!(r#"{TEXT}<text x="9" y="70">on top</text><g transform="rotate(3)">{opaque}</g>"#),
        format!(
            r#"{clip}<g clip-path="url(#c)"><g>{TEXT}</g>{opaque}<text x="9" y="70">a</text></g>"#
        ),
        format!(r#"<g opacity="0.8">{TEXT}{opaque}</g>"#),
        format!(r#"<svg width="60" height="80">{TEXT}{opaque}</svg>"#),
        format!(r#"<text data-box="10 22 40 15" font-size="6" stroke="red">HHHHHH</text>{opaque}"#),
    ] {
        let project = card(&body).file("solid.png", frame(false));
        project.finds("covered-text").at("card.svg", 2).on("Ferry").says("6 of its 6 letters");
    }
}

#[test]
fn a_long_name_under_a_badge_is_named_at_its_card() {
    let body =
        r#"<text x="5" y="12" font-size="5">{{ name }}</text><circle cx="52" cy="10" r="7"/>"#;
    Project::deck(body, &[r#"name = "Gull""#, r#"name = "Keeper of the Old Light""#])
        .finds("covered-text")
        .at("game.toml", 7)
        .says("partly hidden");
}

#[test]
fn a_line_that_is_cut_in_half_is_named() {
    card(&format!(r#"{TEXT}<rect x="5" y="28.1" width="50" height="20"/>"#))
        .finds("covered-text")
        .says("cut in half");
}

#[test]
fn text_that_can_still_be_read_is_not_named() {
    for after in [
        cover(r#"opacity="0.6""#),
        cover(r#"style="mix-blend-mode:multiply""#),
        cover(r#"style="fill:none" stroke="red""#),
        cover(r#"visibility="hidden""#),
        r#"<path d="M5 28H50" stroke="red" stroke-width="0.8"/>"#.to_owned(),
        r#"<path d="M0 0H63V88H0ZM8 22H50V34H8Z" fill-rule="evenodd"/>"#.to_owned(),
        r#"<image href="window.png" x="0" y="8" width="40" height="40"/>"#.to_owned(),
        TEXT.replace("<text", r#"<text stroke="red" stroke-width="3""#),
    ] {
        card(&format!("{TEXT}{after}")).file("window.png", frame(true)).passes();
    }
    card(&format!("{}{TEXT}", cover(""))).passes();
    card(&format!(r#"<g opacity="0">{TEXT}</g>{}"#, cover(""))).passes();
    let backdrop =
        r#"<filter id="f"><feFlood flood-color="gold"/><feComposite in="SourceGraphic"/></filter>"#;
    card(&format!(
        r#"{backdrop}<g filter="url(#f)">{TEXT}{}</g>"#,
        cover(r#"style="fill:none" stroke="red""#)
    ))
    .passes();
    card(r#"<text x="9" y="30" font-size="6">H-H</text><path d="M5 28.4H50" stroke="red"/>"#)
        .passes();
    let watermark = TEXT.replace("<text", r#"<text opacity="0.2""#);
    card(&format!(r#"{watermark}<rect x="5" y="20" width="15" height="20"/>"#)).passes();
}

#[test]
fn a_blank_coordinate_or_size_names_the_card_and_the_attribute() {
    for (element, attribute) in [
        (r#"<rect x="{{ at }}" width="9" height="9"/>"#, "`x`"),
        (r#"<rect width="9" style="height:{{ at }}"/>"#, "`height`"),
        (r#"<circle cx="9" cy="9" r="{{ at }}"/>"#, "`r`"),
        (r#"<g transform="translate({{ at }} 9)"><circle r="4"/></g>"#, "`transform`"),
        (r#"<circle r="4" stroke="red" stroke-width="{{ at }}"/>"#, "`stroke-width`"),
        (r#"<line x2="9" y2="{{ at }}"/>"#, "`y2`"),
        (r#"<polygon points="0,0 9,{{ at }} 9,9"/>"#, "`points`"),
        (r#"<image href="icons/gem.svg" y="{{ at }}" width="9"/>"#, "`y`"),
        (r##"<g id="g"/><use href="#g" x="{{ at }}"/>"##, "`x`"),
        (r#"<text x="9" y="30"><tspan x="{{ at }}">a</tspan></text>"#, "`x`"),
        (r#"<text x="9" y="30" font-size="{{ at }}">a</text>"#, "`font-size`"),
    ] {
        Project::deck(element, &[r#"name = "Placed", at = 9"#, r#"name = "Blank""#])
            .finds("empty-value")
            .on("Blank")
            .says(attribute);
    }
}

#[test]
fn a_blank_that_does_no_harm_is_not_named() {
    for element in [
        r#"<rect width="9" height="9" rx="{{ at }}" stroke="{{ at }}"/>"#,
        r#"<text x="{{ at }}" y="30">{{ at }}</text>"#,
        r#"<image href="{{ at }}" x="{{ at }}"/>"#,
        r#"<g font-size="4"><text x="9" y="30" dx="{{ at }}" font-size="{{ at }}">a</text></g>"#,
        r#"<rect x="{{ at }}" display="none"/>"#,
    ] {
        let project = Project::deck(element, &[r#"name = "Blank""#]);
        project.append("game.toml", "fields = { name = {}, at = { optional = true } }");
        project.passes();
    }
}

#[test]
fn data_allow_silences_warnings_on_an_element_and_inside_it() {
    let near = |attributes: &str| format!(r#"<text x="1" y="20" {attributes}>a</text>"#);
    let allow = r#"data-allow="near-cut covered-text""#;
    for body in [
        near(allow),
        format!("<g {allow}><g>{}</g></g>", near("")),
        format!(r##"<defs>{}</defs><use href="#t" {allow}/>"##, near(r#"id="t""#)),
        format!("<g {allow}>{TEXT}</g>{}", cover("")),
        format!("{TEXT}{}", cover(allow)),
        r#"<g opacity="0.9"><image href="a.png" width="60" data-allow="low-resolution"/></g>"#
            .to_owned(),
    ] {
        card(&body).file("a.png", frame(false)).passes();
    }
    card(&format!("<g {allow}/>{}", near(""))).finds("near-cut");
    card(&near(r#"data-allow="covered-text nonsense""#)).finds("near-cut");
    card(r#"<text x="60" y="20" data-allow="text-overflow">Harbour</text>"#).finds("text-overflow");
    card("").file("card.svg", r#"<svg viewBox="0 0 9 9" data-allow="shape-mismatch"/>"#).passes();
}
