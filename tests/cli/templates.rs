//! Tera in templates, the mapping onto a piece, layers, and the built-in templates.

use crate::support::{BLUE, Project, RED, WHITE, svg};

/// A deck whose template prints `text` in square brackets.
fn showing(text: &str, fields: &[&str]) -> Project {
    Project::deck(&format!(r#"<text x="3" y="9" font-size="1">[{text}]</text>"#), fields)
}

/// Each case is a piece of template, and what it must print on the first card.
#[track_caller]
pub fn assert_prints(cases: &[(&str, &str)], fields: &[&str]) {
    let (texts, expected): (Vec<&str>, Vec<&str>) = cases.iter().copied().unzip();
    let pdf = showing(&texts.join("]{{ \"\\n\" }}["), fields).build(&["--dpi", "36"]);
    assert_eq!(pdf.lines(0), expected.iter().map(|text| format!("[{text}]")).collect::<Vec<_>>());
}

#[test]
fn filters_format_numbers_and_colours() {
    let cases = [
        (
            "{{ 6 / 2 }} {{ 0.1 + 0.2 }} {{ 7 / 2 }} {{ 2.6 | round }} {{ 6 / 2 ~ 'x' }}",
            "3 0.3 3.5 3 3x",
        ),
        ("{{ 1234567 | money }} {{ -2.5 | money(symbol='£') }}", "$1,234,567 -£2.50"),
        ("{{ 1200.5 | money(symbol='€', separator='.', after=true) }}", "1.200,50\u{a0}€"),
        ("{{ 999 | thousands }} {{ 12000 | thousands(decimals=1) }}", "999 12,000.0"),
        ("{{ 2 | signed }} {{ 0 | signed }} {{ -1 | signed }}", "+2 0 -1"),
        (
            "{{ 1 | plural(one='coin') }} {{ 0 | plural(one='coin') }} {{ 2 | plural(one='die', many='dice') }}",
            "coin coins dice",
        ),
        ("{{ 'navy' | lighten(by=0.5) }} {{ '#fff' | darken }}", "#8080c0 #cccccc"),
        (
            "{{ 'navy' | ink }} {{ 'gold' | ink }} {{ 'gold' | ink(dark='navy') }}",
            "#ffffff #000000 navy",
        ),
        ("{{ '<' | repeat(times=n) }} {{ tags }} {{ [1, 2, n] | sum }}", "<<< a, b 6"),
        ("{{ tags[-1] }} {{ tags[1:] }} {{ -n ** 2 }} {{ 7 // 2 }} {{ 1 + n * 2 }}", "b b 9 3 7"),
        ("{{ 'x' if n > 2 and 'c' not in tags else 'y' }} {{ {'k': n}['k'] }}", "x 3"),
        (
            "{% raw %}{{ n }}{% endraw %} {% set word | upper %}a{{ n }}{% endset %}{{ word }}",
            "{{ n }} A3",
        ),
    ];
    assert_prints(&cases, &[r#"n = 3, tags = ["a", "b"]"#]);
}

#[test]
fn a_left_out_field_prints_nothing_is_false_and_takes_a_default() {
    let cases = [
        (
            "{{ cost }}{{ card.cost }}{{ cost + 1 }}{{ cost | money }}{{ name | upper | rich }}{{ adds.food }}",
            "",
        ),
        (
            "{{ cost | default(value=4) }} {{ (cost * 2) | default(value=5) }} {{ adds.food | default(value=6) }}",
            "4 5 6",
        ),
        (
            "{% if cost or cost > 3 or cost is defined or 'a' in tags or cost is odd %}yes{% else %}no{% endif %}",
            "no",
        ),
        ("{% for tag in tags %}{{ tag }}{% else %}none{% endfor %}", "none"),
    ];
    assert_prints(&cases, &["", r#"name = "x", cost = 1, tags = ["a"], adds = { food = 1 }"#]);
}

#[test]
fn built_in_names_win_over_fields() {
    let cases = [(
        "{{ index }} {{ card.index }} {{ deck.name }} {{ card.deck }} {{ deck.count }} {{ deck.width }} {{ print.dpi }} {{ card['ilość'] }}",
        "1 9 cards red 2 63.5 36 4",
    )];
    assert_prints(&cases, &[r#"index = 9, deck = "red", "ilość" = 4, copies = 2"#]);
}

#[test]
fn every_name_is_checked_even_where_it_would_only_be_false() {
    let fields = [r#"cost = 1, adds = { food = 1 }, "ilość" = 2, sale-price = 3"#];
    for (text, cure) in [
        ("{% if cots == 3 %}{% endif %}", "`cost`"),
        ("{{ card.cots }}", "`cost`"),
        ("{% if adds.fod %}{% endif %}", "`food`"),
        ("{{ game.nmae }}", "`name`"),
        ("{{ sale-price }}", "card['sale-price']"),
    ] {
        let mut findings = showing(text, &fields).findings(&[]);
        assert_eq!(findings[0].text("code"), "unknown-field");
        findings.remove(0).at("card.svg", 2).says(cure);
    }
    for (text, cure) in [
        ("{{ ilość }}", "card['ilość']"),
        ("{{ cost | mony }}", "`money`"),
        ("{{ 1 + cost | money }}", "binds tighter"),
        ("<style>a{#b}</style>", "comment"),
        ("{% for row in [adds] %}{% if row.fod %}{% endif %}{% endfor %}", "`food`"),
        ("{{ {'a': 1}[cost] }}", "not in its table"),
    ] {
        showing(text, &fields).finds("bad-template").at("card.svg", 2).says(cure);
    }
}

#[test]
fn a_shared_template_may_use_the_fields_of_any_of_its_decks() {
    let game = "[decks.a]\ntemplate = \"t.svg\"\ncards = [{ cost = 1 }]\n[decks.b]\ntemplate = \"t.svg\"\ncards = [{ power = 2 }]";
    Project::new(game)
        .file("t.svg", svg(r#"<text x="9" y="20">{{ cost }}{{ card.power }}</text>"#))
        .passes();
}

#[test]
fn includes_inheritance_and_components_follow_the_look_up_rule() {
    let project = Project::empty()
        .file("data/kite/game.toml", "[decks.cards]\ntemplate = \"kite\\\\card.svg\"\ncards = [{ name = \"A & B\" }]")
        .file("templates/kite/card.svg", r#"{% extends "frame.svg" %}{% block body %}{{ super() }} {{ <tag word={name} /> }} {% <wrap> %}in{% </wrap> %}{% endblock %}"#)
        .file("templates/frame.svg", svg(r#"{% include "parts.svg" %}<text x="3" y="9" font-size="2">{% block body %}frame{% endblock %}</text>"#))
        .file("templates/parts.svg", r#"{% component tag(word, end="!") %}{{ word }}{{ end }}{% endcomponent %}{% component wrap() %}({{ body }}){% endcomponent %}"#);
    assert_eq!(project.build(&[]).lines(0)[0], "frame A & B! (in)");
    project.file("templates/parts.svg", "\n{% include \"frame.svg\" %}{% component tag(word) %}{% endcomponent %}{% component wrap() %}{% endcomponent %}").finds("bad-template").says("itself");
}

#[test]
fn any_units_map_onto_the_trimmed_piece() {
    for (root, unit) in [
        (r#"viewBox="0 0 2.5 3.5" width="2.5in" height="3.5in""#, 1.0 / 25.4),
        (r#"width="750" height="1050""#, 300.0 / 25.4),
        (r#"width="63.5mm" height="88.9mm""#, 96.0 / 25.4),
        ("", 1.0),
    ] {
        let template = format!(
            r#"<svg {root}><rect x="{0}" y="{0}" width="{1}" height="50%" fill="red"/></svg>"#,
            10.0 * unit,
            20.0 * unit
        );
        let page = Project::deck("", &[""]).file("card.svg", template).build(&[]).picture(0, 200);
        page.area_of(RED).unwrap().assert_is([10.0, 10.0, 30.0, 54.45], 0.15);
    }
}

#[test]
fn a_template_may_include_its_bleed_but_is_never_stretched() {
    for root in [r#"width="69.85mm" height="95.25mm""#, r#"width="825" height="1125""#] {
        let template = format!(
            r#"<svg {root} viewBox="-3.175 -3.175 69.85 95.25"><rect x="10" y="10" width="20" height="20" fill="red"/></svg>"#
        );
        Project::deck("", &[""])
            .file("card.svg", template)
            .build(&[])
            .picture(0, 200)
            .area_of(RED)
            .unwrap()
            .assert_is([10.0, 10.0, 30.0, 30.0], 0.15);
    }
    let square = Project::deck("", &[""]).file(
        "card.svg",
        "<svg\nviewBox=\"0 0 10 10\"><rect width=\"10\" height=\"10\" fill=\"red\"/></svg>",
    );
    square.finds("shape-mismatch").at("card.svg", 2);
    square.run(&["build", "-o", "out.pdf"]).exits(0);
    square.pdf().picture(0, 200).area_of(RED).unwrap().assert_is([0.0, 12.7, 63.5, 76.2], 0.15);
}

#[test]
fn layers_draw_what_resvg_draws_from_the_whole_file() {
    let body = "<style>.soft { opacity: 0.6 } circle { stroke: navy }</style>\
        <linearGradient id=\"sky\"><stop stop-color=\"gold\"/><stop offset=\"1\" stop-color=\"teal\"/></linearGradient>\
        <clipPath id=\"top\"><rect width=\"63.5\" height=\"30\"/></clipPath><filter id=\"blur\"><feGaussianBlur stdDeviation=\"0.6\"/></filter>\
        <symbol id=\"pip\" viewBox=\"0 0 2 2\"><circle cx=\"1\" cy=\"1\" r=\"0.8\" stroke-width=\"0.1\"/></symbol>\
        <rect width=\"63.5\" height=\"88.9\" fill=\"url(#sky)\"/><g font-family=\"DejaVu Sans\" font-size=\"9\" transform=\"translate(4 4)\">\
        <text y=\"9\" fill=\"white\">N{{ n }}</text><use href=\"#pip\" x=\"{{ n * 9 }}\" y=\"4\" width=\"12\" height=\"12\" fill=\"red\"/>\
        <g class=\"soft\" clip-path=\"url(#top)\"><rect y=\"18\" width=\"40\" height=\"20\"/><text y=\"28\" fill=\"url(#sky)\">Half {{ n }}</text></g>\
        <text y=\"50\" filter=\"url(#blur)\">Mist</text><text y=\"70\" fill=\"red\" fill-opacity=\"0.5\">{{ n }}</text>BLEND</g>";
    for blend in [
        "",
        r#"<rect y="55" width="50" height="20" fill="blue" style="mix-blend-mode:difference"/>"#,
    ] {
        let body = body.replace("BLEND", blend);
        let project = Project::deck(&body, &["n = 1", "n = 2"]);
        let mut options = resvg::usvg::Options::default();
        options
            .fontdb_mut()
            .load_font_file(crate::support::repository().join("fonts/DejaVuSans.ttf"))
            .unwrap();
        let tree = resvg::usvg::Tree::from_str(
            &svg(&body.replace("{{ n }}", "2").replace("{{ n * 9 }}", "18")),
            &options,
        )
        .unwrap();
        let mut flat = resvg::tiny_skia::Pixmap::new(750, 1050).unwrap();
        resvg::render(
            &tree,
            resvg::tiny_skia::Transform::from_scale(750.0 / 63.5, 750.0 / 63.5),
            &mut flat.as_mut(),
        );
        for flags in [&[][..], &["--flatten"]] {
            let pdf = project.build(flags);
            let mut reference = project.pdf().picture(1, 300);
            reference.pixels = flat
                .pixels()
                .iter()
                .map(|pixel| [pixel.red(), pixel.green(), pixel.blue()])
                .collect();
            assert!(pdf.picture(1, 300).difference(&reference) < 0.0005, "{flags:?} {blend}");
            assert_eq!(pdf.images().len() == 2, !flags.is_empty() || !blend.is_empty());
        }
    }
}

#[test]
fn a_recurring_layer_is_stored_once() {
    let cards: Vec<String> = (0..30)
        .map(|number| format!(r#"n = {number}, colour = "{}""#, ["red", "blue"][number % 2]))
        .collect();
    let body = r#"<rect width="63.5" height="88.9" fill="{{ colour }}"/><text x="9" y="20">{{ n }}</text><circle cx="30" cy="50" r="9"/>"#;
    let pdf = Project::generated_deck(body, &cards).build(&[]);
    assert_eq!(pdf.images().len(), 2 + 30 + 1);
    assert!(pdf.picture(28, 30).has_at(5.0, 5.0, RED));
    assert!(pdf.picture(29, 30).has_at(5.0, 5.0, BLUE));
}

#[test]
fn built_in_templates_print_everything_that_a_list_holds() {
    let game = "[game]\nname = \"Kite\"\n[decks.cards]\nback = \"builtin/back.svg\"\n\
                cards = [{ title = \"Gust\", price = 3, kind = \"Wind\", effect = \"Fly **high**.\", flavor = \"Whoosh.\", reach_up = 7, tags = [\"a\", \"b\"], image = \"gust.png\" }]\n\
                [tokens.chits]\nshape = \"hex\"\nsize = \"25mm\"\npieces = [{ value = 5, owner = \"Ann\" }]\n\
                [boards.sky]\ngrid = { columns = 2, rows = 1, cell = \"40mm\" }\nspaces = [{ at = [1, 0], name = \"Cloud\" }]\ntracks = [{ name = \"height\", to = 3, cell = \"20mm\", origin = [\"0mm\", \"45mm\"] }]\n\
                [boxes.case]\nholds = \"cards\"";
    let project = Project::new(game);
    assert_eq!(project.finds("missing-file").at("game.toml", 5).text("severity"), "warning");
    let ink = |flags: &[&str]| {
        project.run(&[&["build", "-o", "out.pdf", "--dpi", "72"], flags].concat()).exits(0);
        let pdf = project.pdf();
        (0..pdf.pages())
            .flat_map(|page| pdf.picture(page, 20).pixels)
            .filter(|pixel| *pixel != WHITE)
            .map(|pixel| 3 * 255 - pixel.iter().map(|channel| usize::from(*channel)).sum::<usize>())
            .sum::<usize>()
    };
    assert!(ink(&["--ink", "low"]) * 3 < ink(&[]));
    let pdf = project.pdf();
    let text: String = (0..pdf.pages()).map(|page| pdf.text(page)).collect();
    for words in [
        "Gust",
        "3",
        "Wind",
        "Fly high.",
        "Whoosh.",
        "Reach up 7",
        "Tags a, b",
        "gust.png",
        "CARDS",
        "Ann",
        "Cloud",
        "height",
        "1 piece",
    ] {
        assert!(text.contains(words), "no {words} in {text}");
    }
}

#[test]
fn built_in_templates_suit_every_size_and_shape() {
    let card = r#"{ name = "The Harbour Master", cost = 12, type = "Ally", text = "Draw two cards, then discard one.", power = 3 }, { name = "Alone" }"#;
    let decks = [
        "poker",
        "bridge",
        "standard",
        "mini-us",
        "mini-euro",
        "euro",
        "tarot",
        "square",
        "jumbo",
        "business",
        "a5",
    ];
    let decks = decks.map(|size| {
        format!(
            "[decks.{size}]\nsize = \"{size}\"\nback = \"builtin/back.svg\"\ncards = [{card}]\n"
        )
    });
    let tokens = ["square", "circle", "hex", "hex-flat"].into_iter().flat_map(|shape| {
        ["10mm", "20mm", "65x35mm"].map(|size| format!("[tokens.{shape}{size}]\nshape = \"{shape}\"\nsize = \"{size}\"\nback = \"builtin/back.svg\"\npieces = [{{ value = 10, kind = \"gold\" }}]\n"))
    });
    let boxes =
        ["mini-us", "tarot"].map(|size| format!("[boxes.{size}-box]\nholds = \"{size}\"\n"));
    Project::new(&decks.into_iter().chain(tokens).chain(boxes).collect::<String>()).passes();
}
