//! Boards that are drawn in a sheet, tracks that snake or loop, and places joined by routes.

use crate::boards::printed;
use crate::support::Project;
use crate::support::workbook::plain_xlsx;

const HEXES: &str = "[boards.isle]\ngrid = { shape = 'hex', cell = '30mm' }\nmap = 'isle.csv'\n";
const PLACES: &str = "places = [{ name = 'Ayr', at = ['20mm', '20mm'] }, { name = 'Oban', at = ['20mm', '64mm'] }]\n";

fn board(keys: &str) -> Project {
    Project::new(&format!("[boards.isle]\n{keys}"))
}

fn assertion(test: &str) -> String {
    format!("\n[[rules]]\nassert = \"\"\"{test}\"\"\"\n")
}

#[test]
fn a_map_gives_the_same_cells_however_it_is_saved() {
    let cells =
        "[c.key ~ c.column ~ c.row for c in boards.isle.cells] == ['F10', 'W20', 'F02', '722']";
    let game = [
        HEXES,
        &assertion(cells),
        &assertion("boards.isle.columns == 3 and boards.isle.rows == 3"),
    ]
    .concat();
    for map in [
        ",F,W\n,,\nF,,7\n",
        ",F,W\n\nF,,7",
        ";F;W\r\n;;\r\nF;;7\r\n;;\r\n",
        "\u{feff}\tF\tW\n\t\t\nF\t\t7\n",
        "sep=;\n;F;W\n;;\nF;;7\n",
        " , F ,\"W\"\n,,\nF, ,7\n",
    ] {
        Project::new(&game).file("isle.csv", map).passes();
    }
}

#[test]
fn a_map_may_be_a_sheet_of_a_workbook() {
    let rule = assertion("[c.key ~ c.column ~ c.row for c in boards.isle.cells] == ['F10', 'W01']");
    let book = plain_xlsx(&[("Cards", "name\nImp"), ("Map", "|F\nW|")]);
    let game = [&HEXES.replace("isle.csv", "book.xlsx#Map"), rule.as_str()].concat();
    Project::new(&game).file("book.xlsx", book).passes();
}

#[test]
fn a_space_gives_its_fields_to_every_cell_with_its_key() {
    let spaces = "spaces = [{ key = 'F', wood = 2 }, { at = [1, 0], port = true }]";
    let rule = assertion("[c.column for c in boards.isle.cells if c.wood == 2] == [0, 2]");
    Project::new(&[HEXES, spaces, &rule].concat()).file("isle.csv", "F,W,F").passes();
}

#[test]
fn a_fault_in_a_map_is_an_error_with_its_cure() {
    let with = |more: &str, map: &str| Project::new(&[HEXES, more].concat()).file("isle.csv", map);
    with("spaces = [{ key = 'Forrest' }]", "Forest,Sea").finds("bad-value").says("`Forest`");
    with("spaces = [{ at = [1, 0] }]", "F,,F").finds("bad-layout").says("blank in the map");
    with("", ",,\n,,").finds("bad-value").says("no cell");
    Project::new(HEXES).finds("missing-file").at("game.toml", 3);
    board("map = 'isle.csv'").finds("missing-key").says("`grid`");
}

#[test]
fn a_snake_turns_back_in_every_other_row() {
    let track = "tracks = [{ name = 's', to = 6, wrap = 3, cell = '20mm', path = 'snake' }]";
    let cells = "{% for cell in tracks[0].cells %}{{ cell.x }},{{ cell.y }} {% endfor %}";
    assert_eq!(printed(track, cells), "0,0 20,0 40,0 40,20 20,20 0,20 0,40");
    board(&track.replace("wrap = 3,", "")).finds("bad-layout").says("`wrap`");
}

#[test]
fn a_loop_runs_round_the_edge_with_each_cell_touching_the_next() {
    let cells = "{% for c in tracks[0].cells %}{{ c.x }},{{ c.y }},{{ c.width }},{{ c.height }} {% endfor %}";
    let track = "size = '80x40mm'\ntracks = [{ name = 's', from = 1, to = 11, cell = '10mm', path = 'loop' }]";
    assert_eq!(
        printed(track, cells),
        "0,0,10,10 10,0,30,10 40,0,30,10 70,0,10,10 70,10,10,20 70,30,10,10 \
         50,30,20,10 30,30,20,10 10,30,20,10 0,30,10,10 0,10,10,20"
    );
}

#[test]
fn a_grid_lies_within_a_loop_or_that_is_an_error() {
    let keys = |more: &str| {
        format!(
            "grid = {{ columns = 3, rows = 2, cell = '30mm' {more} }}\ntracks = [{{ name = 's', to = 19, path = 'loop' }}]"
        )
    };
    assert_eq!(
        printed(&keys(""), "{{ board.width }} {{ board.height }} {{ cells[0].x }}"),
        "126 96 18"
    );
    board(&keys(", origin = [5, 5]")).finds("bad-layout").says("runs over");
    board(&keys("").replace("19", "400")).finds("bad-layout").says("larger `size`");
    board(&keys("").replace("19", "6")).finds("bad-layout").says("at least 8");
}

#[test]
fn a_route_has_its_segments_and_lies_beside_its_twin() {
    let segments = "{% for r in routes %}{% for s in r.segments %}{{ s.cx }},{{ s.cy }},{{ s.length }},{{ s.angle }} {% endfor %}{% endfor %}";
    let routes = |list: &str| format!("size = '90x90mm'\n{PLACES}routes = [{list}]");
    let three = "{ from = 'Ayr', to = 'Oban', length = 3 }";
    assert_eq!(printed(&routes(three), segments), "20,31,10,90 20,42,10,90 20,53,10,90");
    let twins = "{ from = 'Ayr', to = 'Oban' }, { from = 'Oban', to = 'Ayr' }";
    assert_eq!(printed(&routes(twins), segments), "23,42,32,90 17,42,32,-90");
    let counts = "boards.isle.routes | length == 2 and boards.isle.places[0].routes == 2";
    board(&(routes(twins) + &assertion(counts))).passes();
}

#[test]
fn a_fault_in_a_place_or_a_route_is_an_error_at_its_line() {
    let route = |keys: &str| board(&format!("{PLACES}routes = [\n{{ from = 'Ayr', {keys} }},\n]"));
    route("to = 'Obna'").finds("bad-value").at("game.toml", 4).says("`Oban`");
    route("to = 'Oban', length = 30").finds("bad-layout").at("game.toml", 4).says("no room");
    route("to = 'Ayr'").finds("bad-layout").says("no room");
    route("to = 'Oban', angle = 3").finds("duplicate-name").says("`angle`");
    board(&PLACES.replace("Oban", "Ayr")).finds("duplicate-name").says("two places");
    board(&format!("size = '50x50mm'\n{PLACES}")).finds("bad-layout").says("`Oban` lies off");
}

#[test]
fn a_field_that_is_called_places_keeps_its_value() {
    assert_eq!(printed("size = '50x50mm'\ndefaults = { places = 'four' }", "{{ places }}"), "four");
}
