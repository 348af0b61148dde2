//! The registry of diagnostic codes. A code keeps its meaning for good, and is never reused.

/// The manual's page is the one explanation of each code, so `explain` cannot drift from it.
const MANUAL: &str = include_str!("../../docs/diagnostics.md");

/// An error stops a build. A warning does not, unless the run is strict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// Declares `Code` from a line for each: its variant, its printed name and its usual severity.
macro_rules! codes {
    ($($code:ident $name:literal $severity:ident,)*) => {
        /// The kind of problem that a diagnostic reports.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Code { $($code,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$code,)*];

            /// The code as it is printed, such as `bad-value`.
            pub fn name(self) -> &'static str {
                match self { $(Code::$code => $name,)* }
            }

            /// The severity of a diagnostic with this code, unless it says otherwise.
            pub fn usual_severity(self) -> Severity {
                match self { $(Code::$code => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    AmbiguousList "ambiguous-list" Warning,
    BadExpression "bad-expression" Error,
    BadFont "bad-font" Error,
    BadImage "bad-image" Error,
    BadLayout "bad-layout" Error,
    BadPile "bad-pile" Error,
    BadProfile "bad-profile" Error,
    BadRule "bad-rule" Error,
    BadSvg "bad-svg" Error,
    BadTemplate "bad-template" Error,
    BadValue "bad-value" Error,
    ColourOnly "colour-only" Warning,
    CostOutlier "cost-outlier" Warning,
    CoveredText "covered-text" Warning,
    Dominated "dominated" Warning,
    DownloadFailed "download-failed" Error,
    DuplicateName "duplicate-name" Error,
    EmptyComponent "empty-component" Warning,
    EmptyRule "empty-rule" Warning,
    EmptyValue "empty-value" Warning,
    FaultyRevision "faulty-revision" Warning,
    IgnoredMarkdown "ignored-markdown" Warning,
    IgnoredSvg "ignored-svg" Warning,
    LikelyTypo "likely-typo" Warning,
    Limit "limit" Error,
    LowContrast "low-contrast" Warning,
    LowResolution "low-resolution" Warning,
    MissingField "missing-field" Error,
    MissingFile "missing-file" Error,
    MissingFont "missing-font" Warning,
    MissingGlyph "missing-glyph" Error,
    MissingKey "missing-key" Error,
    MissingTranslation "missing-translation" Warning,
    NearCut "near-cut" Warning,
    NearDuplicate "near-duplicate" Warning,
    NewerFormat "newer-format" Error,
    NothingToPrint "nothing-to-print" Error,
    OutsideRoot "outside-root" Error,
    RuleFailed "rule-failed" Error,
    RuleUndecided "rule-undecided" Warning,
    ShapeMismatch "shape-mismatch" Warning,
    ShopSize "shop-size" Warning,
    SmallText "small-text" Warning,
    Syntax "syntax" Error,
    TextOverflow "text-overflow" Error,
    UnknownComponent "unknown-component" Error,
    UnknownField "unknown-field" Error,
    UnknownIcon "unknown-icon" Error,
    UnknownKey "unknown-key" Error,
    UnreadableFile "unreadable-file" Error,
    UnusedRow "unused-row" Warning,
    WriteFailed "write-failed" Error,
}

impl Code {
    /// The code that is printed as `name`, if there is one.
    pub fn from_name(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// The code's section of the manual, in Markdown: its cause and its cure.
    pub fn explanation(self) -> &'static str {
        let heading = format!("{}\n", self.name());
        MANUAL
            .split("\n## ")
            .find_map(|section| section.strip_prefix(&heading))
            .unwrap_or_default()
            .trim()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_exactly_these_codes() {
        let documented: Vec<&str> =
            MANUAL.lines().filter_map(|line| line.strip_prefix("## ")).collect();
        let registered: Vec<&str> = Code::ALL.iter().map(|code| code.name()).collect();
        assert_eq!(documented, registered);
        for code in Code::ALL {
            let text = code.explanation().to_lowercase();
            let severity = code.usual_severity().name();
            assert!(text.starts_with(severity) && text.contains("cure:"), "{}", code.name());
        }
    }
}
