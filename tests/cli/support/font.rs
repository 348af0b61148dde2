//! A tiny TrueType font, so that tests of Chinese and Japanese need no real one.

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
    let tables = [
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
