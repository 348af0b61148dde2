//! The size, the margins and the look of the pages of one text.

use super::flow::ColumnArea;
use super::theme::Theme;
use crate::game::{RulebookSettings, Scope};
use crate::sheet::{Page, Purpose};
use crate::units::{Mm, Rect, Size};

/// The margins as a share of the page's width, unless `margin` asks for others.
const MARGIN_SHARE: f64 = 0.085;
/// The bottom margin is at least this, to hold the page's number.
const LEAST_BOTTOM_MARGIN: Mm = Mm(16.0);
/// The space between two columns, in ems.
const GUTTER: f64 = 1.9;

/// What all the pages of one text have in common.
pub struct PageDesign {
    pub size: Size,
    pub area: ColumnArea,
    pub theme: Theme,
}

impl PageDesign {
    /// The design for pages of this size. Unless `settings` gives a margin, the margins grow to keep
    /// a column within `widest_column` ems.
    pub fn new(
        size: Size,
        settings: &RulebookSettings,
        scope: &Scope,
        widest_column: f64,
    ) -> PageDesign {
        let theme = Theme::new(settings, scope, size.width);
        let columns = if settings.has_two_columns { 2 } else { 1 };
        let usual_margin = (size.portrait().width * MARGIN_SHARE).max(scope.game.print.margin);
        let widest = theme.size * widest_column * columns as f64;
        let side = settings.margin.unwrap_or(usual_margin.max((size.width - widest) / 2.0));
        let top = settings.margin.unwrap_or(usual_margin);
        let bottom = top.max(LEAST_BOTTOM_MARGIN);
        let bounds = Rect::between(side, top, size.width - side, size.height - bottom);
        let area = ColumnArea { bounds, columns, gutter: theme.size * GUTTER };
        PageDesign { size, area, theme }
    }

    /// A page with nothing on it.
    pub fn page(&self, title: &str, purpose: Purpose) -> Page {
        Page { purpose, ..Page::new(self.size, self.area.bounds, title.to_owned()) }
    }
}
