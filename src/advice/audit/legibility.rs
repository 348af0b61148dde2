//! Finds text that is too small to read, or too faint against what is drawn behind it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use rayon::prelude::*;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::colour::on_paper;
use super::contrast::{LetterContrast, faint_letter};
use crate::card_id::CardId;
use crate::compile::Build;
use crate::diag::{Code, Diagnostic, counted, excerpt};
use crate::expr::value;
use crate::face::{Face, FaceText};
use crate::game::Field;
use crate::memo::{Digest, locked};
use crate::paint::{Flattener, PaintMode, PixelGrid, dpi_within};
use crate::sheet::Placement;
use crate::units::{Mm, rounded};

/// Faces are judged at this resolution, unless a side would have more pixels than this.
const DPI: u32 = 250;
const MOST_PIXELS: u32 = 3000;
/// The smallest size of text in points, and of small print: a few words at the top or bottom edge.
const LEAST_POINTS: f32 = 5.45;
const LEAST_SMALL_PRINT_POINTS: f32 = 4.4;
/// Small print has at most this many characters, and lies within this many millimetres of the edge.
const LONGEST_SMALL_PRINT: usize = 60;
const SMALL_PRINT_MARGIN: f32 = 8.0;
/// The least contrast ratio of text, and of text of at least `LARGE_POINTS`. These are below what
/// WCAG asks of a screen, so that only what is really hard to read is reported.
const LEAST_CONTRAST: f32 = 2.6;
const LEAST_LARGE_CONTRAST: f32 = 1.9;
const LARGE_POINTS: f32 = 14.0;
const LONGEST_QUOTE: usize = 40;

/// What is wrong with one text of a face.
#[derive(Clone)]
struct Flaw {
    code: Code,
    /// The text's index on its face, which is the same on most cards of a deck.
    text_index: usize,
    words: String,
    /// The text's size or contrast. Less is worse.
    measure: f32,
    /// Such as "is 4 pt".
    complaint: String,
}

/// The flaws of the faces that have been judged, by their digests. A preview keeps it between builds.
#[derive(Default)]
pub struct LegibilityCache(Mutex<HashMap<Digest, Vec<Flaw>>>);

/// The size in points of most of a text, and how far down the piece its first letter ends.
fn size_and_height(text: &FaceText) -> Option<(f32, f32)> {
    let runs = text.letterings.iter().flat_map(|lettering| {
        lettering.runs.iter().map(move |(run, _)| (run, lettering.transform))
    });
    let (run, transform) = runs.max_by_key(|(run, _)| run.glyphs.len())?;
    let mm_per_unit = (transform.sx * transform.sy - transform.kx * transform.ky).abs().sqrt();
    let height = run.ink_bounds().next()?.transform(transform)?.bottom();
    Some((run.size * mm_per_unit / Mm::POINT.0 as f32, height))
}

fn hex(pixel: PremultipliedColorU8) -> String {
    let [red, green, blue] = on_paper(pixel);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn flaws_of(face: &Face, picture: &Pixmap, dpi: u32) -> Vec<Flaw> {
    let to_pixels = PixelGrid::new(face.size, dpi).transform();
    let mut flaws = Vec::new();
    for (text_index, text) in face.texts.iter().enumerate() {
        let Some((points, height)) = size_and_height(text) else { continue };
        let mut add = |code, measure, complaint| {
            if !text.allows(code) {
                flaws.push(Flaw {
                    code,
                    text_index,
                    words: text.words.clone(),
                    measure,
                    complaint,
                });
            }
        };
        let is_at_edge = height.min(face.size.height.0 as f32 - height) < SMALL_PRINT_MARGIN;
        let is_small_print = is_at_edge && text.words.chars().count() <= LONGEST_SMALL_PRINT;
        let least_points = if is_small_print { LEAST_SMALL_PRINT_POINTS } else { LEAST_POINTS };
        if points < least_points {
            add(Code::SmallText, points, format!("is only {} pt", rounded(points.into(), 1)));
        }
        let least_contrast =
            if points >= LARGE_POINTS { LEAST_LARGE_CONTRAST } else { LEAST_CONTRAST };
        if let Some(LetterContrast { contrast, ink, ground }) =
            faint_letter(text, picture, to_pixels)
            && contrast < least_contrast
            && !text.allows(Code::CoveredText)
        {
            let ratio = rounded(contrast.into(), 1);
            let complaint =
                format!("is {} on {}, a contrast of only {ratio} to 1", hex(ink), hex(ground));
            add(Code::LowContrast, contrast, complaint);
        }
    }
    flaws
}

impl LegibilityCache {
    /// Judges those of the faces that have not been judged yet.
    fn add(&self, faces: &[&Arc<Face>], is_cancelled: &(dyn Fn() -> bool + Sync)) {
        let mut by_dpi = IndexMap::<u32, IndexMap<Digest, Placement>>::new();
        for face in faces {
            if face.texts.is_empty() || locked(&self.0).contains_key(&key_of(face)) {
                continue;
            }
            let dpi = dpi_within(face.size, DPI, MOST_PIXELS);
            by_dpi.entry(dpi).or_default().insert(key_of(face), Placement::alone(face, Mm::ZERO));
        }
        for (dpi, placements) in by_dpi {
            let flattener = Flattener::new(placements.values(), dpi, PaintMode::Flat);
            placements.iter().collect::<Vec<_>>().into_par_iter().for_each(|(key, placement)| {
                if !is_cancelled()
                    && let Some(picture) = flattener.draw(placement)
                {
                    let flaws = flaws_of(&placement.face, picture.pixmap(), dpi);
                    locked(&self.0).insert(*key, flaws);
                }
            });
        }
    }
}

/// A face's key in the cache. Faces that are drawn alike may still differ in what their texts allow.
fn key_of(face: &Face) -> Digest {
    let codes = [Code::SmallText, Code::LowContrast, Code::CoveredText];
    let allowed: Vec<_> =
        face.texts.iter().map(|text| codes.map(|code| text.allows(code))).collect();
    Digest::of(&(face.digest, allowed))
}

/// One finding for each text of a component's templates, about its worst card.
pub fn of_component(
    build: &Build,
    component: usize,
    cache: &LegibilityCache,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Vec<Diagnostic> {
    let pieces = || {
        build
            .pieces
            .iter()
            .filter(|piece| piece.id.component == component && !piece.has_failed_template)
    };
    let faces: Vec<_> = pieces().flat_map(|piece| piece.faces()).collect();
    cache.add(&faces, is_cancelled);

    let mut alike = IndexMap::<_, Vec<(CardId, Flaw)>>::new();
    let judged = locked(&cache.0);
    for piece in pieces() {
        for (side, face) in piece.faces().enumerate() {
            for flaw in judged.get(&key_of(face)).into_iter().flatten() {
                // Texts that shrink do so together, so the smallest stands for its face.
                let text_index = if flaw.code == Code::SmallText { 0 } else { flaw.text_index };
                let same_text = alike.entry((flaw.code, side, text_index)).or_default();
                same_text.push((piece.id, flaw.clone()));
            }
        }
    }
    alike.values().filter_map(|flaws| finding(build, flaws)).collect()
}

fn finding(build: &Build, flaws: &[(CardId, Flaw)]) -> Option<Diagnostic> {
    let (id, worst) =
        flaws.iter().min_by(|(_, first), (_, second)| first.measure.total_cmp(&second.measure))?;
    let card = build.scope().card(*id);
    let is_printed = |(_, field): &(&String, &Field)| {
        value::text(&field.value).replace('*', "").trim() == worst.words.trim()
    };
    let fields = card.entry.fields.iter().filter(is_printed).map(|(name, _)| name.as_str());
    let span = card.entry.span_of(fields);
    let hint = match worst.code {
        Code::SmallText => "shorten it, or give it a larger size or more room",
        _ => "change its colour, or put a panel or an outline behind it",
    };
    let message = format!("\"{}\" {}", excerpt(&worst.words, LONGEST_QUOTE), worst.complaint);
    let mut finding = card.blame(Diagnostic::new(worst.code, message).at(span).hint(hint));
    finding.card_ids = flaws.iter().map(|(id, _)| *id).collect();
    finding.card_ids.dedup();
    let others = finding.card_ids.len() - 1;
    if others > 0 {
        finding = finding.note(format!("so it is on {}", counted(others, "other card")));
    }
    Some(finding)
}
