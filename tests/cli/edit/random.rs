//! Seeded edits of files in many spellings. Each must change its own value and nothing else, as a
//! reader that is not ours sees it, and undoing it must give back the very bytes.

use fastrand::Rng;
use serde_json::{Value, json};

use super::Bench;
use crate::support::Project;

const ROUNDS: u64 = 14;
const FIELDS: [&str; 3] = ["name", "text", "flavour"];

/// Each card's text for each of `FIELDS`.
type Cards = Vec<Vec<String>>;

fn words(rng: &mut Rng) -> String {
    let scraps = [" ", ",", ";", "\t", "\"", "'", "\n", "\\", "é", "#", "}", "]]", "{{", "= "];
    let middle: String = (0..rng.usize(..4)).map(|_| rng.choice(scraps).unwrap()).collect();
    format!("w{middle}{}", rng.u16(..))
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Whether all of `short` is in `long`, in order.
fn is_within(short: &[u8], long: &[u8]) -> bool {
    let mut long = long.iter();
    short.iter().all(|byte| long.any(|other| other == byte))
}

/// Makes random changes to the cards in a file, and undoes them all. `read` gives its cards, and
/// `fixed` is what no change may take out of it.
fn edit_and_undo(
    bench: &Bench,
    file: &str,
    rng: &mut Rng,
    read: impl Fn(&[u8]) -> Cards,
    fixed: &[u8],
) {
    let mut versions = vec![bench.bytes(file)];
    let mut expected = read(&versions[0]);
    for _ in 0..5 {
        let card = rng.usize(..expected.len());
        let field = rng.usize(1..FIELDS.len());
        let text = words(rng);
        let kind = rng.u8(..6);
        match kind {
            0 if expected.len() > 1 => {
                bench.change(bench.deleting(&[card]));
                expected.remove(card);
            }
            1 => {
                bench.change(bench.duplicating(card));
                let name = super::text(&bench.list()["rows"][card + 1]["cells"][0]);
                assert!(name.starts_with(&expected[card][0]) && name != expected[card][0]);
                expected.insert(card + 1, [&[name], &expected[card][1..]].concat());
            }
            2 => {
                bench.change(bench.adding(json!({ "name": text })));
                expected.push(vec![text, String::new(), String::new()]);
            }
            3 if !expected[card][field].is_empty() => {
                bench.set(card, FIELDS[field], "");
                expected[card][field].clear();
            }
            _ => {
                bench.set(card, FIELDS[field], &text);
                expected[card][field] = text;
            }
        }
        let before = versions.last().unwrap();
        let after = bench.bytes(file);
        let shown = format!(
            "{:?} from {:?}",
            String::from_utf8_lossy(&after),
            String::from_utf8_lossy(before)
        );
        assert_eq!(read(&after), expected, "{shown}");
        assert!(is_within(fixed, &after), "{shown}");
        assert!(!matches!(kind, 1 | 2) || is_within(before, &after), "{shown}");
        versions.push(after);
    }
    for version in versions.iter().rev().skip(1) {
        bench.travel("undo");
        assert_eq!(&bench.bytes(file), version);
    }
    for version in &versions[1..] {
        bench.travel("redo");
        assert_eq!(&bench.bytes(file), version);
    }
}

fn encoded(text: &str, encoding: &str) -> Vec<u8> {
    match encoding {
        "utf-16le" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "windows-1252" => encoding_rs::WINDOWS_1252.encode(text).0.into(),
        "marked" => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

#[test]
fn a_delimited_list() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let separator = pick(rng, &[",", ";", "\t"]);
        let ending = pick(rng, &["\n", "\r\n"]);
        let encoding = pick(rng, &["utf-8", "marked", "utf-16le", "windows-1252"]);
        let head = format!("{}{ending}", FIELDS.join(separator));
        let mut text = head.clone();
        for _ in 0..3 {
            let mut cell = || match words(rng) {
                bare if !bare.contains([',', ';', '\t', '"', '\n']) && rng.bool() => bare,
                quoted => format!("\"{}\"", quoted.replace('"', "\"\"")),
            };
            text += &[cell(), cell(), cell()].join(separator);
            text += &pick(rng, &[ending, "\n", "\r\n"]).repeat(rng.usize(1..3));
        }
        let text = if rng.bool() { text.trim_end() } else { &text };
        let named = if encoding == "windows-1252" { "encoding = 'windows-1252'" } else { "" };
        let read = |bytes: &[u8]| {
            let fallback =
                if named.is_empty() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
            let text = fallback.decode(bytes).0.replace("\r\n", "\n");
            let mut reader = csv::ReaderBuilder::new()
                .delimiter(separator.as_bytes()[0])
                .from_reader(text.as_bytes());
            reader
                .records()
                .map(|record| record.unwrap().iter().map(str::to_owned).collect())
                .collect()
        };
        let bench = super::with_list(encoded(text, encoding), named);
        edit_and_undo(&bench, "d.csv", rng, read, &encoded(&head, encoding));
    }
}

#[test]
fn a_toml_file() {
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let is_inline = rng.bool();
        let between = if is_inline { pick(rng, &[", ", ",\n  ", " ,\n\t"]) } else { "\n\n" };
        let mut cards = Vec::new();
        for _ in 0..3 {
            let mut pair = |field: &str| {
                format!(
                    "{field}{}{}",
                    pick(rng, &["=", " = ", "  = "]),
                    toml::Value::from(words(rng))
                )
            };
            let pairs = FIELDS.map(&mut pair);
            let comment = if between.contains('\n') { "# note\n" } else { "" };
            cards.push(match is_inline {
                true => format!("{comment}{{ {} }}", pairs.join(", ")),
                false => format!(
                    "{comment}[[decks.d.cards]]\n{}",
                    pairs.join(pick(rng, &["\n", " # a\n  "]))
                ),
            });
        }
        let cards = cards.join(between);
        let body =
            if is_inline { format!("cards = [{cards}{}]", pick(rng, &["", ",\n"])) } else { cards };
        let ending = pick(rng, &["\n", "\r\n"]);
        let text = format!("# top\n[decks.d]\n{body}\n[print] # end\n").replace('\n', ending);
        let fixed = format!(
            "# top\n[decks.d]\n{}[print] # end\n",
            "# note\n".repeat(text.matches("# note").count())
        );
        let read = |bytes: &[u8]| {
            let game: Value =
                toml::from_str(&str::from_utf8(bytes).unwrap().replace("\r\n", "\n")).unwrap();
            let fields = |card: &Value| {
                FIELDS.map(|field| card[field].as_str().unwrap_or("").to_owned()).to_vec()
            };
            game["decks"]["d"]["cards"].as_array().unwrap().iter().map(fields).collect()
        };
        edit_and_undo(
            &Bench::new(Project::new(&text)),
            "game.toml",
            rng,
            read,
            fixed.replace('\n', ending).as_bytes(),
        );
    }
}

#[test]
fn a_template() {
    let elements = [
        "<rect x='3' y = \"4\"\n width='20' height='{{ 9 if n > 0 else \"8\" }}' />",
        "<text data-box=\"5 5 40 20\" style='fill:tan' {# \"> #}>é {{ n }}</text>",
        "<g transform='scale(0.5) rotate(9)'><ellipse cx='40' cy='40' rx='9' ry='8'/></g>",
        "{% if n %}<path d='M9 9h{{ n }}v9z'/>{% endif %}",
        "<!-- <rect x='1'/> --><circle cx='{{ n }}' r='5' fill=\"red\"></circle>",
    ];
    let corner = |part: &Value| {
        let number = |key: &str, at: usize| part[key][at].as_f64().unwrap();
        [0, 1].map(|axis| {
            number("matrix", axis) * number("bounds", 0)
                + number("matrix", axis + 2) * number("bounds", 1)
                + number("matrix", axis + 4)
        })
    };
    for seed in 0..ROUNDS {
        let rng = &mut Rng::with_seed(seed);
        let ending = pick(rng, &["\n", "\r\n"]);
        let lines = [(); 3].map(|()| pick(rng, &elements).replace('\n', ending));
        let template = format!("<svg>{ending}{}</svg>", lines.join(ending));
        let bench = Bench::new(Project::deck("", &["n = 7"]).file("card.svg", &template));
        let before = bench.parts();
        let index = rng.usize(..3);
        let by = [rng.i8(1..9), rng.i8(-9..0), 0, 0];
        bench.change(bench.changing(&before[index], json!({ "kind": "place", "by": by })));
        bench.change(bench.changing(
            &bench.parts()[index],
            json!({ "kind": "style", "property": "fill", "value": "#123456" }),
        ));

        let after = bench.parts();
        let saved = bench.project.read("card.svg");
        let mut moved = before[index].clone();
        for axis in 0..2 {
            moved["bounds"][axis] =
                (moved["bounds"][axis].as_f64().unwrap() + f64::from(by[axis])).into();
        }
        assert!(
            std::iter::zip(corner(&moved), corner(&after[index]))
                .all(|(a, b)| (a - b).abs() < 0.01),
            "{saved}"
        );
        assert_eq!(after[index]["styles"]["fill"], "#123456");
        for other in (0..3).filter(|other| *other != index) {
            assert!(after[other] == before[other] && saved.contains(&lines[other]), "{saved}");
        }
        assert_eq!(saved.matches('{').count(), template.matches('{').count());
        bench.travel("undo");
        bench.travel("undo");
        assert_eq!(bench.project.read("card.svg"), template);
    }
}
