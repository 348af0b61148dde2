//! Which faces are printed when components set their own `sides`, and the backs of blank cards.

use crate::support::{BLUE, GREEN, Pdf, Project, RED, Rgb};

const PAGE_WIDTH: f64 = 100.0;
const PAGE_HEIGHT: f64 = 140.0;
/// Pages are read back at about a pixel to the millimetre.
const DPI: u16 = 25;
const TOLERANCE_MM: f64 = 1.6;
const CARDS_PER_SHEET: usize = 18;
const MAGENTA: Rgb = [255, 0, 255];

/// A game with small paper and gaps between its cards.
fn project(print: &str, decks: &str) -> Project {
    let game = format!(
        "[print]\npaper = \"{PAGE_WIDTH}x{PAGE_HEIGHT}mm\"\norientation = \"portrait\"\n\
         gap = \"3mm\"\nmargin = \"2mm\"\ndpi = 36\n{print}\n{decks}"
    );
    let filled = |field: &str| {
        format!("<svg><rect width=\"100%\" height=\"100%\" fill=\"{{{{ {field} }}}}\"/></svg>")
    };
    Project::new(&game).file("front.svg", filled("ink")).file("back.svg", filled("back_ink"))
}

fn deck_table(name: &str, settings: &str, cards: &str) -> String {
    format!(
        "[decks.{name}]\nsize = \"20x30mm\"\ntemplate = \"front.svg\"\n{settings}\n\
         cards = [{cards}]\n"
    )
}

/// The middle of a face on a page.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Spot {
    page: usize,
    x: f64,
    y: f64,
}

impl Spot {
    fn on_page(self, page: usize) -> Spot {
        Spot { page, ..self }
    }

    fn mirrored_sideways(self) -> Spot {
        Spot { x: PAGE_WIDTH - self.x, ..self }
    }

    fn mirrored_downwards(self) -> Spot {
        Spot { y: PAGE_HEIGHT - self.y, ..self }
    }

    fn is_among(self, spots: &[Spot]) -> bool {
        spots.iter().any(|spot| {
            spot.page == self.page && (spot.x - self.x).hypot(spot.y - self.y) < TOLERANCE_MM
        })
    }
}

/// Every face of one colour in the file.
fn spots(pdf: &Pdf, colour: Rgb) -> Vec<Spot> {
    let mut spots = Vec::new();
    for page in 0..pdf.pages() {
        for patch in pdf.picture(page, DPI).patches(colour) {
            let (x, y) = patch.centre();
            spots.push(Spot { page, x, y });
        }
    }
    spots
}

/// What a deck's table says about its two sides.
#[derive(Debug, Clone, Copy)]
struct Choice {
    /// `None` leaves it to the game.
    sides: Option<&'static str>,
    has_back: bool,
}

const PLAIN: Choice = Choice { sides: None, has_back: true };

fn every_choice() -> Vec<Choice> {
    let mut choices = Vec::new();
    for sides in ["auto", "front", "back", "duplex", "fold"] {
        for has_back in [true, false] {
            choices.push(Choice { sides: Some(sides), has_back });
        }
    }
    choices
}

/// One of two decks that would fit on one sheet together.
#[derive(Debug, Clone, Copy)]
struct TestDeck {
    name: &'static str,
    copies: usize,
    front: Rgb,
    back: Rgb,
    choice: Choice,
}

impl TestDeck {
    fn pair(first: Choice, second: Choice) -> [TestDeck; 2] {
        [
            TestDeck { name: "a", copies: 1, front: RED, back: BLUE, choice: first },
            TestDeck { name: "b", copies: 2, front: GREEN, back: MAGENTA, choice: second },
        ]
    }

    fn table(&self) -> String {
        let mut settings = String::new();
        if self.choice.has_back {
            settings += "back = \"back.svg\"\n";
        }
        if let Some(sides) = self.choice.sides {
            settings += &format!("print = {{ sides = \"{sides}\" }}");
        }
        let [ink, back_ink] =
            [self.front, self.back].map(|[red, green, blue]| format!("rgb({red},{green},{blue})"));
        let copies = self.copies;
        let card = format!("{{ ink = \"{ink}\", back_ink = \"{back_ink}\", copies = {copies} }}");
        deck_table(self.name, &settings, &card)
    }

    fn prints_only_backs(&self) -> bool {
        self.choice.has_back && self.choice.sides == Some("back")
    }
}

fn game_of(game_sides: &str, decks: &[TestDeck]) -> Project {
    let tables: String = decks.iter().map(TestDeck::table).collect();
    project(&format!("sides = \"{game_sides}\""), &tables)
}

/// Each choice beside a deck that leaves `sides` to the game, in either order.
fn pairs_with_a_plain_deck() -> Vec<[TestDeck; 2]> {
    let both_orders = |choice| [TestDeck::pair(choice, PLAIN), TestDeck::pair(PLAIN, choice)];
    every_choice().into_iter().flat_map(both_orders).collect()
}

/// Asserts that each deck has just the faces that it asks for, with each back behind its front.
fn assert_faces(game_sides: &str, decks: &[TestDeck]) {
    let case = format!("game {game_sides}, {decks:?}");
    let pdf = game_of(game_sides, decks).build(&[]);
    let flip = pdf.preference("Duplex");
    for deck in decks {
        let fronts = spots(&pdf, deck.front);
        let backs = spots(&pdf, deck.back);
        let sides = deck.choice.sides.unwrap_or(game_sides);
        let wants_backs = deck.choice.has_back && sides != "front";
        assert_eq!(fronts.len(), if deck.prints_only_backs() { 0 } else { deck.copies }, "{case}");
        assert_eq!(backs.len(), if wants_backs { deck.copies } else { 0 }, "{case}");
        if deck.prints_only_backs() {
            assert_backs_fit_earlier_fronts(deck, decks, &backs);
            continue;
        }
        for front in fronts {
            assert!(flip == "Simplex" || front.page % 2 == 0, "a front is on a reverse: {case}");
            let reverse = front.on_page(front.page + 1);
            let behind = match flip.as_str() {
                _ if sides == "fold" => vec![front.mirrored_sideways(), front.mirrored_downwards()],
                "DuplexFlipLongEdge" => vec![reverse.mirrored_sideways()],
                "DuplexFlipShortEdge" => vec![reverse.mirrored_downwards()],
                _ => Vec::new(),
            };
            assert_eq!(behind.iter().any(|spot| spot.is_among(&backs)), wants_backs, "{case}");
        }
    }
}

/// Asserts that a deck's lone backs land behind the fronts that `--sides front` prints for it.
fn assert_backs_fit_earlier_fronts(deck: &TestDeck, decks: &[TestDeck], backs: &[Spot]) {
    let fed_again: Vec<_> = decks.iter().copied().filter(TestDeck::prints_only_backs).collect();
    let fronts = game_of("auto", &fed_again).build(&["--sides", "front"]);
    for front in spots(&fronts, deck.front) {
        assert!(front.mirrored_sideways().on_page(backs[0].page).is_among(backs), "{decks:?}");
    }
}

#[test]
fn any_two_decks_each_print_the_faces_that_they_ask_for() {
    for first in every_choice() {
        for second in every_choice() {
            assert_faces("auto", &TestDeck::pair(first, second));
        }
    }
}

#[test]
fn a_decks_own_sides_win_over_the_games() {
    for game_sides in ["front", "duplex", "fold"] {
        for decks in pairs_with_a_plain_deck() {
            assert_faces(game_sides, &decks);
        }
    }
}

#[test]
fn lone_backs_turn_on_the_long_edge_and_take_the_offset() {
    let decks = TestDeck::pair(Choice { sides: Some("back"), has_back: true }, PLAIN);
    assert_faces("duplex-short", &decks);

    let project = game_of("auto", &decks);
    let usual = spots(&project.build(&[]), BLUE)[0];
    let moved = spots(&project.build(&["--back-offset", "-4mm,3mm"]), BLUE);
    assert!(Spot { x: usual.x - 4.0, y: usual.y + 3.0, ..usual }.is_among(&moved));
}

#[test]
fn a_game_of_backs_is_the_reverse_of_each_sheet() {
    for decks in pairs_with_a_plain_deck() {
        let pdf = game_of("back", &decks).build(&[]);
        let mut two_sided = decks;
        for deck in &mut two_sided {
            deck.choice.sides.take_if(|sides| *sides == "back");
        }
        let duplex = game_of("duplex", &two_sided).build(&[]);
        assert_eq!(pdf.pages() * 2, duplex.pages(), "{decks:?}");
        for deck in decks {
            let on_reverse = spots(&duplex, deck.back).into_iter().filter(|at| at.page % 2 == 1);
            let wanted: Vec<Spot> = on_reverse.map(|at| at.on_page(at.page / 2)).collect();
            assert_eq!(spots(&pdf, deck.back), wanted, "{decks:?}");
            assert_eq!(spots(&pdf, deck.front), [], "{decks:?}");
        }
    }
}

#[test]
fn the_flags_give_matching_fronts_and_backs_whatever_the_decks_say() {
    for decks in pairs_with_a_plain_deck() {
        let project = game_of("auto", &decks);
        let front_pass = project.build(&["--sides", "front"]);
        let back_pass = project.build(&["--sides", "back"]);
        assert_eq!(front_pass.pages(), back_pass.pages(), "{decks:?}");
        for deck in decks {
            let fronts = spots(&front_pass, deck.front);
            let backs = spots(&back_pass, deck.back);
            assert_eq!(fronts.len(), deck.copies, "{decks:?}");
            assert_eq!(backs.len(), if deck.choice.has_back { deck.copies } else { 0 });
            assert!(backs.iter().all(|back| back.mirrored_sideways().is_among(&fronts)));
            assert_eq!(spots(&front_pass, deck.back), [], "{decks:?}");
            assert_eq!(spots(&back_pass, deck.front), [], "{decks:?}");
        }
    }
}

#[test]
fn a_deck_of_lone_backs_has_an_empty_page_where_its_cards_have_none() {
    let cards = format!(
        "{{ ink = \"red\", back_ink = \"blue\", copies = {CARDS_PER_SHEET} }}, \
         {{ ink = \"red\", back_ink = \"blue\", back = \"back.svg\" }}"
    );
    let project = project("", &deck_table("a", "print = { sides = \"back\" }", &cards));
    let pdf = project.build(&[]);
    assert_eq!(spots(&pdf, RED), []);
    assert_eq!(spots(&pdf, BLUE).iter().map(|back| back.page).collect::<Vec<_>>(), [1]);
}

/// A deck with a card for each colour of back.
fn deck_with_backs(name: &str, back_inks: &[&str]) -> String {
    let card = |ink| format!("{{ ink = \"red\", back_ink = \"{ink}\" }},");
    deck_table(name, "back = \"back.svg\"", &back_inks.iter().map(card).collect::<String>())
}

fn blue_backs(decks: &str, flags: &[&str]) -> usize {
    spots(&project("blanks = true", decks).build(flags), BLUE).len()
}

#[test]
fn blanks_have_the_back_that_all_cards_share() {
    let deck = deck_with_backs("a", &["blue", "blue"]);
    assert_eq!(blue_backs(&deck, &[]), CARDS_PER_SHEET);
    assert_eq!(blue_backs(&deck, &["--where", "index == 1"]), CARDS_PER_SHEET);
    assert_eq!(blue_backs(&deck, &["--sides", "front"]), 0);
    assert_eq!(
        blue_backs(&deck_with_backs("a", &["#00f", "rgb(0,0,255)", "blue"]), &[]),
        CARDS_PER_SHEET
    );
}

#[test]
fn blanks_have_no_back_if_the_cards_differ() {
    let deck = deck_with_backs("a", &["blue", "lime", "blue"]);
    for sides in ["duplex", "back", "fold"] {
        assert_eq!(blue_backs(&deck, &["--sides", sides]), 2, "{sides}");
    }
    let cards = "{ ink = \"red\", back_ink = \"blue\" }, \
                 { ink = \"red\", back_ink = \"blue\", back = \"back.svg\" }";
    assert_eq!(blue_backs(&deck_table("a", "", cards), &[]), 1);
}

#[test]
fn a_reprint_of_one_card_keeps_its_back_off_the_blanks() {
    let project = project("blanks = true", &deck_with_backs("a", &["lime", "black"]));
    project.run(&["build", "-o", "out.pdf", "--mark-printed"]).exits(0);
    project.edit("game.toml", "black", "blue");
    assert_eq!(spots(&project.build(&["--where", "back_ink == 'blue'"]), BLUE).len(), 1);
    project.run(&["build", "-o", "out.pdf", "--changed"]).exits(0);
    assert_eq!(spots(&project.pdf(), BLUE).len(), 1);
}

#[test]
fn blanks_on_a_shared_sheet_belong_to_its_last_deck() {
    let alike = deck_with_backs("alike", &["blue", "blue"]);
    let unlike = deck_with_backs("unlike", &["lime", "black"]);
    assert_eq!(blue_backs(&format!("{unlike}{alike}"), &[]), CARDS_PER_SHEET - 2);
    assert_eq!(blue_backs(&format!("{alike}{unlike}"), &[]), 2);
}
