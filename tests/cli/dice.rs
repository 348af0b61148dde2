//! Dice, as nets and as stickers. `src/sheet/folding_tests.rs` folds the nets.

use serde_json::Value;

use crate::support::{Project, RED};

const FACE: &str = r#"<svg><rect width="100%" height="100%" fill="red"/>
<text x="{{ deck.width / 2 }}" y="{{ deck.height * 0.7 }}" font-size="3" text-anchor="middle">{{ name }}</text></svg>"#;

/// A die whose faces are called F1, F2 and so on. Its table starts on line 1.
fn die(faces: usize, keys: &str) -> Project {
    let faces: String = (1..=faces).map(|number| format!("{{ name = 'F{number}' }},\n")).collect();
    Project::new(&format!(
        "[dice.fate]\nsize = '20mm'\n{keys}\nfaces = [\n{faces}]\n[game]\nname = 'Dice'\n"
    ))
    .file("face.svg", FACE)
}

fn own_die(faces: usize, keys: &str) -> Project {
    die(faces, &format!("template = 'face.svg'\n{keys}"))
}

fn count(text: &str, word: &str) -> usize {
    text.match_indices(word)
        .filter(|(at, _)| !text[at + word.len()..].starts_with(char::is_numeric))
        .count()
}

#[test]
fn a_net_has_each_face_once_at_true_size_and_its_tabs() {
    for (faces, tabs, sides) in [
        (4, 3, [34.6, 40.0]),
        (6, 7, [60.0, 80.0]),
        (8, 5, [52.0, 70.0]),
        (12, 19, [80.6, 163.3]),
        (20, 11, [52.0, 110.0]),
    ] {
        let pdf = own_die(faces, "").build(&[]);
        let text = pdf.text(0);
        assert!((1..=faces).all(|number| count(&text, &format!("F{number}")) == 1), "{text}");
        assert_eq!(count(&text, "glue"), tabs);
        let red = pdf.picture(0, 200).area_of(RED).unwrap();
        let measured = [red.width().min(red.height()), red.width().max(red.height())];
        assert!(
            std::iter::zip(measured, sides).all(|(a, b)| (a - b).abs() < 1.5),
            "d{faces}: {measured:?}"
        );
    }
}

#[test]
fn the_built_in_look_suits_every_die() {
    for faces in [4, 6, 8, 12, 20] {
        for form in ["net", "stickers"] {
            let text = die(faces, &format!("form = '{form}'"))
                .build(&["--strict", "--ink", "low"])
                .text(0);
            assert_eq!(count(&text, "F4"), if faces == 4 { 3 } else { 1 });
        }
    }
}

#[test]
fn copies_are_whole_dice_and_a_face_with_copies_takes_several_places() {
    let game = "[game]\nplayers = 2\n[dice.fate]\nsize = '16mm'\ncopies = 'players'\nsource = 'faces.csv'\n\
        [[rules]]\nin = 'fate'\ncount = 6\n[[rules]]\nassert = 'dice.fate.copies == 2'";
    let project = Project::new(game).file("faces.csv", "Name;Qty\nHit;2\nMiss;4\n");
    for form in ["net", "stickers"] {
        project.write("game.toml", game.replace("size", &format!("form = '{form}'\nsize")));
        let hits = |flags: &[&str]| count(&project.build(flags).text(0), "Hit");
        assert_eq!([hits(&[]), hits(&["--copies", "1"]), hits(&["--copies", "3"])], [4, 2, 6]);
    }
}

#[test]
fn a_repeated_result_of_a_four_sided_die_is_at_two_corners() {
    let game = "[dice.fate]\nsize = '30mm'\nfaces = [{ name = 'A!', copies = 2 }, { name = 'B!' }, { name = 'C!' }]";
    let text = Project::new(game).build(&[]).text(0);
    assert_eq!([count(&text, "B!"), count(&text, "C!"), count(&text, "A!")], [3, 3, 6]);
}

#[test]
fn one_changed_face_reprints_the_whole_net_but_only_its_own_sticker() {
    for (form, others) in [("net", 1), ("stickers", 0)] {
        let project = own_die(6, &format!("form = '{form}'")).committed();
        project.edit("game.toml", "F2", "Two");
        project.run(&["build", "--since", "HEAD", "-o", "out.pdf"]).exits(0);
        let text = project.pdf().text(0);
        assert_eq!([count(&text, "Two"), count(&text, "F5")], [1, others]);
    }
}

#[test]
fn faces_that_change_places_reprint_a_net() {
    let project = own_die(6, "").committed();
    project.edit(
        "game.toml",
        "{ name = 'F1' },\n{ name = 'F2' },",
        "{ name = 'F2' },\n{ name = 'F1' },",
    );
    project.run(&["build", "--since", "HEAD", "-o", "out.pdf"]).exits(0);
    assert_eq!(count(&project.pdf().text(0), "glue"), 7);
}

#[test]
fn a_die_is_translated() {
    let game = "[game]\nlanguages = ['en', 'de']\n[dice.fate]\nsize = '20mm'\nfaces = [{ name = 'Hit', name_de = 'Treffer', copies = 6 }]";
    assert_eq!(count(&Project::new(game).build(&["--lang", "de"]).text(0), "Treffer"), 6);
}

#[test]
fn a_die_that_cannot_be_made_is_an_error_with_its_cure() {
    die(7, "").finds("bad-value").at("game.toml", 1).says("has 7").says("bring it to 8");
    die(3, "").finds("bad-value").says("copies = 2");
    die(21, "").finds("bad-value").says("two dice");
    die(6, "defaults = { back = 'face.svg' }").finds("bad-value").says("remove `back`");
    for (size, code, cure) in [
        ("20x30mm", "bad-value", "one length"),
        ("2mm", "bad-value", "at least"),
        ("90mm", "bad-layout", "smaller `size`"),
    ] {
        let project = die(6, "");
        project.edit("game.toml", "20mm", size);
        project.finds(code).says(cure);
    }
}

#[test]
fn a_box_is_deep_enough_for_its_dice() {
    let project = die(6, "");
    project.append("game.toml", "[decks.cards]\ncards = [{ copies = 10 }]\n[boxes.all]\nstyle = 'two-piece'\nholds = ['fate', 'cards']\ntemplate = 'lid.svg'");
    project.write("lid.svg", r#"<svg><text x="9" y="20" font-size="4">{{ box.count }} in {{ box.depth | round(precision=1) }}</text></svg>"#);
    assert!(project.build(&["--only", "all"]).text(0).contains("11 in 24.7"));
}

fn on_tabletop(project: &Project) -> Vec<Value> {
    project.run(&["export", "tts", "-o", "out", "--base-url", "https://example.com"]).exits(0);
    let name = project.files("out").into_iter().find(|name| name.ends_with(".json")).unwrap();
    let saved: Value = serde_json::from_str(&project.read(&format!("out/{name}"))).unwrap();
    saved["ObjectStates"].as_array().unwrap().clone()
}

#[test]
fn on_a_tabletop_a_cube_rolls_and_any_other_die_is_a_bag_of_faces() {
    let project = own_die(6, "copies = 2");
    project.write(
        "face.svg",
        r#"<svg><rect width="100%" height="100%" fill="rgb({{ index }},0,0)"/></svg>"#,
    );
    let dice = on_tabletop(&project);
    assert_eq!(Vec::from_iter(dice.iter().map(|die| &die["Name"])), ["Custom_Dice"; 2]);
    let url = dice[0]["CustomImage"]["ImageURL"].as_str().unwrap();
    let picture = project.image(&url.replace("https://example.com", "out"));
    assert_eq!(picture.dimensions(), (2048, 2048));
    let row = |y| [30, 1024, 2016].map(|x| picture.get_pixel(x, y)[0]);
    assert_eq!([row(720), row(2018)], [[2, 4, 5], [1, 3, 6]]);

    let bags = on_tabletop(&own_die(8, ""));
    assert_eq!(bags[0]["ContainedObjects"].as_array().unwrap().len(), 8);
}

#[test]
fn on_a_tabletop_a_standee_is_a_figure() {
    let project = Project::new(
        "[tokens.heroes]\nsize = '25x40mm'\nstandee = true\npieces = [{ name = 'Ann' }]",
    );
    assert_eq!(on_tabletop(&project)[0]["Name"], "Figurine_Custom");
}

#[test]
fn a_four_sided_die_shows_the_colour_of_each_result() {
    let game = "[dice.fate]\nsize = '30mm'\nfaces = [{ name = 'Hit', copies = 3, colour = 'blue' }, { colour = 'red' }]";
    let project = Project::new(game);
    assert!(project.build(&[]).picture(0, 100).area_of(RED).is_some());
    project.run(&["audit"]).exits(0);
}

#[test]
fn a_misspelt_icon_is_reported() {
    let game =
        "[dice.fate]\nsize = '20mm'\nfaces = [{ icon = 'sword', copies = 5 }, { icon = 'sheild' }]";
    Project::new(game).finds("missing-file").says("shield");
}

#[test]
fn stickers_share_a_sheet_only_with_stickers() {
    let game = "[print]\npacking = 'tight'\n[tokens.coins]\nsize = '20mm'\npieces = [{}]\n\
        [dice.one]\nsize = '20mm'\nform = 'stickers'\nfaces = [{ value = 6, copies = 5 }, { value = 9 }]\n\
        [dice.two]\nsize = '14mm'\nform = 'stickers'\nfaces = [{ copies = 6 }]";
    let pdf = Project::new(game).build(&[]);
    assert_eq!(pdf.pages(), 2);
    assert!(pdf.text(1).contains("6.") && pdf.text(1).contains("9."), "a 6 and a 9 are dotted");
}
