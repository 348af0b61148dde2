//! Pairs the stars of `**bold**` and `*italic*`.

const BOLD_STARS: usize = 2;
const ITALIC_STARS: usize = 1;

/// A count of bold spans and of italic spans.
#[derive(Clone, Copy, Default)]
pub struct SpanCounts {
    pub bold: usize,
    pub italic: usize,
}

/// A run of `*`, and how its stars were paired.
#[derive(Default)]
pub struct StarRun {
    /// How many of the stars have no partner, and so print as stars.
    pub unpaired: usize,
    can_open: bool,
    can_close: bool,
    /// The spans that end before the unpaired stars.
    pub closes: SpanCounts,
    /// The spans that start after the unpaired stars.
    pub opens: SpanCounts,
}

impl StarRun {
    /// Reads the run that starts at the byte `start` of `line`.
    pub fn read(line: &str, start: usize) -> StarRun {
        let rest = line[start..].trim_start_matches('*');
        let count = line.len() - rest.len() - start;
        let before = line[..start].chars().next_back();
        let after = rest.chars().next();
        let is_digit = |neighbour: Option<char>| neighbour.is_some_and(|c| c.is_ascii_digit());
        let is_visible = |neighbour: Option<char>| neighbour.is_some_and(|c| !c.is_whitespace());
        // The star of "2*3" multiplies.
        let is_product = count == 1 && is_digit(before) && is_digit(after);
        // So a reminder, which is set as `*(…)*`, may start with stars of its own.
        let starts_aside = line[..start].ends_with("*(") && is_visible(after);
        StarRun {
            unpaired: count,
            can_open: is_visible(after) && !is_product,
            can_close: is_visible(before) && !is_product && !starts_aside,
            ..StarRun::default()
        }
    }

    /// Closes one span that `opener` starts: a bold one if both have the stars for it.
    fn close_span(&mut self, opener: &mut StarRun) {
        let used = self.unpaired.min(opener.unpaired).min(BOLD_STARS);
        if used == BOLD_STARS {
            opener.opens.bold += 1;
            self.closes.bold += 1;
        } else {
            opener.opens.italic += 1;
            self.closes.italic += 1;
        }
        opener.unpaired -= used;
        self.unpaired -= used;
    }
}

/// Pairs each run of stars that can close a span with the nearest runs before it that are open.
pub fn pair_stars<'a>(runs: impl Iterator<Item = &'a mut StarRun>) {
    let mut open_runs: Vec<&mut StarRun> = Vec::new();
    for stars in runs {
        while stars.can_close
            && stars.unpaired > 0
            && let Some(opener) = open_runs.last_mut()
        {
            // In "**a*b*c**" the single star opens an italic; it does not close half of the bold.
            if stars.can_open && stars.unpaired + opener.unpaired == BOLD_STARS + ITALIC_STARS {
                break;
            }
            stars.close_span(opener);
            if opener.unpaired == 0 {
                open_runs.pop();
            }
        }
        if stars.can_open && stars.unpaired > 0 {
            open_runs.push(stars);
        }
    }
}
