//! deckpress: TOML card lists and SVG templates into print-and-play PDFs.
//!
//! `docs/architecture.md` says how the modules fit together.

mod advice;
mod cache;
mod card_id;
mod cli;
mod compile;
mod diag;
mod edit;
mod export;
mod expr;
mod face;
mod fetch;
mod game;
mod history;
mod kit;
mod limits;
mod load;
mod memo;
mod odds;
mod paint;
mod pdf;
mod press;
mod preview;
mod rules;
mod scaffold;
mod sheet;
mod stats;
mod text;
mod units;
mod world;

fn main() -> std::process::ExitCode {
    cli::run()
}

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
