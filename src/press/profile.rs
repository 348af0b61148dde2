//! A press: its profile, and the most ink that its paper takes.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use moxcms::{
    ColorProfile, DataColorSpace, Layout, ProfileClass, ProfileText, RenderingIntent,
    Transform8BitExecutor, TransformOptions,
};

use crate::diag::{Code, Diagnostic, Fallible};
use crate::paint::Rgb;

/// The ICC profile of the built-in press. `profiles/make` says how it is made.
static BUILT_IN: &[u8] = include_bytes!("../../profiles/swop-240.icc");
/// The printing condition that the built-in profile describes.
const BUILT_IN_CONDITION: &str = "CGATS TR 003";
/// The limits on total ink that can be asked for, in percent.
pub const INK_LIMITS: RangeInclusive<i64> = 100..=400;
const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [u8::MAX; 3];

/// Cyan, magenta, yellow and black. 255 is full ink.
pub type Inks = [u8; 4];
/// The index of black in `Inks`.
pub const BLACK_PLATE: usize = 3;

/// This much black ink, and no other.
pub fn only_black(black: u8) -> Inks {
    let mut inks = Inks::default();
    inks[BLACK_PLATE] = black;
    inks
}

/// The ways between sRGB and the inks of one press.
#[derive(Clone)]
pub struct Press {
    /// The profile's file.
    pub icc: Cow<'static, [u8]>,
    pub description: String,
    /// What PDF/X calls the printing condition.
    pub condition: &'static str,
    /// The most that the four inks of one spot may add up to.
    most_ink: u32,
    /// Fits all of sRGB into what the press can print.
    separating: Arc<Transform8BitExecutor>,
    /// Keeps every colour that the press can print, and moves the others.
    matching: Arc<Transform8BitExecutor>,
    /// Gives the colour that inks print as.
    proofing: Arc<Transform8BitExecutor>,
}

fn description(profile: &ColorProfile) -> Option<String> {
    Some(match profile.description.as_ref()? {
        ProfileText::PlainString(text) => text.clone(),
        ProfileText::Localizable(texts) => texts.first()?.value.clone(),
        ProfileText::Description(text) => text.ascii_string.clone(),
    })
}

/// Whether the file is as long as its header says. moxcms skips tables that are cut off.
fn is_whole(icc: &[u8]) -> bool {
    icc.first_chunk().is_some_and(|length| u32::from_be_bytes(*length) as usize <= icc.len())
}

/// Runs a transform on whole pixels. It fails only if the two sides differ in their number.
fn transformed<const FROM: usize, const TO: usize>(
    transform: &Transform8BitExecutor,
    pixels: &[[u8; FROM]],
) -> Vec<[u8; TO]> {
    let mut result = vec![[0; TO]; pixels.len()];
    let _ = transform.transform(pixels.as_flattened(), result.as_flattened_mut());
    result
}

impl Press {
    /// Coated paper on an offset press, with at most 240% of ink.
    pub fn built_in() -> &'static Press {
        static PRESS: LazyLock<Press> = LazyLock::new(|| {
            let press =
                Press::read("built in", BUILT_IN.into()).expect("the built-in profile is sound");
            Press { condition: BUILT_IN_CONDITION, ..press }
        });
        &PRESS
    }

    /// The press that an ICC file describes. `name` is for errors.
    pub fn read(name: &str, icc: Cow<'static, [u8]>) -> Fallible<Press> {
        let refusal = |fault: &str| {
            Diagnostic::new(Code::BadProfile, format!("the profile `{name}` {fault}")).hint(
                "ask your printer for the CMYK profile of their press, or leave out --profile",
            )
        };
        let damaged = || refusal("is damaged, or is no ICC profile");
        let profile = ColorProfile::new_from_slice(&icc).ok().filter(|_| is_whole(&icc));
        let profile = profile.ok_or_else(damaged)?;
        if profile.color_space != DataColorSpace::Cmyk {
            let space = format!("{:?}", profile.color_space).to_uppercase();
            return Err(refusal(&format!("is for {space}, and not for CMYK")));
        }
        if profile.profile_class != ProfileClass::OutputDevice {
            return Err(refusal("does not describe a press"));
        }

        // To moxcms, CMYK is laid out like RGBA.
        let srgb = ColorProfile::new_srgb();
        let options =
            |rendering_intent| TransformOptions { rendering_intent, ..Default::default() };
        let to_inks = |intent| {
            srgb.create_transform_8bit(Layout::Rgb, &profile, Layout::Rgba, options(intent))
        };
        let to_srgb = |intent| {
            profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgb, options(intent))
        };
        let perceptual = RenderingIntent::Perceptual;
        let colorimetric = RenderingIntent::RelativeColorimetric;
        let separating =
            to_inks(perceptual).or_else(|_| to_inks(colorimetric)).map_err(|_| damaged())?;
        let matching = to_inks(colorimetric).unwrap_or_else(|_| Arc::clone(&separating));
        let proofing =
            to_srgb(colorimetric).or_else(|_| to_srgb(perceptual)).map_err(|_| damaged())?;
        let description = description(&profile).unwrap_or_else(|| name.to_owned());
        let press = Press {
            icc,
            description: description.replace('\0', ""),
            condition: "Custom",
            most_ink: u32::MAX,
            separating,
            matching,
            proofing,
        };
        if press.prints_black_darker_than_white() { Ok(press) } else { Err(damaged()) }
    }

    /// A test of the profile's tables, since moxcms still reads those that have been overwritten.
    fn prints_black_darker_than_white(&self) -> bool {
        const MIDDLE: u8 = 128;
        /// White itself is bare paper, whatever the tables say.
        const NEARLY_WHITE: Rgb = [250; 3];
        let proofs = self.proof(&[BLACK, NEARLY_WHITE]);
        proofs[0].iter().all(|channel| *channel < MIDDLE)
            && proofs[1].iter().all(|channel| *channel > MIDDLE)
    }

    /// The same press with at most this much ink, in percent.
    pub fn limited_to(&self, percent: u32) -> Press {
        Press { most_ink: percent * u32::from(u8::MAX) / 100, ..self.clone() }
    }

    /// Whether the profile is of a later version of ICC than PDF/X-1a knows.
    pub fn is_newer_than_pdfx(&self) -> bool {
        const VERSION_BYTE: usize = 8;
        const LATEST_VERSION: u8 = 2;
        self.icc.get(VERSION_BYTE).is_some_and(|major| *major > LATEST_VERSION)
    }

    /// The inks within the limit. Grey that the three colours make is moved to the black plate, and
    /// what is still too much is taken from them alike.
    fn within_limit(&self, inks: Inks) -> Inks {
        let [mut colours @ .., mut black] = inks.map(u32::from);
        let excess = (colours.iter().sum::<u32>() + black).saturating_sub(self.most_ink);
        if excess == 0 {
            return inks;
        }
        let grey = colours.into_iter().min().unwrap_or(0);
        let moved = (excess / 2).min(grey).min(u32::from(u8::MAX) - black);
        black += moved;
        colours = colours.map(|ink| ink - moved);
        let total: u32 = colours.iter().sum();
        let room = self.most_ink.saturating_sub(black).min(total);
        let [cyan, magenta, yellow] = colours.map(|ink| ink * room / total.max(1));
        [cyan, magenta, yellow, black].map(|ink| ink as u8)
    }

    /// The inks for each colour. White is bare paper.
    pub fn separate(&self, colours: &[Rgb]) -> Vec<Inks> {
        let mut inks = transformed(&*self.separating, colours);
        for (inks, colour) in inks.iter_mut().zip(colours) {
            *inks = if *colour == WHITE { Inks::default() } else { self.within_limit(*inks) };
        }
        inks
    }

    /// What inks look like once they are printed.
    pub fn printed(&self, inks: &[Inks]) -> Vec<Rgb> {
        transformed(&*self.proofing, inks)
    }

    /// What colours look like once they are separated and printed.
    pub fn proof(&self, colours: &[Rgb]) -> Vec<Rgb> {
        self.printed(&self.separate(colours))
    }

    /// The nearest that the press can come to each colour.
    pub(super) fn nearest(&self, colours: &[Rgb]) -> Vec<Rgb> {
        let inks: Vec<Inks> = transformed(&*self.matching, colours);
        let limited: Vec<Inks> = inks.into_iter().map(|inks| self.within_limit(inks)).collect();
        self.printed(&limited)
    }
}
