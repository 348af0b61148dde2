//! Writes the objects of a PDF 1.4 file as they come, and then the table of where they are.

use std::collections::BTreeMap;
use std::io::{self, Write};

use pdf_writer::{Chunk, Filter, Ref};

use crate::memo::Digest;
use crate::paint::deflate;

/// The comment of high bytes tells programs that the file is not text.
const HEADER: &[u8] = b"%PDF-1.4\n%\x80\x80\x80\x80\n";

/// A file that is being written, and where each of its objects starts.
pub struct FileWriter<'a> {
    out: &'a mut dyn Write,
    length: usize,
    next_id: Ref,
    offsets: BTreeMap<Ref, usize>,
    /// A digest of every object so far, which becomes the file's identifier.
    digest: Digest,
}

impl<'a> FileWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> io::Result<FileWriter<'a>> {
        out.write_all(HEADER)?;
        let digest = Digest::of_bytes(HEADER);
        Ok(FileWriter {
            out,
            length: HEADER.len(),
            next_id: Ref::new(1),
            offsets: BTreeMap::new(),
            digest,
        })
    }

    /// The id of an object that must then be put.
    pub fn new_id(&mut self) -> Ref {
        self.next_id.bump()
    }

    /// Writes a chunk that holds the object with this id, and no other.
    pub fn put(&mut self, id: Ref, object: &Chunk) -> io::Result<()> {
        self.offsets.insert(id, self.length);
        self.length += object.len();
        self.digest = Digest::of_parts(&[self.digest, Digest::of_bytes(object.as_bytes())]);
        self.out.write_all(object.as_bytes())
    }

    /// Writes the object with this id, which `write` puts into an empty chunk.
    pub fn put_with(&mut self, id: Ref, write: impl FnOnce(&mut Chunk)) -> io::Result<()> {
        let mut object = Chunk::new();
        write(&mut object);
        self.put(id, &object)
    }

    /// Adds a compressed stream of drawing operations.
    pub fn add_stream(&mut self, content: &[u8]) -> io::Result<Ref> {
        const ZLIB_LEVEL: u32 = 4;
        let id = self.new_id();
        self.put_with(id, |object| {
            object.stream(id, &deflate(content, ZLIB_LEVEL)).filter(Filter::FlateDecode);
        })?;
        Ok(id)
    }

    /// Ends the file with the table of its objects and the trailer.
    pub fn finish(self, catalog: Ref, info: Ref) -> io::Result<()> {
        let size = self.next_id.get();
        let mut end = format!("xref\n0 {size}\n0000000000 65535 f \n");
        for offset in self.offsets.values() {
            end += &format!("{offset:010} 00000 n \n");
        }
        let catalog = catalog.get();
        let info = info.get();
        let FileWriter { digest, length, .. } = self;
        end += &format!(
            "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R /ID [<{digest}> <{digest}>] >>\n\
             startxref\n{length}\n%%EOF\n"
        );
        self.out.write_all(end.as_bytes())
    }
}
