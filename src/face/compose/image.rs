//! The `<image>` element, and the loading of art for a document.

use std::sync::Arc;

use data_url::DataUrl;
use resvg::tiny_skia::Rect;
use svgtypes::Color;

use super::composer::Composer;
use super::crop::Crop;
use super::request::SvgRequest;
use crate::diag::{Code, Diagnostic, Fallible, Severity};
use crate::face::art_request::{ArtDependency, ArtRequest};
use crate::face::css::Element;
use crate::face::fragment::{Art, ArtImage};
use crate::face::geometry::Extent;
use crate::face::markup::ShownArt;
use crate::face::state::DrawState;
use crate::memo::Digest;
use crate::units::Mm;
use crate::world::{File, split_sprite};

impl<'a> Composer<'a> {
    /// Draws an `<image>`, or the `<feImage>` of a filter, as a layer of its own if it can be one.
    pub(super) fn draw_image(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        id: Option<&str>,
    ) {
        let Some(href) = art_link(element) else { return };
        self.check_blanks(element, state);
        let is_zero = |side| state.coordinate(element, side) == Some(0.0);
        if element.name == "image" && (is_zero("width") || is_zero("height")) {
            return;
        }
        let offset = element.offset_of("href");
        let name = art_name(href);
        match self.file_of_image(href, element, state) {
            Err(error) if error.code == Code::MissingFile && element.is_on("data-optional") => {
                self.report_about(name, error.severity(Severity::Warning), offset);
                self.draw_missing_art_name(element, state, name);
            }
            file => {
                if let Some(art) = self.load_image(file, href, state, offset) {
                    // A piece is drawn at the build's own resolution, so a draft's is meant to be low.
                    let allowed = match href.split_once(':') {
                        Some(("card" | "back", _)) => self.allowed.with(Code::LowResolution),
                        _ => self.allowed,
                    };
                    let shown = ShownArt { art, offset, name, allowed };
                    self.write_image(element, state, shown, id);
                }
            }
        }
    }

    fn file_of_image(
        &mut self,
        href: &str,
        image: &Element,
        state: &DrawState,
    ) -> Fallible<Arc<File>> {
        let sides =
            ["width", "height"].into_iter().filter_map(|side| state.coordinate(image, side));
        let longer_side =
            sides.reduce(f32::max).map(|side| Mm((side * state.mm_per_unit()).into()));
        if let Some(picture) = (self.request.piece_pictures)(href, longer_side) {
            return picture;
        }
        if href.starts_with("data:") {
            return embedded_file(href);
        }
        let beside = (self.request.beside)(href);
        self.find_art_file(ArtRequest::Image { href: href.to_owned(), beside })
    }

    /// Reads the art of the file that `href` has led to, or the element of it that follows the `#`.
    fn load_image(
        &mut self,
        file: Fallible<Arc<File>>,
        href: &str,
        state: &DrawState,
        offset: usize,
    ) -> Option<Arc<Art>> {
        let name = art_name(href);
        let is_in_file_name =
            |id: &str| file.as_ref().is_ok_and(|file| file.path.ends_with(&format!("#{id}")));
        let sprite = split_sprite(name).map(|(_, id)| id).filter(|id| !is_in_file_name(id));
        self.load_art(file, sprite, state.paint.current_colour, name, offset)
    }

    /// Whether an `<image>` names any art, which it does not on a card that leaves its field out.
    pub fn shows_art(&self, image: &Element) -> bool {
        art_link(image).is_some()
    }

    /// The size of the art that an `<image>` names, if that can be read.
    pub(super) fn art_size(
        &mut self,
        image: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Option<Extent> {
        let href = art_link(image)?;
        let file = self.file_of_image(href, image, state).ok()?;
        let art = self.load_image(Ok(file), href, state, image.offset_of("href"))?;
        Some(art.size)
    }

    /// The box of an `<image>`, unless it shows nothing.
    pub(super) fn image_bounds(
        &mut self,
        image: &Element<'a>,
        state: &DrawState<'a>,
    ) -> Option<Rect> {
        if !self.shows_art(image) {
            return None;
        }
        // Art that cannot be read counts as a square, and is reported when it is drawn.
        let mut art_size = Extent { width: 1.0, height: 1.0 };
        if ["width", "height"].iter().any(|side| state.coordinate(image, side).is_none()) {
            art_size = self.art_size(image, state).unwrap_or(art_size);
        }
        let Extent { width, height } = shown_size(image, state, art_size);
        let [x, y] = ["x", "y"].map(|name| state.coordinate_or_zero(image, name));
        Rect::from_xywh(x, y, width, height).filter(|_| width > 0.0 && height > 0.0)
    }

    fn write_image(
        &mut self,
        element: &Element<'a>,
        state: &DrawState<'a>,
        shown: ShownArt<'a>,
        id: Option<&str>,
    ) {
        self.end_layer();
        match Crop::of(element).filter(|_| element.name == "image") {
            Some(crop) => self.write_cropped_tags(element, state, &shown.art, crop, id),
            None => self.write_image_tag(element, state, &shown.art, id),
        }
        self.is_photo = self.can_end_layer()
            && matches!(&shown.art.image, ArtImage::Raster(raster) if raster.is_photo());
        self.body.art.push(shown);
        self.mark_painted();
        self.end_layer();
    }

    fn write_image_tag(
        &mut self,
        element: &Element<'a>,
        state: &DrawState,
        art: &Art,
        id: Option<&str>,
    ) {
        // The size is spelt out, since the bitmap that is finally drawn may have been scaled down.
        let spells_out_size = element.name != "feImage";
        let is_rewritten =
            |name: &str| name == "href" || (spells_out_size && matches!(name, "width" | "height"));
        self.body.start_tag(element.name, element.properties_except(is_rewritten), id);
        self.body.attribute("href", art.href());
        if spells_out_size {
            let size = shown_size(element, state, art.size);
            self.body.attribute("width", size.width);
            self.body.attribute("height", size.height);
        }
        self.body.svg += "/>";
    }

    /// Writes the whole picture where the crop puts it, in an `<svg>` that shows only the image's box.
    fn write_cropped_tags(
        &mut self,
        element: &Element<'a>,
        state: &DrawState,
        art: &Art,
        crop: Crop,
        id: Option<&str>,
    ) {
        let size = shown_size(element, state, art.size);
        let [x, y] = ["x", "y"].map(|name| state.coordinate_or_zero(element, name));
        let Some(window) = Rect::from_xywh(x, y, size.width, size.height) else { return };
        let Some(whole) = crop.whole_picture(art.size, size) else { return };
        let is_rewritten = |name: &str| {
            matches!(name, "href" | "x" | "y" | "width" | "height" | "preserveAspectRatio")
        };
        self.body.start_tag("g", element.properties_except(is_rewritten), id);
        self.body.svg += "><svg";
        self.body.rect_attributes(window);
        self.body.svg += "><image preserveAspectRatio=\"none\"";
        self.body.attribute("href", art.href());
        self.body.rect_attributes(whole);
        self.body.svg += "/></svg></g>";
    }

    /// Finds an art file, and notes that the document depends on it.
    pub fn find_art_file(&mut self, request: ArtRequest) -> Fallible<Arc<File>> {
        let file = self.renderer.art_file(&request)?;
        self.output.dependencies.insert(ArtDependency {
            request,
            path: file.path.clone(),
            file_digest: file.digest(),
        });
        Ok(file)
    }

    /// Reads the art that the element at `offset` calls `name`, and takes on its faults, its
    /// dependencies and its count of elements. If it cannot be shown, that is reported.
    pub fn load_art(
        &mut self,
        file: Fallible<Arc<File>>,
        sprite: Option<&str>,
        current_colour: Color,
        name: &str,
        offset: usize,
    ) -> Option<Arc<Art>> {
        let SvgRequest { depth, languages, .. } = *self.request;
        let read = |file: Arc<File>| {
            self.renderer.read_art(&file, sprite, current_colour, depth, languages)
        };
        let art = match file.and_then(read) {
            Ok(art) => art,
            Err(error) => {
                self.report_about(name, error, offset);
                return None;
            }
        };
        for diagnostic in &art.diagnostics {
            // A fault inside an SVG file has a line of its own. A bitmap's is traced by its name.
            let subject = if diagnostic.span.is_some() { "" } else { name };
            self.report_about(subject, diagnostic.clone(), offset);
        }
        self.output.depends_on_language |= art.depends_on_language;
        self.output.dependencies.extend(art.dependencies.iter().cloned());
        self.count_elements(art.element_count, offset).then_some(art)
    }
}

/// The `href` of an `<image>`, unless it names no file.
fn art_link<'a>(image: &Element<'a>) -> Option<&'a str> {
    image.get("href").filter(|href| !names_no_file(href))
}

/// What messages call the art of a link. Embedded art has no name.
fn art_name(href: &str) -> &str {
    if href.starts_with("data:") { "" } else { href }
}

/// The size of an `<image>`. A width or height that it leaves out follows from the art's own size.
fn shown_size(image: &Element, state: &DrawState, art: Extent) -> Extent {
    match (state.coordinate(image, "width"), state.coordinate(image, "height")) {
        (Some(width), Some(height)) => Extent { width, height },
        (Some(width), None) => Extent { width, height: width * art.height / art.width },
        (None, Some(height)) => Extent { width: height * art.width / art.height, height },
        (None, None) => art,
    }
}

/// The file that a `data:` URL holds.
fn embedded_file(href: &str) -> Fallible<Arc<File>> {
    let decoded = DataUrl::process(href).ok().and_then(|url| url.decode_to_vec().ok());
    let Some((bytes, _fragment)) = decoded else {
        return Err(Diagnostic::new(Code::BadImage, "an embedded picture is damaged")
            .hint("embed it again, or link to its file"));
    };
    let path = format!("embedded-{}", Digest::of(href));
    Ok(File::new("an embedded picture".to_owned(), path, bytes.into()))
}

/// Whether a link is what `art/{{ art }}.png` or `sheet.svg#{{ art }}` comes to for a card that has no art.
fn names_no_file(href: &str) -> bool {
    let file_name = href.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let is_blank = matches!(
        file_name.as_str(),
        "" | ".png" | ".jpg" | ".jpeg" | ".webp" | ".gif" | ".svg" | ".svgz"
    );
    !href.contains(':') && (is_blank || split_sprite(href).is_some_and(|(_, id)| id.is_empty()))
}
