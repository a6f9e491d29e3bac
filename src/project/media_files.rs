//! The files of a story's figures and sounds, for showing in a browser.

use std::path::PathBuf;

use super::Snapshot;
use crate::release::blorb::Format;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MediaFile {
    /// As in a Blorb.
    pub number: u32,
    /// With no link in it.
    pub path: PathBuf,
    pub media_type: &'static str,
}

impl Snapshot {
    /// Those that are within the materials. A name with `..` in it, or a link, could lead anywhere.
    pub(crate) fn media_files(&self) -> Vec<MediaFile> {
        let materials = self.location().materials.as_ref().and_then(|it| it.canonicalize().ok());
        let files = self.media().into_iter().filter_map(|(wanted, sighting)| {
            let path = self.path_among_materials(&wanted.file).canonicalize().ok()?;
            let media_type = match sighting.ok()?.format {
                Format::Png => "image/png",
                Format::Jpeg => "image/jpeg",
                Format::Ogg => "audio/ogg",
                Format::Aiff => "audio/aiff",
                Format::Midi => "audio/midi",
                Format::Tracker => "audio/x-mod",
            };
            let is_within = path.starts_with(materials.as_ref()?);
            is_within.then_some(MediaFile { number: wanted.number, path, media_type })
        });
        files.collect()
    }
}
