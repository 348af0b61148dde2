//! Finds the colours that a press cannot reach.

use std::collections::BTreeMap;

use color::{Lab, OpaqueColor, Srgb};
use indexmap::IndexSet;

use super::profile::Press;
use crate::face::Lettering;
use crate::paint::{Rgb, rgb_of};

/// One pixel in this many is counted, each way.
const SAMPLE_STEP: usize = 8;
/// A colour that covers fewer square millimetres of a face is not worth naming.
const LEAST_AREA: f64 = 12.0;
/// A colour is out of reach if the nearest that prints is this far off in CIELAB's a and b.
/// Lightness is left out, since no black in print is as dark as a screen's.
const FURTHEST_REACH: f32 = 12.0;
/// Colours that are nearer to each other than this in CIELAB are named as one.
const LEAST_DIFFERENCE: f32 = 22.0;

/// A colour, and the square millimetres that it covers.
pub type ColourArea = (Rgb, f64);

/// The colours that are alike in the upper four bits of each channel.
#[derive(Clone, Copy, Default)]
struct Bin {
    /// In square millimetres.
    area: f64,
    /// The exact colour that most of them have, if any has a majority, and by how many it leads.
    leader: Rgb,
    lead: usize,
}

/// How much of a face each colour covers.
#[derive(Default)]
pub struct ColourCensus(BTreeMap<Rgb, Bin>);

impl ColourCensus {
    fn add(&mut self, colour: Rgb, area: f64) {
        let bin = self.0.entry(colour.map(|channel| channel >> 4)).or_default();
        bin.area += area;
        if bin.lead == 0 {
            bin.leader = colour;
        }
        bin.lead = if bin.leader == colour { bin.lead + 1 } else { bin.lead - 1 };
    }

    /// Counts a sample of the pixels in row `number` of a bitmap.
    pub(super) fn add_row(&mut self, row: &[Rgb], number: usize, pixel_area: f64) {
        if number.is_multiple_of(SAMPLE_STEP) {
            for colour in row.iter().step_by(SAMPLE_STEP) {
                self.add(*colour, pixel_area * SAMPLE_STEP.pow(2) as f64);
            }
        }
    }

    /// Text counts however little it covers, since its colour is meant to be seen.
    pub(super) fn add_text(&mut self, lettering: &Lettering) {
        for (_, colour) in &lettering.runs {
            self.add(rgb_of(*colour), LEAST_AREA);
        }
    }

    /// The colours that cover enough to be seen, each with its area.
    pub fn into_main_colours(self) -> Vec<ColourArea> {
        let bins = self.0.into_values().filter(|bin| bin.area >= LEAST_AREA);
        bins.map(|bin| (bin.leader, bin.area)).collect()
    }
}

/// A colour that the press cannot reach, with those like it.
pub struct UnreachableColour<'a> {
    pub colour: Rgb,
    pub prints_as: Rgb,
    /// The names of the cards that have it.
    pub cards: IndexSet<&'a str>,
}

fn lab([red, green, blue]: Rgb) -> [f32; 3] {
    OpaqueColor::<Srgb>::from_rgb8(red, green, blue).convert::<Lab>().components
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    std::iter::zip(a, b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt()
}

/// The colours of these cards that are out of reach, the most widely used first.
pub fn unreachable_colours<'a>(
    cards: &[(&'a str, &[ColourArea])],
    press: &Press,
) -> Vec<UnreachableColour<'a>> {
    let mut areas = BTreeMap::<Rgb, f64>::new();
    for (colour, area) in cards.iter().flat_map(|(_, colours)| *colours) {
        *areas.entry(*colour).or_default() += area;
    }
    let mut colours: Vec<Rgb> = areas.keys().copied().collect();
    colours.sort_by(|a, b| areas[b].total_cmp(&areas[a]));

    let mut named: Vec<UnreachableColour> = Vec::new();
    let mut named_as = BTreeMap::new();
    for (colour, nearest) in std::iter::zip(&colours, press.nearest(&colours)) {
        let wanted = lab(*colour);
        if distance(&wanted[1..], &lab(nearest)[1..]) <= FURTHEST_REACH {
            continue;
        }
        let is_alike =
            |other: &UnreachableColour| distance(&wanted, &lab(other.colour)) < LEAST_DIFFERENCE;
        let index = named.iter().position(is_alike).unwrap_or_else(|| {
            let prints_as = press.proof(&[*colour])[0];
            named.push(UnreachableColour { colour: *colour, prints_as, cards: IndexSet::new() });
            named.len() - 1
        });
        named_as.insert(*colour, index);
    }
    for (name, colours) in cards {
        for index in colours.iter().filter_map(|(colour, _)| named_as.get(colour)) {
            named[*index].cards.insert(name);
        }
    }
    named
}
