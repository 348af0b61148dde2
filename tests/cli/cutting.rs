//! What makes sheets easy to cut and cheap to print: guides, edge bleed, nesting and split files.

use crate::support::{BLUE, MARK_GREY, Pdf, Project, RED, WHITE, assert_near, svg};

const CARDS: &str =
    "[decks.cards]\ntemplate = 'red.svg'\nback = 'blue.svg'\ncards = [{ copies = 9 }]\n";
const COINS: &str = "[tokens.coins]\nsize = '20mm'\npieces = [{ copies = 4 }]\n";

fn project(game: &str) -> Project {
    let filled =
        |colour: &str| svg(&format!(r#"<rect width="100%" height="100%" fill="{colour}"/>"#));
    Project::new(game).file("red.svg", filled("red")).file("blue.svg", filled("blue"))
}

#[test]
fn a_guide_is_a_dark_line_on_a_light_one_along_every_cut() {
    for (bleed, cut) in [("0mm", 73.25), ("1mm", 72.25 + 1.0)] {
        let page = project(CARDS).build(&["--marks", "guides", "--bleed", bleed]).picture(0, 600);
        assert!(page.has_at(cut, 60.0, MARK_GREY), "{bleed}");
        assert!(
            page.has_at(cut + 0.15, 60.0, WHITE) && page.has_at(cut + 0.4, 60.0, RED),
            "{bleed}"
        );
    }
}

#[test]
fn edge_bleed_grows_the_block_on_both_sides_and_moves_no_card() {
    for flags in [&[][..], &["--vector"], &["--flatten"], &["--orientation", "landscape"]] {
        let plain = project(CARDS).build(flags);
        let bled = project(CARDS).build(&[flags, &["--edge-bleed", "3mm"]].concat());
        assert_eq!(bled.pages(), 2);
        for (page, colour) in [(0, RED), (1, BLUE)] {
            let [block, grown] =
                [&plain, &bled].map(|pdf| pdf.picture(page, 100).area_of(colour).unwrap());
            grown.assert_is(
                [block.left - 3.0, block.top - 3.0, block.right + 3.0, block.bottom + 3.0],
                0.3,
            );
        }
    }
}

#[test]
fn edge_bleed_follows_a_ragged_block_and_covers_no_neighbour() {
    let cards =
        "[decks.cards]\ntemplate = 'red.svg'\ncards = [{ copies = 3 }, { template = 'blue.svg' }]";
    let page = project(cards).build(&["--edge-bleed", "3mm"]).picture(0, 100);
    let blue = page.area_of(BLUE).unwrap();
    blue.assert_is([6.75, 104.05, 76.25, 195.95], 0.3);
    assert!(page.has_at(100.0, 106.0, RED) && page.has_at(100.0, 108.0, WHITE));
}

#[test]
fn two_thousand_hexes_take_a_fifth_fewer_sheets_when_they_nest() {
    for shape in ["hex", "hex-flat"] {
        let hexes = project(&format!(
            "[tokens.tiles]\nshape = '{shape}'\nsize = '25mm'\npieces = [{{ copies = 2000 }}]"
        ));
        hexes.run(&["check"]).prints("31 pages");
        hexes.run(&["check", "--packing", "tight"]).prints("24 pages");
    }
}

#[test]
fn split_writes_two_files_without_a_blank_page() {
    let project =
        project(&format!("[game]\nrulebook = 'rules.md'\n[print]\nsplit = true\n{COINS}{CARDS}"))
            .file("rules.md", "# Rules");
    project.run(&["build", "-o", "out/kit.pdf"]).exits(0);
    assert_eq!(project.files("out").len(), 2);
    let [two_sided, one_sided] =
        ["two", "one"].map(|it| Pdf::read(&project.path(&format!("out/kit-{it}-sided.pdf"))));
    assert_eq!(one_sided.pages(), 1);
    assert!(one_sided.text(0).contains("Coins"));
    assert!(two_sided.text(0).contains("one-sided 1"), "{}", two_sided.text(0));
    assert_near(
        two_sided.picture(two_sided.pages() - 1, 50).area_of(BLUE).unwrap().left,
        9.75,
        0.6,
    );
}

#[test]
fn the_two_passes_of_a_split_game_have_the_same_sheets() {
    let project = project(&[COINS, CARDS].concat());
    project.run(&["build", "--split", "--sides", "front", "-o", "a/kit.pdf"]).exits(0);
    project.run(&["build", "--split", "--sides", "back", "-o", "b/kit.pdf"]).exits(0);
    assert_eq!((project.files("a").len(), project.files("b").len()), (2, 1));
    for pass in ["a", "b"] {
        assert_eq!(Pdf::read(&project.path(&format!("{pass}/kit-two-sided.pdf"))).pages(), 1);
    }
}

#[test]
fn edge_bleed_stores_a_recurring_face_once() {
    let size = |flags: &[&str]| {
        let project = project(&CARDS.replace("blue.svg", "builtin/back.svg"));
        project.build(flags);
        std::fs::metadata(project.path("out.pdf")).unwrap().len()
    };
    assert!(size(&["--edge-bleed", "3mm"]) < 2 * size(&[]));
}

#[test]
fn small_pieces_and_a_box_fill_the_spare_room_of_a_deck() {
    let game = "[game]\nrulebook = 'rules.md'\n[decks.cards]\ncards = [{ name = 'Gust', copies = 11 }]\n\
        [tokens.coins]\nshape = 'circle'\nsize = '18mm'\npieces = [{ name = 'Duro', copies = 8 }]\n\
        [dice.fate]\nsize = '12mm'\nfaces = [{ name = 'Hit', copies = 6 }]\n[boxes.tuck]\nholds = 'cards'\n";
    let project = Project::new(game).file("rules.md", "# Rules");
    assert_eq!(project.build(&[]).pages(), 7);
    let pdf = project.build(&["--packing", "tight"]);
    assert_eq!(pdf.pages(), 4);
    let shared = pdf.text(3);
    assert_eq!(["Gust", "Duro", "Hit"].map(|name| shared.matches(name).count()), [2, 8, 6]);
    assert!(shared.contains("cut the groups apart first"));
}

#[test]
fn edge_bleed_never_covers_a_neighbour() {
    let game = "[print]\nedge_bleed = '3mm'\nmarks = 'none'\npaper = '70x70mm'\n[tokens.cubes]\nsize = '16mm'\ntemplate = 'face.svg'\n\
        pieces = [{ colour = 'blue', copies = 4 }, { colour = 'red' }, { colour = 'blue', copies = 4 }]";
    let project = Project::new(game)
        .file("face.svg", r#"<svg><rect width="16" height="16" fill="{{ colour }}"/></svg>"#);
    for mode in [&[][..], &["--vector"]] {
        let red = project.build(mode).picture(0, 200).area_of(crate::support::RED).unwrap();
        red.assert_is([27.0, 27.0, 43.0, 43.0], 0.3);
    }
}
