//! The built-in looks, `slots`, `hide` and `eject`.

use crate::support::{Picture, Project};

const LOOKS: [&str; 5] = ["card", "classic", "full-art", "party", "playing-card"];
const LOOKS_WITH_BACKS: [&str; 4] = ["classic", "full-art", "party", "playing-card"];
const GULL: &str = include_str!("../../docs/tutorial/art/gull.svg");
const FULL_LIST: &str = "name,type,cost,art,text,flavour,attack,range,id\n\
    Gull,Bird,3,gull.svg,Steal **one** fish.,Mine!,47,coast,X9\n";

/// A deck on a look, a card to a page. `keys` are further lines of its table.
fn on_look(look: &str, list: &str, keys: &str) -> Project {
    let game = format!(
        "[print]\npaper = '63.5x88.9mm'\ndpi = 60\n\
         [decks.cards]\nsource = 'cards.csv'\ntemplate = 'builtin/{look}.svg'\n{keys}\n"
    );
    Project::new(&game).file("cards.csv", list).file("gull.svg", GULL)
}

fn words(project: &Project) -> String {
    project.build(&[]).text(0).to_lowercase()
}

/// The share of the most ink that the page could take.
fn ink_share(picture: &Picture) -> f64 {
    let image = picture.to_image();
    let channels = image.pixels().flat_map(|pixel| &pixel.0[..3]);
    let ink: f64 = channels.map(|channel| f64::from(u8::MAX - channel) / 255.0).sum();
    ink / f64::from(3 * image.width() * image.height())
}

#[test]
fn every_look_prints_every_field() {
    for look in LOOKS {
        let words = words(&on_look(look, FULL_LIST, ""));
        for word in ["gull", "bird", "3", "steal", "fish.", "mine!", "47", "coast", "x9"] {
            assert!(words.contains(word), "{look} lacks {word}: {words}");
        }
    }
}

#[test]
fn every_look_suits_any_size_and_whatever_a_card_lacks() {
    let list = format!("{FULL_LIST}Tern,,,,,,,,\nSkua,Bird,,,Dive.,,,,\n,,,,Only words.,,,,X1\n");
    for look in LOOKS {
        for size in ["mini-us", "tarot", "square", "business", "jumbo"] {
            let keys =
                format!("size = '{size}'\nback = 'builtin/{look}.svg'\nallow = ['ambiguous-list']");
            let findings = on_look(look, &list, &keys).findings(&["--paper", "a4"]);
            assert!(findings.is_empty(), "{look} at {size}: {findings:#?}");
        }
    }
}

#[test]
fn every_look_saves_ink_when_asked() {
    for look in LOOKS_WITH_BACKS {
        let keys = format!("back = 'builtin/{look}.svg'\ndefaults = {{ colour = 'navy' }}");
        let pdf = on_look(look, "name,text\nGull,Dive.\n", &keys).build(&["--ink", "low"]);
        for page in [0, 1] {
            let share = ink_share(&pdf.picture(page, 60));
            assert!(share < 0.15, "page {page} of {look} takes {share}");
        }
    }
}

#[test]
fn a_back_gives_no_card_away() {
    let list = "name,type,colour,font\nGull,Bird,red,Alegreya\nEel,Fish,blue,DejaVu Sans\n";
    for look in LOOKS_WITH_BACKS {
        let pdf = on_look(look, list, &format!("back = 'builtin/{look}.svg'")).build(&[]);
        assert!(pdf.picture(0, 60).difference(&pdf.picture(2, 60)) > 0.0, "{look}");
        assert!(pdf.picture(1, 60).difference(&pdf.picture(3, 60)) == 0.0, "{look}");
    }
}

#[test]
fn a_look_takes_its_colour_and_its_font_from_fields() {
    for look in LOOKS_WITH_BACKS {
        let picture = |defaults: &str| {
            let keys = format!("defaults = {{ {defaults} }}\nhide = ['colour', 'font']");
            on_look(look, "name,text\nGull,Dive.\n", &keys).build(&[]).picture(0, 60)
        };
        let plain = picture("colour = '#225588', font = 'Alegreya'");
        assert!(
            picture("colour = '#aa3311', font = 'Alegreya'").difference(&plain) > 0.0,
            "{look}"
        );
        assert!(
            picture("colour = '#225588', font = 'DejaVu Sans'").difference(&plain) > 0.0,
            "{look}"
        );
    }
}

#[test]
fn slots_fill_the_places_and_hide_leaves_fields_out() {
    let list = "Poids,Bla,Effet Un,Effet Deux,Notes\nheavy,Mouette,Vole.,Plonge.,too strong\n";
    let keys = "slots = { name = 'bla', text = ['Effet Un', 'effet_deux'] }\nhide = ['poids']";
    let lines = on_look("card", list, keys).build(&[]).lines(0);
    assert_eq!(lines, ["Mouette", "Vole.", "Plonge."]);
}

#[test]
fn a_slot_or_a_field_that_does_not_exist_is_an_error() {
    let list = "titre\nMouette\n";
    on_look("classic", list, "slots = { naem = 'titre' }").finds("unknown-key").says("name");
    on_look("classic", list, "slots = { name = 'tirte' }").finds("unknown-field").says("titre");
    on_look("classic", list, "hide = ['tirte']").finds("unknown-field").says("titre");
}

#[test]
fn the_default_card_finds_a_title_in_any_list_and_keeps_two_hyphens() {
    let list = "Année,Événement,Bonus\n1789,Prise de la Bastille,--\n";
    let project = on_look("card", list, "");
    let pdf = project.build(&[]);
    assert_eq!(pdf.lines(0)[0], "Prise de la Bastille");
    assert!(pdf.text(0).contains("--"));
}

#[test]
fn an_ejected_look_prints_the_same_and_is_never_overwritten() {
    for look in LOOKS {
        let project = on_look(look, FULL_LIST, "");
        let built_in = project.build(&[]).picture(0, 60);
        project.run(&["eject", &format!("builtin/{look}.svg")]).succeeds_quietly();
        project.edit("game.toml", "builtin/", "");
        assert!(project.build(&[]).picture(0, 60).difference(&built_in) == 0.0, "{look}");

        project.write(&format!("templates/{look}.svg"), "mine");
        project.run(&["eject", look]).exits(1).complains("nothing was overwritten");
        assert_eq!(project.read(&format!("templates/{look}.svg")), "mine");
    }
    Project::empty().run(&["eject", "clasic"]).exits(2).complains("builtin/classic.svg");
}

#[test]
fn a_colour_is_named_only_where_it_tells_cards_apart() {
    for look in LOOKS_WITH_BACKS {
        let alike = on_look(look, "name,text\nGull,Dive.\n", "defaults = { colour = 'navy' }");
        assert!(!words(&alike).contains("navy"), "{look}");
        let different = on_look(look, "name,text,colour\nGull,Dive.,navy\nEel,Slip.,red\n", "");
        assert!(words(&different).contains("navy"), "{look}");
    }
}

#[test]
fn one_long_title_does_not_cost_the_others_theirs() {
    let short: String = (0..12).map(|year| format!("{year},Siège numéro {year}\n")).collect();
    let list = format!("Année,Événement\n{short}99,{}\n", "Très long ".repeat(5));
    assert_eq!(on_look("card", &list, "").build(&[]).lines(0)[0], "Siège numéro 0");
}

#[test]
fn a_list_in_a_slot_prints_as_words() {
    for look in LOOKS {
        let project = on_look(look, "", "")
            .file("cards.yaml", "- {name: Gull, type: [Bird, Thief], text: [Dive., Steal.]}");
        project.edit("game.toml", "cards.csv", "cards.yaml");
        let words = words(&project);
        assert!(
            words.contains("bird, thief") && words.contains("dive.\nsteal."),
            "{look}: {words}"
        );
    }
}

#[test]
fn notes_stay_off_the_card_however_short_they_are() {
    let list = "Name,TODO,Dev comments,Note\nGull,fix,x,Not in round one.\n";
    let words = words(&on_look("card", list, ""));
    assert!(
        !words.contains("fix") && !words.contains("dev") && words.contains("not in round"),
        "{words}"
    );
}
