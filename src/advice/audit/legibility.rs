//! Finds text that is too small to read, or too faint against what is drawn behind it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use rayon::prelude::*;
use resvg::tiny_skia::{
    FillRule, IntRect, Mask, Path, Pixmap, PremultipliedColorU8, Stroke, Transform,
};

use super::colour::{Light, on_paper};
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
const LONGEST_SMALL_PRINT: usize = 60;
const SMALL_PRINT_MARGIN: f32 = 8.0;
/// The least contrast ratio of text, and of text of at least `LARGE_POINTS`. These are below what
/// WCAG asks of a screen, so that only what is really hard to read is reported.
const LEAST_CONTRAST: f32 = 2.6;
const LEAST_LARGE_CONTRAST: f32 = 1.9;
const LARGE_POINTS: f32 = 14.0;
/// A text is faint if this share of its letters is.
const FAINT_SHARE: f32 = 0.3;
/// The width in pixels of the band round a letter that counts as its ground.
const GROUND_WIDTH: f32 = 2.2;
/// The most letters of one text that are measured.
const MOST_LETTERS: usize = 40;
const LONGEST_QUOTE: usize = 40;

/// What is wrong with one text of a face.
#[derive(Clone)]
struct Flaw {
    code: Code,
    /// The text's index on its face, which is the same on most cards of a deck.
    place: usize,
    words: String,
    /// Its size or its contrast. Less is worse.
    measure: f32,
    /// Such as "is 4 pt".
    complaint: String,
}

/// The flaws of the faces that have been judged, by their digests. A preview keeps it between builds.
#[derive(Default)]
pub struct LegibilityCache(Mutex<HashMap<Digest, Vec<Flaw>>>);

/// The size in points of most of a text, and the height of its first letter on the piece.
fn size_and_height(text: &FaceText) -> Option<(f32, f32)> {
    let runs = text
        .letterings
        .iter()
        .flat_map(|it| it.runs.iter().map(move |(run, _)| (run, it.transform)));
    let (run, transform) = runs.max_by_key(|(run, _)| run.glyphs.len())?;
    let mm_per_unit = (transform.sx * transform.sy - transform.kx * transform.ky).abs().sqrt();
    let height = run.ink_bounds().next()?.transform(transform)?.bottom();
    Some((run.size * mm_per_unit / Mm::POINT.0 as f32, height))
}

/// A letter's pixel, and the pixel of its ground that has the median contrast with it.
#[derive(Clone, Copy)]
struct LetterSample {
    contrast: f32,
    ink: PremultipliedColorU8,
    ground: PremultipliedColorU8,
}

/// Measures a letter whose outline is given in the picture's pixels, unless it is too thin to fill one.
fn sample_letter(outline: &Path, picture: &Pixmap) -> Option<LetterSample> {
    const NEARLY_FULL: u8 = 215;
    let area = outline.bounds().outset(GROUND_WIDTH + 1.0, GROUND_WIDTH + 1.0)?.round_out()?;
    let area = area.intersect(&IntRect::from_xywh(0, 0, picture.width(), picture.height())?)?;
    let mask_of = |path: &Path| {
        let mut mask = Mask::new(area.width(), area.height())?;
        mask.fill_path(
            path,
            FillRule::Winding,
            true,
            Transform::from_translate(-area.x() as f32, -area.y() as f32),
        );
        Some(mask)
    };
    let inside = mask_of(outline)?;
    let band =
        mask_of(&outline.stroke(&Stroke { width: 2.0 * GROUND_WIDTH, ..Stroke::default() }, 1.0)?)?;
    let pixel = |index: usize| {
        let index = index as u32;
        picture
            .pixel(area.x() as u32 + index % area.width(), area.y() as u32 + index / area.width())
    };
    let (fullest, _) = inside
        .data()
        .iter()
        .enumerate()
        .max_by_key(|(_, cover)| **cover)
        .filter(|(_, it)| **it >= NEARLY_FULL)?;
    let ink = pixel(fullest)?;
    let grounds = (0..band.data().len())
        .filter(|index| inside.data()[*index] == 0 && band.data()[*index] >= NEARLY_FULL);
    let sample =
        |ground| LetterSample { contrast: Light::of(ink).contrast(Light::of(ground)), ink, ground };
    let mut samples: Vec<LetterSample> = grounds.filter_map(pixel).map(sample).collect();
    samples.sort_by(|first, second| first.contrast.total_cmp(&second.contrast));
    // The band also meets the next letters, which are no ground, so the better half decides.
    samples.get(samples.len() * 3 / 5).copied()
}

/// The faint letter of the faintest colour of a text, since a keyword often has its own.
fn faint_letter(text: &FaceText, picture: &Pixmap, to_pixels: Transform) -> Option<LetterSample> {
    let mut by_colour = IndexMap::<_, Vec<(&Path, Transform)>>::new();
    for lettering in &text.letterings {
        let to_picture = to_pixels.pre_concat(lettering.transform);
        for (run, colour) in lettering.runs.iter().filter(|(run, _)| !run.font.is_in_colour) {
            let outlines = run.outlines().map(|(path, place)| (path, to_picture.pre_concat(place)));
            by_colour.entry([colour.red, colour.green, colour.blue]).or_default().extend(outlines);
        }
    }
    let faint = by_colour.values().filter_map(|outlines| faint_among(outlines, picture));
    faint.min_by(|first, second| first.contrast.total_cmp(&second.contrast))
}

/// The letter that is fainter than all but `FAINT_SHARE` of these.
fn faint_among(outlines: &[(&Path, Transform)], picture: &Pixmap) -> Option<LetterSample> {
    let measured = outlines.iter().step_by(outlines.len().div_ceil(MOST_LETTERS).max(1));
    let mut samples: Vec<LetterSample> = measured
        .filter_map(|(path, transform)| {
            sample_letter(&(*path).clone().transform(*transform)?, picture)
        })
        .collect();
    samples.sort_by(|first, second| first.contrast.total_cmp(&second.contrast));
    samples.get((samples.len() as f32 * FAINT_SHARE) as usize).copied()
}

fn hex(pixel: PremultipliedColorU8) -> String {
    let [red, green, blue] = on_paper(pixel);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn flaws_of(face: &Face, picture: &Pixmap, dpi: u32) -> Vec<Flaw> {
    let to_pixels = PixelGrid::new(face.size, dpi).transform();
    let mut flaws = Vec::new();
    for (place, text) in face.texts.iter().enumerate() {
        let Some((points, height)) = size_and_height(text) else { continue };
        let mut add = |code, measure, complaint| {
            if !text.allows(code) {
                flaws.push(Flaw { code, place, words: text.words.clone(), measure, complaint });
            }
        };
        let is_at_edge = height.min(face.size.height.0 as f32 - height) < SMALL_PRINT_MARGIN;
        let is_small_print = is_at_edge && text.words.chars().count() <= LONGEST_SMALL_PRINT;
        if points < if is_small_print { LEAST_SMALL_PRINT_POINTS } else { LEAST_POINTS } {
            add(Code::SmallText, points, format!("is only {} pt", rounded(points.into(), 1)));
        }
        let least_contrast =
            if points >= LARGE_POINTS { LEAST_LARGE_CONTRAST } else { LEAST_CONTRAST };
        let faint =
            faint_letter(text, picture, to_pixels).filter(|it| it.contrast < least_contrast);
        if let Some(LetterSample { contrast, ink, ground }) =
            faint.filter(|_| !text.allows(Code::CoveredText))
        {
            let ratio = rounded(contrast.into(), 1);
            add(
                Code::LowContrast,
                contrast,
                format!("is {} on {}, a contrast of only {ratio} to 1", hex(ink), hex(ground)),
            );
        }
    }
    flaws
}

impl LegibilityCache {
    /// Judges those of the faces that have not been judged yet.
    fn add(&self, faces: &[&Arc<Face>], is_cancelled: &(dyn Fn() -> bool + Sync)) {
        let mut by_dpi = IndexMap::<u32, IndexMap<Digest, Placement>>::new();
        for face in faces
            .iter()
            .filter(|face| !face.texts.is_empty() && !locked(&self.0).contains_key(&key_of(face)))
        {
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

/// Faces that are drawn alike may still differ in what their texts allow.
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
    cache.add(&pieces().flat_map(|piece| piece.faces()).collect::<Vec<_>>(), is_cancelled);

    let mut alike = IndexMap::<_, Vec<(CardId, Flaw)>>::new();
    let judged = locked(&cache.0);
    for piece in pieces() {
        for (side, face) in piece.faces().enumerate() {
            for flaw in judged.get(&key_of(face)).into_iter().flatten() {
                // Texts that shrink do so together, so the smallest stands for its face.
                let place = if flaw.code == Code::SmallText { 0 } else { flaw.place };
                alike.entry((flaw.code, side, place)).or_default().push((piece.id, flaw.clone()));
            }
        }
    }
    alike.values().filter_map(|flaws| finding(build, flaws)).collect()
}

fn finding(build: &Build, flaws: &[(CardId, Flaw)]) -> Option<Diagnostic> {
    let (id, worst) =
        flaws.iter().min_by(|first, second| first.1.measure.total_cmp(&second.1.measure))?;
    let card = build.scope().card(*id);
    let is_printed = |(_, field): &(&String, &Field)| {
        value::text(&field.value).replace('*', "").trim() == worst.words.trim()
    };
    let span = card
        .entry
        .span_of(card.entry.fields.iter().filter(is_printed).map(|(name, _)| name.as_str()));
    let hint = match worst.code {
        Code::SmallText => "shorten it, or give it a larger size or more room",
        _ => "change its colour, or put a panel or an outline behind it",
    };
    let message = format!("\"{}\" {}", excerpt(&worst.words, LONGEST_QUOTE), worst.complaint);
    let mut finding = card.blame(Diagnostic::new(worst.code, message).at(span).hint(hint));
    finding.card_ids = flaws.iter().map(|(id, _)| *id).collect();
    finding.card_ids.dedup();
    let others = finding.card_ids.len() - 1;
    Some(if others > 0 {
        finding.note(format!("so it is on {}", counted(others, "other card")))
    } else {
        finding
    })
}
