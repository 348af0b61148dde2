//! What the segments at the start of a JPEG file say about it.

/// Each segment of a JPEG file starts with this byte, and then one that says what it holds.
const MARKER: u8 = 0xff;
const MARKER_LENGTH: usize = 2;
const BASELINE_FRAME: u8 = 0xc0;
const PROGRESSIVE_FRAME: u8 = 0xc2;
const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;
const PROFILE_SEGMENT: u8 = 0xe2;
const ADOBE_SEGMENT: u8 = 0xee;
/// Where a frame's segment gives its number of colour channels. Three bytes for each channel follow,
/// of which the first is its name.
const CHANNELS_OFFSET: usize = 9;
/// Where Adobe's segment says how the channels are coded. Zero is plain RGB or CMYK.
const ADOBE_CODING_OFFSET: usize = 15;

/// The rest of the file from the start of each segment, up to and including its first scan.
fn segments(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let tails = std::iter::successors(bytes.get(MARKER_LENGTH..), |rest| match rest {
        [MARKER, START_OF_SCAN, ..] | [] => None,
        [MARKER, kind, _, _, ..] if *kind != MARKER => after_segment(rest),
        [_padding, after @ ..] => Some(after),
    });
    tails.filter(|rest| rest.first() == Some(&MARKER))
}

/// What follows the segment with which `rest` starts.
fn after_segment(rest: &[u8]) -> Option<&[u8]> {
    let [_, _, high, low, ..] = *rest else { return None };
    rest.get(MARKER_LENGTH + usize::from(u16::from_be_bytes([high, low]))..)
}

/// Whether a segment is of this kind, and its content starts with this label.
fn is_labelled(segment: &[u8], kind: u8, label: &[u8]) -> bool {
    matches!(segment, [_, found, _, _, content @ ..] if *found == kind && content.starts_with(label))
}

fn adobe_segment(bytes: &[u8]) -> Option<&[u8]> {
    segments(bytes).find(|segment| is_labelled(segment, ADOBE_SEGMENT, b"Adobe"))
}

/// The one-byte name of each colour channel of a baseline or progressive file.
fn channel_names(bytes: &[u8]) -> Vec<u8> {
    let is_frame = |segment: &&[u8]| matches!(segment, [_, BASELINE_FRAME..=PROGRESSIVE_FRAME, ..]);
    let frame = segments(bytes).find(is_frame).and_then(|frame| frame.get(CHANNELS_OFFSET..));
    let Some([count, channels @ ..]) = frame else { return Vec::new() };
    channels.iter().step_by(3).take(usize::from(*count)).copied().collect()
}

/// Whether the file has its end. Decoders fill a truncated one with grey, and say nothing.
pub fn is_whole(bytes: &[u8]) -> bool {
    let Some([_, START_OF_SCAN, scans @ ..]) = segments(bytes).last() else { return false };
    scans.windows(MARKER_LENGTH).rev().any(|pair| pair == [MARKER, END_OF_IMAGE])
}

/// Whether the file holds four inks, as CMYK or as YCCK.
pub fn is_cmyk(bytes: &[u8]) -> bool {
    channel_names(bytes).len() == 4
}

/// Whether a CMYK file follows Adobe's custom, in which 0 is full ink and 255 is none.
pub fn has_inverted_inks(bytes: &[u8]) -> bool {
    adobe_segment(bytes).is_some()
}

/// Whether the file is grey or YCbCr. Viewers disagree on how to recognise any other coding.
pub fn has_usual_coding(bytes: &[u8]) -> bool {
    let adobe_coding = adobe_segment(bytes).and_then(|segment| segment.get(ADOBE_CODING_OFFSET));
    match channel_names(bytes).as_slice() {
        [_] => true,
        b"RGB" => false,
        [_, _, _] => adobe_coding != Some(&0),
        _ => false,
    }
}

/// The file without its colour profile. The picture itself is not encoded again.
pub fn without_profile(bytes: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(bytes.len());
    let mut rest = bytes;
    for segment in segments(bytes) {
        if is_labelled(segment, PROFILE_SEGMENT, b"ICC_PROFILE\0")
            && let Some(after) = after_segment(segment)
        {
            kept.extend_from_slice(&rest[..rest.len() - segment.len()]);
            rest = after;
        }
    }
    kept.extend_from_slice(rest);
    kept
}
