//! Blorb, the file in which a story is published with its pictures, sounds and catalogue record.

use std::ffi::OsStr;

use crate::iff::{find_chunk, write_chunk};
use crate::play::{Data, Resources};

/// The number of the picture that is a story's cover.
pub(crate) const COVER: u32 = 1;

/// What a story does with a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Usage {
    Picture,
    Sound,
}

/// The sorts of picture and sound that a Blorb holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Jpeg,
    Ogg,
    Aiff,
    Midi,
    /// Any of the four formats of tracker music.
    Tracker,
}

impl Format {
    /// Told by how a file starts, but for tracker music, which only the ending of its name shows.
    pub(crate) fn of(usage: Usage, start: &[u8], ending: &OsStr) -> Option<Format> {
        let is_tracker =
            ["mod", "it", "xm", "s3m"].iter().any(|it| ending.eq_ignore_ascii_case(it));
        Some(match usage {
            Usage::Picture if start.starts_with(b"\x89PNG") => Format::Png,
            Usage::Picture if start.starts_with(b"\xFF\xD8") => Format::Jpeg,
            Usage::Sound if start.starts_with(b"OggS") => Format::Ogg,
            Usage::Sound if is_form(start, b"AIFF") => Format::Aiff,
            Usage::Sound if start.starts_with(b"MThd") => Format::Midi,
            Usage::Sound if is_tracker => Format::Tracker,
            _ => return None,
        })
    }
}

/// Whether a file that starts like this is a Blorb.
pub(crate) fn is_blorb(start: &[u8]) -> bool {
    is_form(start, b"IFRS")
}

fn is_form(start: &[u8], sort: &[u8; 4]) -> bool {
    start.starts_with(b"FORM") && start.get(8..12) == Some(sort)
}

/// One file in a Blorb.
pub(crate) struct Resource {
    usage: &'static [u8; 4],
    number: u32,
    format: &'static [u8; 4],
    contents: Vec<u8>,
    /// For a player who cannot see or hear it.
    description: Option<String>,
}

impl Resource {
    /// `None` for an AIFF file that is shorter than it says.
    pub(crate) fn new(format: Format, number: u32, file: Vec<u8>) -> Option<Self> {
        let (usage, format, contents) = match format {
            Format::Png => (b"Pict", b"PNG ", file),
            Format::Jpeg => (b"Pict", b"JPEG", file),
            Format::Ogg => (b"Snd ", b"OGGV", file),
            // Such a file is a chunk already.
            Format::Aiff => (b"Snd ", b"FORM", find_chunk(&file, b"FORM")?.to_vec()),
            Format::Midi => (b"Snd ", b"MIDI", file),
            Format::Tracker => (b"Snd ", b"MOD ", file),
        };
        Some(Self { usage, number, format, contents, description: None })
    }

    pub(crate) fn described(self, description: Option<String>) -> Self {
        Self { description, ..self }
    }
}

/// The Blorb of a story file, its resources and its iFiction record.
pub(crate) fn package(story: Vec<u8>, mut resources: Vec<Resource>, record: &str) -> Vec<u8> {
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

/// The chunks of a Blorb.
fn chunks(blorb: &[u8]) -> Option<&[u8]> {
    find_chunk(blorb, b"FORM")?.strip_prefix(b"IFRS")
}

/// The Glulx story in a Blorb.
pub(crate) fn story_in(blorb: &[u8]) -> Option<&[u8]> {
    find_chunk(chunks(blorb)?, b"GLUL")
}

/// The pictures, sounds and data in a Blorb. What is damaged is left out.
pub(crate) fn resources_in(blorb: &[u8]) -> Resources {
    let chunk = |id| chunks(blorb).and_then(|it| find_chunk(it, id)?.get(4..)).unwrap_or_default();
    let mut resources = Resources::default();
    for &[usage, number, offset] in chunk(b"RIdx").as_chunks().0.as_chunks().0 {
        let file = blorb.get(u32::from_be_bytes(offset) as usize..).unwrap_or_default();
        let Some((format, contents)) =
            file.first_chunk().and_then(|id| Some((id, find_chunk(file, id)?)))
        else {
            continue;
        };
        let (description, number) =
            (description(chunk(b"RDes"), [usage, number]), u32::from_be_bytes(number));
        match &usage {
            b"Pict" if let Ok(size) = imagesize::blob_size(contents) => {
                resources.add_picture(number, (size.width, size.height), description)
            }
            b"Snd " => drop(resources.sounds.insert(number, description)),
            b"Data" => {
                // A form is a file in its own right, and so keeps its type and length.
                let bytes = if format == b"FORM" { &file[..contents.len() + 8] } else { contents };
                resources
                    .data
                    .insert(number, Data { bytes: bytes.into(), is_text: format == b"TEXT" });
            }
            _ => {}
        }
    }
    resources
}

/// That of the resource with this usage and number, among the entries of [`descriptions`].
fn description(mut entries: &[u8], wanted: [[u8; 4]; 2]) -> Option<String> {
    loop {
        let &[usage, number, length] = entries.as_chunks().0.first_chunk()?;
        let text;
        (text, entries) = entries[12..].split_at_checked(u32::from_be_bytes(length) as usize)?;
        if [usage, number] == wanted {
            return Some(String::from_utf8_lossy(text).into_owned());
        }
    }
}
