//! Each change to a part of a face rewrites only its own bytes of the template.

use serde_json::{Value, json};

use super::Bench;
use crate::support::Project;

fn with_template(body: &str) -> Bench {
    let game = "[decks.d]\nsource = 'd.csv'\ntemplate = 'c.svg'";
    let list = "name,cost,art\nEwe,2,\n";
    Bench::new(
        Project::new(game).file("d.csv", list).file("c.svg", format!("<svg>\r\n{body}\r\n</svg>")),
    )
}

/// The template's body after a change to its first part.
#[track_caller]
fn changed(body: &str, change: Value) -> String {
    let bench = with_template(body);
    bench.change(bench.changing(&bench.parts()[0], change));
    let whole = bench.project.read("c.svg");
    whole["<svg>\r\n".len()..whole.len() - "</svg>".len()].trim_end().to_owned()
}

fn place(by: [f64; 4]) -> Value {
    json!({ "kind": "place", "by": by })
}

fn style(property: &str, value: &str) -> Value {
    json!({ "kind": "style", "property": property, "value": value })
}

#[test]
fn moving_and_resizing_change_plain_numbers_and_never_tera() {
    for (before, by, after) in [
        (
            r#"<text data-box='5, 5.0 40 {{ 9 if cost > 1 else "8" }}'>{{ name }}</text>"#,
            [1.5, 0.0, 2.0, 0.0],
            r#"<text data-box='6.5, 5.0 42 {{ 9 if cost > 1 else "8" }}'>{{ name }}</text>"#,
        ),
        (
            r#"<rect width="9" height="9" />"#,
            [1.0, 2.0, 3.0, 0.0],
            r#"<rect width="12" height="9" x="1" y="2" />"#,
        ),
        (
            r#"<circle cx="9" cy="9" r="4"/>"#,
            [0.0, 0.0, 2.0, 2.0],
            r#"<circle cx="10" cy="10" r="5"/>"#,
        ),
        (
            r#"<rect x="{{ cost }}" width="9" height="9"/>"#,
            [1.0, 2.0, 0.0, 0.0],
            r#"<rect x="{{ cost }}" width="9" height="9" transform="translate(1 2)"/>"#,
        ),
        (
            r#"<path d="M9 9h9v9z" transform="rotate({{ cost }}) translate(1)"/>"#,
            [1.0, 2.0, 0.0, 0.0],
            r#"<path d="M9 9h9v9z" transform="rotate({{ cost }}) translate(2 2)"/>"#,
        ),
        (
            r#"<g data-column="5 5 50 50"><text>{{ name }}</text></g>"#,
            [0.0, 1.0, 0.0, -1.0],
            r#"<g data-column="5 6 50 49"><text>{{ name }}</text></g>"#,
        ),
    ] {
        assert_eq!(changed(before, place(by)), after);
    }
}

#[test]
fn a_style_is_set_where_it_takes_effect() {
    for (before, after) in [
        (r#"<text x="9" y="19">A</text>"#, r#"<text x="9" y="19" fill="red">A</text>"#),
        (
            r#"<text x="9" y="19" style="fill: #123;opacity:1"><tspan style="fill:#123">A</tspan></text>"#,
            r#"<text x="9" y="19" style="fill: red;opacity:1"><tspan style="fill:red">A</tspan></text>"#,
        ),
        (
            r#"<style>rect { fill: blue }</style><rect width="9" height="9" fill="tan"/>"#,
            r#"<style>rect { fill: blue }</style><rect width="9" height="9" fill="tan" style="fill:red"/>"#,
        ),
    ] {
        assert_eq!(changed(before, style("fill", "red")), after);
    }
    let flowed = r#"<text data-box="5 5 50 20" style="font-size:4px;text-align:end;text-anchor:end">A</text>"#;
    assert_eq!(changed(flowed, style("font-size", "5")), flowed.replace("4px", "5px"));
    assert!(
        changed(flowed, style("text-anchor", "middle")).contains("align:center;text-anchor:middle")
    );
    let quoted = r#"<text x="9" y="19" style="font-family:&quot;A&quot;;fill:red">A</text>"#;
    assert_eq!(
        changed(quoted, style("font-family", "serif")),
        quoted.replace("&quot;A&quot;", "serif")
    );
    let text = changed(r#"<text x="9" y="19">A</text>"#, style("font-family", "\"><b>{{ 1 }}"));
    assert!(text.contains(r#"font-family="&quot;&gt;&lt;b&gt;&#123;&#123; 1 }}""#), "{text}");
}

#[test]
fn a_value_from_tera_is_shown_and_not_overwritten() {
    let body = r#"<rect width="{{ cost }}" height="9" {% if cost %}stroke="red"{% endif %} fill="{{ 'red' }}"/>"#;
    let bench = with_template(body);
    let part = &bench.parts()[0];
    assert_eq!(
        part["from_tera"],
        json!({ "width": "{{ cost }}", "stroke": "red", "fill": "{{ 'red' }}" })
    );
    assert_eq!(part["can_resize"], json!([false, true]));
    for change in [style("fill", "tan"), style("stroke", "tan"), place([0.0, 0.0, 1.0, 0.0])] {
        assert!(bench.refusal(bench.changing(part, change)).ends_with("change it at c.svg:2."));
    }
    assert!(bench.project.read("c.svg").contains(body));
}

#[test]
fn a_part_is_added_for_a_field_and_removed_again() {
    let bench = with_template("");
    let before = bench.bytes("c.svg");
    let adding = |content| json!({ "kind": "new_part", "face": bench.front(), "content": content });
    bench.change(adding(json!({ "kind": "text", "field": "name" })));
    bench.change(adding(json!({ "kind": "art", "field": "art" })));
    assert_eq!(bench.project.build(&[]).lines(0)[0], "Ewe");
    assert!(
        bench.refusal(adding(json!({ "kind": "text", "field": "a }}" }))).contains("No card has")
    );
    for _ in 0..2 {
        bench.change(bench.changing(&bench.parts()[0], json!({ "kind": "remove" })));
    }
    assert_eq!(bench.bytes("c.svg"), before);
}

#[test]
fn a_part_that_holds_a_whole_block_is_removed() {
    for block in ["{% filter upper %}a{% endfilter %}", "{% set b %}a{% endset %}{{ b }}"] {
        let bench = with_template(&format!(r#"<text x="9" y="9">{block}</text>"#));
        bench.change(bench.changing(&bench.parts()[0], json!({ "kind": "remove" })));
        assert!(!bench.project.read("c.svg").contains("<text"), "{block}");
    }
}

#[test]
fn the_focus_goes_into_a_field_that_the_template_is_taught_to_read() {
    let bench = with_template(
        r#"<image href="{{ art }}" width="30" height="30" preserveAspectRatio="xMidYMid slice"/>"#,
    );
    bench.change(bench.dropping("wide.svg"));
    assert_eq!(bench.parts()[0]["picture"], json!([-30.0, 0.0, 90.0, 30.0]));
    for (share, left) in [(0.3, -12.0), (0.1, 0.0)] {
        bench.change(
            bench.changing(&bench.parts()[0], json!({ "kind": "focus", "at": [share, 0.5] })),
        );
        assert_eq!(bench.parts()[0]["picture"][0].as_f64().unwrap().round(), left);
    }
    assert_eq!(bench.project.read("d.csv"), "name,cost,art,focus\nEwe,2,art/wide.svg,10% 50%\n");
    assert_eq!(bench.project.read("c.svg").matches("data-focus").count(), 1);
}

#[test]
fn a_built_in_template_is_ejected_first_and_undo_takes_that_back() {
    for template in ["", "template = 'builtin/classic.svg'\n"] {
        let game = format!(
            "[decks.d]\n{template}cards = [{{ name = 'Ewe', text = 'Baa' }}]\n\n[print]\ndpi = 40\n"
        );
        let bench = Bench::new(Project::new(&game));
        let title = || bench.parts().into_iter().find(|part| part["words"] == "Ewe").unwrap();
        bench.change(bench.changing(&title(), style("font-style", "italic")));
        assert_eq!(title()["styles"]["font-style"], "italic");
        let [copy] = &bench.project.files("templates")[..] else { panic!() };
        assert!(bench.project.read("game.toml").contains(&format!("template = \"{copy}\"\n")));
        bench.project.passes();
        bench.travel("undo");
        assert_eq!(bench.project.read("game.toml"), game);
        assert!(bench.project.files("templates").is_empty());
    }
}

#[test]
fn every_part_of_the_built_in_card_is_traced_to_its_tag() {
    let game = "[decks.d]\ncards = [{ name = 'Ewe', type = 'Sheep', cost = 2, text = 'Baa', art = 'icons/leaf.svg', focus = 'top' }]";
    let bench = Bench::new(Project::new(game));
    let words = Vec::from_iter(
        bench.parts().iter().map(|part| super::text(&part["words"])).filter(|it| !it.is_empty()),
    );
    assert_eq!(words, ["Ewe", "2", "icons/leaf.svg", "Sheep", "Baa"]);
}

#[test]
fn a_new_part_goes_into_the_block_that_draws() {
    let child = r#"{% extends "base.svg" %}{% block body %}<circle r="5"/>{% endblock %}{% block ink %}blue{% endblock %}"#;
    let base = r#"<svg fill="{% block ink %}{% endblock %}">{% block body %}{% endblock %}</svg>"#;
    let bench = Bench::new(
        Project::deck("", &["name = 'a'"]).file("card.svg", child).file("base.svg", base),
    );
    bench.change(
        json!({ "kind": "new_part", "face": bench.front(), "content": { "kind": "rectangle" } }),
    );
    assert_eq!(
        Vec::from_iter(bench.parts().iter().map(|part| part["name"].clone())),
        ["circle", "rect"]
    );
}
