//! `export cut`: its cut files are drawn by resvg and read by the `dxf` crate, and held against the print.

use dxf::entities::EntityType;
use resvg::{tiny_skia, usvg};

use crate::support::{Area, BLACK, BLUE, Pdf, Picture, Project, RED, assert_near};

/// A pixel is 0.05 mm.
const DPI: u16 = 508;
/// Red to the trim, on a green bleed.
const FACE: &str = r#"<svg><rect x="-9" y="-9" width="300" height="300" fill="lime"/>
    <rect width="{{ deck.width }}" height="{{ deck.height }}" fill="{{ 'red' if side == 'front' else 'blue' }}"/></svg>"#;

fn cards(count: usize, more: &str) -> Project {
    let game = format!(
        "[decks.d]\ntemplate = 'f.svg'\ncards = [{{ name = 'a', copies = {count} }}]\n{more}"
    );
    Project::new(&game).file("f.svg", FACE)
}

fn export(project: &Project, machine: &str, flags: &[&str]) -> Pdf {
    let _ = std::fs::remove_dir_all(project.path("out"));
    project
        .run(&[&["export", "cut", "--machine", machine, "-o", "out"], flags].concat())
        .succeeds_quietly();
    let name = project.files("out").into_iter().find(|name| name.ends_with(".pdf")).unwrap();
    Pdf::read(&project.path(&format!("out/{name}")))
}

/// The first cut file, with all that its cuts enclose in red.
fn pieces_of_svg(project: &Project) -> Picture {
    let svg =
        project.read("out/cut-1.svg").replace(r#"id="cut" fill="none""#, r#"id="cut" fill="red""#);
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default()).unwrap();
    let scale = f32::from(DPI) / 96.0;
    let size = tree.size().to_int_size().scale_by(scale).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
    pixmap.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Picture::of(
        &image::RgbaImage::from_raw(size.width(), size.height(), pixmap.take()).unwrap(),
        DPI,
    )
}

fn edges(area: Area) -> [f64; 4] {
    [area.left, area.top, area.right, area.bottom]
}

/// Asserts that each area has one of the others within 0.1 mm.
fn assert_same(found: &[Area], expected: &[Area]) {
    assert_eq!(found.len(), expected.len());
    for area in found {
        let distance = |other: &&Area| (other.left - area.left).hypot(other.top - area.top);
        area.assert_is(
            edges(*expected.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()),
            0.1,
        );
    }
}

fn entities(project: &Project) -> Vec<dxf::entities::Entity> {
    dxf::Drawing::load_file(project.path("out/cut-1.dxf")).unwrap().entities().cloned().collect()
}

#[test]
fn both_cut_files_lie_on_the_printed_pieces() {
    let tokens =
        "[tokens.t]\ntemplate = 'f.svg'\nsize = '21x13mm'\npieces = [{ name = 'a', copies = 3 }]\n";
    for (machine, paper, height) in [("silhouette", "a5", 210.0), ("laser", "150x200mm", 200.0)] {
        let project = cards(1, tokens);
        let printed = export(&project, machine, &["--paper", paper, "--dpi", "508"])
            .picture(0, DPI)
            .patches(RED);
        assert_eq!(printed.len(), 4, "small pieces share a sheet");
        assert_same(&pieces_of_svg(&project).patches(RED), &printed);

        let area_of = |entity: dxf::entities::Entity| {
            let EntityType::Polyline(line) = entity.specific else { panic!("{entity:?}") };
            assert!(line.is_closed() && entity.common.layer == "CUT");
            let xs = Vec::from_iter(line.vertices().map(|it| it.location.x));
            let ys = Vec::from_iter(line.vertices().map(|it| height - it.location.y));
            let least = |values: &[f64]| values.iter().copied().fold(f64::MAX, f64::min);
            let most = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
            Area { left: least(&xs), top: least(&ys), right: most(&xs), bottom: most(&ys) }
        };
        assert_same(&Vec::from_iter(entities(&project).into_iter().map(area_of)), &printed);
    }
}

#[test]
fn a_cut_follows_a_custom_outline() {
    let project = Project::new("[tokens.t]\ntemplate = 'f.svg'\noutline = 'o.svg'\nsize = '40x30mm'\npieces = [{ name = 'a' }]")
        .file("o.svg", r#"<svg viewBox="0 0 40 30"><path d="M0 0H40L20 12Q20 30 0 30Z"/></svg>"#)
        .file("f.svg", FACE);
    let printed = export(&project, "laser", &["--paper", "80mm", "--bleed", "0", "--dpi", "508"])
        .picture(0, DPI);
    let cut = pieces_of_svg(&project);
    for step in 0..2500 {
        let [x, y] = [step % 50, step / 50].map(|it| 15.3 + f64::from(it));
        let near = [(0.1, 0.0), (-0.1, 0.0), (0.0, 0.1), (0.0, -0.1)];
        let is_matched = |(across, down): (f64, f64)| {
            cut.has_at(x + across, y + down, RED) == printed.has_at(x, y, RED)
        };
        assert!(near.into_iter().any(is_matched), "at {x}, {y}");
    }
    let area = cut.area_of(RED).unwrap();
    assert_near(area.width() + area.height(), 70.0, 0.5);
}

#[test]
fn a_templates_square_outline_is_not_cut_again_on_a_card_with_round_corners() {
    let project = Project::new("[decks.d]\ncorner_radius = '3mm'\ncards = [{ name = 'a' }]");
    export(&project, "laser", &[]);
    assert_eq!(entities(&project).len(), 1);
}

#[test]
fn a_card_is_one_anticlockwise_line_with_round_corners_and_a_disc_is_a_circle() {
    let project = cards(
        1,
        "corner_radius = '4mm'\n[tokens.t]\nshape = 'circle'\nsize = '20mm'\npieces = [{}]",
    );
    export(&project, "silhouette", &[]);
    let [card, disc] = &entities(&project)[..] else { panic!() };
    assert!(matches!(&disc.specific, EntityType::Circle(circle) if circle.radius == 10.0));
    let EntityType::Polyline(card) = &card.specific else { panic!() };
    let vertices = Vec::from_iter(card.vertices());
    assert_eq!(vertices.len(), 8);
    let mut twice_area = 0.0;
    for (from, to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
        let (from_bulge, from, to) = (from.bulge, &from.location, &to.location);
        let is_corner = ((to.x - from.x).hypot(to.y - from.y) - 4.0 * 2_f64.sqrt()).abs() < 0.01;
        assert_near(from_bulge, if is_corner { 0.41421 } else { 0.0 }, 0.0001);
        twice_area += from.x * to.y - to.x * from.y;
    }
    assert_near(twice_area / 2.0, 63.5 * 88.9 - 32.0, 0.1);
}

#[test]
fn folds_are_an_operation_of_their_own_and_are_not_printed() {
    let project = cards(9, "[boxes.b]\nholds = 'd'\ntemplate = 'none.svg'\n[decks.tent]\ntemplate = 'tent.svg'\ncards = [{}]")
        .file("none.svg", "<svg/>")
        .file("tent.svg", r#"<svg><path d="M0 44H63.5" data-line="fold"/></svg>"#);
    for component in ["b", "tent"] {
        export(&project, "laser", &["--only", component]);
        let mut layers = Vec::from_iter(entities(&project).into_iter().map(|it| it.common.layer));
        layers.dedup();
        assert_eq!(layers, ["FOLD", "CUT"]);
        assert!(
            project
                .read("out/cut-1.svg")
                .contains(r##"<g id="fold" fill="none" stroke="#0000ff""##)
        );
    }
    let tent = export(&project, "laser", &["--only", "tent"]).picture(0, 100);
    assert!(tent.ink().unwrap().top > 280.0, "only the footer prints");
}

#[test]
fn a_silhouette_gets_its_marks_on_the_fronts_and_backs_lie_behind_them() {
    let project = cards(11, "back = 'f.svg'");
    let pdf = export(&project, "silhouette", &[]);
    assert_eq!(
        project.read("out/sheets.csv").lines().skip(1).collect::<Vec<_>>(),
        ["1,cut-1,181.8,262", "3,cut-2,181.8,131"]
    );
    let marks = |page| {
        Vec::from_iter(
            pdf.picture(page, 254).patches(BLACK).into_iter().filter(|it| it.height() > 4.0),
        )
    };
    let expected =
        [[10.0, 10.0, 15.0, 15.0], [195.0, 9.75, 200.25, 15.0], [9.75, 282.0, 15.0, 287.25]];
    assert_same(
        &marks(0),
        &expected.map(|[left, top, right, bottom]| Area { left, top, right, bottom }),
    );
    assert!(marks(1).is_empty());

    let mirrored = |area: Area| Area { left: 210.0 - area.right, right: 210.0 - area.left, ..area };
    let backs = Vec::from_iter(pdf.picture(3, DPI).patches(BLUE).into_iter().map(mirrored));
    assert_same(&backs, &pdf.picture(2, DPI).patches(RED));

    let on_letter = export(&project, "silhouette", &["--paper", "letter", "--bleed", "0.5mm"]);
    assert_eq!(on_letter.picture(0, 100).patches(RED).len(), 8);
}

#[test]
fn a_cricut_gets_a_picture_within_its_area() {
    let project = cards(12, "back = 'f.svg'");
    let args = ["export", "cut", "--machine", "cricut", "--paper", "letter", "-o", "out"];
    project.run(&args).succeeds_quietly().prints("backs will not lie behind them");
    project.run(&[&args[..], &["--sides", "back"]].concat()).exits(1).complains("by the fronts");
    assert_eq!(
        project.read("out/sheets.csv").lines().skip(1).collect::<Vec<_>>(),
        ["1,cut-1,181.8,196.5", "3,cut-1,181.8,196.5"]
    );
    let patches = Picture::of(&project.image("out/page-3.png"), 300).patches(RED);
    assert_eq!(patches.len(), 6);
    patches[0].assert_is([1.0, 1.0, 89.9, 64.5], 0.1);
}

#[test]
fn what_the_machine_cannot_reach_round_is_named() {
    let project = cards(1, "[boards.map]\nsize = '400mm'");
    let args = ["export", "cut", "--machine", "silhouette"];
    project.run(&args).exits(0).complains("warning[bad-layout]: with its bleed, `map`");
    cards(1, "size = '196x270mm'").run(&args).exits(1).complains("the machine cuts 190 × 264 mm");
    project.run(&["export", "cut"]).exits(2).complains("needs a machine");
}

#[test]
fn a_templates_lines_are_cut_only_where_they_show() {
    let with_lines = |body: &str| cards(1, "").file("f.svg", format!("<svg>{body}</svg>"));
    let slit = r#"<path id="slit" d="M-9 20H30" data-line="cut"/>"#;
    let reused =
        r##"<defs><path id="slit" d="M-9 20H30"/></defs><use href="#slit" data-line="cut"/>"##;
    for body in [slit, reused] {
        let project = with_lines(body);
        export(&project, "laser", &[]);
        let EntityType::Polyline(line) = &entities(&project)[0].specific else { panic!() };
        let [from, to] = &Vec::from_iter(line.vertices().map(|it| it.location.x))[..] else {
            panic!()
        };
        assert_near((to - from).abs(), 30.0, 0.01);
    }
    let hidden = with_lines(&format!("<g visibility='hidden'>{slit}</g>"));
    export(&hidden, "laser", &[]);
    assert_eq!(entities(&hidden).len(), 1);

    let clipped = format!(
        "<clipPath id='c'><rect width='9' height='30'/></clipPath><g clip-path='url(#c)'>{slit}</g>"
    );
    for body in [&clipped, "<image href='art.svg' width='40' height='40'/>"] {
        let project =
            with_lines(body).file("art.svg", format!("<svg viewBox='0 0 40 40'>{slit}</svg>"));
        project.passes();
        project
            .run(&["export", "cut", "--machine", "laser", "--strict"])
            .exits(1)
            .complains("ignored-svg");
    }
}
