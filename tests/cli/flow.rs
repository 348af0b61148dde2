//! Columns and rows: children follow one another, close up, and shrink together.

use crate::support::card::{assert_alike, card, drawn};
use crate::support::{BLUE, Project, RED, assert_near};

const WORDS: &str = "The ferry crosses the harbour twice a day, whatever the weather may do.";

fn square(side: f64) -> String {
    format!(r#"<rect width="{side}" height="{side}" fill="red"/>"#)
}

fn column(attributes: &str, children: &str) -> String {
    format!(r#"<g data-column="10 10 40 60" font-size="4" {attributes}>{children}</g>"#)
}

fn row(attributes: &str, children: &str) -> String {
    format!(r#"<g data-row="10 10 40 20" font-size="4" {attributes}>{children}</g>"#)
}

/// The left and the top of each red shape, to a millimetre.
fn corners(body: &str) -> Vec<(f64, f64)> {
    drawn(body).patches(RED).iter().map(|area| (area.left.round(), area.top.round())).collect()
}

#[test]
fn a_text_in_a_column_is_set_as_in_a_box() {
    assert_alike(
        &column("", &format!("<text>{WORDS}</text>")),
        &format!(r#"<text data-box="10 10 40 60" font-size="4">{WORDS}</text>"#),
    );
    assert_alike(
        &column(r#"data-align="middle""#, &format!("<text>{WORDS}</text>")),
        &format!(
            r#"<text data-box="10 10 40 60" font-size="4" text-anchor="middle">{WORDS}</text>"#
        ),
    );
}

#[test]
fn a_rule_sits_under_the_text_however_long_it_is() {
    for words in ["Ferry", WORDS] {
        let children = format!(r#"<text>{words}</text><rect height="1" fill="red"/>"#);
        let picture = drawn(&column(r#"data-gap="2""#, &children));
        let top = 10.0 + 4.8 * (picture.lines().len() - 1) as f64 + 2.0;
        picture.area_of(RED).unwrap().assert_is([10.0, top, 50.0, top + 1.0], 0.2);
    }
}

#[test]
fn children_lie_where_they_are_aligned() {
    let two = square(4.0).repeat(2);
    for (attributes, expected) in [
        (r#"data-gap="2""#, [(10.0, 10.0), (16.0, 10.0)]),
        (r#"data-gap="2" data-align="middle" data-valign="middle""#, [(25.0, 18.0), (31.0, 18.0)]),
        (r#"data-gap="2" data-align="end" data-valign="bottom""#, [(40.0, 26.0), (46.0, 26.0)]),
        (r#"data-align="spread" data-padding="1 3""#, [(13.0, 11.0), (43.0, 11.0)]),
        (r#"data-gap="2 35" data-wrap="true""#, [(10.0, 10.0), (10.0, 16.0)]),
    ] {
        assert_eq!(corners(&row(attributes, &two)), expected, "{attributes}");
    }
    let spread = column(r#"data-valign="spread" data-align="end""#, &two);
    assert_eq!(corners(&spread), [(46.0, 10.0), (46.0, 66.0)]);
    for spacer in [r#"<g data-grow="1"/>"#, "<g data-grow='1'>\n<!-- room -->\n</g>"] {
        let pushed = column(r#"data-gap="9""#, &[square(4.0), square(4.0)].join(spacer));
        assert_eq!(corners(&pushed), [(10.0, 10.0), (10.0, 66.0)], "{spacer}");
    }
}

#[test]
fn any_child_is_moved_by_its_own_bounds() {
    for child in [
        r#"<circle cx="-30" cy="200" r="3" fill="red"/>"#,
        r#"<circle r="2" fill="red" stroke="red" stroke-width="2"/>"#,
        r#"<g transform="scale(2)"><path d="M5 5h3v3h-3z" fill="red"/></g>"#,
        r##"<defs><rect id="a" x="9" width="6" height="6" fill="red"/></defs><use href="#a" y="7"/>"##,
        r#"<image href="red.svg" x="3" height="6"/>"#,
        r#"<svg width="6" height="6" viewBox="0 0 1 1"><rect width="1" height="1" fill="red"/></svg>"#,
    ] {
        let body = column("", &format!(r#"{child}<rect height="1" fill="blue"/>"#));
        let art = r#"<svg viewBox="0 0 2 2"><rect width="2" height="2" fill="red"/></svg>"#;
        let picture = card(&body).file("red.svg", art).build(&[]).picture(0, 300);
        picture.area_of(RED).unwrap().assert_is([10.0, 10.0, 16.0, 16.0], 0.2);
        assert_near(picture.area_of(BLUE).unwrap().top, 16.0, 0.2);
    }
}

#[test]
fn an_empty_child_takes_no_room_and_no_gap() {
    let empty = r#"<text> </text><image href="" width="9" height="9" data-grow="1"/><g><text/></g>
        <g data-row="" data-padding="5"><rect data-backdrop="1"/><text/></g>
        <rect width="5" height="5" display="none"/><text data-box="0 0 9 9"/>"#;
    let gap = r#"data-gap="3""#;
    let between = |children: &str| column(gap, &[square(4.0), square(4.0)].join(children));
    assert_alike(&between(empty), &between(""));
}

#[test]
fn a_backdrop_hugs_the_children() {
    let backdrop = r#"<rect data-backdrop="1.5" fill="blue"/>"#;
    let panel = drawn(&column(r#"data-valign="bottom""#, &format!("{backdrop}<text>Ferry</text>")));
    panel.area_of(BLUE).unwrap().assert_is([8.5, 70.0 - 4.8 - 1.5, 51.5, 71.5], 0.2);

    let pill = format!(r#"<g data-row="" data-padding="1.5">{backdrop}{}</g>"#, square(4.0));
    let picture = drawn(&column(r#"data-align="middle""#, &pill));
    picture.area_of(BLUE).unwrap().assert_is([26.5, 10.0, 33.5, 17.0], 0.2);
}

#[test]
fn what_grows_shares_the_room_that_is_left() {
    let children = r#"<rect data-grow="1" fill="red"/><rect height="20" width="50%"/>
        <rect data-grow="3" fill="blue"/>"#;
    let picture = drawn(&column("", children));
    picture.area_of(RED).unwrap().assert_is([10.0, 10.0, 50.0, 20.0], 0.2);
    picture.area_of(BLUE).unwrap().assert_is([10.0, 40.0, 50.0, 70.0], 0.2);
    assert!(picture.has_at(29.0, 30.0, [0, 0, 0]) && picture.has_at(31.0, 30.0, [255; 3]));
}

#[test]
fn a_text_in_a_row_wraps_in_what_its_neighbours_leave() {
    let ability = format!(r#"<g data-row="" data-gap="2">{}<text>{WORDS}</text></g>"#, square(8.0));
    let boxed = format!(r#"<text data-box="20 10 30 60" font-size="4">{WORDS}</text>"#);
    let fixed = r#"<rect x="10" y="10" width="8" height="8" fill="red"/>"#;
    assert_alike(&column("", &ability), &format!("{fixed}{boxed}"));
}

#[test]
fn the_texts_shrink_together_and_then_name_the_card() {
    let body = r#"<g data-column="10 10 40 20" font-size="5">
        <text fill="red">H</text><g data-column=""><text>{{ text }}</text></g></g>"#;
    let deck = |text: &str| Project::deck(body, &[&format!("name = 'Ferry', text = '{text}'")]);
    let letter_height = |text| deck(text).build(&[]).picture(0, 300).area_of(RED).unwrap().height();
    assert!(letter_height(WORDS) < 0.9 * letter_height("Short"));
    assert!(deck(WORDS).build(&[]).picture(0, 300).ink().unwrap().bottom <= 30.1);

    deck(&WORDS.repeat(6)).finds("text-overflow").on("Ferry").says("column");
    card(&row("", &square(9.0).repeat(5))).finds("text-overflow");
}

#[test]
fn a_column_can_have_one_size_on_every_card() {
    let body = r#"<g data-column="10 10 40 20" font-size="5" data-same-size="true">
        <text fill="red">H</text><text>{{ text }}</text></g>"#;
    let pdf = Project::deck(body, &["text = 'Short'", &format!("text = '{WORDS}'")]).build(&[]);
    let [short, long] = [0, 1].map(|page| pdf.picture(page, 300).area_of(RED).unwrap().height());
    assert_near(short, long, 0.1);
}

#[test]
fn values_of_other_meanings_stay_inert() {
    let shapes = r#"<rect x="20" y="20" width="5" height="5" data-grow="x" data-gaps="1"/>"#;
    for attribute in
        [r#"data-row="2""#, r#"data-column="""#, r#"data-column="1 2 0 4" data-gap="wide""#]
    {
        assert_alike(&format!("<g {attribute}>{shapes}</g>"), shapes);
    }
    for attribute in [r#"data-gap="wide""#, r#"data-align="center""#, r#"data-pading="2""#] {
        card(&column(attribute, &square(4.0))).finds("ignored-svg");
    }
}

#[test]
fn columns_and_rows_nest_as_deep_as_any_group() {
    let opened = r#"<g data-row=""><g data-column="">"#.repeat(40);
    let nested = format!("{opened}<text>{WORDS}</text>{}", "</g>".repeat(80));
    assert_alike(&column("", &nested), &column("", &format!("<text>{WORDS}</text>")));
}

#[test]
fn a_row_of_shapes_that_is_too_long_is_not_blamed_on_a_text() {
    let children = format!(r#"<text>Dragon</text><g data-row="">{}</g>"#, square(12.0).repeat(5));
    card(&column("", &children)).finds("text-overflow").says("a nested row").says("data-wrap");
}
