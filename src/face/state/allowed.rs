//! The warnings that `data-allow` silences.

use crate::diag::{Code, Diagnostic};

/// A set of codes, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Allowed(u128);

const _: () = assert!(Code::ALL.len() <= u128::BITS as usize);

impl Allowed {
    /// The codes that a value of `data-allow` lists. Any other word is passed over, and the warning
    /// that it was meant for still shows.
    pub fn parse(list: &str) -> Allowed {
        list.split([' ', ',']).filter_map(Code::from_name).fold(Allowed::default(), Allowed::with)
    }

    pub fn with(self, code: Code) -> Allowed {
        Allowed(self.0 | 1 << code as u32)
    }

    pub fn and(self, other: Allowed) -> Allowed {
        Allowed(self.0 | other.0)
    }

    pub fn has(self, code: Code) -> bool {
        self.0 & 1 << code as u32 != 0
    }

    /// Whether a diagnostic goes unreported. An error never does.
    pub fn silences(self, diagnostic: &Diagnostic) -> bool {
        !diagnostic.is_error() && self.has(diagnostic.code)
    }
}
