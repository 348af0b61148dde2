//! The `<image>` element.

use std::sync::Arc;

use super::art::{Art, Picture, Request};
use super::compose::Composer;
use super::css::Element;
use super::state::State;
use crate::diag::{Code, Diagnostic, Fallible, Severity};
use crate::memo::Digest;
use crate::world::File;

fn embedded(href: &str) -> Fallible<Arc<File>> {
    let bytes = data_url::DataUrl::process(href)
        .ok()
        .and_then(|url| url.decode_to_vec().ok())
        .map(|(bytes, _)| bytes);
    let bytes = bytes.ok_or_else(|| {
        Diagnostic::new(Code::BadImage, "an embedded picture is damaged")
            .hint("embed it again, or link to its file")
    })?;
    Ok(File::new(
        "an embedded picture".to_owned(),
        format!("embedded-{}", Digest::of(href)),
        bytes.into(),
    ))
}

/// What `art/{{ art }}.png` comes to for a card that has no art.
fn is_blank(href: &str) -> bool {
    let file = href.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    !href.contains(':')
        && matches!(file.as_str(), "" | ".png" | ".jpg" | ".jpeg" | ".webp" | ".svg")
}

impl<'a> Composer<'a> {
    pub(super) fn fetch(&mut self, request: Request) -> Fallible<Arc<File>> {
        let file = self.renderer.fetch(&request)?;
        self.out.needs.insert((request, file.digest()));
        Ok(file)
    }

    fn file(&mut self, href: &str) -> Fallible<Arc<File>> {
        match href.starts_with("data:") {
            true => embedded(href),
            false => self.fetch(Request::Picture(href.to_owned(), (self.request.beside)(href))),
        }
    }

    /// Reads a picture, and counts what it costs and what is wrong inside it.
    pub(super) fn load(
        &mut self,
        file: Fallible<Arc<File>>,
        colour: svgtypes::Color,
        offset: usize,
        name: &str,
    ) -> Option<Arc<Art>> {
        let art = file
            .and_then(|file| self.renderer.art(&file, colour, self.request.depth))
            .map_err(|error| self.fault(error, offset, name))
            .ok()?;
        art.faults.iter().for_each(|fault| self.fault(fault.clone(), offset, ""));
        self.out.needs.extend(art.needs.iter().cloned());
        self.weigh(art.weight, offset).then_some(art)
    }

    pub(super) fn image(&mut self, element: &Element<'a>, state: &State<'a>, id: Option<&str>) {
        let Some(href) = element.get("href").filter(|href| !is_blank(href)) else { return };
        let name = if href.starts_with("data:") { "" } else { href };
        let file = match self.file(href) {
            Err(error) if error.code == Code::MissingFile && element.is_on("data-optional") => {
                self.fault(error.severity(Severity::Warning), element.offset_of("href"), name);
                return self.stand_in_text(element, state, name);
            }
            found => found,
        };
        let Some(art) = self.load(file, state.colour, element.offset_of("href"), name) else {
            return;
        };
        // The size is spelt out, since the bitmap that is finally drawn may have been scaled down.
        let (width, height) =
            match (state.coordinate(element, "width"), state.coordinate(element, "height")) {
                (Some(width), Some(height)) => (width, height),
                (Some(width), None) => (width, width * art.height / art.width),
                (None, Some(height)) => (height * art.width / art.height, height),
                (None, None) => (art.width, art.height),
            };
        self.end_layer();
        let is_in_filter = element.name == "feImage";
        let is_rewritten =
            |name: &str| name == "href" || (!is_in_filter && matches!(name, "width" | "height"));
        self.start(
            element.name,
            element.properties.iter().copied().filter(|(name, _)| !is_rewritten(name)),
            id,
        );
        self.body.attribute("href", art.href());
        if !is_in_filter {
            self.body.attribute("width", width);
            self.body.attribute("height", height);
        }
        self.body.svg += "/>";
        self.is_photo = self.isolation == 0
            && matches!(&art.picture, Picture::Raster(raster) if raster.is_photo());
        self.body.art.push((art, element.offset_of("href"), name));
        self.has_paint = true;
        self.end_layer();
    }
}
