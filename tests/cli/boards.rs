//! Boards, tokens' outlines and tuck boxes.

use serde_json::json;

use crate::support::{BLUE, GREEN, MARK_GREY, Project, RED, WHITE, assert_near};

/// What the template text `text` prints on a board with these keys.
pub fn printed(board: &str, text: &str) -> String {
    let template = format!(
        r#"<svg viewBox="0 0 {{{{ board.width }}}} {{{{ board.height }}}}"><text data-bleed="" y="5" font-size="1">{text}</text></svg>"#
    );
    Project::new(&format!("[boards.map]\ntemplate = \"map.svg\"\n{board}"))
        .file("map.svg", template)
        .build(&["--dpi", "36"])
        .lines(0)
        .remove(0)
}

#[test]
fn templates_are_given_every_position() {
    let centres = "{{ board.width }}x{{ board.height }}{% for cell in cells %} {{ cell.cx | round(precision=1) }},{{ cell.cy | round(precision=1) }}{{ cell.kind }}{% endfor %}";
    let grid = |shape: &str, more: &str| {
        format!(
            "grid = {{ shape = \"{shape}\", columns = 2, rows = 2, {more} }}\nspaces = [{{ at = [1, 0], kind = \"port\" }}]"
        )
    };
    assert_eq!(
        printed(
            &grid("square", r#"cell = "20x30mm", gap = "2mm", origin = ["5mm", "1mm"]"#),
            centres
        ),
        "52x64 15,16 37,16port 15,48 37,48"
    );
    assert_eq!(
        printed(&grid("hex", r#"cell = "30mm""#), centres),
        "75x60.6218 15,17.3 45,17.3port 30,43.3 60,43.3"
    );
    assert_eq!(
        printed(&grid("hex-flat", r#"cell = "30mm""#), centres),
        "60.6218x75 17.3,15 43.3,30port 17.3,45 43.3,60"
    );

    let track = "size = \"80x60mm\"\ntracks = [{ name = \"heat\", from = 6, to = 0, step = 2, wrap = 3, cell = \"15mm\", origin = [\"10mm\", \"20mm\"] }]";
    let values = "{{ tracks[0].name }}{% for cell in tracks[0].cells %} {{ cell.value }}@{{ cell.x }},{{ cell.y }}{% endfor %}";
    assert_eq!(printed(track, values), "heat 6@10,20 4@25,20 2@40,20 0@10,35");
}

#[test]
fn a_matrix_makes_variants_and_players_picks_one() {
    let game = "[game]\nplayers = { min = 2, max = 4 }\n[boards.street]\nmatrix = { players = [2, 3, 4] }\ngrid = { columns = 3, rows = \"players\", cell = \"40mm\" }";
    let project = Project::new(game);
    assert_eq!(project.build(&["--dpi", "36"]).pages(), 3);
    assert_eq!(
        project.list(&["--players", "3"]),
        json!([{ "component": "street", "copies": 1, "fields": { "players": 3 } }])
    );
    let pdf = project.build(&["--players", "3", "--dpi", "36"]);
    assert_eq!(pdf.pages(), 1);
    assert!(pdf.text(0).contains("Street (3 players)"));
    project.run(&["build", "--players", "5"]).exits(2).complains("2 to 4 players");
}

#[test]
fn geometry_that_cannot_work_gives_the_sizes() {
    let board = |keys: &str| {
        Project::new(&format!(
            "[boards.map]\ngrid = {{ columns = 4, rows = 3, cell = \"30mm\" }}\n{keys}"
        ))
    };
    board("spaces = [{ at = [4, 0] }]")
        .finds("bad-layout")
        .at("game.toml", 3)
        .says("4 columns and 3 rows");
    board(r#"size = "100x100mm""#)
        .finds("bad-layout")
        .at("game.toml", 3)
        .says("120 × 90 mm")
        .says("100 × 100 mm");
    board("spaces = [{ at = [1, 1], kind = 1 }, { at = [1, 1], kind = 2 }]")
        .finds("duplicate-name");
}

#[test]
fn tiles_read_back_from_the_pdf_reassemble_into_the_board() {
    // Red and green grow with x and y, so each pixel says where on the board it belongs.
    let template = "<svg viewBox=\"0 0 510 340\">{% for x in range(end=51) %}{% for y in range(end=34) %}\
                    <rect x=\"{{ x * 10 }}\" y=\"{{ y * 10 }}\" width=\"10\" height=\"10\" fill=\"rgb({{ x * 5 }}, {{ y * 7 }}, 0)\" shape-rendering=\"crispEdges\"/>{% endfor %}{% endfor %}</svg>";
    let project = Project::new("[boards.map]\nsize = \"510x340mm\"\ntemplate = \"map.svg\"")
        .file("map.svg", template);
    let pdf = project.build(&["--dpi", "100", "--marks", "none"]);
    assert_eq!(pdf.pages(), 4);
    assert_eq!(pdf.size(0), (297.0, 210.0));
    // Where on the board the top left corner of the next tile belongs.
    let mut left = 0.0;
    let mut top = 0.0;
    for (number, name) in ["A1", "A2", "B1", "B2"].into_iter().enumerate() {
        assert!(pdf.text(number).contains(&format!("Map, tile {name}")));
        let page = pdf.picture(number, 100);
        let is_board = |x: f64, y: f64| page.at(x, y)[2] < 20;
        let along = |length: f64| (0..(length * 4.0) as u32 - 1).map(|step| f64::from(step) / 4.0);
        let xs: Vec<f64> = along(297.0).filter(|x| is_board(*x, 100.0)).collect();
        let ys: Vec<f64> = along(210.0).filter(|y| is_board(150.0, *y)).collect();
        let width = xs[xs.len() - 1] - xs[0];
        let height = ys[ys.len() - 1] - ys[0];
        for column in 0..51u8 {
            for row in 0..34u8 {
                let x = f64::from(column) * 10.0 + 5.0 - left;
                let y = f64::from(row) * 10.0 + 5.0 - top;
                if (1.0..width - 1.0).contains(&x) && (1.0..height - 1.0).contains(&y) {
                    assert_eq!(
                        page.at(xs[0] + x, ys[0] + y),
                        [column * 5, row * 7, 0],
                        "tile {name}"
                    );
                }
            }
        }
        // Each tile is glued over the last 10 mm of the one before.
        let ends_row = name.ends_with('2');
        if ends_row {
            assert_near(left + width, 510.0, 1.0);
            left = 0.0;
            top += height - 10.0;
        } else {
            left += width - 10.0;
        }
    }
    assert_near(top + 10.0, 340.0, 1.0);
}

#[test]
fn seams_fall_between_cells_when_that_costs_no_page() {
    let template = r#"<svg viewBox="0 0 {{ board.width }} {{ board.height }}">{% for cell in cells %}<polygon points="{{ cell.points }}" fill="{{ 'red' if cell.row is even else 'blue' }}"/>{% endfor %}</svg>"#;
    let game = "[boards.map]\ntemplate = \"map.svg\"\ngrid = { columns = 1, rows = 5, cell = \"190x80mm\" }";
    let project = Project::new(game).file("map.svg", template);
    let pdf = project.build(&["--dpi", "72"]);
    assert_eq!(pdf.pages(), 2);
    assert!(pdf.text(0).contains("glue B1 here"));
    let page = pdf.picture(1, 50);
    for row in page.patches(RED).into_iter().chain(page.patches(BLUE)) {
        assert_near(row.height(), 80.0, 1.0);
    }
}

#[test]
fn round_and_hexagonal_tokens_are_cut_to_their_outline() {
    for (shape, height) in [("circle", 30.0), ("hex", 34.64)] {
        let project = Project::new(&format!("[tokens.chits]\nshape = \"{shape}\"\nsize = \"30mm\"\ntemplate = \"chit.svg\"\npieces = [{{}}]"))
            .file("chit.svg", r#"<svg viewBox="0 0 {{ deck.width }} {{ deck.height }}"><rect width="100%" height="100%" fill="red"/></svg>"#);
        let page = project.build(&[]).picture(0, 200);
        let token = page.area_of(RED).unwrap();
        assert_near(token.width(), 30.0, 0.4);
        assert_near(token.height(), height, 0.5);
        assert!(page.has_at(token.left + 2.0, token.top + 2.0, WHITE));
        assert!(
            page.patches(MARK_GREY)
                .iter()
                .any(|outline| (outline.width() - 30.0).abs() < 0.5 || outline.height() > 10.0)
        );
    }
}

#[test]
fn a_fold_line_is_dashed_and_a_cut_line_is_solid() {
    let body = r#"<path data-line="cut" d="M10 20H50" stroke="red"/><g transform="scale(2)"><path data-line="fold" d="M5 20H25"/></g>"#;
    let page = Project::deck(body, &[""]).build(&[]).picture(0, 300);
    let (cut, fold): (Vec<_>, Vec<_>) =
        page.patches(MARK_GREY).into_iter().partition(|line| line.top < 30.0);
    assert_eq!(cut.len(), 1);
    assert_eq!(fold.len(), 14);
    assert_eq!(page.area_of(RED), None);
    assert_near(fold[0].height(), cut[0].height(), 0.1);
}

#[test]
fn a_tuck_box_is_sized_from_what_it_holds() {
    let panel = |colour: &str| {
        format!(
            r#"<svg viewBox="0 0 {{{{ deck.width }}}} {{{{ deck.height }}}}"><rect width="100%" height="100%" fill="{colour}"/></svg>"#
        )
    };
    for (keys, [width, height, depth]) in [
        ("", [65.0, 90.4, 17.5]),
        (r#"thickness = "0.1mm""#, [65.0, 90.4, 6.5]),
        (r#"depth = "24mm""#, [65.0, 90.4, 25.5]),
        ("sleeved = true", [68.5, 93.9, 31.5]),
    ] {
        let game = format!(
            "[decks.cards]\ncards = [{{ copies = 50 }}]\n[boxes.case]\nholds = \"cards\"\ntemplate = \"front.svg\"\nback = \"back.svg\"\nside = \"side.svg\"\n{keys}"
        );
        let project = Project::new(&game)
            .file("front.svg", panel("red"))
            .file("back.svg", panel("blue"))
            .file("side.svg", panel("lime"));
        let page = project.build(&["--only", "case", "--dpi", "50"]).picture(0, 100);
        let front = page.area_of(RED).unwrap();
        let back = page.area_of(BLUE).unwrap();
        assert_near(front.width(), width, 0.6);
        assert_near(back.height(), height, 0.6);
        assert_near(back.left - front.right, depth, 0.6);
        assert!(
            page.has_at(back.centre().0, back.top - depth / 2.0, GREEN),
            "the lid hinges on the back"
        );
    }
    Project::new("[decks.cards]\ncards = [{ copies = 400 }]\n[boxes.case]\nholds = \"cards\"")
        .finds("bad-layout")
        .says("unfolded");
    Project::new("[decks.cards]\ncards = [{}]\n[boxes.case]\nholds = \"crads\"")
        .finds("unknown-component")
        .says("`cards`");
}

#[test]
fn a_track_without_an_origin_goes_below_the_grid() {
    Project::new(
        "[boards.b]\ngrid = { columns = 2, rows = 2, cell = \"30mm\" }\ntracks = [{ name = \"s\", to = 3, cell = \"10mm\" }]\n\
         [[rules]]\nassert = \"boards.b.tracks[0].cells[0].y == 68 and boards.b.height == 78\"",
    )
    .passes();
}

#[test]
fn a_space_that_takes_a_cells_own_name_is_one_error() {
    let game = "[boards.b]\ngrid = { columns = 2, rows = 2, cell = \"20mm\" }\nspaces = [{ at = [0, 0], points = 3 }]";
    Project::new(game).finds("duplicate-name").at("game.toml", 3).says("a cell's own names");
}

#[test]
fn a_title_above_a_map_is_doubted_unless_a_space_has_it_as_its_key() {
    let game = "[boards.bay]\nsize = '100x100mm'\nmap = 'bay.csv'\ngrid = { cell = '20mm' }\n";
    let project = Project::new(game).file("bay.csv", "The bay,,\na,b,c\nc,,a\n");
    project.finds("ambiguous-list").says("`The bay`");
    project.append("game.toml", "spaces = [{ key = 'The bay' }]");
    project.passes();
}
