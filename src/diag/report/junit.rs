//! JUnit XML: a suite for each game, a case for each rule, and one case for everything else.

use super::{Report, full_text};
use crate::diag::{Diagnostic, printable, xml_escaped};

const OTHER_CHECKS: &str = "(files, cards and layout)";

fn attribute(text: &str) -> String {
    xml_escaped(&printable(text)).into_owned()
}

fn body(diagnostics: &[&Diagnostic]) -> String {
    let paragraph = |diagnostic: &&Diagnostic| {
        let at = diagnostic
            .span
            .as_ref()
            .map_or(String::new(), |span| format!(" {}", printable(&span.place())));
        format!(
            "{}[{}]{at}: {}",
            diagnostic.severity.name(),
            diagnostic.code.name(),
            full_text(diagnostic)
        )
    };
    xml_escaped(&diagnostics.iter().map(paragraph).collect::<Vec<_>>().join("\n\n")).into_owned()
}

/// A case, and whether it failed.
fn case(report: &Report, rule: Option<&String>, strict: bool) -> (String, bool) {
    let own = report.diagnostics.iter().filter(|diagnostic| {
        diagnostic.rule.as_ref().filter(|name| report.rules.contains(name)) == rule
    });
    let (failures, warnings): (Vec<_>, Vec<_>) =
        own.partition(|diagnostic| strict || diagnostic.is_error());
    let name = attribute(rule.map_or(OTHER_CHECKS, String::as_str));
    let mut xml = format!(
        "    <testcase classname=\"{}\" name=\"{name}\" time=\"0\">",
        attribute(&report.game)
    );
    if let Some(first) = failures.first() {
        let (code, message) = (first.code.name(), attribute(&first.message));
        xml += &format!(
            "<failure type=\"{code}\" message=\"{message}\">{}</failure>",
            body(&failures)
        );
    }
    if !warnings.is_empty() {
        xml += &format!("<system-out>{}</system-out>", body(&warnings));
    }
    (xml + "</testcase>\n", !failures.is_empty())
}

pub fn junit(reports: &[Report], strict: bool) -> String {
    let (mut suites, mut all_tests, mut all_failures) = (String::new(), 0, 0);
    for report in reports {
        let rules = std::iter::once(None).chain(report.rules.iter().map(Some));
        let (cases, failed): (String, Vec<bool>) =
            rules.map(|rule| case(report, rule, strict)).unzip();
        let (tests, failures) = (failed.len(), failed.iter().filter(|failed| **failed).count());
        let name = attribute(&report.game);
        suites += &format!(
            "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\">\n{cases}  </testsuite>\n"
        );
        all_tests += tests;
        all_failures += failures;
    }
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites name=\"deckpress\" tests=\"{all_tests}\" failures=\"{all_failures}\" errors=\"0\">\n\
         {suites}</testsuites>\n"
    )
}
