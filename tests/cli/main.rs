//! Tests of the real binary, one module to a feature.

mod art;
mod boards;
mod cookbook;
mod diagnostics;
mod editors;
mod export;
mod faults;
mod game_file;
mod games;
mod left_out;
mod lists;
mod manual;
mod odds;
mod output;
mod play;
mod preflight;
mod reports;
mod rulebook;
mod rules;
mod sheets;
mod support;
mod templates;
mod text;
mod vector;
