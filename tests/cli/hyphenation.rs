//! `data-hyphenate`.

use crate::support::Project;
use crate::support::card::card;

fn narrow(attributes: &str, words: &str) -> String {
    format!(
        r#"<text data-box="5 5 17 70" font-size="4" data-min-size="4" {attributes}>{words}</text>"#
    )
}

fn lines(attributes: &str, words: &str) -> Vec<String> {
    card(&narrow(attributes, words)).build(&[]).lines(0)
}

#[test]
fn each_language_breaks_by_its_own_rules() {
    for (language, word, start) in [
        ("en", "knowledgeable", "knowl-"),
        ("de", "Schifffahrtsweg", "Schiff-"),
        ("fr", "l'échantillon", "l'échan-"),
        ("es", "desarrollador", "desarro-"),
        ("it", "attraversamento", "attraver-"),
        ("pt-BR", "trabalhadores", "trabalha-"),
        ("nl", "scheepvaartweg", "scheep-"),
        ("pl", "przestrzenny", "prze-"),
        ("sk", "spoločenstvami", "spoločen-"),
    ] {
        let lines = lines(&format!(r#"data-hyphenate="true" xml:lang="{language}""#), word);
        assert_eq!(lines[0], start, "{language}");
        assert_eq!(lines.join("\n").replace("-\n", ""), word);
    }
}

#[test]
fn the_printed_language_gives_the_rules_where_the_text_does_not() {
    let project = Project::deck(
        &narrow(r#"data-hyphenate="true""#, "{{ text }}"),
        &["text = 'a', text_de = 'Schifffahrtsweg'"],
    );
    project.append("game.toml", "[game]\nlanguages = ['en', 'de']");
    assert_eq!(project.build(&["--lang", "de"]).lines(0)[0], "Schiff-");
}

#[test]
fn nothing_is_hyphenated_unless_it_is_asked_for() {
    for attributes in ["", r#"data-hyphenate="2""#, r#"data-hyphenate="true" xml:lang="tlh""#] {
        assert_eq!(lines(attributes, "an ferryman"), ["an", "ferryman"], "{attributes}");
    }
    assert_eq!(lines(r#"data-hyphenate="true""#, "an ferryman"), ["an ferry-", "man"]);
}

#[test]
fn a_typed_soft_hyphen_is_the_only_break_of_its_word() {
    assert_eq!(lines(r#"data-hyphenate="true""#, "an fer\u{ad}ryman"), ["an fer-", "ryman"]);
}
