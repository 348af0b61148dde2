//! The source keeps to `docs/architecture.md`: imports run one way, between modules and between
//! the files of each module.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree, token_stream};

use crate::support::repository;

/// A top-level module may import only those before it.
const ORDER: [&str; 29] = [
    "memo", "cache", "card_id", "diag", "units", "limits", "world", "expr", "text", "game", "load",
    "fetch", "odds", "rules", "stats", "face", "sheet", "paint", "press", "compile", "advice",
    "kit", "pdf", "export", "history", "edit", "preview", "scaffold", "cli",
];

/// The segments of a Rust path, such as `["face", "text", "draw"]`.
type RustPath = Vec<String>;
type Tokens = Peekable<token_stream::IntoIter>;
/// For each file, the files that define what it names.
type Imports = BTreeMap<RustPath, BTreeSet<RustPath>>;

/// The paths that one file spells, as it spells them.
#[derive(Default)]
struct Mentions {
    used: Vec<RustPath>,
    /// What `pub use` passes on, by the name that it is given. Passing on is not using.
    exported: BTreeMap<String, RustPath>,
}

fn take_word(tokens: &mut Tokens, word: &str) -> bool {
    tokens.next_if(|token| token.to_string() == word).is_some()
}

/// Reads one path, or each of the paths of `a::{b, c::d}`, with the name that it is known by.
fn read_paths(tokens: &mut Tokens, mut path: RustPath) -> Vec<(String, RustPath)> {
    loop {
        match tokens.peek().cloned() {
            Some(TokenTree::Ident(segment)) => path.push(segment.to_string()),
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
                tokens.next();
                let mut inner = group.stream().into_iter().peekable();
                let mut paths = Vec::new();
                while inner.peek().is_some() {
                    paths.extend(read_paths(&mut inner, path.clone()));
                    inner.next();
                }
                return paths;
            }
            _ => break,
        }
        tokens.next();
        if !(take_word(tokens, ":") && take_word(tokens, ":")) {
            break;
        }
    }
    let is_renamed = take_word(tokens, "as");
    let alias = tokens.next_if(|token| is_renamed && matches!(token, TokenTree::Ident(_)));
    let name = alias.map(|alias| alias.to_string()).or(path.last().cloned());
    vec![(name.unwrap_or_default(), path)]
}

/// Leaves out a `mod tests`, which may import anything.
fn collect(source: TokenStream, mentions: &mut Mentions) {
    let mut tokens = source.into_iter().peekable();
    while let Some(token) = tokens.peek().cloned() {
        if take_word(&mut tokens, "mod") {
            if take_word(&mut tokens, "tests") {
                tokens.next();
            }
        } else if take_word(&mut tokens, "pub") {
            // As in `pub(super)`.
            tokens.next_if(|token| matches!(token, TokenTree::Group(_)));
            if take_word(&mut tokens, "use") {
                mentions.exported.extend(read_paths(&mut tokens, Vec::new()));
            }
        } else if take_word(&mut tokens, "use") || matches!(token, TokenTree::Ident(_)) {
            let paths = read_paths(&mut tokens, Vec::new()).into_iter().map(|(_, path)| path);
            mentions.used.extend(paths.filter(|path| path.len() > 1));
        } else if let Some(TokenTree::Group(group)) = tokens.next() {
            collect(group.stream(), mentions);
        }
    }
}

/// The file that defines what `path` names in the file `from`, if it is one of ours.
fn definition(
    files: &BTreeMap<RustPath, Mentions>,
    from: &RustPath,
    path: &[String],
) -> Option<RustPath> {
    let mut module = from.clone();
    for (position, segment) in path.iter().enumerate() {
        let child = [module.as_slice(), std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if files.contains_key(&child) => module = child,
            _ if position == 0 => return None,
            name => {
                let original = files.get(&module).and_then(|file| file.exported.get(name));
                return original
                    .map_or(Some(module.clone()), |path| definition(files, &module, path));
            }
        }
    }
    Some(module)
}

fn imports(sources: &[(RustPath, String)]) -> Imports {
    let mut files = BTreeMap::<RustPath, Mentions>::new();
    for (module, text) in sources {
        collect(text.parse().unwrap(), files.entry(module.clone()).or_default());
    }
    let mut imports = Imports::new();
    for (module, mentions) in &files {
        let defining = mentions.used.iter().filter_map(|path| definition(&files, module, path));
        imports.insert(module.clone(), defining.filter(|file| file != module).collect());
    }
    imports
}

/// Every file under a folder with its module's path, but for `main.rs` and files of tests.
fn sources_in(folder: &Path, module: &[String]) -> Vec<(RustPath, String)> {
    let mut sources = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let child = [module, std::slice::from_ref(&name)].concat();
        let is_rust = path.extension().is_some_and(|ending| ending == "rs");
        if path.is_dir() {
            sources.extend(sources_in(&path, &child));
        } else if is_rust && name != "main" && name != "tests" {
            let module = if name == "mod" { module.to_vec() } else { child };
            sources.push((module, std::fs::read_to_string(path).unwrap()));
        }
    }
    sources
}

/// The shortest chain of imports that leads from each file back to itself, for those that have one.
fn circles(imports: &Imports) -> Vec<String> {
    let mut circles = Vec::new();
    for start in imports.keys() {
        let mut seen = BTreeSet::new();
        let mut chains = std::collections::VecDeque::from([(start, start.join("::"))]);
        while let Some((last, chain)) = chains.pop_front() {
            let imported = imports.get(last).into_iter().flatten();
            if imported.clone().any(|next| next == start) {
                circles.push(format!("{chain} → {}", start.join("::")));
                break;
            }
            for next in imported.filter(|next| seen.insert(*next)) {
                chains.push_back((next, format!("{chain} → {}", next.join("::"))));
            }
        }
    }
    circles
}

#[test]
fn a_module_imports_only_earlier_ones() {
    let rank = |name: &String| {
        let position = ORDER.iter().position(|known| known == name);
        position.unwrap_or_else(|| panic!("`{name}` has no place in the order"))
    };
    for (file, imported) in imports(&sources_in(&repository().join("src"), &[])) {
        for module in imported.iter().filter_map(|path| path.first()) {
            assert!(rank(module) <= rank(&file[0]), "{} imports `{module}`", file.join("::"));
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = circles(&imports(&sources_in(&repository().join("src"), &[])));
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn a_circle_is_seen_however_its_imports_are_spelt() {
    let circles_with = |last_file: &str| {
        let files = [
            ("a", "mod x; mod y; pub use x::{First as Renamed, Second};"),
            ("a::x", "use crate::{b::Thing, a::{self, y::Other}};"),
            ("a::y", last_file),
            ("b", "pub struct Thing;"),
        ];
        let sources = files
            .map(|(path, text)| (path.split("::").map(str::to_owned).collect(), text.to_owned()));
        circles(&imports(&sources))
    };
    for import in [
        "use super::Renamed;",
        "use crate::{b, a::Second};",
        "fn f() { println!(\"{}\", super::x::NAME) }",
    ] {
        assert_eq!(circles_with(import)[0], "a::x → a::y → a::x", "{import}");
    }
    for harmless in ["// super::Second", "use crate::b::Thing;", "mod tests { use crate::a::x; }"] {
        assert_eq!(circles_with(harmless), [""; 0], "{harmless}");
    }
}
