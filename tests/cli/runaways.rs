//! SVG that resvg could not draw in reasonable time or memory is refused, or is cut down to size.

use crate::support::Project;

fn card(body: &str) -> Project {
    Project::deck(body, &["name = \"Cog\""])
}

/// A filter on line 3 of the template, and a shape that has it.
fn filtered(attributes: &str, primitives: &str) -> Project {
    card(&format!(
        "\n<filter id=\"f\" {attributes}>{primitives}</filter>\n\
         <rect x=\"8\" y=\"8\" width=\"45\" height=\"60\" fill=\"teal\" filter=\"url(#f)\"/>"
    ))
}

#[test]
fn a_pattern_with_a_huge_tile_is_named_with_its_cure() {
    let pattern = |units: &str| {
        card(&format!(
            "\n<pattern id=\"dots\" width=\"30\" height=\"30\" {units}><circle r=\"3\"/></pattern>\n\
             <rect width=\"60\" height=\"80\" fill=\"url(#dots)\"/>"
        ))
    };
    let error = pattern("").finds("limit").at("card.svg", 3).says("tile of this pattern");
    assert!(error.text("hint").contains("patternUnits"));
    pattern("patternUnits=\"userSpaceOnUse\"").passes();
}

#[test]
fn a_tile_that_is_too_large_only_at_a_high_resolution_is_refused_there() {
    let project = card(
        "<pattern id=\"p\" width=\"4\" height=\"4\"><circle r=\"3\"/></pattern>\
         <rect width=\"60\" height=\"80\" fill=\"url(#p)\"/>",
    );
    project.passes();
    project.run(&["check", "--dpi", "1200"]).exits(1).complains("lower `dpi`");
}

#[test]
fn a_filter_that_would_take_minutes_is_named() {
    for primitive in [
        "<feMorphology radius=\"12\"/>",
        "<feTurbulence baseFrequency=\"0.2\" numOctaves=\"5000\"/>",
    ] {
        filtered("", primitive).finds("limit").at("card.svg", 3).says("this filter");
    }
    filtered("width=\"900\" height=\"900\"", "<feTile/>").finds("limit").says("region");
    filtered("", "<feMorphology radius=\"0.5\"/><feTurbulence numOctaves=\"6\"/>").passes();
}

#[test]
fn thousands_of_see_through_copies_are_refused() {
    let mut body = "<defs><rect id=\"n0\" width=\"60\" height=\"80\" opacity=\"0.2\"/>".to_owned();
    for level in 1..=3 {
        let copies = format!("<use href=\"#n{}\"/>", level - 1).repeat(20);
        body += &format!("<g id=\"n{level}\">{copies}</g>");
    }
    card(&format!("{body}</defs><use href=\"#n2\"/>")).passes();
    card(&format!("{body}</defs><use href=\"#n3\"/>")).finds("limit").says("see-through");
}

#[test]
fn a_vast_filter_region_draws_as_a_modest_one_does() {
    let shadow = "<feDropShadow dx=\"2\" dy=\"2\" stdDeviation=\"1\"/>";
    let picture = |region: &str| filtered(region, shadow).build(&["--dpi", "100"]).picture(0, 100);
    let vast = picture("x=\"-500\" y=\"-500\" width=\"1000\" height=\"1000\"");
    assert!(vast.difference(&picture("x=\"-0.5\" y=\"-0.5\" width=\"2\" height=\"2\"")) < 0.001);
    assert!(!vast.has_at(54.5, 40.0, [255, 255, 255]));
}

#[test]
fn a_shadow_crosses_the_seams_of_a_tiled_board() {
    let board = |shadow: &str| {
        let game = "[print]\ndpi = 60\n[boards.map]\nsize = \"400mm\"\ntemplate = \"map.svg\"\n";
        let bars: String = (0..8)
            .map(|bar| {
                format!("<rect x=\"{}\" y=\"15\" width=\"12\" height=\"350\"/>", 20 + bar * 45)
            })
            .collect();
        let template =
            format!("<svg viewBox=\"0 0 400 400\">{}</svg>", shadow.replace("BARS", &bars));
        Project::new(game).file("map.svg", template).build(&[])
    };
    let by_filter = board(
        "<filter id=\"s\"><feDropShadow dx=\"14\" dy=\"14\" stdDeviation=\"0\" flood-color=\"red\"/></filter>\
         <g filter=\"url(#s)\">BARS</g>",
    );
    let by_hand = board("<g fill=\"red\" transform=\"translate(14 14)\">BARS</g><g>BARS</g>");
    assert!(by_filter.pages() >= 4);
    for page in 0..by_filter.pages() {
        let picture = by_filter.picture(page, 30);
        let difference = picture.difference(&by_hand.picture(page, 30));
        assert!(difference < 0.01, "page {page}: {difference}");
    }
}

#[test]
fn clipped_and_faded_groups_look_the_same_on_every_tile() {
    let board = |body: &str| {
        let game = "[print]\ndpi = 40\n[boards.map]\nsize = \"500mm\"\ntemplate = \"map.svg\"\n";
        let clip = r#"<clipPath id="c"><circle cx="250" cy="250" r="230"/></clipPath>"#;
        let template = format!("<svg viewBox=\"0 0 500 500\">{clip}{body}</svg>");
        Project::new(game).file("map.svg", template).build(&[])
    };
    let by_groups = board(
        r#"<g transform="rotate(30 250 250)" opacity="0.8"><g clip-path="url(#c)"><rect width="500" height="500"/></g></g>"#,
    );
    let by_hand = board(r#"<circle cx="250" cy="250" r="230" fill-opacity="0.8"/>"#);
    assert!(by_groups.pages() >= 6);
    for page in 0..by_groups.pages() {
        let difference = by_groups.picture(page, 20).difference(&by_hand.picture(page, 20));
        assert!(difference < 0.005, "page {page}: {difference}");
    }
}

#[test]
fn a_build_removes_the_temporary_files_of_one_that_was_killed() {
    let project = card("");
    let a_minute_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(60);
    let leave = |name: &str| {
        let file = std::fs::File::create(project.path(name)).unwrap();
        file.set_modified(a_minute_ago).unwrap();
        file
    };
    drop(leave(".deckpress-dead.tmp"));
    drop(leave("notes.tmp"));
    let of_a_running_build = leave(".deckpress-live.tmp");
    of_a_running_build.lock().unwrap();
    project.build(&[]);
    let names = [".deckpress-dead.tmp", ".deckpress-live.tmp", "notes.tmp"];
    assert_eq!(names.map(|name| project.path(name).exists()), [false, true, true]);
}
