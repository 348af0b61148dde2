//! `export png`, and what every export shares.

mod cut;
mod press;
mod shop;
mod svg;
mod tabletop;
mod transparent;

use image::RgbaImage;

use crate::support::{Project, assert_near, svg};

/// Exports PNG files into an emptied `out`, and returns their names.
fn export(project: &Project, flags: &[&str]) -> Vec<String> {
    let _ = std::fs::remove_dir_all(project.path("out"));
    project.run(&[&["export", "png", "-o", "out"], flags].concat()).succeeds_quietly();
    project.files("out")
}

fn picture(project: &Project, name: &str) -> RgbaImage {
    project.image(&format!("out/{name}"))
}

#[test]
fn names_are_safe_and_unique_and_do_not_depend_on_the_selection() {
    let project = Project::new(
        "[decks.Big_Deck]\ncards = [{ name = \"../Gull\" }, { name = \"gull\", back = \"builtin/back.svg\" }, { name = \"???\", copies = 3 }]",
    );
    let second = ["big-deck_gull_2.png", "big-deck_gull_2_back.png"];
    assert_eq!(
        export(&project, &[]),
        ["big-deck_gull.png", second[0], second[1], "big-deck_unnamed.png"]
    );
    assert_eq!(export(&project, &["--where", "index == 2"]), second);
}

#[test]
fn a_picture_has_its_size_its_dpi_and_bleed_on_request() {
    let project =
        Project::deck(r#"<rect width="63.5" height="88.9" fill="red"/>"#, &[r#"name = "a""#]);
    export(&project, &[]);
    assert_eq!(picture(&project, "cards_a.png").dimensions(), (750, 1050));
    export(&project, &["--dpi", "200", "--bleed", "0.125in"]);
    let bled = picture(&project, "cards_a.png");
    assert_eq!(bled.dimensions(), (550, 750));
    assert_eq!(bled[(0, 0)].0, [255, 0, 0, 255]);
    let file = std::io::Cursor::new(std::fs::read(project.path("out/cards_a.png")).unwrap());
    let per_metre = png::Decoder::new(file).read_info().unwrap().info().pixel_dims.unwrap().xppu;
    assert_near(f64::from(per_metre) * 0.0254, 200.0, 0.01);
}

#[test]
fn shared_layers_give_the_pixels_of_a_card_drawn_alone() {
    let body = "<rect x=\"3\" y=\"3\" width=\"50\" height=\"70\" rx=\"4\" fill=\"gold\"/>\
                <text data-box=\"6 6 40 30\" font-size=\"5\" fill=\"navy\">{{ name }}</text>\
                <circle cx=\"20\" cy=\"12\" r=\"9\" fill=\"red\" fill-opacity=\"0.5\"/>";
    let project =
        Project::deck(body, &[r#"name = "Gull""#, r#"name = "Tern""#, r#"name = "Skua""#]);
    export(&project, &[]);
    let shared = picture(&project, "cards_tern.png");
    export(&project, &["--where", "name == 'Tern'"]);
    let alone = picture(&project, "cards_tern.png");
    assert!(shared.iter().zip(alone.iter()).all(|(a, b)| a.abs_diff(*b) <= 2));
    assert!(shared.pixels().any(|pixel| pixel.0 == [128, 0, 64, 255]), "navy under half red");
}

#[test]
fn a_round_token_is_cut_out_and_a_board_is_whole() {
    let project = Project::new(
        "[tokens.t]\nshape = \"circle\"\nsize = \"1in\"\npieces = [{ name = \"a\" }]\n[boards.b]\nsize = \"20x10in\"",
    );
    let names = export(&project, &["--dpi", "50"]);
    let token = picture(&project, "t_a.png");
    assert_eq!([token[(1, 1)].0[3], token[(25, 25)].0[3]], [0, 255]);
    assert_eq!(picture(&project, &names[0]).dimensions(), (1000, 500));
    project.run(&["export", "png", "--dpi", "2400"]).exits(1).complains("megapixels");
}

#[test]
fn a_game_with_errors_is_not_exported() {
    let project = Project::deck("", &["n = 1"]).file("card.svg", svg(r#"<image href="no.png"/>"#));
    project.run(&["export", "png"]).exits(1).complains("not exported");
    assert!(!project.path("output").exists());
}

#[cfg(unix)]
#[test]
fn a_linked_folder_cannot_steer_the_pictures_out_of_the_project() {
    let elsewhere = Project::empty();
    let project = Project::empty().file("a.csv", "name\nGull").file("output/keep", "");
    std::os::unix::fs::symlink(elsewhere.path(""), project.path("output/a-png")).unwrap();
    project.run(&["export", "png", "a.csv"]).exits(1).complains("outside-root");
    assert_eq!(std::fs::read_dir(elsewhere.path("")).unwrap().count(), 0);
}

#[test]
fn names_that_a_file_system_would_confuse_differ() {
    let project = Project::new(
        "[decks.a]\ncards = [{ name = \"οδος\" }, { name = \"οδοσ\" }, { name = \"é\" }, { name = \"e\\u0301\" }]\n[decks.A]\ncards = [{ name = \"é\" }]\n[decks.con]\ncards = [{}]",
    );
    assert_eq!(
        export(&project, &["--dpi", "36"]),
        ["a-2_é.png", "a_é.png", "a_é_2.png", "a_οδοσ.png", "a_οδοσ_2.png", "con-2_con-1.png"]
    );
}

#[test]
fn force_crosses_out_the_faulty_card_and_still_fails() {
    let project = Project::deck(
        r#"<image href="{{ art }}"/>"#,
        &[r#"name = "a", art = "no.png""#, r#"name = "b""#],
    );
    project.run(&["export", "png", "--force", "-o", "out"]).exits(1);
    let middle = |name: &str| picture(&project, name)[(375, 525)].0;
    assert_eq!([middle("cards_a.png"), middle("cards_b.png")], [[220, 0, 0, 255], [255; 4]]);
}

#[test]
fn the_file_of_a_renamed_card_is_named_and_left() {
    let project = Project::deck("", &[r#"name = "Gull""#]).file("out/logo.png", "mine");
    let args = ["export", "png", "--dpi", "36", "-o", "out"];
    assert!(!project.run(&args).stdout.contains("Left from"));
    project.edit("game.toml", "Gull", "Tern");
    project
        .run(&args)
        .prints("Left from an earlier export, and not part of this one: out/cards_gull.png\n");
    assert_eq!(project.files("out"), ["cards_gull.png", "cards_tern.png", "logo.png"]);
}

#[test]
fn lines_to_cut_along_stay_out_of_shop_and_tabletop_files() {
    let project = Project::deck(r#"<path d="M0 44H63.5" data-line="cut"/>"#, &[r#"name = "a""#]);
    for (kind, has_line) in [("png", true), ("shop", false), ("tts", false)] {
        project.run(&["export", kind, "-o", kind]).succeeds_quietly();
        let pictures = project.files(kind).into_iter().filter(|name| name.ends_with(".png"));
        let mut pictures = pictures.map(|name| project.image(&format!("{kind}/{name}")));
        assert_eq!(pictures.any(|image| image.iter().any(|byte| *byte < 255)), has_line, "{kind}");
    }
}

#[test]
fn what_is_built_is_never_an_input() {
    let project =
        Project::deck(r#"<image href="output/a.svg"/>"#, &[""]).file("output/a.svg", svg(""));
    project.finds("outside-root").says("is output");
}
