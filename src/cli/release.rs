//! Gathers what a story is published with: its figures, sounds, cover and catalogue record.

use std::fs;
use std::path::{Path, PathBuf};

use super::report::shown;
use crate::db::{Db, Site};
use crate::diagnostic::problems;
use crate::emit::{Edition, catalogued, ifiction};
use crate::link::blorb::{self, COVER, Resource};
use crate::model::model;
use crate::model::world::{Excerpt, ResourceForm, TextValue};
use crate::project::{Diagnostic, Project, Span};
use crate::syntax::Words;

problems! {
    enum ReleaseProblem {
        Unreadable { path: String, reason: String } => "unreadable-resource",
            "`{path}` cannot be released with the story: {reason}",
            "among the materials, put Cover.png or Cover.jpg at the top, PNG or JPEG files in Figures, and Ogg Vorbis or AIFF files in Sounds";
        NotReleased { request: String } => "not-released",
            "the story is not released along with {request}",
            "only the story, its figures and sounds, its cover art and its library card go into the Blorb" as Warning;
        NoIfid => "no-ifid",
            "this release has no IFID, by which catalogues know a story",
            "put a new UUID in uuid.txt in the project's .inform folder" as Warning;
        ZMachine => "z-machine",
            "the project's settings ask for the Z-machine, but only Glulx is built",
            "choose Glulx in the project's settings to be rid of this warning" as Warning;
    }
}

fn diagnostic(project: &Project, site: Option<Site>, problem: ReleaseProblem) -> Diagnostic {
    let start = Span { file: project.main_file(), range: Default::default() };
    let span = site.and_then(|site| project.locate(site)).unwrap_or(start);
    Diagnostic::new(span, &problem)
}

/// A warning, if the settings that Inform's applications keep in a project choose the Z-machine.
pub(super) fn machine_notice(project: &Project) -> Option<Diagnostic> {
    let settings =
        fs::read_to_string(project.location().bundle.as_ref()?.join("Settings.plist")).ok()?;
    let (_, after_key) = settings.split_once("<key>IFSettingZCodeVersion</key>")?;
    let (version, _) = after_key.trim_start().strip_prefix("<integer>")?.split_once('<')?;
    (version != "256").then(|| diagnostic(project, None, ReleaseProblem::ZMachine))
}

/// A file that belongs in the Blorb.
struct Wanted {
    site: Option<Site>,
    path: PathBuf,
    number: u32,
    read: fn(u32, Vec<u8>) -> Option<Resource>,
    description: Option<String>,
}

impl Wanted {
    fn cover(db: &dyn Db, materials: &Path, request: &Excerpt) -> Wanted {
        let [png, jpeg] = ["Cover.png", "Cover.jpg"].map(|name| materials.join(name));
        let text = request.words.iter().find_map(|word| TextValue::of(db, request.anchor, word));
        Wanted {
            site: Some(request.site()),
            path: if !png.exists() && jpeg.exists() { jpeg } else { png },
            number: COVER,
            read: Resource::picture,
            description: text.and_then(|text| Some(catalogued(text.content(db)?))),
        }
    }

    fn media<'a>(db: &'a dyn Db, materials: &'a Path) -> impl Iterator<Item = Wanted> {
        model(db).publication.numbered_resources().filter_map(move |(resource, number)| {
            let (folder, read, alternative): (_, fn(_, _) -> _, _) = match resource.form {
                ResourceForm::Sound { alternative } => ("Sounds", Resource::sound, alternative),
                ResourceForm::Figure { alternative } => ("Figures", Resource::picture, alternative),
                ResourceForm::File { .. } => return None,
            };
            let name = Path::new(resource.file.as_deref()?).file_name().unwrap_or_default();
            Some(Wanted {
                site: model(db).instances[resource.instance].site,
                path: materials.join(folder).join(name),
                number,
                read,
                description: alternative.map(|text| catalogued(text.content(db))),
            })
        })
    }

    fn load(&self) -> Result<Resource, ReleaseProblem> {
        let unreadable = |reason| ReleaseProblem::Unreadable { path: shown(&self.path), reason };
        let contents = fs::read(&self.path).map_err(|error| unreadable(error.to_string()))?;
        let resource = (self.read)(self.number, contents)
            .ok_or_else(|| unreadable("its format is not one that a Blorb holds".into()))?;
        Ok(resource.described(self.description.clone()))
    }
}

/// The Blorb for `story`, unless a file that belongs in it cannot be read.
pub(super) fn package(
    project: &Project,
    edition: &Edition,
    story: Vec<u8>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<u8>> {
    let (db, materials) = (project.db(), project.location().materials.clone().unwrap_or_default());
    let mut report = |site, problem| diagnostics.push(diagnostic(project, site, problem));
    let mut cover = None;
    for request in &model(db).publication.releases {
        let words = request.words.without_article();
        if words.after("cover art").is_some() {
            cover = Some(Wanted::cover(db, &materials, request));
        } else if !words.are("library card") {
            report(
                Some(request.site()),
                ReleaseProblem::NotReleased { request: request.words.spelled() },
            );
        }
    }
    if edition.ifid.is_empty() {
        report(None, ReleaseProblem::NoIfid);
    }
    let record = ifiction(db, edition, cover.is_some());
    let wanted = cover.into_iter().chain(Wanted::media(db, &materials));
    let loaded: Vec<_> =
        wanted.map(|it| it.load().map_err(|problem| report(it.site, problem)).ok()).collect();
    Some(blorb::package(story, loaded.into_iter().collect::<Option<_>>()?, &record))
}
