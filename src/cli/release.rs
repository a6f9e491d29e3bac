//! Gathers what a story is published with: its figures, sounds, cover and catalogue record.

use std::fs;
use std::path::{Path, PathBuf};

use crate::db::Site;
use crate::diagnostic::problems;
use crate::emit::{Edition, ifiction};
use crate::link::blorb::{self, COVER, Resource};
use crate::model::model;
use crate::model::world::ResourceForm;
use crate::project::{Diagnostic, Project, Span};
use crate::syntax::Words;

problems! {
    enum ReleaseProblem {
        Unreadable { path: String, reason: String } => "unreadable-resource",
            "`{path}` cannot be released with the story: {reason}",
            "put figures, as PNG or JPEG, in the materials' Figures folder, and sounds, as Ogg Vorbis or AIFF, in Sounds";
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

/// The Blorb for `story`, unless a file that belongs in it cannot be read.
pub(super) fn package(
    project: &Project,
    edition: &Edition,
    story: Vec<u8>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<u8>> {
    let (model, materials) =
        (model(project.db()), project.location().materials.clone().unwrap_or_default());
    let mut report = |site, problem| diagnostics.push(diagnostic(project, site, problem));
    type Reader = fn(u32, Vec<u8>) -> Option<Resource>;
    let mut wanted: Vec<(Option<Site>, PathBuf, u32, Reader)> = Vec::new();
    for request in &model.publication.releases {
        let words = request.words.without_article();
        if words.after("cover art").is_some() {
            let covers = ["Cover.png", "Cover.jpg"].map(|name| materials.join(name));
            let cover = covers.iter().find(|path| path.exists()).unwrap_or(&covers[0]);
            wanted.push((Some(request.site()), cover.clone(), COVER, Resource::picture));
        } else if !words.are("library card") {
            report(
                Some(request.site()),
                ReleaseProblem::NotReleased { request: request.words.spelled() },
            );
        }
    }
    for (resource, number) in model.publication.numbered_resources() {
        let (folder, read): (_, Reader) = match resource.form {
            ResourceForm::Sound { .. } => ("Sounds", Resource::sound),
            _ => ("Figures", Resource::picture),
        };
        let path = resource.file.as_deref().map(|name| {
            materials.join(folder).join(Path::new(name).file_name().unwrap_or_default())
        });
        wanted
            .extend(path.map(|path| (model.instances[resource.instance].site, path, number, read)));
    }
    if edition.ifid.is_empty() {
        report(None, ReleaseProblem::NoIfid);
    }
    let resources = wanted.into_iter().map(|(site, path, number, read)| {
        let contents = fs::read(&path).map_err(|error| error.to_string());
        let resource = contents.and_then(|contents| {
            read(number, contents).ok_or("its format is not one that a Blorb holds".into())
        });
        resource
            .map_err(|reason| {
                report(
                    site,
                    ReleaseProblem::Unreadable { path: path.display().to_string(), reason },
                )
            })
            .ok()
    });
    let resources: Option<Vec<Resource>> = resources.collect::<Vec<_>>().into_iter().collect();
    Some(blorb::package(story, resources?, &ifiction(project.db(), edition)))
}
