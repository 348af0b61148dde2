//! `fetch`, which downloads the files of `[downloads]`, and its repetition under `watch --fetch`.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use super::args::FetchArgs;
use super::locate::{self, Target};
use super::{Outcome, Stop, save, terminal};
use crate::diag::{Code, Diagnostic, Diagnostics, Fallible, printable};
use crate::game::Download;
use crate::world::{World, shown};
use crate::{fetch, load};

/// How long `watch --fetch` waits between two rounds of downloads.
const PAUSE: Duration = Duration::from_secs(10);

/// What one round of a game's downloads came to.
#[derive(Default)]
struct Fetched {
    /// A line about each file that was written.
    written: Vec<String>,
    /// The names of the files that are up to date.
    unchanged: Vec<String>,
    errors: Vec<Diagnostic>,
}

/// Downloads every file that can be, and fails if any cannot.
pub fn fetch(args: &FetchArgs, is_quiet: bool) -> Outcome {
    let mut has_failed = false;
    for target in locate::games(&args.names.games, args.root.as_deref())? {
        let Fetched { written, unchanged, errors } = fetch_game(&target, args.allow_http);
        terminal::show(&errors);
        has_failed |= !errors.is_empty();
        let mut lines = written;
        lines.extend(unchanged.iter().map(|name| format!("{name}: unchanged")));
        if lines.is_empty() && errors.is_empty() {
            lines.push(format!("{} has no [downloads]", target.name));
        }
        for line in lines {
            terminal::say_summary(&line, is_quiet)?;
        }
    }
    if has_failed { Err(Stop::Failed) } else { Ok(()) }
}

/// Downloads the games' files now, and then again and again on another thread. An error is shown
/// once for as long as it lasts.
pub fn keep_fetching(targets: Vec<Target>, allows_http: bool, is_quiet: bool) {
    let mut shown_errors = Vec::new();
    let mut round = move || {
        let mut errors = Vec::new();
        for target in &targets {
            let fetched = fetch_game(target, allows_http);
            if !is_quiet {
                for line in &fetched.written {
                    terminal::remark(&printable(line));
                }
            }
            errors.extend(fetched.errors);
        }
        let messages: Vec<String> = errors.iter().map(|error| error.message.clone()).collect();
        errors.retain(|error| !shown_errors.contains(&error.message));
        terminal::show(&errors);
        shown_errors = messages;
    };
    round();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(PAUSE);
            round();
        }
    });
}

fn fetch_game(target: &Target, allows_http: bool) -> Fetched {
    let world = match target.world() {
        Ok(world) => world,
        Err(report) => return Fetched { errors: report.diagnostics, ..Fetched::default() },
    };
    let diagnostics = Diagnostics::default();
    let mut fetched = Fetched::default();
    for download in load::downloads(&world, &diagnostics) {
        let result = fetch_file(&world, &download, allows_http, &mut fetched);
        diagnostics.ok_or_record(result.map_err(|error| error.or_at(&download.file.span)));
    }
    Fetched { errors: diagnostics.into_vec(), ..fetched }
}

fn fetch_file(
    world: &World,
    download: &Download,
    allows_http: bool,
    fetched: &mut Fetched,
) -> Fallible<()> {
    let path = world.path_to_write(&download.file.value)?;
    check_is_no_game(&path)?;
    let content = fetch::fetch(download, allows_http)?;
    let name = shown(&path);
    let old = world.find(&download.file.value, &[]).ok().filter(|_| path.is_file());
    if old.is_some_and(|old| fetch::is_same_content(&old.bytes, &content)) {
        fetched.unchanged.push(name);
        return Ok(());
    }
    // The usual hint names -o, which this command does not have.
    let hint =
        "close the file if a program has it open, and check that the folder may be written to";
    let size =
        save::save(&path, |out| out.write_all(&content)).map_err(|error| error.hint(hint))?;
    fetched.written.push(format!("{name}: downloaded, {}", save::size_in_words(size)));
    Ok(())
}

/// Refuses to replace a TOML file that is no card list: it may be a game, or the settings of
/// another program.
fn check_is_no_game(path: &Path) -> Fallible<()> {
    let is_toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    if is_toml && path.exists() && !load::is_card_list(path) {
        let message = format!("`{}` is no card list, so it is not replaced", shown(path));
        return Err(
            Diagnostic::new(Code::DownloadFailed, message).hint("give the download another name")
        );
    }
    Ok(())
}
