//! The least XLSX and ODS files that spreadsheet programs would accept.

use std::io::{Cursor, Write};

pub fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is its name and its `<row>`s. Style 1 is a date, 2 a percentage, 3 is `000`, 4 is money,
/// and 5 has a sign.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |write: &dyn Fn(usize, &str) -> String| {
        sheets.iter().enumerate().map(|(at, (name, _))| write(at + 1, name)).collect::<String>()
    };
    let book = format!(
        "<workbook xmlns:r=\"{RELATIONS}\"><sheets>{}</sheets></workbook>",
        each(&|n, name| format!("<sheet name=\"{name}\" sheetId=\"{n}\" r:id=\"r{n}\"/>"))
    );
    let links = format!(
        "<Relationships>{}</Relationships>",
        each(&|n, _| format!(
            "<Relationship Id=\"r{n}\" Type=\"{RELATIONS}/worksheet\" Target=\"worksheets/s{n}.xml\"/>"
        ))
    );
    let root = format!(
        "<Relationships><Relationship Id=\"r1\" Type=\"{RELATIONS}/officeDocument\" Target=\"xl/workbook.xml\"/></Relationships>"
    );
    let styles = "<styleSheet><numFmts><numFmt numFmtId=\"164\" formatCode=\"d mmm yyyy\"/><numFmt numFmtId=\"165\" formatCode=\"000\"/><numFmt numFmtId=\"166\" formatCode=\"+0;-0;0\"/></numFmts><cellXfs>\
                  <xf numFmtId=\"0\"/><xf numFmtId=\"164\"/><xf numFmtId=\"9\"/><xf numFmtId=\"165\"/><xf numFmtId=\"4\"/><xf numFmtId=\"166\"/></cellXfs></styleSheet>";
    let bodies: Vec<_> = sheets
        .iter()
        .enumerate()
        .map(|(at, (_, rows))| {
            (
                format!("xl/worksheets/s{}.xml", at + 1),
                format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
            )
        })
        .collect();
    let mut parts = vec![
        ("_rels/.rels", root.as_str()),
        ("xl/workbook.xml", &book),
        ("xl/_rels/workbook.xml.rels", &links),
        ("xl/styles.xml", styles),
    ];
    parts.extend(bodies.iter().map(|(name, body)| (name.as_str(), body.as_str())));
    archive(&parts)
}

/// A row from column A. A cell is text, unless it starts with its own attributes or `>`.
pub fn xlsx_row(number: usize, cells: &[&str]) -> String {
    let cell = |(column, cell): (char, &&str)| match cell.contains('>') {
        true => format!("<c r=\"{column}{number}\" {cell}</c>"),
        false => format!("<c r=\"{column}{number}\" t=\"inlineStr\"><is><t>{cell}</t></is></c>"),
    };
    format!("<row r=\"{number}\">{}</row>", ('A'..).zip(cells).map(cell).collect::<String>())
}

pub fn ods(tables: &str) -> Vec<u8> {
    archive(&[(
        "content.xml",
        &format!(
            "<office:document-content><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
        ),
    )])
}
