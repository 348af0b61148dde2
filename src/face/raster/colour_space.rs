//! Finds the colour space that a bitmap's file declares.

use std::io::Cursor;
use std::sync::{Arc, LazyLock};

use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, MatrixCoefficients, ToneReprCurve,
    TransferCharacteristics,
};

use super::conversion::{Conversion, srgb_with_curve};
use crate::memo::{Digest, Memo};

/// Each colour space that has been met, by a digest of its description. A game's pictures mostly
/// share one, and a conversion is slow to prepare.
static KNOWN: LazyLock<Memo<Digest, ColourSpace>> = LazyLock::new(Memo::default);

/// What the samples of a bitmap stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Channels {
    Grey,
    Rgb,
    Cmyk,
}

/// How a bitmap's samples become sRGB.
#[derive(Clone)]
pub enum ColourSpace {
    /// The file declares sRGB, or nothing that any viewer would heed.
    Default,
    Other(Arc<Conversion>),
    /// The file declares another space, but not in a way that can be used.
    Unusable,
}

impl ColourSpace {
    fn of_profile(profile: ColorProfile) -> ColourSpace {
        match Conversion::of(profile) {
            Some(conversion) if conversion.changes_nothing() => ColourSpace::Default,
            Some(conversion) => ColourSpace::Other(Arc::new(conversion)),
            None => ColourSpace::Unusable,
        }
    }

    /// The space of an embedded ICC profile.
    pub fn of_icc(profile: &[u8], channels: Channels) -> ColourSpace {
        if !is_profile_for(profile, channels) {
            return ColourSpace::Default;
        }
        KNOWN.get(Digest::of_bytes(profile), || {
            let parsed = ColorProfile::new_from_slice(profile);
            match parsed.map_or(ColourSpace::Unusable, ColourSpace::of_profile) {
                ColourSpace::Unusable if mentions_srgb(profile) => ColourSpace::Default,
                space => space,
            }
        })
    }

    /// The space of a PNG file. As in a browser, the first of these chunks that can be used decides:
    /// `cICP`, `iCCP`, `sRGB`, and `gAMA` with or without `cHRM`.
    pub fn of_png(bytes: &[u8], channels: Channels) -> ColourSpace {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_ignore_text_chunk(true);
        let Ok(reader) = decoder.read_info() else { return ColourSpace::Default };
        let info = reader.info();
        let coded = info.coding_independent_code_points.map(ColourSpace::of_code_points);
        match (coded, &info.icc_profile) {
            (None | Some(ColourSpace::Unusable), Some(icc)) => ColourSpace::of_icc(icc, channels),
            (Some(space), _) => space,
            (None, None) => match info.gama_chunk {
                Some(gamma) if info.srgb.is_none() => ColourSpace::of_gamma(gamma, info.chrm_chunk),
                _ => ColourSpace::Default,
            },
        }
    }

    /// The space that a `cICP` chunk names by number.
    fn of_code_points(codes: png::CodingIndependentCodePoints) -> ColourSpace {
        let Ok(color_primaries) = codes.color_primaries.try_into() else {
            return ColourSpace::Unusable;
        };
        let Ok(transfer_characteristics) = codes.transfer_function.try_into() else {
            return ColourSpace::Unusable;
        };
        // High dynamic range has no one right look on paper.
        let is_hdr = matches!(
            transfer_characteristics,
            TransferCharacteristics::Smpte2084 | TransferCharacteristics::Hlg
        );
        if is_hdr || !codes.is_video_full_range_image {
            return ColourSpace::Unusable;
        }
        let key = Digest::of(&("cICP", codes.color_primaries, codes.transfer_function));
        KNOWN.get(key, || {
            ColourSpace::of_profile(ColorProfile::new_from_cicp(CicpProfile {
                color_primaries,
                transfer_characteristics,
                matrix_coefficients: MatrixCoefficients::Identity,
                full_range: true,
            }))
        })
    }

    /// The space of a `gAMA` chunk, with the primaries of a `cHRM` chunk or else those of sRGB.
    fn of_gamma(
        gamma: png::ScaledFloat,
        primaries: Option<png::SourceChromaticities>,
    ) -> ColourSpace {
        /// Programs write a gamma of about 2.2 when they mean the curve of sRGB.
        const LIKE_SRGB: std::ops::RangeInclusive<f32> = 2.15..=2.25;
        /// A gamma outside this range is a mistake.
        const CREDIBLE: std::ops::RangeInclusive<f32> = 0.1..=10.0;

        let exponent = gamma.into_value().recip();
        if !CREDIBLE.contains(&exponent) {
            return ColourSpace::Default;
        }
        KNOWN.get(Digest::of(&format!("gAMA {gamma:?} {primaries:?}")), || {
            let mut profile = if LIKE_SRGB.contains(&exponent) {
                ColorProfile::new_srgb()
            } else {
                srgb_with_curve(ToneReprCurve::Parametric(vec![exponent]))
            };
            if let Some(primaries) = primaries {
                set_primaries(&mut profile, primaries);
            }
            ColourSpace::of_profile(profile)
        })
    }
}

/// Gives a profile the primaries of a `cHRM` chunk, unless they enclose no colours.
fn set_primaries(profile: &mut ColorProfile, chunk: png::SourceChromaticities) {
    let [white, red, green, blue] = [chunk.white, chunk.red, chunk.green, chunk.blue]
        .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
    let area = (green.x - red.x) * (blue.y - red.y) - (blue.x - red.x) * (green.y - red.y);
    if area != 0.0 && [white, red, green, blue].iter().all(|point| point.y > 0.0) {
        profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    }
}

/// Whether these bytes start as an ICC profile for such channels does. A program that converts a
/// picture may leave its old profile in, and viewers ignore that.
fn is_profile_for(profile: &[u8], channels: Channels) -> bool {
    const SPACE: std::ops::Range<usize> = 16..20;
    const SIGNATURE: std::ops::Range<usize> = 36..40;
    if profile.get(SIGNATURE) != Some(b"acsp") {
        return false;
    }
    match &profile[SPACE] {
        b"GRAY" => channels == Channels::Grey,
        b"RGB " => channels != Channels::Cmyk,
        b"CMYK" => channels == Channels::Cmyk,
        _ => false,
    }
}

/// Whether a profile has "sRGB" in its text, which is ASCII or UTF-16.
fn mentions_srgb(profile: &[u8]) -> bool {
    let holds = |name: &[u8]| profile.windows(name.len()).any(|text| text == name);
    holds(b"sRGB") || holds(b"s\0R\0G\0B")
}
