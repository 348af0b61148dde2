//! Why a download failed.

const SHARE: &str = "let anyone with the link view it (in Google Sheets: Share, then General \
    access), and paste that link";
pub const TRY_AGAIN: &str = "check the address and your connection, and try again";

pub struct Failure {
    /// A clause that follows "cannot download NAME: ".
    pub reason: String,
    /// The hint of the diagnostic.
    pub cure: &'static str,
}

impl Failure {
    pub fn new(reason: impl Into<String>, cure: &'static str) -> Failure {
        Failure { reason: reason.into(), cure }
    }

    /// The failure of a file that is not public.
    pub fn private(reason: impl Into<String>) -> Failure {
        Failure::new(reason, SHARE)
    }
}
