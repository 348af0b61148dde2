//! JUnit XML: a suite for each game, a case for each rule, and one case for everything else.

use super::findings::{Report, full_text};
use crate::diag::{Diagnostic, printable, xml_escaped};

/// The name of the case that takes every diagnostic that is not from a rule.
const OTHER_CHECKS: &str = "(files, cards and layout)";

/// The diagnostics of one rule, or of everything else.
struct TestCase<'a> {
    name: &'a str,
    failures: Vec<&'a Diagnostic>,
    /// These are shown, but do not fail the case.
    warnings: Vec<&'a Diagnostic>,
}

fn attribute(text: &str) -> String {
    xml_escaped(&printable(text)).into_owned()
}

fn paragraph(diagnostic: &Diagnostic) -> String {
    let severity = diagnostic.severity.name();
    let code = diagnostic.code.name();
    let location = match &diagnostic.span {
        Some(span) => format!(" {}", printable(&span.file_and_line())),
        None => String::new(),
    };
    format!("{severity}[{code}]{location}: {}", full_text(diagnostic))
}

fn element_content(diagnostics: &[&Diagnostic]) -> String {
    let paragraphs: Vec<String> = diagnostics.iter().copied().map(paragraph).collect();
    xml_escaped(&paragraphs.join("\n\n")).into_owned()
}

impl<'a> TestCase<'a> {
    /// The case for one rule, or with `None` the case for everything else.
    fn new(report: &'a Report, rule: Option<&'a String>, is_strict: bool) -> TestCase<'a> {
        let name = rule.map_or(OTHER_CHECKS, String::as_str);
        let mut case = TestCase { name, failures: Vec::new(), warnings: Vec::new() };
        for diagnostic in &report.diagnostics {
            let known_rule = diagnostic.rule.as_ref().filter(|name| report.rules.contains(name));
            if known_rule != rule {
                continue;
            }
            if is_strict || diagnostic.is_error() {
                case.failures.push(diagnostic);
            } else {
                case.warnings.push(diagnostic);
            }
        }
        case
    }

    fn xml(&self, game: &str) -> String {
        let game = attribute(game);
        let name = attribute(self.name);
        let mut xml = format!("    <testcase classname=\"{game}\" name=\"{name}\" time=\"0\">");
        if let Some(first) = self.failures.first() {
            let code = first.code.name();
            let message = attribute(&first.message);
            let content = element_content(&self.failures);
            xml += &format!("<failure type=\"{code}\" message=\"{message}\">{content}</failure>");
        }
        if !self.warnings.is_empty() {
            xml += &format!("<system-out>{}</system-out>", element_content(&self.warnings));
        }
        xml + "</testcase>\n"
    }
}

/// The whole XML document. If `is_strict`, a warning fails its case as an error does.
pub fn junit(reports: &[Report], is_strict: bool) -> String {
    let mut suites = String::new();
    let mut all_tests = 0;
    let mut all_failures = 0;
    for report in reports {
        let mut cases = vec![TestCase::new(report, None, is_strict)];
        for rule in &report.rules {
            cases.push(TestCase::new(report, Some(rule), is_strict));
        }
        let name = attribute(&report.game);
        let tests = cases.len();
        let failures = cases.iter().filter(|case| !case.failures.is_empty()).count();
        suites += &format!(
            "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n"
        );
        for case in &cases {
            suites += &case.xml(&report.game);
        }
        suites += "  </testsuite>\n";
        all_tests += tests;
        all_failures += failures;
    }
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites name=\"deckpress\" tests=\"{all_tests}\" failures=\"{all_failures}\" errors=\"0\">\n\
         {suites}</testsuites>\n"
    )
}
