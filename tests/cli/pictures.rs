//! Reference pictures of faces and sheets, so that a change of looks shows in a diff.
//!
//! Each function here draws one picture through the real binary, and has a test that compares it
//! with the PNG of the same name in `tests/pictures`. `UPDATE=1 cargo test pictures` refreshes them.

mod reference;

use image::{Rgb, RgbImage, Rgba, RgbaImage, imageops};

use crate::support::{Pdf, Project};
use reference::{Outcome, References, count_differences};

/// Gives each function a test, and lists their names in `NAMES`.
macro_rules! reference_pictures {
    ($($name:ident),* $(,)?) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];

        mod looks_the_same {
            $(
                #[test]
                fn $name() {
                    let references = super::References::of_repository();
                    super::assert_passes(references.check(stringify!($name), &super::$name()));
                }
            )*
        }
    };
}

reference_pictures! {
    tune_it_up_part, tune_it_up_cost, tune_it_up_back, tune_it_up_money,
    urban_regeneration_building, urban_regeneration_back, urban_regeneration_coin,
    starter_card, starter_back, starter_token, starter_board,
    built_in_card, built_in_low_ink, built_in_board, built_in_box, round_token, hex_token,
    look_classic, look_full_art, look_party, look_playing_card,
    text_wrap, text_shrink, text_rich, text_fonts, text_alignment, text_on_a_path, icons,
    art, clip_and_mask, gradients, filters, bleed,
    marks_edges, marks_crosses, marks_lines, marks_none, marks_with_bleed, token_outlines,
    duplex_long_edge, duplex_short_edge, fold, tiled_board, tuck_box,
    calibration_front, calibration_back, contents, rulebook, vector_page,
}

#[track_caller]
fn assert_passes(outcome: Outcome) {
    if let Err(message) = outcome {
        panic!("{message}");
    }
}

// Drawing

/// The grey behind and between faces and pages, which shows their outlines.
const BACKDROP: Rgba<u8> = Rgba([150, 150, 150, 255]);
const GAP_PIXELS: u32 = 4;

/// The game in `tests/pictures/samples`, which has a component for each feature.
fn samples() -> Project {
    Project::empty().with_copy("tests/pictures/samples", "")
}

/// Where `starter` leaves its game.
const STARTER_GAME: &str = "starter/data/starter";

/// A new project in a folder of its own, since the game takes its name from the folder.
fn starter() -> Project {
    let project = Project::empty();
    project.run(&["new", "starter"]).succeeds_quietly();
    project
}

fn side_by_side(images: &[RgbaImage]) -> RgbImage {
    let width: u32 = images.iter().map(|image| image.width() + GAP_PIXELS).sum();
    let height = images.iter().map(RgbaImage::height).max().unwrap();
    let mut row = RgbaImage::from_pixel(width + GAP_PIXELS, height + 2 * GAP_PIXELS, BACKDROP);
    let mut left = GAP_PIXELS;
    for image in images {
        imageops::overlay(&mut row, image, left.into(), GAP_PIXELS.into());
        left += image.width() + GAP_PIXELS;
    }
    image::DynamicImage::from(row).into_rgb8()
}

/// For a picture that would be too large a file as a whole.
fn upper_half(image: &RgbImage) -> RgbImage {
    imageops::crop_imm(image, 0, 0, image.width(), image.height() / 2).to_image()
}

/// The faces of a component's first piece, as `export png` draws them: the front, then any others.
fn faces(project: &Project, component: &str, dpi: u16, flags: &[&str]) -> Vec<RgbaImage> {
    let dpi = dpi.to_string();
    let export = ["export", "png", "-o", "out", "--dpi", &dpi];
    let first_piece = ["--only", component, "--where", "index == 1"];
    project.run(&[&export[..], &first_piece, flags].concat()).succeeds_quietly();
    project.files("out").iter().map(|name| project.image(&format!("out/{name}"))).collect()
}

fn front(project: &Project, component: &str, dpi: u16, flags: &[&str]) -> RgbImage {
    side_by_side(&faces(project, component, dpi, flags)[..1])
}

fn back(project: &Project, component: &str, dpi: u16, flags: &[&str]) -> RgbImage {
    side_by_side(&faces(project, component, dpi, flags)[1..2])
}

fn sample_face(component: &str) -> RgbImage {
    front(&samples(), component, 100, &[])
}

/// These pages of a PDF, side by side. Pages count from 0.
fn pages(pdf: &Pdf, pages: &[usize], dpi: u16) -> RgbImage {
    let images: Vec<RgbaImage> =
        pages.iter().map(|page| pdf.picture(*page, dpi).to_image()).collect();
    side_by_side(&images)
}

/// Every page that one component of the samples takes on A6 paper.
fn small_sheets(component: &str, dpi: u16, flags: &[&str]) -> RgbImage {
    let settings = ["--only", component, "--paper", "a6", "--dpi", &dpi.to_string()];
    let pdf = samples().build(&[&settings, flags].concat());
    pages(&pdf, &Vec::from_iter(0..pdf.pages()), dpi)
}

fn numbered_fronts(flags: &[&str]) -> RgbImage {
    small_sheets("numbered", 90, &[&["--sides", "front"], flags].concat())
}

fn calibration_page(page: usize) -> RgbImage {
    let project = Project::empty();
    project.run(&["calibrate", "-o", "out.pdf"]).succeeds_quietly();
    pages(&project.pdf(), &[page], 50)
}

// The shipped games and the starter

fn tune_it_up_part() -> RgbImage {
    front(&Project::shipped("tune-it-up"), "parts", 60, &[])
}

fn tune_it_up_cost() -> RgbImage {
    front(&Project::shipped("tune-it-up"), "costs", 60, &[])
}

fn tune_it_up_back() -> RgbImage {
    back(&Project::shipped("tune-it-up"), "parts", 40, &[])
}

fn tune_it_up_money() -> RgbImage {
    front(&Project::shipped("tune-it-up"), "money", 60, &[])
}

fn urban_regeneration_building() -> RgbImage {
    front(&Project::shipped("urban-regeneration"), "buildings", 60, &[])
}

fn urban_regeneration_back() -> RgbImage {
    back(&Project::shipped("urban-regeneration"), "buildings", 50, &[])
}

fn urban_regeneration_coin() -> RgbImage {
    front(&Project::shipped("urban-regeneration"), "coins", 120, &[])
}

fn starter_card() -> RgbImage {
    front(&starter(), "cards", 60, &[STARTER_GAME])
}

fn starter_back() -> RgbImage {
    back(&starter(), "cards", 50, &[STARTER_GAME])
}

fn starter_token() -> RgbImage {
    front(&starter(), "counters", 120, &[STARTER_GAME])
}

fn starter_board() -> RgbImage {
    upper_half(&front(&starter(), "garden", 36, &[STARTER_GAME]))
}

// The built-in templates

fn built_in_card() -> RgbImage {
    side_by_side(&faces(&samples(), "built_in", 60, &[]))
}

fn built_in_low_ink() -> RgbImage {
    side_by_side(&faces(&samples(), "built_in", 60, &["--ink", "low"]))
}

/// The front and the back of one card on a look.
fn on_look(look: &str, fields: &str) -> RgbImage {
    let template = format!("'builtin/{look}.svg'");
    let game = format!(
        "game.name = 'Tide'\n[decks.finds]\ntemplate = {template}\nback = {template}\ncards = [{{ {fields} }}]"
    );
    let project = Project::new(&game).with_copy("docs/tutorial/art", "art");
    side_by_side(&faces(&project, "finds", 44, &[]))
}

const GULL: &str = "name = 'Gull', type = 'Bird', cost = 1, art = 'gull.svg', \
    text = '**Steal** 1 :gem:.', attack = 2, health = 3";

fn look_classic() -> RgbImage {
    on_look("classic", GULL)
}

fn look_full_art() -> RgbImage {
    on_look("full-art", GULL)
}

fn look_party() -> RgbImage {
    on_look("party", "text = 'Who would be first to get wet feet?'")
}

fn look_playing_card() -> RgbImage {
    on_look("playing-card", "suit = 'hearts', rank = 7")
}

fn built_in_board() -> RgbImage {
    front(&samples(), "bay", 50, &[])
}

fn built_in_box() -> RgbImage {
    side_by_side(&faces(&samples(), "case", 50, &[]))
}

fn round_token() -> RgbImage {
    side_by_side(&faces(&samples(), "round", 120, &[]))
}

fn hex_token() -> RgbImage {
    front(&samples(), "hex", 120, &[])
}

// The features of a template

fn text_wrap() -> RgbImage {
    sample_face("text_wrap")
}

fn text_shrink() -> RgbImage {
    sample_face("text_shrink")
}

fn text_rich() -> RgbImage {
    sample_face("text_rich")
}

fn text_fonts() -> RgbImage {
    sample_face("text_fonts")
}

fn text_alignment() -> RgbImage {
    sample_face("text_alignment")
}

fn text_on_a_path() -> RgbImage {
    sample_face("text_on_a_path")
}

fn icons() -> RgbImage {
    sample_face("icons")
}

fn art() -> RgbImage {
    sample_face("art")
}

fn clip_and_mask() -> RgbImage {
    sample_face("clip_and_mask")
}

fn gradients() -> RgbImage {
    sample_face("gradients")
}

fn filters() -> RgbImage {
    sample_face("filters")
}

fn bleed() -> RgbImage {
    front(&samples(), "bleed", 100, &["--bleed", "5mm"])
}

// Sheets

fn marks_edges() -> RgbImage {
    numbered_fronts(&["--marks", "edges"])
}

fn marks_crosses() -> RgbImage {
    numbered_fronts(&["--marks", "crosses"])
}

fn marks_lines() -> RgbImage {
    numbered_fronts(&["--marks", "lines"])
}

fn marks_none() -> RgbImage {
    numbered_fronts(&["--marks", "none"])
}

fn marks_with_bleed() -> RgbImage {
    numbered_fronts(&["--marks", "crosses", "--bleed", "2mm"])
}

fn token_outlines() -> RgbImage {
    small_sheets("hex", 72, &[])
}

fn duplex_long_edge() -> RgbImage {
    small_sheets("numbered", 60, &["--sides", "duplex", "--gap", "1mm"])
}

fn duplex_short_edge() -> RgbImage {
    small_sheets("numbered", 60, &["--sides", "duplex-short", "--gap", "1mm"])
}

fn fold() -> RgbImage {
    small_sheets("numbered", 60, &["--sides", "fold"])
}

fn tiled_board() -> RgbImage {
    small_sheets("bay", 40, &[])
}

fn tuck_box() -> RgbImage {
    pages(&samples().build(&["--only", "case", "--dpi", "50"]), &[0], 50)
}

fn calibration_front() -> RgbImage {
    calibration_page(0)
}

fn calibration_back() -> RgbImage {
    calibration_page(1)
}

fn contents() -> RgbImage {
    pages(&starter().build(&[STARTER_GAME, "--dpi", "36"]), &[0], 50)
}

fn rulebook() -> RgbImage {
    let flags = ["--only", "rulebook", "--paper", "a5", "--dpi", "60"];
    pages(&samples().build(&flags), &[0], 60)
}

fn vector_page() -> RgbImage {
    small_sheets("built_in", 60, &["--vector", "--sides", "front"])
}

// The comparison itself

#[test]
fn every_reference_has_a_test() {
    assert_passes(References::of_repository().check_for_strays(NAMES));
}

#[test]
fn a_moved_line_a_changed_word_and_a_changed_colour_are_noticed() {
    let body = "<rect x=\"5\" y=\"5\" width=\"9\" height=\"9\" fill=\"#3366cc\"/>\
                <path d=\"M5 30H15\" stroke=\"black\" stroke-width=\"0.2\"/>\
                <text x=\"5\" y=\"50\" font-size=\"3\">Take one coin</text>";
    let draw = |body: &str| front(&Project::deck(body, &[""]), "cards", 50, &[]);
    let folder = Project::empty();
    assert_passes(References::scratch(&folder, true).check("card", &draw(body)));

    let references = References::scratch(&folder, false);
    assert_passes(references.check("card", &draw(body)));
    for (from, to) in [("M5 30", "M5 30.2"), ("coin", "corn"), ("#3366cc", "#3370cc")] {
        let outcome = references.check("card", &draw(&body.replace(from, to)));
        assert!(outcome.is_err(), "{from} to {to} went unnoticed");
    }
}

#[test]
fn another_processors_rounding_is_not_noticed() {
    let every_grey = RgbImage::from_fn(256, 8, |x, _| Rgb([x as u8; 3]));
    let stored = reference::with_fewer_levels(&every_grey);
    for error in [-2, 2] {
        let mut rounded = every_grey.clone();
        for channel in rounded.iter_mut() {
            *channel = channel.saturating_add_signed(error);
        }
        assert_eq!(count_differences(&stored, &rounded), 0);
    }
}

#[test]
fn a_failure_names_its_pictures_and_the_switch_that_mends_it() {
    let folder = Project::empty();
    let checking = References::scratch(&folder, false);
    let updating = References::scratch(&folder, true);
    let white = RgbImage::from_pixel(9, 9, Rgb([255; 3]));
    assert!(checking.check("card", &white).unwrap_err().contains("no reference"));
    assert_passes(updating.check("card", &white));
    assert!(checking.check("card", &RgbImage::new(9, 8)).unwrap_err().contains("9 × 8"));

    let message = checking.check("card", &RgbImage::new(9, 9)).unwrap_err();
    assert_eq!(folder.files("failures"), ["card.difference.png", "card.new.png"]);
    for words in ["card.difference.png", "card.new.png", "UPDATE=1 cargo test pictures"] {
        assert!(message.contains(words), "{message}");
    }

    assert!(checking.check_for_strays(&[]).unwrap_err().contains("card.png"));
    assert_passes(updating.check_for_strays(&[]));
    assert!(folder.files("references").is_empty());
}
