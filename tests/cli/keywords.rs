//! `[styles]`, `[keywords]` and `[symbols]`, figures on icons, and the filters for dials.

use crate::support::card::{card, drawn};
use crate::support::{BLACK, Picture, Project, RED, WHITE};

const WORDING: &str = r#"
[styles]
hot = { fill = "red", bold = true }
big = { size = 2, italic = true }
[keywords]
Flying = { style = "hot", reminder = "Only fliers block it.", name_de = "Fliegend", reminder_de = "Nur Flieger." }
Armour = { also = "Armoured", reminder = "Ignore {n}." }
Armour_de = { name = "Panzer", reminder = "Ignoriere {n}." }
"Flying ace" = {}
[symbols]
"{T}" = ":rotate:"
"{TT}" = "**twice**"
"{TT}_de" = "zweimal"
"#;

fn boxed(content: &str) -> String {
    format!(r#"<text data-box="3 5 58 70" font-size="2.5">{content}</text>"#)
}

fn with_wording(content: &str, fields: &str) -> Project {
    let project = Project::deck(&boxed(content), &[fields]);
    project.append("game.toml", &format!("[game]\nlanguages = ['en', 'de']\n{WORDING}"));
    project
}

fn picture(project: &Project) -> Picture {
    Picture::of(&project.exported("png", &[]), 300)
}

#[test]
fn each_mark_prints_as_the_spans_that_it_stands_for() {
    let hot = |words: &str| format!(r#"<tspan fill="red" font-weight="bold">{words}</tspan>"#);
    for (text, spans) in [
        ("a [hot]b[/hot] c", format!("a {} c", hot("b"))),
        (
            "Flying, not Flyingfish or flying",
            format!("{}, not Flyingfish or flying", hot("Flying")),
        ),
        ("Flying ace", r#"<tspan font-weight="bold">Flying ace</tspan>"#.to_owned()),
        (
            "[big]a [hot]b",
            format!(r#"<tspan font-size="5" font-style="italic">a {}</tspan>"#, hot("b")),
        ),
        ("[cold]a[/cold] [/hot] \\[hot] \\Flying", "[cold]a[/cold] [/hot] [hot] Flying".to_owned()),
        ("{T}: {TT}", "{{ ':rotate:: **twice**' | rich }}".to_owned()),
        ("[hot]:star:[/hot]", r#"<tspan fill="red">{{ ":star:" | rich }}</tspan>"#.to_owned()),
    ] {
        let marked = picture(&with_wording("{{ text | rich }}", &format!("text = '{text}'")));
        assert!(marked.difference(&drawn(&boxed(&spans))) < 0.000_02, "{text}");
    }
}

#[test]
fn a_reminder_follows_the_first_use_in_each_language() {
    let fields = "text = 'Flying. Armour 2, Flying', text_de = 'Fliegend. Panzer 3 {TT}'";
    let project = with_wording("{{ text | rich(reminders=true) }}", fields);
    project.passes();
    let words = |flags: &[&str]| project.build(flags).lines(0).join(" ");
    assert_eq!(words(&[]), "Flying (Only fliers block it.). Armour 2 (Ignore 2.), Flying");
    assert_eq!(
        words(&["--lang", "de"]),
        "Fliegend (Nur Flieger.). Panzer 3 (Ignoriere 3.) zweimal"
    );

    project.edit("game.toml", ", reminder_de = \"Nur Flieger.\"", "");
    project.finds("missing-translation").says("`Flying` has no `reminder_de`");
}

#[test]
fn templates_and_the_rulebook_list_the_keywords() {
    let glossary = "{% for it in keywords %}{{ it.name }}={{ it.reminder }};{% endfor %}";
    let project = with_wording(glossary, "name = 'Ferry'");
    let listed = "Flying=Only fliers block it.;Armour=Ignore X.;Flying ace=;";
    assert_eq!(project.build(&[]).lines(0).join(" "), listed);

    project.edit("game.toml", "[game]", "[game]\nrulebook = 'rules.md'");
    project
        .write("rules.md", format!("[hot]Hot[/hot] \\[hot] {{TT}} `{{TT}}` 2 \\* 3\n\n{glossary}"));
    let pdf = project.build(&["--only", "rulebook", "--paper", "a5"]);
    assert_eq!(pdf.lines(0)[..2], ["Hot [hot] twice {TT} 2 * 3", listed]);
    assert!(pdf.picture(0, 300).area_of(RED).is_some());
    assert_eq!(with_wording("{{ keywords }}", "keywords = 'own'").build(&[]).text(0), "own");
}

#[test]
fn a_changed_keyword_changes_only_the_cards_that_have_it() {
    let project = with_wording(
        "{{ text | rich }}",
        "name = 'Hawk', text = 'Flying' }, { name = 'Cow', text = 'Moo'",
    );
    project.build(&["--mark-printed"]);
    project.edit("game.toml", "fill = \"red\"", "fill = \"blue\"");
    let changes = project.run(&["diff", "--changed"]).prints("Hawk");
    assert!(!changes.stdout.contains("Cow"));
}

#[test]
fn a_slip_in_the_wording_is_an_error_with_its_cure() {
    for (from, to, code, cure) in [
        ("style = \"hot\"", "style = \"hto\"", "bad-value", "`hot`"),
        ("bold = true", "blod = true", "unknown-key", "`bold`"),
        ("fill = \"red\"", "fill = \"reddish\"", "bad-value", "a colour"),
        ("size = 2", "size = 12", "bad-value", "multiple"),
        ("name_de", "name_fr", "unknown-key", "name_fr"),
        ("\"{T}\" =", "\"\" =", "bad-value", "blank"),
        ("also = \"Armoured\"", "also = \" \"", "bad-value", "blank"),
    ] {
        let project = with_wording("", "name = 'Ferry'");
        project.edit("game.toml", from, to);
        project.finds(code).says(cure);
    }
}

#[test]
fn a_figure_contrasts_with_its_icon_in_every_output() {
    for (fill, ink) in [("red", BLACK), ("#000060", WHITE)] {
        let body = format!(
            r#"<rect width="63" height="88" fill="lime"/><text x="10" y="40" font-size="30" fill="{fill}">{{{{ ":coin(8):" | rich }}}}</text>"#
        );
        for (output, picture) in card(&body).in_every_output(&[]) {
            let figure = picture
                .patches(ink)
                .into_iter()
                .find(|it| it.left > 5.0 && it.right < 50.0 && it.height() > 10.0);
            assert!(
                figure.is_some_and(|it| (it.centre().0 - 26.2).abs() < 1.0),
                "{fill} in {output}"
            );
        }
    }
}

#[test]
fn a_figure_or_a_slash_on_no_icon_is_text() {
    let text = ":mana(3): :attack/defend: :coin(1234567):";
    let project = Project::deck(&boxed("{{ text | rich }}"), &[&format!("text = '{text}'")]);
    assert_eq!(project.build(&[]).text(0), text);
}

#[test]
fn angles_are_in_degrees_and_right_ones_are_exact() {
    let sums = "{{ 30 | sin }} {{ 180 | sin }} {{ (-90) | cos }} {{ 540 | cos }} {{ 6.25 | sqrt }}";
    assert_eq!(card(&boxed(sums)).build(&[]).text(0), "0.5 0 0 -1 2.5");
    card(&boxed("{{ (-1) | sqrt }}")).finds("bad-template").says("square root");
}

#[test]
fn a_reminder_takes_the_whole_amount_and_follows_it() {
    let cases = [
        ("Armour 1,000.", "Armour 1,000 (Ignore 1,000.)."),
        ("Armour +2-3%", "Armour +2-3% (Ignore +2-3%.)"),
        ("**Armour** 2", "Armour 2 (Ignore 2.)"),
        ("Armour: **2**!", "Armour: 2 (Ignore 2.)!"),
        ("Armour {TT}", "Armour twice (Ignore twice.)"),
        ("Armour 2nd", "Armour (Ignore X.) 2nd"),
        ("\\Armour \\{T} [big][big]a[/big][/big]", "Armour {T} a"),
    ];
    for (text, expected) in cases {
        let project =
            with_wording("{{ text | rich(reminders=true) }}", &format!("text = '{text}'"));
        assert_eq!(project.build(&[]).text(0), expected);
    }
}

#[test]
fn the_rulebook_has_reminders_and_changes_with_its_symbols() {
    let project = with_wording("", "name = 'Ferry'")
        .file("rules.md", "{{ 'Flying' | rich(reminders=true) }} \\Armour {TT}");
    project.edit("game.toml", "[game]", "[game]\nrulebook = 'rules.md'");
    let pdf = project.build(&["--paper", "a5", "--mark-printed"]);
    assert_eq!(pdf.lines(1)[0], "Flying (Only fliers block it.) Armour twice");
    project.edit("game.toml", "twice", "thrice");
    project.run(&["diff", "--changed"]).prints("rulebook has changed");
}

#[test]
fn a_reminder_leaves_the_marks_round_it_whole() {
    let wording = "[styles]\nVenom = { fill = 'green' }\n[symbols]\n'{Tap}' = 'T'\n[keywords]\n\
        Tap = 'Turn it.'\nVenom = '*Only* once.'\nArmour = 'Ignore {n}.'\n";
    for (text, printed) in [
        ("{Tap}: draw", "T: draw"),
        ("[Venom]Bite[/Venom]", "Bite"),
        ("Venom", "Venom (Only once.)"),
        ("Armour [Venom]2[/Venom]", "Armour 2 (Ignore 2.)"),
        ("Tap's cost", "Tap's (Turn it.) cost"),
    ] {
        let fields = format!("text = \"{text}\"");
        let project = Project::deck(&boxed("{{ text | rich(reminders=true) }}"), &[&fields]);
        project.append("game.toml", wording);
        assert_eq!(project.build(&[]).text(0).replace('’', "'"), printed);
    }
}

#[test]
fn a_backslash_keeps_a_symbol_in_the_rulebook() {
    let project = with_wording("{{ name }}", "name = 'Ferry'");
    project.edit("game.toml", "[game]", "[game]\nrulebook = 'rules.md'");
    project.write("rules.md", r"Type \{TT} here.");
    assert_eq!(project.build(&["--only", "rulebook"]).lines(0)[0], "Type {TT} here.");
}
