//! The part of a picture that is shown: `data-focus`, `data-zoom`, and one element of a file.

use image::{ImageFormat, Rgba, RgbaImage};

use crate::support::card::card;
use crate::support::painting::encoded;
use crate::support::{BLUE, Picture, Project, RED};

/// A blue picture of 2 to 1, with a red square whose centre is at 30% across and 25% down.
fn with_marked_picture(attributes: &str) -> Project {
    let pixel = |x, y| {
        let is_mark = (550..650).contains(&x) && (200..300).contains(&y);
        Rgba(if is_mark { [255, 0, 0, 255] } else { [0, 0, 255, 255] })
    };
    let image = format!(
        r#"<image href="wide.png" x="10" y="10" width="40" height="40" preserveAspectRatio="xMidYMid slice" {attributes}/>"#
    );
    card(&image).file("wide.png", encoded(RgbaImage::from_fn(2000, 1000, pixel), ImageFormat::Png))
}

fn picture(project: &Project) -> Picture {
    Picture::of(&project.exported("png", &[]), 300)
}

#[test]
fn a_crop_is_centred_on_its_focus_in_every_output() {
    let project = with_marked_picture(r#"data-focus="30% 25%" data-zoom="2""#);
    for (_, picture) in project.in_every_output(&[]) {
        picture.area_of(RED).unwrap().assert_is([26.0, 26.0, 34.0, 34.0], 0.3);
        picture.area_of(BLUE).unwrap().assert_is([10.0, 10.0, 50.0, 50.0], 0.3);
    }
}

#[test]
fn a_crop_stops_at_the_edges_and_takes_the_usual_spellings() {
    for (attributes, left, top) in [
        (r#"data-focus="30% 25%""#, 28.0, 18.0),
        (r#"data-focus="30,0 %, 25 %" data-zoom="""#, 28.0, 18.0),
        (r#"data-focus="top left""#, 32.0, 18.0),
        (r#"data-focus="0% 0%" data-zoom="1,25""#, 37.5, 20.0),
        (r#"data-focus="eyes" data-zoom="far""#, 12.0, 18.0),
    ] {
        let picture = picture(&with_marked_picture(attributes));
        let mark = picture.area_of(RED).unwrap();
        assert!((mark.left - left).hypot(mark.top - top) < 0.3, "{attributes}: {mark:?}");
        picture.area_of(BLUE).unwrap().assert_is([10.0, 10.0, 50.0, 50.0], 0.3);
    }
}

#[test]
fn a_zoom_counts_against_the_resolution() {
    with_marked_picture(r#"data-zoom="500%""#).finds("low-resolution");
}

#[test]
fn a_look_crops_by_fields_and_does_not_print_them() {
    for look in ["classic", "full-art", "party", "playing-card"] {
        let project = with_marked_picture("");
        let card = format!(
            "name = 'Ferry', art = 'wide.png', text = 'Sail.', template = 'builtin/{look}.svg'"
        );
        project.edit(
            "game.toml",
            r#"name = "Ferry""#,
            &format!("{card}, focus = '30% 25%', zoom = 1.5"),
        );
        let pdf = project.build(&[]);
        assert!(!pdf.text(0).contains("30%") && !pdf.text(0).contains("1.5"), "{look}");
        project.edit("game.toml", "30% 25%", "90% 90%");
        assert!(project.build(&[]).picture(0, 50).difference(&pdf.picture(0, 50)) > 0.0, "{look}");
    }
}

const SHEET: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" style="display:none">
<symbol id="tall" viewBox="0 0 1 2"><rect width="1" height="2" fill="currentColor"/></symbol>
<g transform="translate(500 70) scale(2 1)" fill="red">
  <rect id="wide" width="9" height="9" display="none"/><circle r="900" fill="blue"/>
</g>
<view id="corner" viewBox="500 70 4 4"/><g id="empty"/>
</svg>"##;

fn with_sprite(id: &str) -> Project {
    card(&format!(
        r#"<image href="sheet.svg#{id}" x="10" y="10" width="20" height="20" color="red"/>"#
    ))
    .file("art/sheet.svg", SHEET)
}

#[test]
fn a_sprite_is_one_element_with_what_it_inherits() {
    for (_, picture) in with_sprite("wide").in_every_output(&[]) {
        picture.ink().unwrap().assert_is([10.0, 15.0, 30.0, 25.0], 0.3);
        assert!(picture.has_at(20.0, 20.0, RED));
    }
    picture(&with_sprite("tall")).area_of(RED).unwrap().assert_is([15.0, 10.0, 25.0, 30.0], 0.3);
    picture(&with_sprite("corner")).area_of(BLUE).unwrap().assert_is([10.0, 10.0, 30.0, 30.0], 0.3);
    assert!(picture(&with_sprite("")).ink().is_none());
}

#[test]
fn a_sprite_that_is_not_there_is_an_error_at_the_template() {
    with_sprite("tal").finds("bad-image").at("card.svg", 2).says("`tall`");
    with_sprite("empty").finds("bad-image").says("draws nothing");
}

#[test]
fn a_sprite_may_lie_in_an_inner_picture() {
    let inner = r#"<svg x="50" width="50" height="50" viewBox="0 0 10 10">
        <rect id="inner" x="2" y="2" width="4" height="4" fill="red"/></svg></svg>"#;
    let project = with_sprite("inner").file("art/sheet.svg", SHEET.replace("</svg>", inner));
    picture(&project).area_of(RED).unwrap().assert_is([10.0, 10.0, 30.0, 30.0], 0.3);
}
