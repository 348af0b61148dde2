//! The smallest XLSX and ODS files that spreadsheet programs would accept.

use std::io::{Cursor, Write};

/// A ZIP file of these paths and contents.
pub fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const STYLES: &str = "<styleSheet><numFmts><numFmt numFmtId=\"164\" formatCode=\"d mmm yyyy\"/><numFmt numFmtId=\"165\" formatCode=\"000\"/><numFmt numFmtId=\"166\" formatCode=\"+0;-0;0\"/></numFmts><cellXfs>\
                  <xf numFmtId=\"0\"/><xf numFmtId=\"164\"/><xf numFmtId=\"9\"/><xf numFmtId=\"165\"/><xf numFmtId=\"4\"/><xf numFmtId=\"166\"/><xf numFmtId=\"12\"/></cellXfs></styleSheet>";

/// An XLSX file. Each worksheet is given as its name and its `<row>` elements. Cell style 1 is a
/// date, 2 is a percentage, 3 is `000`, 4 is money, 5 has a sign, and 6 is a fraction.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    xlsx_with(sheets, &[])
}

/// An XLSX file with these further paths and contents. Its worksheets are `s1.xml` and so on.
pub fn xlsx_with(sheets: &[(&str, &str)], further_parts: &[(&str, &str)]) -> Vec<u8> {
    let mut listed = String::new();
    let mut links = String::new();
    let mut worksheets = Vec::new();
    for (number, (name, rows)) in (1..).zip(sheets) {
        listed += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{number}" Type="{RELATIONS}/worksheet" Target="worksheets/s{number}.xml"/>"#
        );
        let path = format!("xl/worksheets/s{number}.xml");
        worksheets.push((path, format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")));
    }
    let book = format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets>{listed}</sheets></workbook>"#);
    let links = format!("<Relationships>{links}</Relationships>");
    let root = format!(
        r#"<Relationships><Relationship Id="r1" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
    );
    let mut parts = vec![
        ("_rels/.rels", root.as_str()),
        ("xl/workbook.xml", &book),
        ("xl/_rels/workbook.xml.rels", &links),
        ("xl/styles.xml", STYLES),
    ];
    for (path, xml) in &worksheets {
        parts.push((path, xml));
    }
    parts.extend(further_parts);
    archive(&parts)
}

/// A `<row>` whose cells start at column A. A cell is plain text, unless it holds a `>`: then it is
/// the attributes and the content of a `<c>` element.
pub fn xlsx_row(number: usize, cells: &[&str]) -> String {
    let mut xml = String::new();
    for (column, cell) in ('A'..).zip(cells) {
        if cell.contains('>') {
            xml += &format!(r#"<c r="{column}{number}" {cell}</c>"#);
        } else {
            xml += &format!(r#"<c r="{column}{number}" t="inlineStr"><is><t>{cell}</t></is></c>"#);
        }
    }
    format!(r#"<row r="{number}">{xml}</row>"#)
}

/// An XLSX file of plain text. Each worksheet is given as its name, and its rows with `|` between cells.
pub fn plain_xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let rows_of = |text: &str| -> String {
        let row =
            |(number, line): (usize, &str)| xlsx_row(number, &Vec::from_iter(line.split('|')));
        (1..).zip(text.lines()).map(row).collect()
    };
    let rows: Vec<String> = sheets.iter().map(|(_, text)| rows_of(text)).collect();
    let names = sheets.iter().map(|(name, _)| *name);
    xlsx(&Vec::from_iter(names.zip(rows.iter().map(String::as_str))))
}

/// An ODS file around these `<table:table>` elements.
pub fn ods(tables: &str) -> Vec<u8> {
    archive(&[(
        "content.xml",
        &format!(
            "<office:document-content><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
        ),
    )])
}
