//! The text engine, through the real renderer.

use crate::support::{Area, BLACK, BLUE, Pdf, Picture, Project, RED, assert_near, command, font};

const WORDS: &str =
    "Pack the hold with salt and sail before the tide turns on the third day of the fair";

/// A text box from 6 to 56 mm across, and from 6 to 82 mm down.
fn boxed(attributes: &str, content: &str) -> String {
    format!(r#"<text data-box="6 6 50 76" font-size="4" {attributes}>{content}</text>"#)
}

/// A deck with a card for each of `texts`, in the field `text`.
fn project(template: &str, texts: &[&str]) -> Project {
    with_extras(
        template,
        &texts.iter().map(|text| format!("text = {}", serde_json::json!(text))).collect::<Vec<_>>(),
    )
}

/// A deck that has a blue square as the icon `:dot:`, and a font for Japanese.
fn with_extras(template: &str, cards: &[String]) -> Project {
    Project::generated_deck(template, cards)
        .file(
            "icons/dot.svg",
            r#"<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="blue"/></svg>"#,
        )
        .file("fonts/squares.ttf", font::squares("Squares", '\u{3000}', '\u{ffef}'))
}

/// A page for each of `texts`, set as rich text in a box with these attributes.
fn typeset(attributes: &str, texts: &[&str]) -> Pdf {
    project(&boxed(attributes, "{{ text | rich }}"), texts).build(&[])
}

fn picture(attributes: &str, text: &str) -> Picture {
    typeset(attributes, &[text]).picture(0, 300)
}

fn ink(attributes: &str, text: &str) -> Area {
    picture(attributes, text).ink().unwrap()
}

#[test]
fn a_value_is_printed_as_typed_in_text_and_in_an_attribute() {
    let typed = r#"Salt & <Pepper> "x" {{ y }} 'z'"#;
    let template = r#"<g aria-label="{{ text }}" data-note='{{ text }}'><text data-box="3 3 58 20" font-size="3">{{ text }}</text></g>"#;
    assert_eq!(project(template, &[typed]).build(&[]).lines(0), [typed]);
    assert_eq!(project(template, &["**a** :dot:\u{7} b"]).build(&[]).lines(0), ["**a** :dot: b"]);
}

#[test]
fn rich_markers_pair_or_stay_literal() {
    let pdf = typeset(
        "",
        &["**bold** and/or 2 * 3", r"\*a\* \:dot\: 12:30:45", "word", "**word**", "*word*"],
    );
    assert_eq!([pdf.text(0), pdf.text(1)], ["bold and/or 2 * 3", "*a* :dot: 12:30:45"]);
    let [plain, bold, italic] = [2, 3, 4].map(|page| pdf.picture(page, 300));
    assert!(bold.ink().unwrap().width() > plain.ink().unwrap().width());
    assert!(italic != plain);
}

#[test]
fn english_breaks_between_words() {
    let lines = typeset("", &[WORDS]).lines(0);
    assert!(lines.len() > 2);
    assert_eq!(lines.join(" "), WORDS);
}

#[test]
fn a_long_word_shrinks_and_only_then_breaks() {
    let long = "H".repeat(26);
    let longer = "H".repeat(70);
    let pdf = typeset(
        "",
        &["H", &long, &longer, "a Schiff\u{ad}fahrts\u{ad}kapitäns\u{ad}mützen\u{ad}halter"],
    );
    let [full_size, shrunk, broken] = [0, 1, 2].map(|page| pdf.picture(page, 300).lines());
    assert_eq!(shrunk.len(), 1);
    assert!(shrunk[0].height() < full_size[0].height());
    assert!(shrunk[0].width() > 48.0);
    assert_eq!(pdf.lines(2).concat(), longer);
    assert_eq!(broken.len(), 2);
    assert_near(broken[0].height(), full_size[0].height() * 2.117 / 4.0, 0.12);
    assert_eq!(pdf.lines(3), ["a Schifffahrtskapitäns-", "mützenhalter"]);
}

#[test]
fn shaping_kerns_and_joins_letters() {
    assert!(
        ink("", "AVAVAVAVAV").width()
            < ink(r#"style="font-kerning:none""#, "AVAVAVAVAV").width() - 0.3
    );
    let serif = r#"font-family="DejaVu Sans""#;
    assert!(
        picture(serif, "fi fl")
            != picture(&format!(r#"{serif} font-variant-ligatures="none""#), "fi fl")
    );
}

#[test]
fn typed_breaks_bullets_and_blank_lines_are_kept_and_counted() {
    let lines = picture("", "H\nH\n\nH").lines();
    assert_near(lines[1].top - lines[0].top, 4.8, 0.1);
    assert_near(lines[2].top - lines[1].top, 9.6, 0.1);

    let bullet = picture("", &format!("- {}", "HELM ".repeat(8))).lines();
    assert_eq!(bullet.len(), 2, "later lines hang");
    assert!(bullet[1].left > bullet[0].left + 1.5, "later lines hang");

    let tall = picture("", &"H\n\n".repeat(11)).lines();
    assert_eq!(tall.len(), 11);
    assert!(tall[0].height() < lines[0].height());
    assert!(tall[10].bottom <= 82.05);
    project(&boxed("", "{{ text }}"), &[&"H\n\n".repeat(30)]).finds("text-overflow");
}

#[test]
fn japanese_wraps_between_characters_and_no_line_starts_with_a_stop() {
    let texts: Vec<String> =
        (9..14).map(|length| format!("{}。」", "あ".repeat(length)).repeat(3)).collect();
    let pdf = typeset("", &texts.iter().map(String::as_str).collect::<Vec<_>>());
    for (page, text) in texts.iter().enumerate() {
        let lines = pdf.lines(page);
        assert_eq!(&lines.concat(), text);
        assert!(lines.len() > 2, "{lines:?}");
        assert!(
            lines.iter().all(|line| line.chars().count() <= 12 && !line.starts_with(['。', '」'])),
            "{lines:?}"
        );
    }
}

#[test]
fn right_to_left_text_runs_from_the_right() {
    let pdf = typeset("", &["אבג 12 דה", "go אבג now", "سلام", "س\u{200c}ل\u{200c}ا\u{200c}م"]);
    assert_eq!([pdf.text(0), pdf.text(1)], ["הד 12 גבא", "go גבא now"]);
    assert_near(pdf.picture(0, 300).ink().unwrap().right, 56.0, 0.5);
    assert!(
        pdf.picture(2, 300).patches(BLACK).len() < pdf.picture(3, 300).patches(BLACK).len(),
        "Arabic letters join"
    );
}

#[test]
fn only_the_missing_character_changes_font() {
    let pdf = typeset("", &["Roll", "Roll ⚄ あ"]);
    let [alone, mixed] = [0, 1].map(|page| pdf.picture(page, 300));
    let same_letters = alone
        .patches(BLACK)
        .into_iter()
        .filter(|letter| mixed.patches(BLACK).contains(letter))
        .count();
    assert_eq!(same_letters, 4);
    assert_eq!(pdf.text(1).as_str(), "Roll ⚄ あ");
}

#[test]
fn boxes_align_every_way() {
    assert_near(ink("", "HH").left, 6.3, 0.15);
    assert_near(ink(r#"text-anchor="middle""#, "HH").centre().0, 31.0, 0.1);
    assert_near(ink(r#"text-anchor="end""#, "HH").right, 55.7, 0.15);
    assert_near(ink(r#"data-valign="middle""#, "HH").centre().1, 44.0, 0.1);
    assert!(ink("", "HH").top < 8.0);
    assert!(ink(r#"data-valign="bottom""#, "HH").bottom > 80.0);

    let justified = picture(r#"data-justify="true" data-line-height="2""#, WORDS).lines();
    let (last, full) = justified.split_last().unwrap();
    assert!(full.iter().all(|line| line.right > 55.5));
    assert!(last.right < 55.0);
    assert_near(justified[1].top - justified[0].top, 8.0, 0.15);
}

#[test]
fn an_icon_follows_wide_letters_as_it_does_plain_ones() {
    for before in ["Hn", "H—", "Hé", "He\u{301}"] {
        let page = picture("", &format!("{before}:dot:"));
        let icon = page.area_of(BLUE).unwrap();
        let letters = ink("", before);
        assert!(
            (0.1..0.7).contains(&(icon.left - letters.right)),
            "{before}: {icon:?} after {letters:?}"
        );
    }
}

#[test]
fn icons_sit_on_the_baseline_and_leave_lines_evenly_spaced() {
    for anchor in ["start", "middle", "end"] {
        let page = picture(
            &format!(r#"text-anchor="{anchor}" data-line-height="1.5""#),
            ":dot: H\nH :dot:\n*H :dot: H*\n:dot:\n**:dot:** H",
        );
        let icons = page.patches(BLUE);
        assert_eq!(icons.len(), 5);
        for pair in icons.windows(2) {
            assert_near(pair[1].top - pair[0].top, 6.0, 0.1);
        }
        assert_near(icons[0].centre().1, page.patches(BLACK)[0].centre().1, 0.1);
        let alone = icons[3];
        match anchor {
            "start" => assert_near(alone.left, 6.2, 0.12),
            "middle" => assert_near(alone.centre().0, 31.0, 0.12),
            _ => assert_near(alone.right, 55.8, 0.12),
        }
    }
}

#[test]
fn an_icon_wraps_like_a_word_and_keeps_its_full_stop() {
    let texts: Vec<String> = (14..22)
        .flat_map(|length| {
            [format!("{} :dot:.", "n".repeat(length)), format!("{} 10\u{a0}mm", "n".repeat(length))]
        })
        .collect();
    let pdf = typeset("", &texts.iter().map(String::as_str).collect::<Vec<_>>());
    let mut wrapped = 0;
    for page in (0..texts.len()).step_by(2) {
        let picture = pdf.picture(page, 150);
        let icon = picture.area_of(BLUE).unwrap();
        let lines = picture.lines();
        let last = lines[lines.len() - 1];
        assert!(last.top <= icon.top, "the stop follows the icon");
        assert!(last.right > icon.right, "the stop follows the icon");
        wrapped += lines.len() - 1;
        assert!(pdf.lines(page + 1).last().unwrap().ends_with("10\u{a0}mm"));
    }
    assert!((1..8).contains(&wrapped));
}

#[test]
fn built_in_icons_take_the_colour_of_the_text() {
    let icons = std::fs::read_dir(crate::support::repository().join("templates/icons")).unwrap();
    let names: Vec<String> = icons
        .map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned())
        .collect();
    let manual =
        std::fs::read_to_string(crate::support::repository().join("docs/rich-text.md")).unwrap();
    assert!(names.len() >= 30);
    assert!(names.iter().all(|name| manual.contains(name)));
    let page = picture(
        r#"fill="red" data-line-height="1.5""#,
        &names.iter().map(|name| format!(":{name}: ")).collect::<String>(),
    );
    assert!(page.patches(RED).len() >= names.len());
    assert!(page.area_of(BLACK).is_none());
    project(&boxed("", "{{ text | rich }}"), &["Pay :cion:"])
        .finds("unknown-icon")
        .at("game.toml", 6)
        .says("did you mean `coin`?");
}

#[test]
fn style_is_inherited_through_attributes_style_and_classes() {
    let drawn = |body: &str| project(body, &["Helm"]).build(&[]).picture(0, 200);
    let text = r#"<text data-box="6 6 50 20">{{ text }}</text>"#;
    let direct = drawn(&text.replace(
        "<text",
        r#"<text fill="red" font-family="serif" font-size="9" font-weight="bold""#,
    ));
    assert!(direct.area_of(RED).unwrap().height() > 5.0);
    assert!(
        direct
            == drawn(&format!(
                r#"<g fill="red" font-size="4.5"><g style="stroke:; font-family: Alegreya; font-size: 200%" font-weight="700">{text}</g></g>"#
            ))
    );
    assert!(
        direct
            == drawn(&format!(
                r#"<style>.title text {{ font: bold 9px 'Alegreya'; fill: currentColor !important }}</style><g class="title" color="red" fill="blue">{text}</g>"#
            ))
    );

    let spans = drawn(
        r#"<text data-box="6 6 50 20" font-size="9" fill="red">a <tspan fill="white" stroke="blue" stroke-width="0.5">{{ text }}</tspan></text>"#,
    );
    assert!(spans.area_of(BLUE).unwrap().left > spans.area_of(RED).unwrap().right);
}

#[test]
fn a_box_works_upside_down_and_through_use() {
    let body = "<defs><text id=\"index\" data-box=\"4 4 12 10\" font-size=\"20\">{{ text }}</text></defs>\
                <use href=\"#index\" fill=\"red\"/><use href=\"#index\" fill=\"blue\" transform=\"rotate(180 31.75 44.45)\"/>";
    let page = project(body, &["10"]).build(&[]).picture(0, 300);
    let upright = page.area_of(RED).unwrap();
    assert!(upright.right <= 16.05);
    assert!(upright.bottom <= 14.05);
    assert!(upright.width() > 9.0);
    page.area_of(BLUE).unwrap().assert_is(
        [63.5 - upright.right, 88.9 - upright.bottom, 63.5 - upright.left, 88.9 - upright.top],
        0.1,
    );
}

#[test]
fn one_size_can_hold_for_the_whole_deck_even_in_a_reprint() {
    let project =
        project(&boxed(r#"data-same-size="true""#, "{{ text }}"), &["H", &"H".repeat(28)]);
    let height = |pdf: &Pdf, page: usize| pdf.picture(page, 300).ink().unwrap().height();
    let whole = project.build(&[]);
    assert!(height(&whole, 0) < 2.2);
    assert_near(height(&whole, 0), height(&whole, 1), 0.09);
    assert_near(height(&project.build(&["--where", "index == 1"]), 0), height(&whole, 0), 0.001);
}

/// What random text is made of: letters that overhang, markers, an icon, other scripts and breaks.
const FRAGMENTS: [&str; 16] = [
    "j",
    "f",
    "Å",
    "gypsy",
    "Wf",
    " ",
    " ",
    " ",
    "\n",
    "**",
    "*",
    ":dot:",
    "あ。",
    "אב",
    "\n- ",
    "incomprehensibilities",
];

/// A card with random text, in a box of a random size and style.
struct RandomCard {
    fields: String,
    width: f64,
    height: f64,
}

fn random_card(number: usize, random: &mut fastrand::Rng) -> RandomCard {
    let [width, height] =
        [random.u32(20..450), random.u32(15..400)].map(|tenths| f64::from(tenths) / 10.0);
    let text: String =
        (0..random.u32(1..40)).map(|_| FRAGMENTS[random.u32(..16) as usize]).collect();
    let mut pick = |choices: &[&'static str]| choices[random.u32(..choices.len() as u32) as usize];
    let anchor = pick(&["start", "middle", "end"]);
    let valign = pick(&["top", "middle", "bottom"]);
    let family = pick(&["serif", "sans-serif", "Barlow Condensed"]);
    let size = pick(&["2.5", "4", "12"]);
    let leading = pick(&["0.8", "1.2", "1.6"]);
    let justify = pick(&["true", "false"]);
    let stroke = pick(&["none", "none", "red"]);
    let fields = format!(
        r#"name = "{number}", text = {}, w = {width}, h = {height}, anchor = "{anchor}", valign = "{valign}", family = "{family}", size = {size}, leading = {leading}, justify = {justify}, stroke = "{stroke}""#,
        serde_json::json!(text)
    );
    RandomCard { fields, width, height }
}

#[test]
fn random_text_is_inside_its_box_or_reported() {
    let mut random = fastrand::Rng::with_seed(3);

    let cards: Vec<RandomCard> = (0..160).map(|number| random_card(number, &mut random)).collect();
    let entries: Vec<String> = cards.iter().map(|card| card.fields.clone()).collect();
    let template = "<text data-box=\"9 9 {{ w }} {{ h }}\" text-anchor=\"{{ anchor }}\" data-valign=\"{{ valign }}\" font-family=\"{{ family }}\" font-size=\"{{ size }}\" \
                    data-line-height=\"{{ leading }}\" data-justify=\"{{ justify }}\" stroke=\"{{ stroke }}\" stroke-width=\"0.4\" stroke-linejoin=\"round\">{{ text | rich }}</text>";
    let project = with_extras(template, &entries);
    let findings = project.findings(&[]);
    assert!(findings.iter().all(|found| found.text("code") == "text-overflow"), "{findings:#?}");
    let reported: Vec<usize> =
        findings.iter().map(|found| found.text("card").parse().unwrap()).collect();
    assert!((20..80).contains(&reported.len()), "{} overflow", reported.len());

    project.run(&["build", "--force", "--dpi", "150", "-o", "out.pdf"]).exits(1);
    let pdf = project.pdf();
    for (page, card) in cards.iter().enumerate() {
        if reported.contains(&page) {
            continue;
        }
        let pixel = 25.4 / 150.0;
        let Some(ink) = pdf.picture(page, 150).ink() else { continue };
        assert!(ink.left.min(ink.top) >= 9.0 - pixel, "{ink:?}: {}", card.fields);
        assert!(ink.right <= 9.0 + card.width + pixel, "{ink:?}: {}", card.fields);
        assert!(ink.bottom <= 9.0 + card.height + pixel, "{ink:?}: {}", card.fields);
    }
}

#[test]
fn installed_fonts_change_nothing_unless_asked_for() {
    let project = Project::deck(r#"<text x="9" y="20" font-family="Visitor">abc</text>"#, &[""])
        .file("home/.fonts/visitor.ttf", font::squares("Visitor", 'a', 'z'));
    let build = |home: &str, flags: &[&str]| {
        let config = format!(
            "<fontconfig><dir>{}</dir></fontconfig>",
            project.path(home).join(".fonts").display()
        );
        std::fs::write(project.path("fonts.conf"), config).unwrap();
        let mut command = command();
        command.args(["build", "-o", "out.pdf"]).args(flags).current_dir(project.path(""));
        let output = command
            .env("HOME", project.path(home))
            .env("FONTCONFIG_FILE", project.path("fonts.conf"))
            .output()
            .unwrap();
        (project.pdf().bytes, String::from_utf8(output.stderr).unwrap().contains("missing-font"))
    };
    let (without_font, warns_without_font) = build("elsewhere", &[]);
    let (with_font, warns_with_font) = build("home", &[]);
    assert!(without_font == with_font);
    assert!(warns_without_font);
    assert!(warns_with_font);
    if cfg!(target_os = "linux") {
        let (when_asked, warns_when_asked) = build("home", &["--system-fonts"]);
        assert!(when_asked != with_font);
        assert!(!warns_when_asked);
    }
}
