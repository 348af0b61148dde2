//! Text that fills a shape or keeps clear of one.

use crate::support::card::{assert_alike, card, drawn};
use crate::support::{Picture, Project, RED, assert_near};

const WORDS: &str = "The ferry crosses the harbour twice a day, whatever the weather may do, and \
    takes on board all who wait at the steps with their bicycles, their baskets and their dogs.";
const DISC: &str = r#"<circle id="disc" cx="40" cy="25" r="10" fill="none"/>"#;

fn text(attributes: &str) -> String {
    format!(r#"<text font-size="4" fill="red" {attributes}>{WORDS}</text>"#)
}

fn avoiding() -> String {
    text(r##"data-box="5 10 53 70" data-avoid="#disc""##)
}

/// How near to a point and how far from it the red letters come.
fn distances(picture: &Picture, x: f64, y: f64) -> (f64, f64) {
    let ink = picture.area_of(RED).unwrap();
    let steps = |from: f64, to: f64| {
        (0..((to - from) * 10.0) as u32).map(move |it| from + f64::from(it) / 10.0)
    };
    let points =
        steps(ink.left, ink.right).flat_map(|x| steps(ink.top, ink.bottom).map(move |y| (x, y)));
    let distances =
        points.filter(|(x, y)| picture.has_at(*x, *y, RED)).map(|it| (it.0 - x).hypot(it.1 - y));
    distances.fold((f64::MAX, 0.0), |(least, most), it| (least.min(it), most.max(it)))
}

fn words(project: &Project) -> String {
    project.build(&[]).lines(0).join(" ")
}

#[test]
fn text_keeps_clear_of_a_shape_in_every_output() {
    let project = card(&(avoiding() + DISC));
    assert_eq!(words(&project), WORDS);
    for (output, picture) in project.in_every_output(&[]) {
        let (nearest, _) = distances(&picture, 40.0, 25.0);
        assert!((11.5..14.0).contains(&nearest), "{output}: {nearest}");
    }
    let wide_gap = text(r##"data-box="5 10 53 70" data-avoid="#disc" data-gap="5""##);
    assert!(distances(&drawn(&(wide_gap + DISC)), 40.0, 25.0).0 > 14.9);
}

#[test]
fn a_shape_counts_where_it_is_drawn() {
    for disc in [
        r#"<g transform="translate(30 5) scale(2)"><circle id="disc" cx="5" cy="10" r="5" fill="none"/></g>"#,
        r#"<svg x="30" y="15" width="20" height="20" viewBox="-1 -1 2 2"><circle id="disc" r="1" fill="none"/></svg>"#,
        r#"<g data-column="30 5 20 50"><rect height="10" fill="none"/><circle id="disc" r="10" fill="none"/></g>"#,
        r##"<defs><circle id="c" r="10" fill="none"/></defs><use id="disc" href="#c" x="40" y="25"/>"##,
        r#"<clipPath id="c"><circle cx="40" cy="25" r="10"/></clipPath><rect id="disc" width="63" height="88" fill="none" clip-path="url(#c)"/>"#,
    ] {
        assert_alike(&(avoiding() + disc), &(avoiding() + DISC));
    }
}

#[test]
fn a_shape_that_is_far_off_or_left_out_changes_nothing() {
    let plain = text(r#"data-box="5 10 53 70""#);
    assert_alike(
        &(avoiding() + r#"<rect id="disc" y="86" width="9" height="2" fill="none"/>"#),
        &plain,
    );
    assert_alike(&format!("{}{{% if false %}}{DISC}{{% endif %}}", avoiding()), &plain);
    assert_alike(&text(r#"data-box="5 10 53 70" data-avoid="yes" data-shape="round""#), &plain);
    card(&(avoiding() + &DISC.replace("disc", "disk"))).finds("ignored-svg").says("`disk`");
    card(&(text(r##"x="9" y="9" data-avoid="#disc" data-bleed="true""##) + DISC))
        .finds("ignored-svg")
        .says("data-box");
}

#[test]
fn text_fills_a_circle_and_is_centred_in_it() {
    let circle = r#"<circle id="ring" cx="30" cy="40" r="25" fill="none"/>"#;
    let body = text(r##"data-shape="#ring" data-valign="middle" text-anchor="middle""##) + circle;
    assert_eq!(words(&card(&body)), WORDS);
    let picture = drawn(&body);
    assert!((22.0..25.0).contains(&distances(&picture, 30.0, 40.0).1));
    assert_near(picture.area_of(RED).unwrap().centre().1, 40.0, 1.0);
}

#[test]
fn text_with_no_room_names_its_card() {
    let small = r#"<circle id="disc" cx="30" cy="40" r="5"/>"#;
    card(&(small.to_owned() + &text(r##"data-shape="#disc""##))).finds("text-overflow").on("Ferry");
    let cover = r#"<rect id="disc" width="63" height="88" fill="none"/>"#;
    card(&(avoiding() + cover)).finds("text-overflow").says("shapes");
}

#[test]
fn a_text_in_a_column_grows_round_a_shape_and_pushes_the_next_child_down() {
    let children = text(r##"data-avoid="#disc""##) + r#"<rect height="1" fill="blue"/>"#;
    let picture = drawn(&format!(r#"<g data-column="5 10 53 70">{children}</g>{DISC}"#));
    let boxed = drawn(&(avoiding() + DISC)).area_of(RED).unwrap();
    picture
        .area_of(RED)
        .unwrap()
        .assert_is([boxed.left, boxed.top, boxed.right, boxed.bottom], 0.1);
    assert_near(picture.area_of([0, 0, 255]).unwrap().top, boxed.bottom + 0.5, 0.6);
}

#[test]
fn two_texts_may_avoid_each_other() {
    let body = r##"<text id="a" data-box="5 5 30 20" data-avoid="#b" font-size="4">Ferry</text>
        <text id="b" data-box="25 15 30 20" data-avoid="#a #b" font-size="4">Barge</text>"##;
    assert_eq!(words(&card(body)), "Ferry Barge");
}

#[test]
fn inkscapes_text_passes_both_sides_of_a_shape_and_flows_on_into_the_next_frame() {
    let shapes = r#"<defs><rect id="a" x="4" y="5" width="56" height="15"/><rect id="b" x="4" y="50" width="56" height="30"/></defs>
        <rect id="post" x="28" y="0" width="8" height="40" fill="none" style="shape-margin:1"/>"#;
    let body = text(r#"style="shape-inside:url(#a) url(#b);shape-subtract:url(#post)""#) + shapes;
    let letters = drawn(&body).patches(RED);
    let (upper, lower): (Vec<_>, Vec<_>) = letters.into_iter().partition(|it| it.bottom < 20.1);
    assert!(upper.iter().all(|it| it.right < 27.1 || it.left > 36.9));
    assert!(upper.iter().any(|it| it.left > 36.9) && upper.iter().any(|it| it.right < 27.1));
    assert!(!lower.is_empty() && lower.iter().all(|it| it.top > 49.9));
}

#[test]
fn no_letter_touches_a_shape_and_none_is_lost() {
    let mut random = fastrand::Rng::with_seed(18);
    for valign in ["top", "middle", "bottom"].repeat(3) {
        let [x, y, radius] = [5..58, 10..60, 2..16].map(|range| f64::from(random.u8(range)));
        let disc = format!(r#"<circle id="disc" cx="{x}" cy="{y}" r="{radius}" fill="none"/>"#);
        let body =
            text(&format!(r##"data-box="5 10 53 70" data-avoid="#disc" data-valign="{valign}""##))
                + &disc;
        let pdf = card(&body).build(&[]);
        assert_eq!(pdf.lines(0).join(" "), WORDS, "{body}");
        assert!(distances(&pdf.picture(0, 200), x, y).0 > radius + 1.4, "{body}");
    }
}

#[test]
fn a_group_or_a_link_may_give_a_text_its_place_among_the_shapes() {
    let in_group = format!(r##"<g data-avoid="#disc">{}</g>"##, text(r#"data-box="5 10 53 70""#));
    let moved = text(r##"id="words" data-box="0 0 53 70" data-avoid="#disc""##);
    let linked = format!(r##"<defs>{moved}</defs><use href="#words" x="5" y="10"/>"##);
    let after_twin = avoiding() + r#"<rect id="disc" width="1" height="1" fill="none"/>"#;
    for body in [in_group, linked, after_twin] {
        assert_alike(&(body + DISC), &(avoiding() + DISC));
    }
    card(&(avoiding().replace('#', "") + DISC)).finds("ignored-svg").says("\"#disc\"");
}

#[test]
fn a_copy_of_a_text_avoids_the_shapes_where_the_copy_stands() {
    let original = text(r##"id="words" data-box="5 -90 53 70" data-avoid="#disc""##);
    let linked = format!(r##"<g display="none">{original}</g><use href="#words" y="100"/>"##);
    assert_alike(&(linked + DISC), &(avoiding() + DISC));
}

#[test]
fn a_shape_in_a_column_counts_with_its_stroke() {
    let stroked = r#"id="disc" height="20" fill="none" stroke="blue" stroke-width="8""#;
    let in_column = format!(r#"<g data-column="35 20 20 20"><rect {stroked}/></g>"#);
    let placed = format!(r#"<rect x="35" y="20" width="20" {stroked}/>"#);
    assert_alike(&(avoiding() + &in_column), &(avoiding() + &placed));
}

#[test]
fn a_shape_in_a_column_is_found_in_its_place_whichever_is_drawn_first() {
    let column = format!(
        r#"<g data-column="5 5 53 80">{}<rect id="bar" width="20" height="8" fill="none"/></g>"#,
        text(r##"data-avoid="#disc" opacity="0""##)
    );
    let words = text(r##"data-box="5 25 53 60" data-avoid="#bar""##);
    assert_alike(&format!("{words}{column}{DISC}"), &format!("{column}{words}{DISC}"));
}

#[test]
fn a_column_that_a_very_tall_shape_covers_does_not_fit() {
    let wall = r#"<rect id="wall" width="64" height="9000" fill="none"/>"#;
    let column = format!(r#"<g data-column="3 3 57 82">{}</g>"#, text(r##"data-avoid="#wall""##));
    card(&(column + wall)).finds("text-overflow").says("does not fit");
}
