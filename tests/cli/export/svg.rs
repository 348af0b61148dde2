//! `export svg`.

use resvg::{tiny_skia, usvg};

use crate::support::{Picture, Project};

const BODY: &str = "<linearGradient id=\"g\"><stop stop-color=\"gold\"/><stop offset=\"1\" stop-color=\"teal\"/></linearGradient>\
    <filter id=\"blur\"><feGaussianBlur stdDeviation=\"1\"/></filter>\
    <rect width=\"63.5\" height=\"88.9\" fill=\"url(#g)\"/>\
    <image href=\"art.png\" x=\"5\" y=\"40\" width=\"10\" height=\"10\"/>\
    <circle cx=\"40\" cy=\"50\" r=\"8\" fill=\"url(#g)\" stroke=\"black\"/>\
    <text data-box=\"5 5 50 30\" font-size=\"6\" fill=\"navy\">{{ name | rich }}</text>\
    <circle cx=\"20\" cy=\"70\" r=\"6\" filter=\"url(#blur)\"/>";

fn project() -> Project {
    let project = Project::deck(BODY, &[r#"name = "Salt & <b>Pepper</b> :coin: **twice**""#]);
    image::RgbImage::from_pixel(200, 200, [255, 0, 0].into())
        .save(project.path("art.png"))
        .unwrap();
    project
}

#[test]
fn it_draws_as_the_png_does_with_no_font_or_other_file() {
    let project = project();
    for (bleed, size) in
        [("0mm", r#"width="63.5mm" height="88.9mm""#), ("0.1in", r#"width="68.58mm""#)]
    {
        for kind in ["svg", "png"] {
            project.run(&["export", kind, "--bleed", bleed, "-o", kind]).succeeds_quietly();
        }
        let [name, png] = ["svg", "png"].map(|kind| format!("{kind}/{}", project.files(kind)[0]));
        let text = project.read(&name);
        let expected = project.image(&png);
        assert!(text.contains(size), "{size}");
        let tree = usvg::Tree::from_str(&text, &usvg::Options::default()).unwrap();
        let mut drawn = tiny_skia::Pixmap::new(expected.width(), expected.height()).unwrap();
        let scale = expected.width() as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut drawn.as_mut());
        let differing =
            drawn.data().iter().zip(expected.iter()).filter(|(a, b)| a.abs_diff(**b) > 100);
        assert!(differing.count() < 300);
    }
}

#[test]
fn card_text_stays_text() {
    let project = project();
    project.run(&["export", "svg", "-o", "out"]).succeeds_quietly();
    let text = project.read(&format!("out/{}", project.files("out")[0]));
    let document = roxmltree::Document::parse(&text).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("Salt & <b>Pepper</b> :coin: **twice**"));
    assert!(!document.descendants().any(|node| node.has_tag_name("b")));
}

#[test]
fn svg_art_is_shapes_and_its_ids_are_its_own() {
    let gradient = |colour: &str| {
        format!(
            r#"<linearGradient id="g"><stop stop-color="{colour}"/><stop offset="1" stop-color="{colour}"/></linearGradient>"#
        )
    };
    let art = format!(
        r#"<svg viewBox="0 0 2 2">{}<circle cx="1" cy="1" r="9" fill="url(#g)"/></svg>"#,
        gradient("red")
    );
    let body = format!(
        r#"{}<g opacity="0.999"><image href="dot.svg" x="5" y="5" width="9" height="9"/>
        <image href="dot.svg" x="5" y="20" width="30" height="9" preserveAspectRatio="xMidYMid slice"/>
        <rect y="50" width="9" height="9" fill="url(#g)"/></g>"#,
        gradient("blue")
    );
    let project = Project::deck(&body, &["name = 'Dot'"]).file("dot.svg", art);
    let [svg, png] = ["svg", "png"].map(|format| Picture::of(&project.exported(format, &[]), 300));
    assert!(svg.difference(&png) < 0.001);
    let text = project.read("svg/cards_dot.svg");
    let ids: Vec<_> = text.split(" id=\"").skip(1).map(|rest| rest.split('"').next()).collect();
    assert_eq!(ids.iter().collect::<std::collections::HashSet<_>>().len(), ids.len(), "{text}");
    assert!(!text.contains("<image"));
}
