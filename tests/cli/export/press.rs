//! `export shop --shop pdfx` and `--shop drive-thru-cards`, with each file read back.

use std::path::PathBuf;

use lopdf::content::Operation;
use lopdf::{Dictionary, Object};

use crate::support::{Pdf, Project, Run, assert_near, command, repository};

/// All that a press dislikes: transparency, a blur, a gradient, black, and colours out of its reach.
const CARD: &str = r##"<svg><linearGradient id="g"><stop stop-color="#001"/><stop offset="1" stop-color="#400"/></linearGradient>
    <filter id="f"><feGaussianBlur stdDeviation="1"/></filter>
    <rect width="63.5" height="20" fill="url(#g)"/><rect y="20" width="20" height="20"/>
    <rect x="20" y="20" width="30" height="20" fill="{{ colour }}"/>
    <circle cx="40" cy="75" r="6" fill="#345" opacity="0.5" filter="url(#f)"/>
    <text x="8" y="50" font-size="3">{{ name }}</text></svg>"##;

fn deck(keys: &str) -> Project {
    let cards = "cards = [{ name = 'Moss', colour = '#789966', copies = 2 }, { name = 'Neon', colour = '#00ff00' }]";
    Project::new(&format!("[decks.d]\ntemplate = 'c.svg'\n{cards}\n{keys}")).file("c.svg", CARD)
}

fn run(project: &Project, shop: &str, flags: &[&str]) -> Run {
    project.run(&[&["export", "shop", "--shop", shop, "-o", "out"], flags].concat())
}

fn export(project: &Project, shop: &str, flags: &[&str]) -> Pdf {
    run(project, shop, flags).succeeds_quietly();
    Pdf::read(&project.path(&format!("out/{shop}/d.pdf")))
}

fn built_in_profile() -> PathBuf {
    repository().join("profiles/swop-240.icc")
}

fn get<'a>(pdf: &'a Pdf, dictionary: &'a Dictionary, path: &[&str]) -> &'a Object {
    let first = dictionary.get_deref(path[0].as_bytes(), &pdf.document).unwrap();
    if path.len() == 1 { first } else { get(pdf, first.as_dict().unwrap(), &path[1..]) }
}

fn page(pdf: &Pdf, index: usize) -> &Dictionary {
    pdf.document.get_dictionary(pdf.document.page_iter().nth(index).unwrap()).unwrap()
}

fn numbers(objects: &[Object]) -> Vec<f64> {
    objects.iter().map(|it| it.as_float().unwrap().into()).collect()
}

fn operations(pdf: &Pdf, index: usize, operator: &str) -> Vec<Operation> {
    let id = pdf.document.page_iter().nth(index).unwrap();
    let all = pdf.document.get_and_decode_page_content(id).unwrap().operations;
    all.into_iter().filter(|it| it.operator == operator).collect()
}

/// The inks of every pixel of every image.
fn pixels(pdf: &Pdf) -> Vec<[u8; 4]> {
    let samples = pdf.images().into_iter().flat_map(|it| it.decompressed_content().unwrap());
    Vec::from_iter(samples).as_chunks().0.to_vec()
}

/// In percent.
fn most_ink(pdf: &Pdf) -> f64 {
    let of_pixels =
        pixels(pdf).into_iter().map(|inks| inks.map(f64::from).iter().sum::<f64>() / 255.0);
    let fills = (0..pdf.pages()).flat_map(|index| operations(pdf, index, "k"));
    let of_text = fills.map(|fill| numbers(&fill.operands).iter().sum());
    of_pixels.chain(of_text).fold(0.0, f64::max) * 100.0
}

/// Every name in an object, as a key or as a value.
fn names(object: &Object) -> Vec<String> {
    let text = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
    match object {
        Object::Name(name) => vec![text(name)],
        Object::Array(items) => items.iter().flat_map(names).collect(),
        Object::Dictionary(dict) | Object::Stream(lopdf::Stream { dict, .. }) => {
            dict.iter().flat_map(|(key, value)| [vec![text(key)], names(value)].concat()).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn the_file_says_what_pdfx_asks_for() {
    let pdf = export(&deck(""), "pdfx", &[]);
    assert!(pdf.bytes.starts_with(b"%PDF-1.4\n"));
    let trailer = &pdf.document.trailer;
    assert_eq!(get(&pdf, trailer, &["ID"]).as_array().unwrap().len(), 2);
    let info = |key: &str| get(&pdf, trailer, &["Info", key]);
    assert_eq!(info("GTS_PDFXVersion").as_str().unwrap(), b"PDF/X-1a:2003");
    assert_eq!(info("Trapped").as_name().unwrap(), b"False");
    assert!(info("Title").as_str().unwrap().ends_with(b": d"));
    for key in ["CreationDate", "ModDate"] {
        assert!(info(key).as_str().unwrap().starts_with(b"D:20000101000000"));
    }

    let [intent] = &get(&pdf, trailer, &["Root", "OutputIntents"]).as_array().unwrap()[..] else {
        panic!("there must be one output intent");
    };
    let intent = |key: &str| get(&pdf, intent.as_dict().unwrap(), &[key]);
    assert_eq!(intent("S").as_name().unwrap(), b"GTS_PDFX");
    assert_eq!(intent("OutputConditionIdentifier").as_str().unwrap(), b"CGATS TR 003");
    assert!(intent("Info").as_str().unwrap().starts_with(b"SWOP"));
    let profile = intent("DestOutputProfile").as_stream().unwrap();
    assert_eq!(profile.dict.get(b"N").unwrap().as_i64().unwrap(), 4);
    let icc = profile.decompressed_content().unwrap();
    assert_eq!(icc, std::fs::read(built_in_profile()).unwrap());
    assert_eq!(icc[8], 2, "the version of ICC");

    assert_eq!(pdf.pages(), 3);
    for index in 0..3 {
        let area = |key: &str| numbers(get(&pdf, page(&pdf, index), &[key]).as_array().unwrap());
        assert_eq!(area("MediaBox"), [0.0, 0.0, 198.0, 270.0]);
        assert_eq!(area("BleedBox"), area("MediaBox"));
        assert_eq!(area("TrimBox"), [9.0, 9.0, 189.0, 261.0]);
    }
}

#[test]
fn nothing_that_pdfx_bans_is_left() {
    let project = deck(
        "[tokens.t]\nsize = '20mm'\nshape = 'circle'\npieces = [{ name = 'a' }]\n[boxes.b]\nholds = 'd'",
    );
    run(&project, "pdfx", &["--vector"]).succeeds_quietly();
    assert_eq!(project.files("out/pdfx"), ["b.pdf", "d.pdf", "t.pdf"]);
    let banned = "DeviceRGB CalRGB Lab ICCBased SMask Mask Group CA ca BM ObjStm XRef OCProperties Encrypt \
        LZWDecode JBIG2Decode JPXDecode JavaScript TR TR2 Annots ArtBox Font";
    for name in project.files("out/pdfx") {
        let pdf = Pdf::read(&project.path(&format!("out/pdfx/{name}")));
        let used = Vec::from_iter(pdf.document.objects.values().flat_map(names));
        assert!(used.iter().any(|it| it == "DeviceCMYK"));
        assert_eq!(banned.split(' ').find(|it| used.iter().any(|name| name == it)), None, "{name}");
        assert!(["rg", "RG"].iter().all(|operator| operations(&pdf, 0, operator).is_empty()));
    }
}

#[test]
fn no_spot_has_more_ink_than_the_limit() {
    let project = deck("").file("c.svg", CARD.replace("font-size=\"3\"", "font-size=\"12\""));
    for (limit, least) in [(300, 230.0), (200, 199.0), (100, 99.0)] {
        let found = most_ink(&export(&project, "pdfx", &["--ink-limit", &limit.to_string()]));
        assert!((least..=f64::from(limit)).contains(&found), "{found} for {limit}");
    }
    assert!(most_ink(&export(&project, "drive-thru-cards", &["--ink-limit", "400"])) <= 240.0);
    run(&project, "pdfx", &["--ink-limit", "99"]).exits(2);
    run(&project, "pdf", &["--ink-limit", "300"]).exits(2).complains("only for CMYK");
}

#[test]
fn the_card_looks_as_it_does_in_rgb() {
    let project = deck("");
    let [press, screen] = ["pdfx", "pdf"].map(|shop| export(&project, shop, &[]).picture(0, 150));
    for (found, expected) in std::iter::zip(press.lines(), screen.lines()) {
        found.assert_is([expected.left, expected.top, expected.right, expected.bottom], 0.4);
    }
    assert_eq!(press.at(30.0, 62.0), [255; 3], "white is bare paper");
    crate::support::assert_colour(press.at(35.0, 33.0), [0x78, 0x99, 0x66], 22, "moss");
}

#[test]
fn small_black_text_is_on_the_black_plate_alone() {
    let text =
        |attributes: &str| format!(r#"<text x="8" y="50" font-size="3" {attributes}>Moss</text>"#);
    let exported =
        |body: String| export(&deck("").file("c.svg", format!("<svg>{body}</svg>")), "pdfx", &[]);

    for colour in ["black", "#1d1a22"] {
        let pdf = exported(text(&format!("fill='{colour}'")));
        assert_eq!(numbers(&operations(&pdf, 0, "k")[0].operands), [0.0, 0.0, 0.0, 1.0]);
        assert!(pixels(&pdf).iter().all(|inks| *inks == [0; 4]), "the text is shapes");
    }
    // These stay in the bitmap.
    for body in [
        format!(
            "<clipPath id='c'><rect width='60' height='80'/></clipPath><g clip-path='url(#c)'>{}</g>",
            text("")
        ),
        format!(
            "{}<rect x='10.16' y='45.72' width='2.54' height='5.08' fill='white'/>",
            text("data-allow='covered-text'")
        ),
    ] {
        let pixels = pixels(&exported(body.clone()));
        assert!(pixels.contains(&[0, 0, 0, 255]), "{body}");
        assert!(pixels.iter().all(|inks| inks[..3] == [0; 3]), "{body}");
    }
    let large = exported(text("").replace("\"3\"", "\"12\""));
    assert!(numbers(&operations(&large, 0, "k")[0].operands).iter().all(|ink| *ink > 0.3));
}

#[test]
fn a_die_line_is_an_overprinting_spot_colour_on_the_front_alone() {
    let project = Project::new(
        "[tokens.d]\nshape = 'circle'\nsize = '30mm'\nback = 'builtin/token.svg'\npieces = [{ name = 'a' }]\n\
         [decks.cards]\ncards = [{ name = 'a' }]\n[boxes.box]\nholds = 'cards'\n[boards.map]\nsize = '60mm'\n\
         [decks.slot]\ntemplate = 'slot.svg'\ncards = [{}]",
    ).file("slot.svg", r#"<svg><path d="M9 20H30" data-line="cut"/></svg>"#);
    let pdf = export(&project, "pdfx", &[]);
    let resources = |path: &[&str]| get(&pdf, page(&pdf, 0), &[&["Resources"], path].concat());
    assert_eq!(
        names(resources(&["ColorSpace", "CutContour"]))[..3],
        ["Separation", "CutContour", "DeviceCMYK"]
    );
    for key in ["OP", "op"] {
        assert!(resources(&["ExtGState", "Overprint", key]).as_bool().unwrap());
    }
    assert_eq!([0, 1].map(|index| operations(&pdf, index, "gs").len()), [1, 0]);
    let [x, y] = numbers(&operations(&pdf, 0, "l").pop().unwrap().operands)[..] else { panic!() };
    assert_near((x - 18.175).hypot(y - 18.175), 15.0, 0.01);

    let spots = |name: &str| {
        let pdf = Pdf::read(&project.path(&format!("out/pdfx/{name}.pdf")));
        let mut spots =
            Vec::from_iter(operations(&pdf, 0, "CS").iter().flat_map(|it| names(&it.operands[0])));
        spots.dedup();
        spots.join(" ")
    };
    assert_eq!(spots("slot"), "CutContour");
    assert_eq!(["cards", "map", "box"].map(spots), ["", "CutContour", "Crease CutContour"]);
}

#[test]
fn drive_thru_cards_gets_a_back_before_each_front() {
    let project = deck("[tokens.t]\nsize = '20mm'\npieces = [{ name = 'a' }]");
    let pdf = export(&project, "drive-thru-cards", &[]);
    assert_eq!(project.files("out"), ["drive-thru-cards/d.pdf"]);
    assert_eq!(pdf.size(0), (69.85, 95.25));
    let is_printed =
        Vec::from_iter((0..pdf.pages()).map(|index| pdf.picture(index, 20).ink().is_some()));
    assert_eq!(is_printed, [false, true, false, true, false, true]);
    run(&deck("size = 'tarot'"), "dtc", &[]).exits(0).complains("shop-size");
}

#[test]
fn colours_out_of_reach_are_named_with_their_cards() {
    let said = run(&deck(""), "pdfx", &[]).succeeds_quietly().stdout;
    let notes = Vec::from_iter(said.lines().filter(|line| line.contains("cannot reach")));
    assert!(
        matches!(notes[..], [only] if only.contains("#00ff00") && only.ends_with("on \"Neon\".")),
        "{said}"
    );
}

#[test]
fn the_same_game_gives_the_same_bytes() {
    let project = deck("");
    let at = |time: &str, threads: &str| {
        let mut command = command();
        command
            .args(["export", "shop", "--shop", "pdfx", "-o", "out"])
            .current_dir(project.path(""));
        let run = Run::of_command(
            command.env("SOURCE_DATE_EPOCH", time).env("RAYON_NUM_THREADS", threads),
        );
        (run.status, std::fs::read(project.path("out/pdfx/d.pdf")).unwrap())
    };
    let first = at("1700000000", "1");
    assert!(first == at("1700000000", "3"));
    assert!(String::from_utf8_lossy(&first.1).contains("D:20231114221320"));
    assert_eq!(at("yesterday", "1").0, 2);
}

#[test]
fn a_profile_is_used_unless_it_is_damaged_or_not_cmyk() {
    let whole = std::fs::read(built_in_profile()).unwrap();
    let project = deck("").file("own.icc", &whole);
    let flags = ["--profile", "own.icc"];
    assert!(pixels(&export(&project, "pdfx", &flags)) == pixels(&export(&project, "pdfx", &[])));

    let overwritten = [&whole[..2000], &vec![0; whole.len() - 2000]].concat();
    let rgb = moxcms::ColorProfile::new_srgb().encode().unwrap();
    for (bytes, fault) in [
        (&whole[..whole.len() / 2], "damaged"),
        (&overwritten, "damaged"),
        (&[], "damaged"),
        (&rgb, "is for RGB"),
    ] {
        project.write("own.icc", bytes);
        run(&project, "pdfx", &flags).exits(1).complains("bad-profile").complains(fault);
    }
    run(&project, "pdfx", &["--profile", "none.icc"]).exits(1).complains("cannot read");
}
