//! Filters after `rich`, and markup in Tera's strings.

use crate::support::{Picture, Project, RED};
use crate::templates::assert_prints;

const FIELDS: &str =
    r#"text = "**Sail** & *attack*: 1 :coin: <now>", name = "<tspan fill='red'>R&D</tspan>""#;
const RED_ATTACK: &str = "<tspan fill='red'>attack</tspan>";

fn text_box(content: &str) -> String {
    format!(r#"<text data-box="5 5 53 70" font-size="5">{content}</text>"#)
}

fn picture(content: &str, fields: &str) -> Picture {
    Project::deck(&text_box(content), &[fields]).build(&["--dpi", "100"]).picture(0, 100)
}

/// Asserts that a piece of template draws just what this rich text does.
#[track_caller]
fn assert_draws(content: &str, rich_text: &str) {
    let expected = picture("{{ text | rich }}", &format!("text = {rich_text:?}"));
    assert!(picture(content, FIELDS) == expected, "{content}");
}

#[test]
fn filters_change_the_words_of_rich_text_and_keep_its_styles_and_icons() {
    for (filters, expected) in [
        ("upper", "**SAIL** & *ATTACK*: 1 :coin: <NOW>"),
        ("title", "**Sail** & *Attack*: 1 :coin: <Now>"),
        ("upper | capitalize", "**Sail** & *attack*: 1 :coin: <now>"),
        ("truncate(length=9)", "**Sail** & *at…*"),
        ("trim_start(pat='Sail &') | trim(pat='<now>') | trim", "*attack*: 1 :coin:"),
        ("replace(from='o', to='0')", "**Sail** & *attack*: 1 :coin: <n0w>"),
        ("replace(from='l & a', to='lor ')", "**Sailor** *ttack*: 1 :coin: <now>"),
        ("replace(from=':coin:', to=':gem:' | rich)", "**Sail** & *attack*: 1 :gem: <now>"),
        ("replace(from='1', to='**2**') | rich | rich", "**Sail** & *attack*: **2** :coin: <now>"),
        ("split(pat='ta') | last", "*ck*: 1 :coin: <now>"),
        ("str | default(value='x') | repeat(times=1)", "**Sail** & *attack*: 1 :coin: <now>"),
    ] {
        assert_draws(&format!("{{{{ text | rich | {filters} }}}}"), expected);
    }
}

#[test]
fn rich_text_stays_markup_wherever_it_is_passed() {
    let loud = "**SAIL** & *ATTACK*: 1 :coin: <NOW>";
    assert_draws("{% set words = text | rich %}{{ words | upper }}", loud);
    assert_draws("{% filter upper %}{{ text | rich }}{% endfilter %}", loud);
    assert_draws(
        "{% component shout(words) %}{{ words | upper }}{% endcomponent %}{{ <shout words={text | rich} /> }}",
        loud,
    );
    assert_draws("{{ '<' ~ '*a*' | rich ~ ' & ' ~ ':gem:' | rich }}", "<*a* & :gem:");
    assert_draws(
        "{{ ['*a*' | rich, '<'] | join(sep=' & ') }} {{ ['*b*' | rich, 2] }}",
        "*a* & < *b*, 2",
    );
    assert_draws(r"{{ '\\*a\\* *b*' | rich | rich | newlines_to_br }}", r"\*a\* *b*");
    assert_draws("{{ 2 | plural(one='x', many=':gem:' | rich) }}", ":gem:");
    assert_draws("{% set words %}**{{ \"it's\" }}**{% endset %}{{ words | rich }}", "**it's**");
}

#[test]
fn counts_and_comparisons_see_the_words_alone() {
    let cases = [
        ("{{ text | rich | length }} {{ text | rich | wordcount }}", "24 6"),
        ("{{ 'bold' in text | rich }} {{ 'Sail &' in text | rich }}", "false true"),
        ("{{ '*a*' | rich == 'a' }} {{ text | rich is starting_with(pat='Sail') }}", "true true"),
        (
            "{{ '*straße* ΟΔΟΣ' | rich | upper }} {{ 'ΟΔΟ**Σ**' | rich | lower }}",
            "STRASSE ΟΔΟΣ οδος",
        ),
    ];
    assert_prints(&cases, &[FIELDS]);
}

#[test]
fn safe_makes_markup_of_what_was_put_into_rich_text() {
    let by_hand = format!("{{{{ '**Sail** & ' | rich }}}}{RED_ATTACK} &lt;now&gt;");
    let fields = r#"text = "**Sail** & attack <now>""#;
    let expected = picture(&by_hand, fields);
    assert!(expected.area_of(RED).is_some());
    let replace = format!("replace(from='attack', to=\"{RED_ATTACK}\")");
    for content in [
        format!("{{{{ text | rich | {replace} | safe }}}}"),
        format!("{{{{ text | {replace} | rich | safe }}}}"),
        format!("{{{{ text | rich | {replace} | replace(from='red', to='blue') | safe }}}}"),
        format!("{{% set marked = text | rich | {replace} %}}{{{{ marked | safe }}}}"),
        format!("{{{{ text | rich | replace(from='attack', to=\"{RED_ATTACK}\" | safe) }}}}"),
        r#"{{ ('**Sail** & ' | rich ~ '<tspan fill="' ~ 'red' ~ '">attack</tspan> &lt;now>') | safe }}"#
            .to_owned(),
    ] {
        assert!(picture(&content, fields) == expected, "{content}");
    }
}

#[test]
fn a_field_stays_text_without_safe() {
    let name = "<tspan fill='red'>R&D</tspan>";
    let cases = [
        ("{{ '*X*' | rich | replace(from='X', to=name) }}", name),
        ("{{ 'X' | replace(from='X', to=name) }}", name),
        ("{{ '*a*' | rich ~ name }}", &format!("a{name}")),
        ("{{ '*ab*' | rich | truncate(length=0, end=name) }}", name),
        (
            "{% set printed %}{{ '*X*' | rich | replace(from='X', to=name) }}{% endset %}{{ printed | safe }}",
            name,
        ),
        (
            "{{ name | rich | replace(from='R', to='<any> & R') | safe }}",
            "<tspan fill='red'><any> & R&D</tspan>",
        ),
    ];
    assert_prints(&cases, &[FIELDS]);
}

#[test]
fn a_block_of_shapes_can_still_be_recoloured() {
    let body = r#"{% filter replace(from="blue", to="red") %}<rect x="9" y="9" width="9" height="9" fill="blue"/>{% endfilter %}"#;
    assert!(Project::deck(body, &[""]).build(&[]).picture(0, 50).has_at(12.0, 12.0, RED));
}

#[test]
fn what_has_no_meaning_after_rich_gives_the_right_order() {
    for (tag, order) in [
        ("{{ text | rich | reverse }}", "text | reverse | rich"),
        ("{% set words = text | rich %}{{ words[:3] }}", "text[:10] | rich"),
        ("{{ text | rich | escape_xml }}", "`text | rich`"),
        ("{{ 2 | money(symbol=':coin:' | rich) }}", "money(symbol=\":coin:\") | rich"),
    ] {
        Project::deck(&text_box(tag), &[FIELDS])
            .finds("bad-template")
            .at("card.svg", 2)
            .says(order);
    }
}

#[test]
fn markup_in_a_string_is_a_string_until_safe() {
    let body = r#"{% set marked = text | replace(from="Attack", to='<tspan fill="red">Attack</tspan>') %}
        <text data-box="5 8 53 30" font-size="4">{{ marked | safe }}</text>
        <text x="5" y="60" font-size="3">{{ "<tspan>}} %}</tspan>" }}</text>"#;
    let cards = [r#"text = "Attack <any> if a<b & c""#, r#"text = "Salt & <pepper>""#];
    let pdf = Project::deck(body, &cards).build(&[]);
    assert_eq!(pdf.lines(0), ["Attack <any> if a<b & c", "<tspan>}} %}</tspan>"]);
    assert_eq!(pdf.lines(1)[0], "Salt & <pepper>");
    assert!(pdf.picture(0, 150).area_of(RED).is_some_and(|red| red.right < 17.0));
}

#[test]
fn the_rulebook_treats_rich_text_alike() {
    let page = |markdown: &str| {
        let game = "[game]\nname = \"G\"\nrulebook = \"rules.md\"\n[vars]\ntext = \"**Sail away** | attack: 1 :coin:\"";
        let pdf = Project::new(game).file("rules.md", markdown).build(&["--dpi", "72"]);
        pdf.picture(pdf.pages() - 1, 72)
    };
    let filtered = [
        "{{ vars.text | rich | upper }}",
        "{{ vars.text | rich | rich | replace(from='coin', to='x') ~ ' *a*' }}",
        "{{ vars.text | rich | replace(from='attack', to='*attack*') | safe }}",
        "{{ vars.text | rich | replace(from='away', to='') }}",
        r#"{{ ('*a*' | rich ~ "\n\n# Heading") | safe }}"#,
        "{{ vars.text | rich | truncate(length=4) }} {{ vars.text | rich | length }}",
    ];
    let by_hand = [
        "**SAIL AWAY** | ATTACK: 1 :coin:",
        r"**Sail away** | attack: 1 :coin: \*a\*",
        "**Sail away** | *attack*: 1 :coin:",
        "**Sail**  | attack: 1 :coin:",
        "*a*\n\n# Heading",
        "**Sail…** 23",
    ];
    assert!(page(&filtered.join("\n\n")) == page(&by_hand.join("\n\n")));
}
