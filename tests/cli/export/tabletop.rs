//! `export tts`.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::support::Project;

const URL: &str = "https://example.com/my game";
/// The red of a front and the blue of a back tell which card it is.
const FACE: &str = r#"<svg><rect width="900" height="900" fill="{% if side == 'front' %}rgb({{ n }},0,0){% else %}rgb(0,0,{{ b }}){% endif %}"/></svg>"#;

/// The table of a deck, for a game file.
fn deck(name: &str, keys: &str, cards: impl Iterator<Item = String>) -> String {
    let cards: String = cards.map(|fields| format!("{{ {fields} }},")).collect();
    format!(
        "[decks.{name}]\ntemplate = \"f.svg\"\nback = \"f.svg\"\ndefaults = {{ b = 7 }}\n{keys}\ncards = [{cards}]\n"
    )
}

fn numbered(count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(|n| format!(r#"name = "{n}", n = {n}"#))
}

/// Exports a game, and returns its project and the objects of the saved file.
fn export(game: &str, flags: &[&str]) -> (Project, Vec<Value>) {
    let project = Project::empty().file("g.toml", game).file("f.svg", FACE);
    let args = ["export", "tts", "g.toml", "-o", "out", "--base-url", URL];
    project.run(&[&args, flags].concat()).succeeds_quietly();
    let saved: Value = serde_json::from_str(&project.read("out/g.json")).unwrap();
    (project, saved["ObjectStates"].as_array().unwrap().clone())
}

/// The exported file that an address in the saved file stands for.
fn picture(project: &Project, url: &Value) -> image::RgbaImage {
    let name = url.as_str().unwrap().strip_prefix("https://example.com/my%20game/").unwrap();
    project.image(&format!("out/{name}"))
}

/// The colour that fills a cell of a sheet to all four corners.
fn cell_colour(sheet: &image::RgbaImage, columns: u32, rows: u32, cell: u32) -> [u8; 4] {
    assert_eq!(sheet.width() % columns, 0);
    assert_eq!(sheet.height() % rows, 0);
    let width = sheet.width() / columns;
    let height = sheet.height() / rows;
    let left = cell % columns * width;
    let top = cell / columns * height;
    let corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)];
    let [first, rest @ ..] = corners.map(|(x, y)| sheet[(left + x, top + y)].0);
    assert_eq!(rest, [first; 3], "a seam");
    first
}

/// The colour of each card of a deck, found as the simulator finds its picture. `side` is
/// `FaceURL` or `BackURL`.
fn cells(project: &Project, deck: &Value, side: &str) -> Vec<[u8; 4]> {
    let mut sheets = HashMap::new();
    let mut colours = Vec::new();
    for id in deck["DeckIDs"].as_array().unwrap() {
        // A card's id is its sheet's key times 100, plus its cell.
        let id = id.as_u64().unwrap() as u32;
        let key = (id / 100).to_string();
        let entry = &deck["CustomDeck"][&key];
        let sheet = sheets.entry(key).or_insert_with(|| picture(project, &entry[side]));
        assert!(sheet.width().max(sheet.height()) <= 4096);
        assert_eq!(entry["BackIsHidden"], true);

        let is_grid = side == "FaceURL" || entry["UniqueBack"] == true;
        if is_grid {
            let columns = entry["NumWidth"].as_u64().unwrap() as u32;
            let rows = entry["NumHeight"].as_u64().unwrap() as u32;
            assert!((2..=10).contains(&columns));
            assert!((2..=7).contains(&rows));
            colours.push(cell_colour(sheet, columns, rows, id % 100));
        } else {
            colours.push(cell_colour(sheet, 1, 1, 0));
        }
    }
    colours
}

#[test]
fn a_deck_of_many_sheets_has_every_card_in_its_cell_under_its_name() {
    let game = deck("a", "", numbered(141)) + &deck("b", "", numbered(2));
    let (project, objects) = export(&game, &["--dpi", "36", "--copies", "2"]);
    let wanted: Vec<u8> = (1..=141).flat_map(|n| [n, n]).collect();
    assert_eq!(
        cells(&project, &objects[0], "FaceURL"),
        wanted.iter().map(|n| [*n, 0, 0, 255]).collect::<Vec<_>>()
    );
    assert_eq!(cells(&project, &objects[0], "BackURL"), [[0, 0, 7, 255]; 282]);
    let cards = objects[0]["ContainedObjects"].as_array().unwrap();
    for ((card, id), n) in cards.iter().zip(objects[0]["DeckIDs"].as_array().unwrap()).zip(wanted) {
        assert_eq!(card["CardID"], *id);
        assert_eq!(card["Nickname"], n.to_string());
    }
    assert_eq!(cards.iter().map(|card| &card["GUID"]).collect::<HashSet<_>>().len(), 282);
    let keys =
        |deck: &Value| deck["CustomDeck"].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!([keys(&objects[0]), keys(&objects[1])], [vec!["1", "2", "3"], vec!["4"]]);
}

#[test]
fn cards_of_825_by_1125_pixels_fill_whole_cells_with_no_seam() {
    let (project, objects) = export(&deck("a", r#"size = "2.75x3.75in""#, numbered(5)), &[]);
    assert_eq!(
        picture(&project, &objects[0]["CustomDeck"]["1"]["FaceURL"]).dimensions(),
        (3 * 825, 2 * 1125)
    );
    assert_eq!(cells(&project, &objects[0], "FaceURL"), [1, 2, 3, 4, 5].map(|n| [n, 0, 0, 255]));
}

#[test]
fn backs_that_differ_get_a_sheet_in_the_same_order() {
    let (project, objects) =
        export(&deck("a", "", (1..=3).map(|n| format!("n = 1, b = {n}"))), &["--dpi", "36"]);
    assert_eq!(cells(&project, &objects[0], "BackURL"), [1, 2, 3].map(|b| [0, 0, b, 255]));
}

#[test]
fn one_card_is_a_card_and_not_a_deck() {
    let only_card = numbered(1).map(|card| card + r#", text = "**Pay** 2 * :coin:.""#);
    let (project, objects) = export(&deck("a", "", only_card), &["--dpi", "36"]);
    assert_eq!(objects[0]["Description"], "Pay 2 * (coin).");
    let mut card = objects[0].clone();
    assert_eq!(card["Name"], "CardCustom");
    assert_eq!(card.get("DeckIDs"), None);
    assert_eq!(card["Nickname"], "1");
    card["DeckIDs"] = vec![card["CardID"].clone()].into();
    assert_eq!(cells(&project, &card, "FaceURL"), [[1, 0, 0, 255]]);
    assert_eq!(project.image("out/g.png").dimensions(), (256, 256));
}

#[test]
fn tokens_and_boards_are_in_the_same_object_and_apart() {
    let game = "[tokens.coins]\nshape = \"circle\"\nsize = \"20mm\"\npieces = [{ name = \"One\", copies = 3 }, { name = \"First\" }]\n[boards.sea]\nsize = \"900x300mm\"\n[boxes.tin]\nholds = \"coins\"";
    let (project, objects) = export(game, &[]);
    assert_eq!(
        objects.iter().map(|object| &object["Name"]).collect::<Vec<_>>(),
        ["Bag", "Custom_Tile", "Custom_Tile"]
    );
    assert_eq!(objects[2]["Locked"], true);
    let coins = objects[0]["ContainedObjects"].as_array().unwrap();
    assert_eq!(coins.len(), 3);
    assert_eq!(coins[0]["CustomImage"]["CustomTile"]["Type"], 2);
    assert!(
        (4000..=4096).contains(&picture(&project, &objects[2]["CustomImage"]["ImageURL"]).width())
    );
    let positions =
        objects.iter().map(|object| [&object["Transform"]["posX"], &object["Transform"]["posZ"]]);
    assert_eq!(positions.collect::<HashSet<_>>().len(), 3);
}

#[test]
fn a_hex_with_a_point_at_the_top_is_saved_flat_and_turned_back() {
    let game = "[tokens.hexes]\nshape = 'hex'\nsize = '20mm'\npieces = [{ name = 'One' }]";
    let (project, objects) = export(game, &[]);
    assert_eq!(picture(&project, &objects[0]["CustomImage"]["ImageURL"]).dimensions(), (273, 236));
    assert_eq!(objects[0]["Transform"]["rotY"], 90.0);
}

#[test]
fn a_pictures_address_is_local_by_default_and_changes_with_it() {
    let (project, before) = export(&deck("a", "", numbered(2)), &["--dpi", "36"]);
    project.edit("g.toml", "n = 2", "n = 9");
    project.run(&["export", "tts", "g.toml", "--dpi", "36"]).prints("--base-url");
    let saved: Value = serde_json::from_str(&project.read("output/g-tts/g.json")).unwrap();
    let url = |deck: &Value| deck["CustomDeck"]["1"]["FaceURL"].as_str().unwrap().to_owned();
    let old = url(&before[0]);
    let new = url(&saved["ObjectStates"][0]);
    let name = new.rsplit('/').next().unwrap();
    assert!(new.starts_with("file:///"));
    assert!(new.contains("/output/g-tts/"));
    assert!(!old.ends_with(name));
    assert!(project.path("output/g-tts").join(name).is_file());
    project.run(&["export", "tts", "g.toml", "--base-url", "example.com"]).exits(2);
    project.run(&["export", "png", "g.toml", "--base-url", URL]).exits(2);
}
