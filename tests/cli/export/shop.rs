//! `export shop`.

use crate::support::{BLUE, Pdf, Project, RED};

/// Red to the trim, with a blue square in the top left corner, on a green bleed.
const CARD: &str = "<svg><rect x=\"-9\" y=\"-9\" width=\"200\" height=\"200\" fill=\"lime\"/>\
    <rect width=\"{{ deck.width }}\" height=\"{{ deck.height }}\" fill=\"red\"/>\
    <rect width=\"9\" height=\"9\" fill=\"blue\"/></svg>";

fn deck(keys: &str) -> Project {
    Project::new(&format!("[decks.d]\ntemplate = \"c.svg\"\n{keys}")).file("c.svg", CARD)
}

fn export(project: &Project, flags: &[&str]) {
    project.run(&[&["export", "shop", "-o", "out"], flags].concat()).succeeds_quietly();
}

#[test]
fn pictures_have_each_shops_exact_size_with_the_card_unscaled_in_the_middle() {
    for (size, trim, crafter, maker) in [
        ("poker", (750, 1050), (825, 1125), (822, 1122)),
        ("standard", (744, 1039), (825, 1125), (816, 1110)),
        ("bridge", (675, 1050), (750, 1125), (747, 1122)),
        ("tarot", (825, 1425), (900, 1500), (897, 1497)),
        ("business", (600, 1050), (675, 1125), (672, 1122)),
    ] {
        let project =
            deck(&format!("size = \"{size}\"\ncards = [{{ name = \"a\" }}]\n[print]\ndpi = 72"));
        export(&project, &["--shop", "tgc", "--shop", "mpc"]);
        for (shop, canvas) in [("the-game-crafter", crafter), ("make-playing-cards", maker)] {
            let picture = project.image(&format!("out/{shop}/d/fronts/d_a.png"));
            assert_eq!(picture.dimensions(), canvas, "{size} at {shop}");
            let is_bleed = |x: u32, y: u32| picture[(x, y)].0 == [0, 255, 0, 255];
            let across: Vec<u32> = (0..canvas.0).filter(|x| !is_bleed(*x, canvas.1 / 2)).collect();
            let down = (0..canvas.1).filter(|y| !is_bleed(canvas.0 / 2, *y)).count();
            assert_eq!((across.len(), down), trim, "{size} at {shop}");
            assert!(across[0].abs_diff(canvas.0 - 1 - across[across.len() - 1]) <= 1);
        }
    }
}

#[test]
fn the_list_gives_each_cards_copies_and_files() {
    let project = deck(
        "back = \"c.svg\"\ncards = [{ name = \"=1+1\", copies = 3 }, { name = \"b, c\" }, { name = \"e\", back = false }, { name = \"f\", copies = 0 }]",
    );
    export(&project, &["--shop", "tgc"]);
    assert_eq!(
        project.read("out/the-game-crafter/quantities.csv"),
        "deck,name,copies,front,back\nd,'=1+1,3,d/fronts/d_1-1.png,d/backs/d_1-1_back.png\n\
         d,\"b, c\",1,d/fronts/d_b-c.png,d/backs/d_1-1_back.png\nd,e,1,d/fronts/d_e.png,d/backs/d_e_back.png\n"
    );
    assert_eq!(project.files("out").len(), 6);
    let part = ["export", "shop", "--shop", "tgc", "-o", "out", "--where", "name == 'e'"];
    project.run(&part).prints("not part of this one: out/the-game-crafter/d/fronts/d_1-1.png");
    project
        .run(&["export", "shop", "--dpi", "72", "--strict"])
        .exits(1)
        .complains("low-resolution");
}

#[test]
fn the_pdf_has_a_page_for_each_side_of_each_copy_with_its_boxes() {
    let project = deck("back = \"c.svg\"\ncards = [{ back = false }, { copies = 2 }]");
    for flags in [&[][..], &["--vector"]] {
        export(&project, &[&["--shop", "pdf"], flags].concat());
        let pdf = Pdf::read(&project.path("out/pdf/d.pdf"));
        assert_eq!(pdf.pages(), 6);
        let page = pdf.document.get_dictionary(pdf.document.page_iter().last().unwrap()).unwrap();
        let area = |name: &str| -> Vec<f32> {
            let corners = page.get(name.as_bytes()).unwrap().as_array().unwrap();
            corners.iter().map(|number| number.as_float().unwrap()).collect()
        };
        assert_eq!(area("TrimBox"), [9.0, 9.0, 189.0, 261.0]);
        assert_eq!([area("MediaBox"), area("BleedBox")], [[0.0, 0.0, 198.0, 270.0]; 2]);
        pdf.picture(0, 300).area_of(RED).unwrap().assert_is([3.175, 3.175, 66.675, 92.075], 0.2);
        assert!(pdf.picture(1, 50).ink().is_none(), "a card with no back keeps its page");
        assert!(pdf.images().iter().all(|image| !image.dict.has(b"SMask")));
    }
}

#[test]
fn a_card_on_its_side_is_stood_up_with_its_back_the_right_way() {
    let project = deck("landscape = true\nback = \"c.svg\"\ncards = [{ name = \"a\" }]");
    export(&project, &[]);
    let side = |name: &str| project.image(&format!("out/the-game-crafter/d/{name}.png"));
    // Both tops must lie along one edge of the card: right on the front, and left on the back.
    assert_eq!(
        [side("fronts/d_a")[(750, 70)].0, side("backs/d_back")[(70, 1050)].0],
        [[0, 0, 255, 255]; 2]
    );
    let pdf = Pdf::read(&project.path("out/pdf/d.pdf"));
    assert!(pdf.picture(0, 72).has_at(63.0, 6.0, BLUE));
    assert!(pdf.picture(1, 72).has_at(6.0, 89.0, BLUE));
}

#[test]
fn text_that_a_shops_cut_could_take_is_a_warning_and_other_pieces_are_named() {
    let project = Project::deck(r#"<text x="2.6" y="20" font-size="4">A</text>"#, &[""]);
    project.edit("game.toml", "[print]", "[boards.sea]\nsize = \"a4\"\n[print]");
    project.run(&["export", "png", "--strict", "--dpi", "36"]).succeeds_quietly();
    project
        .run(&["export", "shop", "--dpi", "36"])
        .exits(0)
        .complains("within 3.17 mm")
        .prints("Left out: sea.");
    project
        .run(&["export", "shop", "--only", "sea"])
        .exits(1)
        .complains("these shops take only decks");
}

#[cfg(unix)]
#[test]
fn a_linked_folder_inside_the_export_is_refused() {
    let project = deck("cards = [{}]").file("out/keep", "");
    let elsewhere = Project::empty();
    std::os::unix::fs::symlink(elsewhere.path(""), project.path("out/pdf")).unwrap();
    project.run(&["export", "shop", "--shop", "pdf", "-o", "out"]).exits(1).complains("is a link");
    assert!(elsewhere.files("").is_empty());
}

#[test]
fn the_game_crafter_has_its_rarer_sizes_too() {
    for (size, canvas) in [
        ("1.25x1.75in", (450, 600)),
        ("1.75x3.5in", (600, 1125)),
        ("3x3.5in", (975, 1125)),
        ("3.75x3.25in", (1200, 1050)),
        ("2.657x4.704in", (900, 1500)),
    ] {
        let project = deck(&format!("size = \"{size}\"\ncards = [{{ name = \"a\" }}]"));
        export(&project, &["--shop", "tgc"]);
        let picture = project.image("out/the-game-crafter/d/fronts/d_a.png");
        assert_eq!(picture.dimensions(), canvas, "{size}");
    }
}
