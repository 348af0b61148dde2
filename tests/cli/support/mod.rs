//! What the tests share: a project in a temporary folder, runs of the binary in it, and readers
//! for what it writes.

pub mod card;
mod command_line;
pub mod font;
mod found;
mod outputs;
pub mod painting;
mod pdf;
mod picture;
mod project;
mod repository;
mod run;
mod server;
mod watch;
pub mod workbook;

pub use found::Found;
pub use outputs::assert_colour;
pub use pdf::Pdf;
pub use picture::{Area, BLACK, BLUE, GREEN, Picture, RED, Rgb, WHITE};
pub use project::{Project, svg};
pub use repository::{fenced, repository};
#[cfg(unix)]
pub use run::NO_CACHE;
pub use run::{BINARY, Run, command};
pub use server::Server;
pub use watch::Watch;

/// The dark grey of cut marks, outlines and the ruler.
pub const MARK_GREY: Rgb = [50, 50, 50];

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}
