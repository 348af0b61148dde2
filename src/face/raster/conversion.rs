//! Converts pixels from the colour space of a profile to sRGB, with moxcms.

use std::sync::{Arc, OnceLock};

use image::{DynamicImage, RgbaImage};
use moxcms::{
    ColorProfile, DataColorSpace, Layout, RenderingIntent, ToneReprCurve, Transform8BitExecutor,
    Transform16BitExecutor, TransformExecutor, TransformOptions,
};

/// The many sRGB profiles in use differ from each other by up to this much in a channel.
const SRGB_TOLERANCE: u8 = 2;

/// The way from one colour space to sRGB.
pub struct Conversion {
    profile: ColorProfile,
    /// sRGB, with its black moved to the darkest colour of `profile`.
    destination: ColorProfile,
    options: TransformOptions,
    transform: Arc<Transform8BitExecutor>,
    /// The transform for 16-bit pictures, which is made when the first one needs it.
    deep_transform: OnceLock<Option<Arc<Transform16BitExecutor>>>,
}

/// The channels that a profile's transform takes. To moxcms, CMYK is laid out like RGBA.
fn source_layout(profile: &ColorProfile) -> Layout {
    if profile.color_space == DataColorSpace::Gray { Layout::GrayAlpha } else { Layout::Rgba }
}

/// How much light the darkest colour of a profile has, where white has 1.
fn darkest_light(profile: &ColorProfile, to_srgb: &Transform8BitExecutor) -> Option<f32> {
    /// A "black" that is lighter than middle grey is meant to be pale.
    const LIGHTEST_BLACK: f32 = 0.18;
    let darkest: &[u8] = match profile.color_space {
        DataColorSpace::Gray => &[0, 255],
        DataColorSpace::Cmyk => &[255; 4],
        _ => &[0, 0, 0, 255],
    };
    let mut pixel = [0; 4];
    to_srgb.transform(darkest, &mut pixel).ok()?;
    let [red, green, blue, _] = pixel;
    let colour = color::OpaqueColor::<color::Srgb>::from_rgb8(red, green, blue);
    let light = colour.relative_luminance();
    Some(if light < LIGHTEST_BLACK { light } else { 0.0 })
}

/// sRGB with its range squeezed, so that 0 stands for this much light. Converting to it makes a
/// profile's darkest colour a true black, which editors call black point compensation.
fn srgb_with_black_at(black: f32) -> ColorProfile {
    const GAMMA: f32 = 2.4;
    let range = 1.0 - black;
    let scale = range.powf(GAMMA.recip()) / 1.055;
    // The curve of sRGB in ICC's form of seven parameters, of which the last two are offsets.
    let parameters = vec![GAMMA, scale, scale * 0.055, range / 12.92, 0.04045, black, black];
    srgb_with_curve(ToneReprCurve::Parametric(parameters))
}

/// The primaries of sRGB, with another curve.
pub fn srgb_with_curve(curve: ToneReprCurve) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    // These code points name sRGB's own curve, and would overrule the new one.
    profile.cicp = None;
    profile.red_trc = Some(curve.clone());
    profile.green_trc = Some(curve.clone());
    profile.blue_trc = Some(curve);
    profile
}

impl Conversion {
    /// `None` if the profile lacks what a conversion needs.
    pub fn of(profile: ColorProfile) -> Option<Conversion> {
        let has_only_colorimetric_table =
            profile.lut_a_to_b_perceptual.is_none() && profile.lut_a_to_b_colorimetric.is_some();
        let rendering_intent = if has_only_colorimetric_table {
            RenderingIntent::RelativeColorimetric
        } else {
            RenderingIntent::Perceptual
        };
        let options = TransformOptions { rendering_intent, ..TransformOptions::default() };
        let transform_to = |destination: &ColorProfile| {
            profile
                .create_transform_8bit(source_layout(&profile), destination, Layout::Rgba, options)
                .ok()
        };
        let mut destination = ColorProfile::new_srgb();
        let mut transform = transform_to(&destination)?;
        let black = darkest_light(&profile, &*transform)?;
        if black > 0.0 {
            destination = srgb_with_black_at(black);
            transform = transform_to(&destination)?;
        }
        Some(Conversion {
            profile,
            destination,
            options,
            transform,
            deep_transform: OnceLock::new(),
        })
    }

    /// Whether the profile is sRGB in effect, whatever its name. Sample colours are tried.
    pub fn changes_nothing(&self) -> bool {
        const LEVELS: [u8; 8] = [0, 8, 24, 64, 128, 192, 232, 255];
        let mut samples: Vec<[u8; 4]> = (0..=255).map(|grey| [grey, grey, grey, 255]).collect();
        match self.profile.color_space {
            DataColorSpace::Gray => {}
            DataColorSpace::Rgb => {
                for red in LEVELS {
                    for green in LEVELS {
                        samples.extend(LEVELS.map(|blue| [red, green, blue, 255]));
                    }
                }
            }
            _ => return false,
        }
        let mut converted = samples.clone();
        self.convert(&*self.transform, &mut converted);
        std::iter::zip(samples.as_flattened(), converted.as_flattened())
            .all(|(before, after)| before.abs_diff(*after) <= SRGB_TOLERANCE)
    }

    /// The picture in sRGB. A CMYK picture is given with its inks in place of RGBA.
    pub fn to_srgb(&self, picture: DynamicImage) -> RgbaImage {
        // Rounding to 8 bits first would leave bands in the shadows of a linear or wide space.
        let colour = picture.color();
        let is_deep = colour.bytes_per_pixel() > colour.channel_count();
        if is_deep && let Some(transform) = self.deep_transform() {
            let mut pixels = picture.into_rgba16();
            self.convert(transform, pixels.as_chunks_mut().0);
            return DynamicImage::from(pixels).into_rgba8();
        }
        let mut pixels = picture.into_rgba8();
        self.convert(&*self.transform, pixels.as_chunks_mut().0);
        pixels
    }

    fn deep_transform(&self) -> Option<&Transform16BitExecutor> {
        let make = || {
            let layout = source_layout(&self.profile);
            self.profile
                .create_transform_16bit(layout, &self.destination, Layout::Rgba, self.options)
                .ok()
        };
        self.deep_transform.get_or_init(make).as_deref()
    }

    /// Converts pixels in place, a batch at a time, so that a large picture is not held twice.
    fn convert<T: Copy + Default>(
        &self,
        transform: &dyn TransformExecutor<T>,
        pixels: &mut [[T; 4]],
    ) {
        const BATCH_PIXELS: usize = 4096;
        let is_grey = source_layout(&self.profile) == Layout::GrayAlpha;
        let mut source = Vec::new();
        for batch in pixels.chunks_mut(BATCH_PIXELS) {
            source.clear();
            if is_grey {
                source.extend(batch.iter().flat_map(|&[grey, _, _, alpha]| [grey, alpha]));
            } else {
                source.extend_from_slice(batch.as_flattened());
            }
            // A transform fails only if the two sides differ in their number of pixels.
            let _ = transform.transform(&source, batch.as_flattened_mut());
        }
    }
}
