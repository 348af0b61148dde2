//! `text-shadow`, which is drawn as the letters again, moved and blurred.

use resvg::tiny_skia::{Path, PathBuilder, Rect};
use svgtypes::Color;

use super::content::TextContent;
use super::pictures::TextPicture;
use super::set::{SetText, add_moved};
use crate::face::compose::Composer;
use crate::face::css::{TextShadow, text_shadows};
use crate::face::geometry::union;
use crate::face::markup::hex;
use crate::face::silhouette::Silhouette;
use crate::face::state::DrawState;
use crate::text::path_data;

/// A blur is too faint to see beyond this many standard deviations.
const BLUR_REACH: f32 = 3.0;

/// The letters and icons of a text that cast the same shadows.
pub(super) struct ShadowCaster<'c, 'a> {
    state: &'c DrawState<'a>,
    letters: PathBuilder,
    icons: Vec<Silhouette>,
}

impl ShadowCaster<'_, '_> {
    /// Whether text in this state has the same shadows, of the same size and colour.
    fn takes(&self, state: &DrawState) -> bool {
        let paint = &self.state.paint;
        paint.text_shadow == state.paint.text_shadow
            && paint.current_colour == state.paint.current_colour
            && paint.stroke_reach() == state.paint.stroke_reach()
            && self.state.font.size == state.font.size
    }
}

/// The caster for text in this state, which is added if it is new. Text with no shadow has none.
fn caster_for<'v, 'c, 'a>(
    state: &'c DrawState<'a>,
    casters: &'v mut Vec<ShadowCaster<'c, 'a>>,
) -> Option<&'v mut ShadowCaster<'c, 'a>> {
    if state.paint.text_shadow == "none" {
        return None;
    }
    if !casters.iter().any(|caster| caster.takes(state)) {
        casters.push(ShadowCaster { state, letters: PathBuilder::new(), icons: Vec::new() });
    }
    casters.iter_mut().find(|caster| caster.takes(state))
}

/// The letters and icons that have shadows, grouped by the shadows that they have.
pub(super) fn shadow_casters<'c, 'a>(
    content: &'c TextContent<'a>,
    text: &SetText,
    pictures: &[TextPicture],
) -> Vec<ShadowCaster<'c, 'a>> {
    let mut casters = Vec::new();
    for (run, transform) in text.runs() {
        if let Some(caster) = caster_for(&content.spans[run.style].state, &mut casters) {
            add_moved(&mut caster.letters, run.outline(), transform);
        }
    }
    for picture in pictures {
        if let Some(caster) = caster_for(&content.spans[picture.span].state, &mut casters) {
            caster.icons.extend(picture.silhouettes());
        }
    }
    casters
}

impl<'a> Composer<'a> {
    pub(super) fn write_shadows(&mut self, caster: &ShadowCaster) {
        let shadows = text_shadows(caster.state.paint.text_shadow).unwrap_or_default();
        for shadow in shadows.iter().rev() {
            self.write_shadow(caster, shadow);
        }
    }

    fn write_shadow(&mut self, caster: &ShadowCaster, shadow: &TextShadow) {
        let state = caster.state;
        let letters = caster.letters.clone().finish();
        let icon_paths = caster.icons.iter().map(|icon| &icon.path);
        let Some(ink) = union(letters.iter().chain(icon_paths).map(Path::bounds)) else {
            return;
        };
        let [x, y, blur] =
            [shadow.x, shadow.y, shadow.blur].map(|length| state.resolve(length, 0.0));
        let colour = shadow.colour.unwrap_or(state.paint.current_colour);
        let solid = hex(Color { alpha: u8::MAX, ..colour });
        let reach = state.paint.stroke_reach();
        let filter = self.write_blur(blur / 2.0, ink.outset(reach, reach).unwrap_or(ink));

        self.body.svg += "<g fill-opacity=\"1\" stroke-opacity=\"1\" stroke-linejoin=\"round\"";
        self.body.attribute("transform", format!("translate({x} {y})"));
        self.body.attribute("fill", &solid);
        self.body.attribute("stroke", if reach > 0.0 { &solid } else { "none" });
        self.body.attribute("stroke-width", 2.0 * reach);
        self.body.attribute("opacity", f32::from(colour.alpha) / 255.0);
        if let Some(id) = filter {
            self.body.attribute("filter", format!("url(#{id})"));
        }
        self.body.svg.push('>');
        if let Some(letters) = &letters {
            self.write_outline(&[], &[], &path_data(letters), None);
        }
        for icon in &caster.icons {
            let rule = if icon.is_even_odd { "evenodd" } else { "nonzero" };
            self.write_outline(&[], &[("fill-rule", rule)], &path_data(&icon.path), None);
        }
        self.body.end_tag("g");
    }

    /// Writes a filter that blurs what lies within `ink`, and returns its id.
    fn write_blur(&mut self, deviation: f32, ink: Rect) -> Option<String> {
        let margin = BLUR_REACH * deviation;
        let region = ink.outset(margin, margin).filter(|_| deviation > 0.0)?;
        let id = self.new_id();
        self.body.svg +=
            "<filter filterUnits=\"userSpaceOnUse\" color-interpolation-filters=\"sRGB\"";
        self.body.attribute("id", &id);
        self.body.rect_attributes(region);
        self.body.svg += &format!("><feGaussianBlur stdDeviation=\"{deviation}\"/></filter>");
        Some(id)
    }
}
