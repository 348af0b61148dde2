//! The rulebook's pages, its further Markdown, diagrams, booklets and imported PDFs.

use crate::support::{BLUE, Pdf, Project, RED, assert_near, svg};

const FILLER: &str = "{% for n in range(end=COUNT) %}Paragraph {{ n }} {{ 'goes on and on ' | repeat(times=12) }}\n\n{% endfor %}";

fn filler(count: usize) -> String {
    FILLER.replace("COUNT", &count.to_string())
}

/// A game whose `[rulebook]` has these settings, with a red card called Gust that has a blue back.
fn project(settings: &str, markdown: &str) -> Project {
    let game = format!(
        "[game]\nname = 'Kite'\nrulebook = 'rules.md'\n[rulebook]\n{settings}\n\
         [decks.winds]\ntemplate = 'front.svg'\nback = 'back.svg'\ncards = [{{ name = 'Gust' }}]\n"
    );
    let solid =
        |colour: &str| svg(&format!(r#"<rect width="63.5" height="88.9" fill="{colour}"/>"#));
    Project::new(&game)
        .file("rules.md", markdown)
        .file("front.svg", solid("red"))
        .file("back.svg", solid("blue"))
}

fn book(project: &Project) -> Pdf {
    project.build(&["--only", "rulebook"])
}

fn page_with(pdf: &Pdf, line: &str) -> usize {
    (0..pdf.pages()).rfind(|page| pdf.lines(*page).iter().any(|it| it.contains(line))).expect(line)
}

#[test]
fn a_cover_and_a_page_template_see_the_page_and_replace_our_footer() {
    let project = project("paper = 'a5'\ncover = 'cover.svg'\npage = 'page.svg'", "One\n\n\\newpage\n\nTwo")
        .file("cover.svg", r#"<svg><image href="card:winds/Gust" x="10" y="10"/></svg>"#)
        .file("page.svg", r#"<svg><text x="9" y="200" font-size="4">{{ page.number }} of {{ page.count }}</text></svg>"#);
    let pdf = book(&project);
    assert_near(pdf.size(0).0, 148.0, 0.1);
    pdf.picture(0, 100).area_of(RED).unwrap().assert_is([10.0, 10.0, 73.5, 98.9], 0.6);
    assert_eq!([pdf.lines(1), pdf.lines(2)], [["2 of 3", "One"], ["3 of 3", "Two"]]);
}

#[test]
fn only_pages_that_are_cut_have_a_ruler() {
    let pdf = project("", "Rules").build(&[]);
    let rulers =
        Vec::from_iter((0..pdf.pages()).map(|page| pdf.lines(page).contains(&"50 mm".to_owned())));
    assert_eq!(rulers, [false, false, false, false, true, true]);
}

#[test]
fn two_columns_lose_nothing_and_keep_each_heading_row_and_call_out_whole() {
    let chapter = "## Chapter{{ n }}\n\nOpening{{ n }} {{ 'and so on ' | repeat(times=n % 7 * 9) }}\n\n\
        > [!Tip{{ n }}]\n> {{ 'take care ' | repeat(times=30) }} Done{{ n }}.\n\n\
        | A | B |\n|-|-|\n| Row{{ n }} | {{ 'long cell ' | repeat(times=20) }} End{{ n }}. |\n\n";
    let markdown =
        format!("# Title\n\n{{% for n in range(start=10, end=50) %}}{chapter}{{% endfor %}}");
    let pdf = book(&project("paper = 'a5'\ncolumns = 2", &markdown));
    for n in 10..50 {
        for [first, last] in [["Chapter", "Opening"], ["Tip", "Done"], ["Row", "End"]] {
            assert_eq!(
                page_with(&pdf, &format!("{first}{n}")),
                page_with(&pdf, &format!("{last}{n}"))
            );
        }
    }
    let words: usize = (0..pdf.pages()).map(|page| pdf.text(page).matches("care").count()).sum();
    assert_eq!(words, 40 * 30);
    let page = pdf.picture(1, 100);
    assert!((15..190).all(|y| page.has_at(74.0, f64::from(y), [255; 3])), "the gutter is clear");
}

#[test]
fn words_are_hyphenated_in_the_printed_language() {
    let project = project(
        "paper = 'a5'\ncolumns = 2",
        &"Die alte Donaudampfschifffahrtsgesellschaft ".repeat(9),
    );
    project.edit("game.toml", "name = 'Kite'", "languages = ['de']");
    let text = book(&project).text(0);
    assert!(text.contains("-\n"), "{text}");
    assert_eq!(text.replace("-\n", "").matches("Donaudampfschifffahrtsgesellschaft").count(), 9);
}

#[test]
fn the_table_of_contents_and_the_footnotes_follow_their_pages() {
    let markdown = format!(
        "# Kite\n\n[TOC]\n\n## Early\n\n{}## Late\n\nSee[^x] this.\n\n[^x]: The note.",
        filler(30)
    );
    let pdf = book(&project("cover = 'builtin/cover.svg'", &markdown));
    let late = page_with(&pdf, "Late");
    assert!(late > 1);
    assert_eq!(pdf.lines(1)[..5], ["Kite", "Early", "2", "Late", &(late + 1).to_string()]);
    assert_eq!(page_with(&pdf, "The note."), page_with(&pdf, "See"));
}

#[test]
fn a_small_picture_stands_beside_its_text_and_has_a_caption() {
    let pdf = book(&project("margin = '20mm'", "Words. ![Gust](card:winds \"30mm A strong one\")"));
    pdf.picture(0, 100).area_of(RED).unwrap().assert_is([160.0, 21.0, 190.0, 63.0], 0.7);
    assert_eq!(pdf.lines(0)[..2], ["Words.", "A strong one"]);
}

#[test]
fn a_diagram_shows_real_pieces() {
    let diagram = r#"<svg viewBox="0 0 200 100"><image href="back:winds" x="100"/><image href="card:winds" width="20"/></svg>"#;
    let project =
        project("", "![Set-up](diagram:set-up.svg \"100mm\")").file("set-up.svg", diagram);
    let pdf = book(&project);
    let page = pdf.picture(0, 200);
    assert_near(page.area_of(BLUE).unwrap().width(), 31.75, 0.6);
    assert_near(page.area_of(RED).unwrap().width(), 10.0, 0.6);
    assert_eq!(pdf.lines(0)[0], "Set-up");
    project.edit("set-up.svg", "card:winds", "card:winds/Gale");
    project.finds("bad-value").at("set-up.svg", 1).says("nothing named \"Gale\"");
}

#[test]
fn a_diagram_takes_its_shape_from_sides_in_different_units() {
    let diagram =
        r#"<svg width="10cm" height="50mm"><rect width="100%" height="100%" fill="red"/></svg>"#;
    let project = project("", "![](diagram:wide.svg \"100mm\")").file("wide.svg", diagram);
    let area = book(&project).picture(0, 100).area_of(RED).unwrap();
    assert_near(area.width(), 100.0, 0.6);
    assert_near(area.height(), 50.0, 0.6);
}

#[test]
fn what_is_not_set_is_a_warning_and_is_not_printed() {
    for typed in [
        "<center>Kept</center>",
        "Kept <span class='x'></span>",
        "Kept[^none]",
        "$$x$$\n\nKept",
        ":::\nKept",
        "Kept\n\n<style>b{}</style>",
        "Kept\n\n<!-- and the rest\n\nLost",
        "<br>\n# Kept",
        "Kept ![[map.png]]",
        "Kept %%a note%%",
        "Kept \\newpage",
        "| |\n|-|\n| Kept | Lost |",
    ] {
        let project = project("", &format!("{{% if true %}}\n{{% endif %}}\n{typed}"));
        let line = if typed.contains("\n\n<") || typed.contains('|') { 5 } else { 3 };
        project.finds("ignored-markdown").at("rules.md", line);
        project.run(&["build", "--only", "rulebook", "-o", "out.pdf"]).exits(0);
        assert_eq!(project.pdf().lines(0)[0].trim(), "Kept", "{typed}");
    }
    let set = "~~Old~~ <b>bold</b> ~5 to 6~ {{ '[TOC]' }}<!-- private -->";
    assert_eq!(book(&project("", set)).lines(0)[0], "Old bold ~5 to 6~ [TOC]");
    project("", "A[^a]\n\n[^a]: One\n\n[^a]: Two").finds("ignored-markdown").at("rules.md", 3);
}

#[test]
fn a_wide_table_shrinks_before_it_breaks_a_word() {
    let table = |columns: usize| {
        let row = |cell: &str| format!("{}|\n", format!("|{cell}").repeat(columns));
        project("", &[row("Harbourmaster"), row("-"), row("1000000")].concat())
    };
    assert_eq!(book(&table(7)).text(0).matches("Harbourmaster").count(), 7);
    table(12).finds("text-overflow").at("rules.md", 1).says("too wide");
}

#[test]
fn a_footnote_waits_for_the_next_page_if_a_call_out_fills_its_own() {
    let call_out =
        "> [!Tall]\n> Start[^a]<br>{% for n in range(end=42) %}Line {{ n }}<br>{% endfor %}";
    let note = "[^a]: {% for n in range(end=12) %}Note {{ n }}<br>{% endfor %}";
    let pdf = book(&project("", &format!("{call_out}\n\n{note}")));
    assert_eq!([page_with(&pdf, "Line 41"), page_with(&pdf, "Note 0")], [0, 1]);
}

#[test]
fn a_page_break_counts_at_the_end_of_a_list_and_before_a_column_break() {
    for markdown in ["- One\n\n  \\newpage\n\nTwo", "One\n\n\\newpage\n\n\\columnbreak\n\nTwo"] {
        assert_eq!(page_with(&book(&project("columns = 2", markdown)), "Two"), 1, "{markdown}");
    }
}

#[test]
fn a_draft_does_not_blame_the_pieces_in_a_diagram() {
    let project = project("", "![](diagram:table.svg)")
        .file("table.svg", r#"<svg viewBox="0 0 200 100"><image href="card:winds"/></svg>"#);
    project.run(&["build", "--dpi", "72", "--strict", "-o", "out.pdf"]).exits(0);
}

fn numbered_pages(count: usize) -> String {
    Vec::from_iter((1..=count).map(|number| format!("Leaf{number}"))).join("\n\n\\newpage\n\n")
}

fn leaves(pdf: &Pdf) -> Vec<String> {
    let on_page = |page| {
        let lines = pdf.lines(page);
        Vec::from_iter(lines.iter().filter_map(|line| line.strip_prefix("Leaf"))).join(" ")
    };
    (0..pdf.pages()).map(on_page).collect()
}

#[test]
fn a_booklet_folds_into_reading_order() {
    let project = project("booklet = true\npaper = 'a5'", &numbered_pages(7));
    for paper in ["a4", "letter"] {
        let pdf = project.build(&["--only", "rulebook", "--paper", paper]);
        assert_eq!(leaves(&pdf), ["1", "2 7", "6 3", "4 5"]);
        assert_eq!(pdf.preference("Duplex"), "DuplexFlipLongEdge");
    }
    assert_eq!(
        leaves(&project.build(&["--only", "rulebook", "--sides", "front"])),
        ["1 2", "3 4", "5 6", "7"]
    );
    project.edit("game.toml", "a5", "a4");
    project.finds("bad-layout").says("half a sheet");
}

#[test]
fn the_inside_of_a_booklet_is_upright_however_the_printer_flips() {
    let project = project("booklet = true", "One\n\n\\newpage\n\n![](card:winds)");
    for (sides, is_turned) in [("duplex-short", false), ("duplex", true)] {
        let pdf = project.build(&["--only", "rulebook", "--sides", sides]);
        let (x, y) = pdf.picture(1, 40).area_of(RED).unwrap().centre();
        assert_eq!([x > 148.5, y > 105.0], [is_turned; 2], "{sides}");
    }
}

/// A game whose rulebook is a PDF of three A4 pages, with a red card on the first.
fn with_pdf(settings: &str) -> Project {
    let source = project("", &format!("![](card:winds)\n\n{}", numbered_pages(3)));
    book(&source);
    let project =
        project(settings, "").file("rules.pdf", std::fs::read(source.path("out.pdf")).unwrap());
    project.edit("game.toml", "rules.md", "rules.pdf");
    project
}

#[test]
fn a_pdf_can_be_the_rulebook() {
    for mode in [&[][..], &["--vector"]] {
        let pdf = with_pdf("").build(mode);
        assert_eq!(pdf.pages(), 8);
        assert_near(pdf.picture(2, 100).area_of(RED).unwrap().width(), 38.1, 0.6);
    }
    let booklet = book(&with_pdf("booklet = true"));
    let card = booklet.picture(0, 100).area_of(RED).unwrap();
    assert_near(card.width(), 38.1 * 0.707, 0.6);
    assert!(card.left > 148.5);
    with_pdf("columns = 2").finds("bad-value").says("cannot change a PDF");
}

#[test]
fn a_damaged_or_encrypted_pdf_is_an_error() {
    let project = with_pdf("");
    let whole = std::fs::read(project.path("rules.pdf")).unwrap();
    let mut cut_stream = lopdf::Document::load_mem(&whole).unwrap();
    let content = cut_stream.get_page_contents(cut_stream.page_iter().next().unwrap())[0];
    let stream = cut_stream.get_object_mut(content).unwrap().as_stream_mut().unwrap();
    stream.set_content(stream.content[..stream.content.len() / 2].to_vec());
    let mut half_a_page = Vec::new();
    cut_stream.save_to(&mut half_a_page).unwrap();
    let mut changed = lopdf::Document::load_mem(&whole).unwrap();
    let stream = changed.get_object_mut(content).unwrap().as_stream_mut().unwrap();
    *stream.content.last_mut().unwrap() ^= 1;
    let mut wrong_checksum = Vec::new();
    changed.save_to(&mut wrong_checksum).unwrap();
    for bytes in [&whole[..whole.len() / 2], b"# Not a PDF", b"", &half_a_page, &wrong_checksum] {
        project.write("rules.pdf", bytes);
        project.finds("unreadable-file").at("game.toml", 3).says("damaged");
    }
    for user_password in ["", "secret"] {
        let mut document = lopdf::Document::load_mem(&whole).unwrap();
        let version = lopdf::EncryptionVersion::V2 {
            document: &document,
            owner_password: "owner",
            user_password,
            key_length: 128,
            permissions: lopdf::Permissions::all(),
        };
        let state = lopdf::EncryptionState::try_from(version).unwrap();
        document.encrypt(&state).unwrap();
        document.save(project.path("rules.pdf")).unwrap();
        project.finds("unreadable-file").says("encrypted");
    }
}

#[test]
fn settings_that_cannot_work_are_errors() {
    for (settings, code, words) in [
        ("columns = 3", "bad-value", "1 to 2"),
        ("size = '40mm'", "bad-value", "10pt"),
        ("colour = 'reddish'", "bad-value", "not a colour"),
        ("cover = 'cver.svg'", "missing-file", "cver.svg"),
        ("paper = 'a6'\ncolumns = 2\nmargin = '20mm'", "bad-layout", "one column"),
        ("font = 'Nonesuch'", "missing-font", "Nonesuch"),
    ] {
        project(settings, "Rules").finds(code).says(words);
    }
}

#[test]
fn the_contents_shows_each_part_with_the_instruction_that_suits_it() {
    let project = project("", "Rules");
    let pdf = project.build(&[]);
    assert!(pdf.picture(0, 100).area_of(RED).is_some());
    assert!(pdf.text(0).contains("Cut between the marks") && pdf.text(0).contains("a trimmer"));
    project.write(
        "front.svg",
        svg(r#"<path data-line="cut" d="M9 9H50V50Z"/><path data-line="fold" d="M9 20H50"/>"#),
    );
    let text = project.build(&[]).text(0).replace('\n', " ");
    assert!(
        text.contains("Cut on the solid lines of each piece. Fold on") && text.contains("scissors"),
        "{text}"
    );
    project.append(
        "game.toml",
        "title = 'Four | winds'\ninstruction = 'Tear *gently*.'\nstock = 'silk'",
    );
    let pdf = project.build(&[]);
    assert!(
        pdf.text(0).contains("Four | winds\n1\n1 sheet\nsilk\nTear *gently*."),
        "{}",
        pdf.text(0)
    );
    assert!(pdf.text(4).contains("·  Four | winds  ·"));
}

#[test]
fn the_contents_lists_the_pages_for_each_stock_and_marks_shared_sheets() {
    let project = project("", "Rules");
    project.append(
        "game.toml",
        "[decks.more]\ntemplate = 'front.svg'\ncards = [{}]\n[print]\nmarks = 'guides'",
    );
    let text = project.build(&[]).text(0);
    for wanted in [
        "Pages 1–4: 2 sheets (plain paper).",
        "Pages 5–6: 1 sheet (card",
        "1 sheet, shared",
        "Cut along the lines",
    ] {
        assert!(text.contains(wanted), "no {wanted:?} in {text}");
    }
}

#[test]
fn our_own_words_follow_the_language_and_a_game_can_replace_them() {
    let project = project("", "Rules");
    project.edit("game.toml", "name = 'Kite'", "languages = ['en', 'de-AT', 'fr', 'es', 'nl']");
    project.append(
        "game.toml",
        "title_de_at = 'Winde'\ntitle_fr = 'Vents'\ntitle_es = 'Vientos'\ntitle_nl = 'Winden'\n\
         [words]\npage_of = 'leaf {page}'\npage_of_nl = 'blz. {page}/{count}'",
    );
    for (language, footer) in [
        ("en", "Winds  ·  leaf 5  ·  print at"),
        ("de-AT", "Seite 5 von 6"),
        ("fr", "page 5 sur 6"),
        ("es", "página 5 de 6"),
        ("nl", "Winden  ·  blz. 5/6  ·  print at"),
    ] {
        project.write(&format!("rules_{}.md", language.to_lowercase().replace('-', "_")), "Rules");
        let text = project.build(&["--lang", language]).text(4);
        assert!(text.contains(footer), "{text}");
    }
    project.edit("game.toml", "{page}'", "{pgae}'");
    project.finds("bad-value").says("`page`");
}
