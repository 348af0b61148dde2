//! The source keeps to `docs/architecture.md`.

use crate::support::Project;

/// A module may import only those before it.
const ORDER: [&str; 20] = [
    "memo", "diag", "units", "limits", "world", "expr", "text", "game", "load", "odds", "rules",
    "stats", "face", "sheet", "kit", "paint", "pdf", "export", "history", "preview",
];

#[test]
fn imports_run_one_way_and_files_stay_small() {
    let source = Project::empty().with_copy("src", "src");
    let place = |name: &str| ORDER.iter().position(|own| *own == name).unwrap_or(ORDER.len());
    for file in
        source.files("src").iter().filter(|file| file.ends_with(".rs") && *file != "main.rs")
    {
        let (text, own) =
            (source.read(&format!("src/{file}")), file.split(['/', '.']).next().unwrap());
        assert!(own == "cli" || place(own) < ORDER.len(), "`{own}` has no place in the order");
        assert!(text.lines().count() <= 450, "{file} has grown past one job");
        for path in text.split("crate::").skip(1) {
            let end = path.find([';', ':', '}', '(', ')']).unwrap();
            for used in path[..end]
                .split(['{', ','])
                .map(str::trim)
                .filter(|used| !matches!(*used, "" | "seeded"))
            {
                assert!(place(used) <= place(own), "{file} imports the later `{used}`");
            }
        }
    }
}
