//! Tiny TrueType fonts, so that tests of Chinese, Japanese and emoji need no real ones.

/// Big-endian 16-bit numbers.
fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u16).to_be_bytes()).collect()
}

/// A big-endian 32-bit number.
fn long(value: u32) -> Vec<u8> {
    value.to_be_bytes().to_vec()
}

/// A font file that draws every character from `first` to `last` as a square, one em apart.
pub fn squares(family: &str, first: char, last: char) -> Vec<u8> {
    squares_with(family, first, last, Vec::new())
}

/// A font whose one emoji is this PNG, one em wide, in an `sbix` table.
pub fn bitmap_emoji(emoji: char, png: &[u8], pixels: i32) -> Vec<u8> {
    let picture = [words(&[0, 0]), b"png ".to_vec(), png.to_vec()].concat();
    // One strike. It gives where the picture of each of the two glyphs starts, and where they end.
    let offsets = [long(16), long(16), long(16 + picture.len() as u32)].concat();
    let sbix = [words(&[1, 1]), long(1), long(12), words(&[pixels, 72]), offsets, picture].concat();
    squares_with("Bitmap Emoji", emoji, emoji, vec![(b"sbix", sbix)])
}

/// A font whose one emoji is a square that runs from red at its left to blue at its right, in a
/// `COLR` table of version 1.
pub fn gradient_emoji(emoji: char) -> Vec<u8> {
    let header = [words(&[1, 0]), vec![0; 10], long(34), vec![0; 16]].concat();
    let base_glyphs = [long(1), words(&[1]), long(10)].concat();
    let in_square = [vec![10, 0, 0, 6], words(&[1])].concat();
    let gradient = [vec![4, 0, 0, 16], words(&[100, 0, 900, 0, 100, 800])].concat();
    // Two stops, each with its offset, its colour's index and its alpha. 0x4000 is 1.
    let stops = [vec![0], words(&[2, 0, 0, 0x4000, 0x4000, 1, 0x4000])].concat();
    let colr = [header, base_glyphs, in_square, gradient, stops].concat();
    // The colours are blue, green, red and alpha.
    let cpal = [words(&[0, 2, 1, 2]), long(14), words(&[0]), vec![0, 0, 255, 255, 255, 0, 0, 255]];
    squares_with("Gradient Emoji", emoji, emoji, vec![(b"COLR", colr), (b"CPAL", cpal.concat())])
}

/// A font whose one emoji is a blue square, in an `SVG` table.
pub fn svg_emoji(emoji: char) -> Vec<u8> {
    let document = br#"<svg xmlns="http://www.w3.org/2000/svg"><rect id="glyph1" x="100" y="-800" width="800" height="800" fill="blue"/></svg>"#;
    let list = [words(&[1, 1, 1]), long(14), long(document.len() as u32), document.to_vec()];
    let table = [words(&[0]), long(10), long(0), list.concat()].concat();
    squares_with("SVG Emoji", emoji, emoji, vec![(b"SVG ", table)])
}

fn squares_with(family: &str, first: char, last: char, more: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    let name: Vec<i32> = family.encode_utf16().map(i32::from).collect();
    let name_record = |id: i32| words(&[3, 1, 0x409, id, name.len() as i32 * 2, 0]);
    // One contour of four points: its bounds, their flags, their x steps and their y steps.
    let square = [
        words(&[1, 100, 0, 900, 800, 3, 0]),
        vec![1; 4],
        words(&[100, 0, 800, 0]),
        words(&[0, 800, 0, -800]),
    ]
    .concat();
    // A character map of format 13, which gives the whole range glyph 1.
    let many_to_one = [
        words(&[13, 0]),
        long(28),
        long(0),
        long(1),
        long(first.into()),
        long(last.into()),
        long(1),
    ]
    .concat();
    let mut tables = vec![
        (b"cmap", [words(&[0, 1, 0, 6]), long(12), many_to_one].concat()),
        (b"glyf", square.clone()),
        (
            b"head",
            [
                words(&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000]),
                vec![0; 16],
                words(&[100, 0, 900, 800, 0, 8, 2, 0, 0]),
            ]
            .concat(),
        ),
        (b"hhea", [words(&[1, 0, 880, -120]), vec![0; 26], words(&[2])].concat()),
        (b"hmtx", words(&[1000, 0, 1000, 100])),
        (b"loca", words(&[0, 0, square.len() as i32 / 2])),
        (b"maxp", words(&[0, 0x5000, 2])),
        (b"name", [words(&[0, 2, 30]), name_record(1), name_record(6), words(&name)].concat()),
    ];
    tables.extend(more);
    tables.sort();
    // The header, a 16-byte record for each table, and then the tables.
    let mut font = words(&[1, 0, tables.len() as i32, 0, 0, 0]);
    let mut offset = 12 + 16 * tables.len();
    for (tag, table) in &tables {
        font.extend(
            [tag.to_vec(), long(0), long(offset as u32), long(table.len() as u32)].concat(),
        );
        offset += table.len();
    }
    font.extend(tables.into_iter().flat_map(|(_, table)| table));
    font
}
