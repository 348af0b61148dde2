//! Standees and two-piece boxes, measured on the drawn pages.

use crate::support::{BLUE, GREEN, Project, RED, assert_near};

/// A game with a red `front.svg` and a blue `back.svg`, each with a green square at its top left.
fn project(game: &str) -> Project {
    let face = |colour: &str| {
        format!(
            r#"<svg viewBox="0 0 {{{{ deck.width }}}} {{{{ deck.height }}}}"><rect width="100%" height="100%" fill="{colour}"/>
            <rect x="2" y="2" width="5" height="5" fill="lime"/></svg>"#
        )
    };
    Project::new(game).file("front.svg", face("red")).file("back.svg", face("blue"))
}

const STANDEE: &str = "[tokens.heroes]\nsize = '25x40mm'\nstandee = true\ntemplate = 'front.svg'\npieces = [{}]\n\
    print = { orientation = 'portrait', paper = '60x130mm' }\n";

#[test]
fn a_standees_back_meets_its_front_head_to_head() {
    let pdf = project(&format!("{STANDEE}back = 'back.svg'")).build(&["--sides", "duplex-short"]);
    let page = pdf.picture(0, 200);
    page.area_of(BLUE).unwrap().assert_is([17.5, 25.0, 42.5, 65.0], 0.4);
    page.area_of(RED).unwrap().assert_is([17.5, 65.0, 42.5, 105.0], 0.4);
    // Seen from behind once it is folded, the back too has its mark at the top left.
    assert!(page.has_at(22.0, 69.5, GREEN) && page.has_at(38.0, 60.5, GREEN));
}

#[test]
fn a_standee_without_a_back_repeats_its_front_on_one_page() {
    let pdf = project(STANDEE).build(&[]);
    assert_eq!(pdf.pages(), 1);
    pdf.picture(0, 200).area_of(RED).unwrap().assert_is([17.5, 25.0, 42.5, 105.0], 0.4);
}

#[test]
fn a_standee_that_cannot_be_made_is_an_error_with_its_cure() {
    project(&format!("{STANDEE}shape = 'circle'")).finds("bad-value").says("remove `shape`");
    project(&STANDEE.replace("25x40", "25x90")).finds("bad-layout").says("smaller `size`");
}

fn boxed(cards: usize, coins: usize) -> Project {
    project(&format!(
        "[decks.cards]\ncards = [{{ copies = {cards} }}]\n[tokens.coins]\nsize = '20mm'\npieces = [{{ copies = {coins} }}]\n\
         [boxes.all]\nstyle = 'two-piece'\nholds = ['cards', 'coins']\ntemplate = 'front.svg'\nback = 'back.svg'\n\
         print = {{ orientation = 'portrait' }}\n"
    ))
}

#[test]
fn a_lid_is_a_little_larger_than_its_tray_which_holds_the_cards() {
    let pdf = boxed(100, 60).build(&["--only", "all"]);
    assert_eq!(pdf.pages(), 2);
    for (page, colour, sides) in [(0, RED, [67.4, 92.8]), (1, BLUE, [65.0, 90.4])] {
        let panel = pdf.picture(page, 200).area_of(colour).unwrap();
        let (across, down) = (panel.right - panel.left, panel.bottom - panel.top);
        assert_near(across.min(down), sides[0], 0.4);
        assert_near(across.max(down), sides[1], 0.4);
        assert_eq!(pdf.text(page).matches("glue").count(), 4);
    }
}

#[test]
fn small_pieces_lie_side_by_side_in_a_tray() {
    let project = boxed(100, 60);
    project.write("front.svg", r#"<svg viewBox="0 0 {{ deck.width }} {{ deck.height }}"><text x="9" y="20" font-size="4">deep {{ box.depth | round(precision=1) }}</text></svg>"#);
    // 100 layers of cards, and 60 coins in 12 loose stacks, which take 10 more.
    assert!(project.build(&["--only", "all"]).text(0).contains("deep 36.7"));
}

#[test]
fn a_lid_that_is_larger_than_the_paper_is_an_error_with_its_cure() {
    let findings = boxed(400, 1).findings(&[]);
    assert!(
        findings[0].text("message").contains("`all (lid)`")
            && findings[0].text("hint").contains("larger `paper`")
    );
}

#[test]
fn the_built_in_standee_has_its_name_above_its_other_fields() {
    let game = "[tokens.heroes]\nsize = '20x30mm'\nstandee = true\npieces = [{ name = 'Ann', hp = 3, icon = 'sword' }]";
    assert_eq!(Project::new(game).build(&["--strict"]).lines(0)[..2], ["Ann", "3"]);
}

#[test]
fn a_token_that_becomes_a_standee_is_reprinted() {
    let project = project(&STANDEE.replace("true", "false")).committed();
    project.edit("game.toml", "false", "true");
    project.run(&["build", "--since", "HEAD", "-o", "out.pdf"]).exits(0);
    assert_eq!(project.pdf().pages(), 1);
}

#[test]
fn the_built_in_look_fits_a_small_lid() {
    let game = "[dice.fate]\nsize = '16mm'\ncopies = 5\nfaces = [{ copies = 6 }]\n[boxes.tin]\nstyle = 'two-piece'\nholds = 'fate'";
    Project::new(game).passes();
}
