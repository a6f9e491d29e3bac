//! The figures, sounds and cover art that a story names, and whether their files are fit for a Blorb.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use super::Snapshot;
use super::diagnostics::Report;
use crate::db::Site;
use crate::diagnostic::problems;
use crate::model::model;
use crate::model::world::{ResourceForm, TextValue};
use crate::play::Resources;
use crate::release::blorb::{COVER, Format, Usage};
use crate::release::ifiction::{catalogued, with_characters};
use crate::syntax::Words;

/// The names of the cover art, in the order that Inform tries them.
const COVERS: [&str; 2] = ["Cover.jpg", "Cover.png"];
/// How many pixels Inform allows each side of the cover art.
const COVER_SIDES: std::ops::RangeInclusive<usize> = 120..=1200;

problems! {
    pub(super) enum MediaProblem {
        Missing { file: String, reason: String } => "missing-resource",
            "`{file}` will stop a release: {reason}",
            "put a PNG or JPEG file in Figures, or an Ogg Vorbis or AIFF file in Sounds, among the materials" as Warning;
        NoCover { reason: String } => "missing-cover",
            "the cover art cannot be used, and Inform will refuse this: {reason}",
            "put Cover.jpg or Cover.png at the top of the materials" as Unportable;
        CoverSize { width: usize, height: usize } => "cover-size",
            "the cover art is {width} by {height} pixels, and Inform will refuse this",
            "make each side 120 to 1200 pixels, and neither more than twice the other" as Unportable;
        Unreadable { file: String, reason: String } => "unreadable-resource",
            "`{file}` cannot be released with the story: {reason}",
            "among the materials, put Cover.png or Cover.jpg at the top, PNG or JPEG files in Figures, and Ogg Vorbis or AIFF files in Sounds";
    }
}

/// What the start of a file shows, or why it is of no use.
type Sighting = Result<Medium, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Medium {
    pub format: Format,
    /// The width and height of a picture, if it states them.
    pub size: Option<(usize, usize)>,
    /// By this a Blorb that is being kept up to date learns of new contents.
    modified: Option<SystemTime>,
}

impl Medium {
    fn at(path: &Path, usage: Usage) -> Sighting {
        let mut start = Vec::new();
        let read = File::open(path).and_then(|file| file.take(16).read_to_end(&mut start));
        read.map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => "there is no such file".to_owned(),
            _ => error.to_string(),
        })?;
        let format = Format::of(usage, &start, path.extension().unwrap_or_default());
        let size = (usage == Usage::Picture).then(|| imagesize::size(path).ok()).flatten();
        Ok(Medium {
            format: format.ok_or("its format is not one that a Blorb holds")?,
            size: size.map(|size| (size.width, size.height)),
            modified: path.metadata().and_then(|it| it.modified()).ok(),
        })
    }
}

type Seen = Vec<((PathBuf, Usage), Sighting)>;

/// What was found at each path that the last check looked at.
#[derive(Clone, Default)]
pub(super) struct Sightings(Arc<Mutex<Seen>>);

impl Sightings {
    fn lock(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.lock().iter().map(|((path, _), _)| path.clone()).collect()
    }

    /// Looks at the files again, and tells whether any is other than it was.
    pub(crate) fn refresh(&self) -> bool {
        let mut changed = false;
        for ((path, usage), before) in self.lock().iter_mut() {
            changed |= std::mem::replace(before, Medium::at(path, *usage)) != *before;
        }
        changed
    }

    /// Looks at those of `wanted` that are new, and forgets all others.
    fn of(&self, wanted: Vec<(PathBuf, Usage)>) -> Vec<Sighting> {
        let mut known = self.lock();
        let seen: FxHashMap<_, _> =
            known.iter().map(|((path, usage), it)| ((path.as_os_str(), *usage), it)).collect();
        let look = |(path, usage): &(PathBuf, Usage)| {
            seen.get(&(path.as_os_str(), *usage))
                .map_or_else(|| Medium::at(path, *usage), |&it| it.clone())
        };
        let found: Vec<Sighting> = wanted.iter().map(look).collect();
        *known = wanted.into_iter().zip(found.iter().cloned()).collect();
        found
    }
}

/// A file that belongs in the Blorb.
#[derive(Clone)]
pub(super) struct Wanted {
    pub site: Option<Site>,
    /// Its place within the materials.
    pub file: PathBuf,
    pub usage: Usage,
    pub number: u32,
    pub description: Option<String>,
}

/// The cover art under each of its names, if the story is released with it.
fn covers(snapshot: &Snapshot) -> Option<[Wanted; 2]> {
    let db = snapshot.db();
    let publication = &model(db).publication;
    let mut requests = publication.releases.iter().rev();
    let request = requests.find(|it| it.words.without_article().after("cover art").is_some())?;
    let stated = request.words.iter().find_map(|word| TextValue::of(db, request.anchor, word));
    let of_figure = || {
        publication.resources.iter().find_map(|resource| match resource.form {
            ResourceForm::Figure { alternative } if resource.file.is_none() => alternative,
            _ => None,
        })
    };
    let text = stated.or_else(|| of_figure().map(TextValue::Written));
    let description = text.and_then(|text| catalogued(snapshot, &text));
    Some(COVERS.map(|name| Wanted {
        site: Some(request.site()),
        file: name.into(),
        usage: Usage::Picture,
        number: COVER,
        description: description.clone(),
    }))
}

fn figures_and_sounds(snapshot: &Snapshot) -> impl Iterator<Item = Wanted> {
    let db = snapshot.db();
    model(db).publication.numbered_resources().filter_map(move |(resource, number)| {
        let (folder, usage, alternative) = match resource.form {
            ResourceForm::Sound { alternative } => ("Sounds", Usage::Sound, alternative),
            ResourceForm::Figure { alternative } => ("Figures", Usage::Picture, alternative),
            ResourceForm::File { .. } => return None,
        };
        let name = with_characters(resource.file.as_deref()?);
        Some(Wanted {
            site: model(db).instances[resource.instance].site,
            file: [folder].into_iter().chain(name.split(['/', '\\'])).collect(),
            usage,
            number,
            description: alternative
                .and_then(|text| catalogued(snapshot, &TextValue::Written(text))),
        })
    })
}

impl Snapshot {
    /// The pictures and sounds that are among the materials, for playing the story with no Blorb.
    pub(crate) fn resources(&self) -> Resources {
        let mut resources = Resources::default();
        for (Wanted { number, description, usage, .. }, found) in self.media() {
            match (usage, found) {
                (Usage::Picture, Ok(Medium { size: Some(size), .. })) => {
                    resources.add_picture(number, size, description)
                }
                (Usage::Sound, Ok(_)) => drop(resources.sounds.insert(number, description)),
                _ => {}
            }
        }
        resources
    }

    pub(super) fn path_among_materials(&self, file: &Path) -> PathBuf {
        self.map.setup.location.materials.clone().unwrap_or_default().join(file)
    }

    /// The cover art if it is asked for, then the figures and sounds, each with what is on disk.
    pub(super) fn media(&self) -> Vec<(Wanted, Sighting)> {
        let covers = covers(self);
        let has_cover = covers.is_some();
        let wanted: Vec<Wanted> =
            covers.into_iter().flatten().chain(figures_and_sounds(self)).collect();
        let paths = wanted.iter().map(|it| (self.path_among_materials(&it.file), it.usage));
        let sightings = self.sightings.of(paths.collect());
        let mut media: Vec<_> = wanted.into_iter().zip(sightings).collect();
        if has_cover {
            let [first, second] = COVERS.map(|it| self.path_among_materials(it.as_ref()).exists());
            drop(media.remove(usize::from(first || !second)));
            let cover = &mut media[0].1;
            if cover.as_ref().is_ok_and(|medium| medium.size.is_none()) {
                *cover = Err("its width and height cannot be read".into());
            }
        }
        media
    }
}

impl Report<'_> {
    /// A file that is amiss is an error only where it has to go into a Blorb.
    pub(super) fn add_media(&mut self, media: &[(Wanted, Sighting)], are_needed: bool) {
        for (wanted, sighting) in media {
            let file = wanted.file.display().to_string();
            let problem = match (sighting.clone(), wanted.number == COVER) {
                (Err(reason), _) if are_needed => MediaProblem::Unreadable { file, reason },
                (Err(reason), true) => MediaProblem::NoCover { reason },
                (Err(reason), false) => MediaProblem::Missing { file, reason },
                (Ok(Medium { size: Some((width, height)), .. }), true)
                    if !suits_cover(width, height) =>
                {
                    MediaProblem::CoverSize { width, height }
                }
                (Ok(_), _) => continue,
            };
            self.add_for_author(wanted.site, problem);
        }
    }
}

fn suits_cover(width: usize, height: usize) -> bool {
    [width, height].iter().all(|side| COVER_SIDES.contains(side))
        && width.max(height) <= 2 * width.min(height)
}
