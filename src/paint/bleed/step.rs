//! Tells the edge of a background from a hairline or a fade, by the alpha on either side of it.

use crate::units::Mm;

/// Paint that is narrower than this is a line, such as a guide for cutting, and not a background.
pub const NARROWEST_BACKGROUND: Mm = Mm(0.25);

/// A smaller rise in alpha cannot be seen.
const LEAST_RISE: u8 = 4;

/// Whether alpha rises from `outside` to `inside`, and is still about the same `further` in.
pub fn is_step(outside: u8, inside: u8, further: u8) -> bool {
    let rise = inside.saturating_sub(outside);
    rise >= LEAST_RISE && further.abs_diff(inside) <= rise / 4
}
