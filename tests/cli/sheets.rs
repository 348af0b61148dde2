//! Cards and tokens on paper, measured on the drawn pages.

use crate::support::{Area, BLUE, GREEN, MARK_GREY, Pdf, Project, RED, WHITE, assert_near};

/// A template of one colour, with a square of the colour `corner` at its top left to show which way
/// up it is.
fn face(colour: &str, corner: &str) -> String {
    format!(
        "<svg viewBox=\"0 0 {{{{ deck.width }}}} {{{{ deck.height }}}}\"><rect width=\"100%\" height=\"100%\" fill=\"{colour}\"/>\
         <rect x=\"2\" y=\"2\" width=\"5\" height=\"5\" fill=\"{corner}\"/></svg>"
    )
}

/// A game with a red `front.svg` and a blue `back.svg`, which both have a green corner.
fn project(game: &str) -> Project {
    Project::new(game).file("front.svg", face("red", "lime")).file("back.svg", face("blue", "lime"))
}

fn deck(copies: usize, settings: &str) -> Project {
    project(&format!(
        "[decks.cards]\ntemplate = \"front.svg\"\n{settings}\ncards = [{{ copies = {copies} }}]"
    ))
}

const BACKED: &str = r#"back = "back.svg""#;

fn fronts(pdf: &Pdf, page: usize) -> Vec<Area> {
    pdf.picture(page, 50).patches(RED)
}

#[test]
fn a_poker_card_is_true_size_on_a4_and_letter() {
    for (paper, (width, height)) in [("a4", (210.0, 297.0)), ("letter", (215.9, 279.4))] {
        let left = (width - 190.5) / 2.0;
        let top = (height - 266.7) / 2.0;
        let single = deck(1, "").build(&["--paper", paper]);
        assert_eq!(single.size(0), (width, height));
        single
            .picture(0, 200)
            .area_of(RED)
            .unwrap()
            .assert_is([left, top, left + 63.5, top + 88.9], 0.13);
        let nine = deck(9, "").build(&["--paper", paper]);
        assert_eq!(nine.pages(), 1);
        nine.picture(0, 100)
            .area_of(RED)
            .unwrap()
            .assert_is([left, top, width - left, height - top], 0.26);
    }
}

#[test]
fn no_page_is_lost_and_none_is_blank() {
    for (copies, pages) in [(9, 1), (18, 2), (288, 32), (1, 1), (10, 2), (289, 33)] {
        let pdf = deck(copies, "").build(&[]);
        assert_eq!(pdf.pages(), pages);
        assert_eq!(pdf.picture(pages - 1, 30).patches(GREEN).len(), (copies - 1) % 9 + 1);
        assert_eq!(pdf.images().len(), 1, "copies share one picture");
    }
}

#[test]
fn cards_that_exactly_fill_the_width_all_fit() {
    let pdf = deck(3, "").build(&[
        "--paper",
        "203.2x120mm",
        "--margin",
        "6.35mm",
        "--orientation",
        "landscape",
    ]);
    assert_eq!(pdf.pages(), 1);
    assert_near(pdf.picture(0, 100).area_of(RED).unwrap().width(), 190.5, 0.3);
}

#[test]
fn a_part_filled_page_uses_the_slots_of_a_full_one() {
    let pdf = deck(13, "").build(&["--gap", "1mm"]);
    assert_eq!(fronts(&pdf, 1), fronts(&pdf, 0)[..4]);
}

#[test]
fn each_back_is_behind_its_front_and_upright() {
    let settings = ["duplex", "duplex-short"]
        .into_iter()
        .flat_map(|sides| ["portrait", "landscape"].map(|orientation| (sides, orientation)));
    for (number, (sides, orientation)) in settings.enumerate() {
        for (copies, bleed) in [(1 + number, "0mm"), (5, "1mm"), (6 + number, "0mm")] {
            let pdf = deck(copies, BACKED).build(&[
                "--sides",
                sides,
                "--orientation",
                orientation,
                "--bleed",
                bleed,
                "--gap",
                "1mm",
                "--dpi",
                "100",
            ]);
            let (width, height) = pdf.size(0);
            let front = pdf.picture(0, 50);
            let back = pdf.picture(1, 50);
            let turns_sideways = (sides == "duplex") == (orientation == "portrait");
            let behind =
                |x: f64, y: f64| if turns_sideways { (width - x, y) } else { (x, height - y) };
            assert_eq!(back.patches(BLUE).len(), front.patches(RED).len());
            for card in front.patches(RED) {
                let is_on_card = |corner: &&Area| {
                    (card.left..card.right).contains(&corner.left)
                        && (card.top..card.bottom).contains(&corner.top)
                };
                let (x, y) = front.patches(GREEN).iter().find(is_on_card).unwrap().centre();
                // The back's top left is behind the front's top right.
                let (x, y) = if card.width() < card.height() {
                    behind(card.left + card.right - x, y)
                } else {
                    behind(x, card.top + card.bottom - y)
                };
                assert!(back.has_at(x, y, GREEN), "{sides} {orientation} {copies} {bleed}");
            }
        }
    }
}

#[test]
fn a_card_with_no_back_keeps_its_slot_empty() {
    let game = "[decks.cards]\ntemplate = \"front.svg\"\nback = \"back.svg\"\ncards = [{ copies = 2, back = false }, { copies = 1 }]";
    let backs = project(game).build(&[]).picture(1, 50).patches(BLUE);
    assert_eq!(backs.len(), 1);
    backs[0].assert_is([9.75, 15.15, 73.25, 104.05], 0.6);
}

#[test]
fn tokens_mirror_by_their_own_columns() {
    let game = "[tokens.coins]\nsize = \"20mm\"\ntemplate = \"front.svg\"\nback = \"back.svg\"\npieces = [{ copies = 2 }]";
    let pdf = project(game).build(&["--orientation", "portrait"]);
    pdf.picture(0, 100).area_of(RED).unwrap().assert_is([15.0, 8.5, 55.0, 28.5], 0.4);
    pdf.picture(1, 100).area_of(BLUE).unwrap().assert_is([155.0, 8.5, 195.0, 28.5], 0.4);
}

#[test]
fn a_one_sided_component_never_shifts_later_backs() {
    let game = "[tokens.plain]\nsize = \"30mm\"\ntemplate = \"front.svg\"\npieces = [{}]\n[decks.cards]\ntemplate = \"front.svg\"\nback = \"back.svg\"\ncards = [{}]";
    let pdf = project(game).build(&[]);
    let backs: Vec<usize> =
        (0..pdf.pages()).map(|page| pdf.picture(page, 30).patches(BLUE).len()).collect();
    assert_eq!(backs, [0, 0, 0, 1]);
    assert_eq!(pdf.preference("Duplex"), "DuplexFlipLongEdge");

    let by_hand = project(game).build(&["--sides", "back", "--reverse"]);
    assert_eq!(
        (0..by_hand.pages())
            .map(|page| by_hand.picture(page, 30).patches(BLUE).len())
            .collect::<Vec<_>>(),
        [1, 0]
    );
    assert_eq!(project(game).build(&["--sides", "front"]).pages(), 2);
}

#[test]
fn back_offset_moves_only_the_backs() {
    let pdf = deck(1, BACKED).build(&["--back-offset", "-2mm,1.5mm"]);
    pdf.picture(0, 100).area_of(RED).unwrap().assert_is([9.75, 15.15, 73.25, 104.05], 0.3);
    pdf.picture(1, 100).area_of(BLUE).unwrap().assert_is([134.75, 16.65, 198.25, 105.55], 0.3);
}

#[test]
fn a_folded_sheet_mirrors_backs_about_its_fold() {
    let pdf = deck(4, BACKED).build(&["--sides", "fold", "--paper", "letter"]);
    assert_eq!(pdf.pages(), 1);
    assert_eq!(pdf.preference("Duplex").as_str(), "Simplex");
    let (width, height) = pdf.size(0);
    let page = pdf.picture(0, 50);
    let front = page.area_of(RED).unwrap();
    let back = page.area_of(BLUE).unwrap();
    let mirrored = if back.top > front.bottom {
        [front.left, height - front.bottom, front.right, height - front.top]
    } else {
        [width - front.right, front.top, width - front.left, front.bottom]
    };
    back.assert_is(mirrored, 0.6);
}

#[test]
fn marks_stay_clear_of_bleed_and_come_one_to_a_cut() {
    // Counts the marks in the margin above the cards, and the dark samples along the top of the
    // art. Both rows are sampled every tenth of a millimetre.
    let marks_above = |flags: &[&str]| {
        let page =
            deck(3, "").build(&[&["--orientation", "portrait"], flags].concat()).picture(0, 200);
        let art = page.area_of(RED).unwrap();
        let is_dark = |step: usize| !page.has_at(step as f64 / 10.0, art.top - 1.5, WHITE);
        let on_art = (0..1900)
            .map(|step| page.at(art.left + 0.5 + f64::from(step) / 10.0, art.top + 0.5))
            .filter(|pixel| pixel[0] < 200)
            .count();
        let marks = (1..2099).filter(|step| is_dark(*step) && !is_dark(step - 1)).count();
        (marks, on_art)
    };
    assert_eq!(marks_above(&[]), (4, 0));
    assert_eq!(marks_above(&["--marks", "none"]), (0, 0));
    assert!(marks_above(&["--marks", "lines"]).1 > 0);
    for style in ["edges", "crosses", "lines"] {
        assert_eq!(marks_above(&["--bleed", "1mm", "--marks", style]), (6, 0), "{style}");
    }
}

#[test]
fn bleed_shows_what_is_drawn_there_or_else_extends_the_edge() {
    let body = r#"<rect width="63.5" height="40" fill="red"/><rect x="-3" y="60" width="3" height="10" fill="blue"/>"#;
    let page = Project::deck(body, &[""])
        .build(&["--bleed", "3mm", "--paper", "69.5x94.9mm", "--marks", "none"])
        .picture(0, 200);
    page.area_of(RED).unwrap().assert_is([0.0, 0.0, 69.5, 43.0], 0.15);
    page.area_of(BLUE).unwrap().assert_is([0.0, 63.0, 3.0, 73.0], 0.15);

    let veil =
        Project::deck(r#"<rect x="-1" y="-1" width="66" height="91" fill-opacity="0.3"/>"#, &[""]);
    let page = veil
        .build(&["--bleed", "3mm", "--paper", "69.5x94.9mm", "--marks", "none"])
        .picture(0, 100);
    assert!([0.5, 2.5].iter().all(|x| page.at(*x, 40.0) == page.at(30.0, 40.0)));

    let coin = Project::new("[tokens.coins]\nshape = \"circle\"\nsize = \"20mm\"\ntemplate = \"coin.svg\"\npieces = [{}]")
        .file("coin.svg", r#"<svg viewBox="0 0 20 20"><circle cx="10" cy="10" r="10" fill="red"/></svg>"#);
    let page = coin.build(&["--bleed", "2mm", "--marks", "none"]).picture(0, 200);
    let disc = page.area_of(RED).unwrap();
    assert_near(disc.width(), 24.0, 0.3);
    assert!(page.has_at(disc.left + 4.2, disc.top + 4.2, RED));
    assert!(page.has_at(disc.left + 2.5, disc.top + 2.5, WHITE));
}

#[test]
fn paper_of_the_cards_own_size_has_no_rim() {
    let pdf = deck(2, "").build(&["--paper", "63.5x88.9mm"]);
    assert_eq!(pdf.pages(), 2);
    assert_eq!(pdf.size(0), (63.5, 88.9));
    assert_eq!(pdf.picture(0, 100).area_of(WHITE), None);
}

#[test]
fn a_card_larger_than_the_paper_is_an_error_with_both_sizes() {
    deck(1, r#"size = "250x350mm""#)
        .finds("bad-layout")
        .at("game.toml", 1)
        .says("250 × 350 mm")
        .says("210 × 297 mm");
}

#[test]
fn the_layout_takes_the_orientation_that_holds_most() {
    let pdf = deck(8, "").build(&["--bleed", "0.125in"]);
    assert_eq!(pdf.pages(), 1);
    assert_eq!(pdf.size(0), (297.0, 210.0));
    assert_eq!(deck(9, "landscape = true").build(&["--orientation", "portrait"]).pages(), 1);
}

#[test]
fn components_of_one_size_share_sheets_only_to_save_paper() {
    let pages = |first: usize, second: usize, keys: &str| {
        project(&format!("[decks.a]\ntemplate = \"front.svg\"\ncards = [{{ copies = {first} }}]\n[decks.b]\ntemplate = \"back.svg\"\n{keys}\ncards = [{{ copies = {second} }}]")).build(&[])
    };
    assert_eq!(pages(4, 5, "").pages(), 1);
    assert_eq!(pages(4, 5, "print = { own_sheets = true }").pages(), 2);
    assert_eq!(pages(4, 5, r#"print = { bleed = "1mm" }"#).pages(), 2);
    assert_eq!(pages(5, 5, "").picture(0, 30).area_of(BLUE), None);
}

#[test]
fn a_proof_has_one_of_each_and_blanks_fill_spare_slots() {
    let game = "[decks.cards]\ntemplate = \"front.svg\"\nback = \"back.svg\"\ncards = [{ copies = 20 }, { copies = 0 }, { copies = 3 }]";
    let pdf = project(game).build(&["--copies", "1", "--blanks", "--gap", "1mm"]);
    assert_eq!(pdf.pages(), 2);
    assert_eq!(fronts(&pdf, 0).len(), 2);
    assert_eq!(pdf.picture(1, 50).patches(BLUE).len(), 9);
}

#[test]
fn the_footer_names_the_page_and_its_ruler_is_true() {
    let game = "[game]\nname = \"Kite & Co\"\nversion = 1.10\n[decks.winds]\ntemplate = \"front.svg\"\ncards = [{ copies = 10 }]";
    for paper in ["a4", "letter"] {
        let pdf = project(game).build(&["--paper", paper]);
        assert_eq!(
            pdf.lines(1),
            ["50 mm", "Kite & Co 1.10  ·  Winds  ·  page 2 of 2  ·  print at 100%"]
        );
        let page = pdf.picture(1, 300);
        let ruler = page
            .patches(MARK_GREY)
            .into_iter()
            .max_by(|a, b| a.width().max(a.height()).total_cmp(&b.width().max(b.height())))
            .unwrap();
        assert_near(ruler.width().max(ruler.height()), 50.18, 0.15);
        let (width, height) = pdf.size(1);
        assert!(ruler.right < width - 4.2, "a printer could not reach {ruler:?}");
        assert!(ruler.bottom < height - 4.2, "a printer could not reach {ruler:?}");
    }
}

#[test]
fn the_calibration_sheet_has_its_scales_behind_its_crosses() {
    let project = Project::empty();
    project.run(&["calibrate", "-o", "out.pdf", "--paper", "letter"]).succeeds_quietly();
    let pdf = project.pdf();
    assert_eq!(pdf.pages(), 2);
    assert_eq!(pdf.size(0), (215.9, 279.4));
    assert!(pdf.text(1).contains("back_offset"));
    let front = pdf.picture(0, 300);
    let back = pdf.picture(1, 300);
    // The upright arm of the top left cross, and the long tick at 0 behind it.
    assert!(!front.has_at(34.0, 21.5, WHITE));
    assert!(!back.has_at(215.9 - 34.0, 21.5, WHITE));
    assert!(back.has_at(215.9 - 35.0, 21.5, WHITE));
}

#[test]
fn an_offset_that_moves_backs_off_the_paper_is_an_error() {
    let project = Project::new(
        "[decks.cards]\nback = \"builtin/back.svg\"\ncards = [{ name = \"a\", copies = 9 }]",
    );
    assert!(project.findings(&["--back-offset", "9mm,0mm"]).is_empty());
    project
        .run(&["check", "--back-offset", "12mm,0mm"])
        .exits(1)
        .complains("2.25 mm off the paper");
}
