//! CSS is resolved as a browser resolves it, and what is not honoured is named.

use crate::support::card::{assert_alike, card, drawn};
use crate::support::{BLUE, Project, RED, WHITE, assert_colour};

fn square(attributes: &str) -> String {
    format!(r#"<rect x="10" y="10" width="20" height="20" {attributes}/>"#)
}

#[track_caller]
fn assert_red(body: &str) {
    assert_colour(drawn(body).at(20.0, 20.0), RED, 2, body);
}

#[test]
fn the_last_declaration_that_is_understood_wins() {
    for attributes in [
        r#"style="fill:red;fill:color-mix(in srgb, blue, white)""#,
        r#"fill="red" style="fill:device-cmyk(0 1 1 0)""#,
        r#"fill="nonsense" style="fill:red""#,
        r#"style="fill:red !IMPORTANT;fill:blue""#,
        r#"style="FILL: /* blue; */ RED;;stroke""#,
        r#"style="font-family:'a;b';fill:red""#,
        r#"color="red" fill="currentcolor""#,
        r#"fill="red" display="none" style="display:inline""#,
        r#"fill="red" style="visibility:vissible;opacity:initial""#,
    ] {
        assert_red(&square(attributes));
    }
    assert!(drawn(&square(r#"style="display:none;display:nun""#)).ink().is_none());
}

#[test]
fn a_misspelt_value_over_a_good_one_is_named() {
    let project =
        Project::deck(&square(r#"style="fill:blue;fill:{{ colour }}""#), &[r#"colour = "reed""#]);
    project.finds("ignored-svg").at("game.toml", 6).says("reed").says("an earlier value stands");
}

#[test]
fn colours_of_any_space_are_converted() {
    for colour in [
        "color(display-p3 0.9175 0.2003 0.1386)",
        "oklch(0.628 0.2577 29.23)",
        "lab(54.29 80.8 69.89)",
        "rgb(255 0 0 / 100%)",
        "#f00 icc-color(press, 0, 1, 1, 0)",
    ] {
        assert_red(&square(&format!(r#"style="fill:blue;fill:{colour}""#)));
    }
}

#[test]
fn selectors_and_rules_are_a_browsers() {
    let squares = format!("<g>{}{}</g>", square(r#"fill="blue""#), square(r#"class="a b" id="x""#));
    for css in [
        "rect:nth-child(2) { fill: red }",
        "rect:not([fill]) { fill: red }",
        "rect ~ rect:last-child { fill: red }",
        "[class^='a'] { fill: red } rect { fill: blue }",
        "rect:hover, .b { fill: red } .ab { fill: blue }",
        "#x { fill: red } .a.b { fill: blue }",
        ".z, ., .a, { fill: red }",
        "@media print { .a { fill: red } } @media (prefers-color-scheme: dark) { .a { fill: blue } }",
        "@font-face { font-family: X; src: url(x.ttf) } .a { stroke: ; fill: red }",
        "@import url('https://example.com/font.css'); .. { fill: blue } .a { fill: red }",
    ] {
        assert_red(&format!("<style>{css}</style>{squares}"));
    }
    assert_red(&format!(
        r#"<style type="text/less">rect {{ fill: blue }}</style>{}"#,
        square(r#"fill="red""#)
    ));
}

#[test]
fn variables_are_inherited_also_through_use() {
    assert_red(&square(r#"fill="var(--fill-0, #f00)""#));
    assert_red(&format!(
        "<style>:root {{ --hot: var(--base); --base: 255 }} rect {{ fill: rgb(var(--hot), 0, 0) }}</style>{}",
        square("")
    ));
    let used = drawn(&format!(
        r##"<defs>{}</defs><use href="#s" style="--c:red"/><use href="#s" y="30" style="--c:blue"/>"##,
        square(r#"id="s" fill="var(--c)""#)
    ));
    assert!(used.has_at(20.0, 20.0, RED) && used.has_at(20.0, 50.0, BLUE));

    card(&square(r#"fill="var(--unset)""#)).finds("bad-svg").says("fallback");
    card(&square(r#"style="--a:var(--b) var(--b);--b:var(--a) var(--a);fill:var(--a)""#))
        .finds("bad-svg");
}

#[test]
fn transforms_may_have_units() {
    for (css, svg) in [
        ("translate(5px, 2mm) rotate(0.05turn)", "translate(5 7.559) rotate(18)"),
        ("translateY(8px) scaleX(1.5) skewX(10deg)", "translate(0 8) scale(1.5 1) skewX(10)"),
        ("none", "scale(1)"),
    ] {
        let styled = square(&format!(r#"transform="scale(2)" style="transform:{css}""#));
        assert_alike(&styled, &square(&format!(r#"transform="{svg}""#)));
    }
}

#[test]
fn nothing_is_matched_by_a_part_of_a_value() {
    assert_red(&square(r#"fill="red" aria-label="see url(#gone)" data-note="mix-blend-mode""#));
    let text = |attributes: &str| format!(r#"<text x="9" y="20" {attributes}>Ferry 10</text>"#);
    for attributes in [
        r#"text-decoration="no-underline""#,
        r#"font-variant="not-small-caps""#,
        r#"writing-mode="tbd""#,
        r#"font-style="regular""#,
        r#"style="font-feature-settings:'smcp' off""#,
    ] {
        assert_alike(&text(attributes), &text(""));
    }
}

#[test]
fn what_a_browser_would_draw_differently_is_named() {
    for (body, words) in [
        (square(r#"clip-path="circle(50%)""#), "url(#id)"),
        (square(r#"style="rotate:10deg""#), "`rotate: 10deg`"),
        (square(r#"transform="rotate(9)" style="transform-box:fill-box""#), "transform-origin"),
        (
            square(r#"stroke="red" transform="scale(2)" vector-effect="non-scaling-stroke""#),
            "own units",
        ),
        (square(r#"mask="url(masks.svg#torn)""#), "not in this file"),
        (r#"<text x="9" y="20" letter-spacing="1vw">a</text>"#.to_owned(), "left out"),
        ("<style>@import 'theme.css';</style>".to_owned(), "include"),
        ("<style>g:frist-child { fill: red }</style>".to_owned(), "frist"),
        (r#"<text x="9" y="20" style="font:bold 9px">a</text>"#.to_owned(), "a family"),
        ("<style>g { rect { fill: red } }</style>".to_owned(), "of its own"),
        ("<style>text::first-letter { fill: red }</style>".to_owned(), "class"),
    ] {
        card(&body).finds("ignored-svg").at("card.svg", 2).says(words);
    }
}

#[test]
fn what_editors_write_and_changes_nothing_is_not_named() {
    let inkscape = "font-variant:normal;font-stretch:normal;font-variant-ligatures:normal;\
        font-feature-settings:normal;font-variation-settings:normal;text-indent:0;line-height:0%;\
        text-decoration:none;text-decoration-style:solid;text-decoration-color:#000000;\
        text-transform:none;writing-mode:lr-tb;text-orientation:mixed;baseline-shift:baseline;\
        white-space:normal;shape-padding:0;clip-rule:nonzero;isolation:auto;mix-blend-mode:normal;\
        solid-color:#000000;vector-effect:none;marker:none;paint-order:markers fill stroke;\
        stroke-dasharray:none;enable-background:accumulate;-inkscape-stroke:none;stop-color:#000000";
    card(&format!(r#"<text x="9" y="20" style="{inkscape}">a</text>"#)).passes();
    card(&format!(r#"<meshgradient id="m"/>{}"#, square(r#"stroke="url(#m)" stroke-width="0""#)))
        .passes();
    card(&square(r#"stroke="red" vector-effect="non-scaling-stroke""#)).passes();
}

#[test]
fn a_broken_filter_clip_or_mask_is_left_off() {
    for link in [
        r#"filter="url(#gone)""#,
        r#"filter="url(#gone) opacity(1)""#,
        r#"mask="url(#other)""#,
        r#"clip-path="url(#other)""#,
    ] {
        let body = format!(r#"<g id="other"/>{}"#, square(&format!(r#"fill="red" {link}"#)));
        card(&body).finds("ignored-svg").says("is drawn without");
        assert_red(&format!(r#"<g data-allow="ignored-svg">{body}</g>"#));
    }
}

#[test]
fn a_shape_that_editors_draw_despite_a_bad_value_prints_with_a_warning() {
    for body in [r#"<path d="M10 10h20v20h-20L" fill="red"/>"#, &square(r#"rx="-9" fill="red""#)] {
        assert_eq!(card(body).finds("bad-svg").text("severity"), "warning");
        assert_red(&format!(r#"<g data-allow="bad-svg">{body}</g>"#));
    }
    for data in ["M0 0L9", "M0 0h9A1e60 1e60 0 1 1 1e60 5"] {
        assert_eq!(
            card(&format!(r#"<path d="{data}"/>"#)).finds("bad-svg").text("severity"),
            "error"
        );
    }
}

#[test]
fn figmas_html_is_named_for_what_it_draws() {
    let html = |style: &str| {
        format!(
            r#"<foreignObject><div xmlns="http://www.w3.org/1999/xhtml" style="{style}"/></foreignObject>"#
        )
    };
    card(&html("background:conic-gradient(from 90deg,red 0deg,blue 360deg)"))
        .finds("ignored-svg")
        .says("angular gradient")
        .says("picture");
    card(&html("backdrop-filter:blur(4px)")).finds("ignored-svg").says("background blur");
    card(&html("color:red")).finds("ignored-svg").says("data-box");
}

#[test]
fn a_switch_follows_the_printed_language_also_in_art() {
    let switch = r#"<switch><title>Flag</title>
        <rect systemLanguage="fr, de-AT" width="20" height="20" fill="red"/>
        <rect systemLanguage="en" width="20" height="20" fill="blue"/></switch>"#;
    let body = format!(
        r#"{switch}<image href="flag.svg" y="30" width="20"/><rect systemLanguage="eng" y="60" width="20" height="20"/>"#
    );
    let project = Project::deck(&body, &[r#"name = "a", name_de = "b", name_pl = "c""#])
        .file("flag.svg", format!(r#"<svg viewBox="0 0 20 20">{switch}</svg>"#));
    project.append("game.toml", "[game]\nlanguages = [\"en\", \"de\", \"pl\"]");
    for (language, colour) in [("en", BLUE), ("de", RED)] {
        let page = project.build(&["--lang", language]).picture(0, 50);
        assert!(page.has_at(10.0, 10.0, colour) && page.has_at(10.0, 40.0, colour), "{language}");
        assert!(page.has_at(10.0, 70.0, WHITE));
    }
    project
        .run(&["build", "--lang", "pl", "-o", "out.pdf"])
        .exits(0)
        .complains("this <switch> has no child for `pl`");
    assert!(project.pdf().picture(0, 50).has_at(10.0, 10.0, BLUE));
}
