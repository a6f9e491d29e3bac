//! Blorb, the file in which a story is published with its pictures, sounds and catalogue record.

use super::iff::{find_chunk, write_chunk};

/// The number of the picture that is a story's cover.
pub const COVER: u32 = 1;

/// One file in a Blorb.
pub struct Resource {
    usage: &'static [u8; 4],
    number: u32,
    format: &'static [u8; 4],
    contents: Vec<u8>,
    /// For a player who cannot see or hear it.
    description: Option<String>,
}

impl Resource {
    /// `None` unless it is a PNG or a JPEG.
    pub fn picture(number: u32, contents: Vec<u8>) -> Option<Self> {
        let format = match contents[..] {
            [0x89, b'P', b'N', b'G', ..] => b"PNG ",
            [0xFF, 0xD8, ..] => b"JPEG",
            _ => return None,
        };
        Some(Self { usage: b"Pict", number, format, contents, description: None })
    }

    /// `None` unless it is Ogg Vorbis or AIFF. An AIFF file is a chunk already.
    pub fn sound(number: u32, file: Vec<u8>) -> Option<Self> {
        let (format, contents) =
            match find_chunk(&file, b"FORM").filter(|form| form.starts_with(b"AIFF")) {
                Some(form) => (b"FORM", form.to_vec()),
                None if file.starts_with(b"OggS") => (b"OggV", file),
                None => return None,
            };
        Some(Self { usage: b"Snd ", number, format, contents, description: None })
    }

    pub fn described(self, description: Option<String>) -> Self {
        Self { description, ..self }
    }
}

/// The Blorb of a story file, its resources and its iFiction record.
pub fn package(story: Vec<u8>, mut resources: Vec<Resource>, record: &str) -> Vec<u8> {
    resources.insert(
        0,
        Resource { usage: b"Exec", number: 0, format: b"GLUL", contents: story, description: None },
    );
    // The index comes first: after the file's twelve bytes, its own twelve and then twelve for each entry.
    let first_offset = 12 * (2 + resources.len());
    let (mut index, mut chunks) = ((resources.len() as u32).to_be_bytes().to_vec(), Vec::new());
    for Resource { usage, number, format, contents, .. } in &resources {
        index.extend(
            [**usage, number.to_be_bytes(), ((first_offset + chunks.len()) as u32).to_be_bytes()]
                .concat(),
        );
        write_chunk(&mut chunks, format, contents);
    }
    if resources.iter().any(|resource| resource.usage == b"Pict" && resource.number == COVER) {
        write_chunk(&mut chunks, b"Fspc", &COVER.to_be_bytes());
    }
    if let Some(descriptions) = descriptions(&resources) {
        write_chunk(&mut chunks, b"RDes", &descriptions);
    }
    write_chunk(&mut chunks, b"IFmd", record.as_bytes());

    let (mut form, mut file) = (b"IFRS".to_vec(), Vec::new());
    write_chunk(&mut form, b"RIdx", &index);
    form.append(&mut chunks);
    write_chunk(&mut file, b"FORM", &form);
    file
}

/// A count, and for each resource that has a description its usage, number, length and text.
fn descriptions(resources: &[Resource]) -> Option<Vec<u8>> {
    let entries = resources.iter().filter_map(|resource| {
        let text = resource.description.as_ref()?.as_bytes();
        Some(
            [
                resource.usage,
                &resource.number.to_be_bytes(),
                &(text.len() as u32).to_be_bytes(),
                text,
            ]
            .concat(),
        )
    });
    let entries: Vec<Vec<u8>> = entries.collect();
    (!entries.is_empty())
        .then(|| [(entries.len() as u32).to_be_bytes().to_vec(), entries.concat()].concat())
}

/// The Glulx story in a Blorb.
pub fn story_in(blorb: &[u8]) -> Option<&[u8]> {
    find_chunk(find_chunk(blorb, b"FORM")?.strip_prefix(b"IFRS")?, b"GLUL")
}
