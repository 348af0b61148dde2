//! Iconify packs, `icons`, and `credits`.

use crate::support::card::card;
use crate::support::{Picture, Project, RED};

/// `flag` fills the left half of a box that is twice as wide as it is tall.
const PACK: &str = r#"{
  "prefix": "harbour", "width": 20, "height": 10, "left": 5,
  "info": { "name": "Harbour Signs", "author": { "name": "The Port" }, "license": { "title": "CC BY 4.0" } },
  "icons": {
    "flag": { "body": "<path fill='currentColor' d='M5 0h10v10H5z'/>" },
    "old-flag": { "body": "<circle cx='9' cy='5' r='4'/>", "hidden": true },
    "broken": { "body": "<path" }
  },
  "aliases": {
    "flag-right": { "parent": "flag", "hFlip": true },
    "flag-down": { "parent": "flag-right", "rotate": 1 },
    "circular": { "parent": "circular" }
  }
}"#;

fn with_pack(body: &str) -> Project {
    card(body).file("icons/signs.json", PACK)
}

fn rich(text: &str) -> String {
    format!(
        r#"<text data-box="5 5 53 70" font-size="3" fill="red">{{{{ "{text}" | rich }}}}</text>"#
    )
}

#[test]
fn an_icon_of_a_pack_is_art_with_its_aliases_flips_and_turns() {
    for (name, area) in [
        ("flag", [10.0, 20.0, 30.0, 40.0]),
        ("flag-right", [30.0, 20.0, 50.0, 40.0]),
        ("flag-down", [20.0, 30.0, 40.0, 50.0]),
    ] {
        let image = format!(
            r#"<image href="icons/signs/{name}.svg" x="10" y="10" width="40" height="40" color="red"/>"#
        );
        Picture::of(&with_pack(&image).exported("png", &[]), 300)
            .area_of(RED)
            .unwrap()
            .assert_is(area, 0.2);
    }
}

#[test]
fn an_icon_of_a_pack_prints_in_text_in_every_output() {
    for (output, picture) in
        with_pack(&rich(":signs/flag::signs/old-flag(2):")).in_every_output(&[])
    {
        assert!(picture.area_of(RED).is_some_and(|flag| flag.width() > 2.5), "{output}");
    }
}

#[test]
fn a_slip_gets_the_nearest_name() {
    with_pack(&rich(":signs/falg:")).finds("unknown-icon").says("did you mean `flag`?");
    with_pack(&rich(":flag-down:")).finds("unknown-icon").says("`:signs/flag-down:`");
}

#[test]
fn a_damaged_pack_is_an_error_only_if_it_is_used() {
    card(&rich(":star:")).file("icons/signs.json", "{").passes();
    for damaged in ["{", "[]", r#"{ "icons": 3 }"#] {
        card(&rich(":signs/flag:"))
            .file("icons/signs.json", damaged)
            .finds("bad-image")
            .says("Iconify");
    }
    with_pack(&rich(":signs/circular:")).finds("bad-image").says("`circular`");
    with_pack(&rich(":signs/broken:")).finds("bad-image").says("`broken`");
    with_pack(&rich(":signs/flag:"))
        .file("icons/signs.info.json", "{")
        .finds("bad-image")
        .says("info.json");
}

#[test]
fn only_a_change_to_an_icon_that_a_card_shows_changes_it() {
    let project = with_pack(&rich(":signs/flag:"));
    project.build(&["--mark-printed"]);
    project.edit("icons/signs.json", "r='4'", "r='3'");
    assert!(!project.run(&["diff", "--changed"]).stdout.contains("Ferry"));
    project.edit("icons/signs.json", "h10v10", "h9v10");
    project.run(&["diff", "--changed"]).prints("Ferry");
}

#[test]
fn the_command_searches_every_icon() {
    let project = Project::empty().file("data/tide/game.toml", "").file("icons/signs.json", PACK);
    let found = project.run(&["icons", "FLAG"]).succeeds_quietly().stdout;
    assert_eq!(found, ":flag:\n:signs/flag:\n:signs/flag-down:\n:signs/flag-right:\n");
    assert_eq!(project.run(&["icons", "down", "flag"]).stdout, ":signs/flag-down:\n");
    Project::empty().run(&["icons", "swrod"]).exits(0).complains("did you mean `sword`?");
}

#[test]
fn the_packs_that_are_used_are_credited() {
    let credits = "{% for it in credits %}{{ it.author }}, {{ it.licence }};{% endfor %}";
    let project = with_pack(&format!(
        r#"{}<text x="5" y="50" font-size="3">{credits}</text>"#,
        rich(":signs/flag:")
    ))
    .file("icons/unused.json", PACK.replace("The Port", "Nobody"));
    assert_eq!(project.build(&[]).text(0), "The Port, CC BY 4.0;");

    project.write(
        "icons/signs.info.json",
        r#"{ "author": { "name": "The Quay" }, "license": { "title": "MIT" } }"#,
    );
    project.write("rules.md", "Sail.");
    project.append("game.toml", "[game]\nrulebook = 'rules.md'");
    let contents = project.build(&["--paper", "a4"]).text(0);
    assert!(contents.contains("Icons made by The Quay, from signs, under MIT."), "{contents}");
    assert!(!contents.contains("Nobody"));
}
