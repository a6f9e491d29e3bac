//! What things are called, and where they are written.

use std::fmt;
use std::path::PathBuf;

use super::Inspector;
use super::atlas::Whose;
use crate::db::{Anchor, Item, Origin, Rule, Site};
use crate::emit::landmarks::Role;
use crate::model::world::{InstanceId, RulebookId, Subject, Vantage};
use crate::project::{Span, shown};
use crate::syntax::Words;

/// The most characters of the source that stand for a rule or a text.
const QUOTATION_LIMIT: usize = 72;

/// Where something starts in the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Place {
    pub path: PathBuf,
    /// These count from one.
    pub line: u32,
    pub column: u32,
    pub is_library: bool,
}

/// `file:line`. The library's folder would only be noise.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.file_name().filter(|_| self.is_library) {
            Some(name) => write!(f, "{}:{}", name.display(), self.line),
            None => write!(f, "{}:{}", shown(&self.path), self.line),
        }
    }
}

/// Some of the source, or the name of something in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Cited {
    pub words: String,
    pub place: Option<Place>,
}

impl fmt::Display for Cited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{} ({place})", self.words),
            None => f.write_str(&self.words),
        }
    }
}

/// The start of some text, on one line.
pub(super) fn abridged(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((limit, _)) = line.char_indices().nth(QUOTATION_LIMIT) else { return line };
    let closing = if line.starts_with('"') { "\"" } else { "" };
    format!("{}…{closing}", &line[..line[..limit].rfind(' ').unwrap_or(limit)])
}

pub(super) fn heading(rule: Rule) -> Site {
    Anchor::Head(Item::Rule(rule)).whole()
}

impl Inspector {
    pub(super) fn place_of(&self, span: Span) -> Place {
        let file = self.project.file(span.file);
        let at = file.position(span.range.start());
        let is_library = self.project.origin(span.file) == Some(Origin::Internal);
        // An example is read as a story whose lines are where they are in its extension.
        let example_of = self.project.location().example_of.as_ref();
        let path =
            example_of.filter(|_| span.file == self.project.main_file()).unwrap_or(&file.path);
        Place { path: path.clone(), line: at.line + 1, column: at.column + 1, is_library }
    }

    pub(super) fn place(&self, site: Site) -> Option<Place> {
        self.project.locate(site).map(|span| self.place_of(span))
    }

    /// The source of a site, on one line.
    pub(super) fn source(&self, site: Site) -> String {
        let text = self.project.locate(site).map_or("", |span| self.project.text_of(span));
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn quote(&self, site: Site) -> Cited {
        Cited { words: abridged(&self.source(site)), place: self.place(site) }
    }

    /// Only the start of a statement in Inform 6 is known, so the rest of its line is quoted.
    pub(super) fn cite_statement(&self, site: Site) -> Cited {
        let Some(span) = self.project.locate(site).filter(|_| site.is_inform6()) else {
            return self.quote(site);
        };
        let rest = self.project.file(span.file).text().get(span.range.start().into()..);
        let words = abridged(rest.and_then(|it| it.lines().next()).unwrap_or_default());
        Cited { words, place: Some(self.place_of(span)) }
    }

    /// What has no site is the language's own.
    pub(super) fn is_library(&self, site: impl Into<Option<Site>>) -> bool {
        let module = site.into().and_then(|site| Vantage::module_at(self.db(), site.anchor));
        module.is_none_or(|module| module.origin(self.db()) == Origin::Internal)
    }

    pub(super) fn site_of(&self, whose: Whose) -> Site {
        match whose {
            Whose::Landmark(landmark) => self.atlas[landmark].spot.site,
            Whose::Rule(rule) => heading(rule),
        }
    }

    /// A rule's name, or else its heading.
    pub(super) fn cite_rule(&self, rule: Rule) -> Cited {
        let words = match rule.name(self.db()) {
            name if name.is_empty() => rule.preamble(self.db()).spelled(),
            name => name.spelled(),
        };
        Cited { words, place: self.place(heading(rule)) }
    }

    /// The rule, phrase, response, text or sentence that some code is part of.
    pub(super) fn cite_owner(&self, whose: Whose) -> Cited {
        let (db, site) = (self.db(), self.site_of(whose));
        if let Whose::Landmark(landmark) = whose
            && let Role::Wording(cue) = self.atlas[landmark].role
        {
            let words =
                format!("{} response ({})", cue.rule(db).name(db).spelled(), cue.letter(db));
            return Cited { words, place: self.place(site) };
        }
        match site.anchor {
            Anchor::Head(Item::Rule(rule)) | Anchor::Body(Item::Rule(rule)) => self.cite_rule(rule),
            Anchor::Head(item @ Item::Inclusion(_)) => Cited {
                words: "Inform 6 inclusion".into(),
                place: self.place(Anchor::Head(item).whole()),
            },
            Anchor::Head(item) | Anchor::Body(item) => self.quote(Anchor::Head(item).whole()),
            _ => self.quote(site),
        }
    }

    /// As an author would write it: `the brass lamp`, `Ada`, `north`, `red` or `a coin`.
    pub(super) fn instance_name(&self, id: InstanceId) -> String {
        let (model, subject) = (self.model(), Subject::Instance(id));
        let is_bare = model.instances[id].ordinal > 0
            || model.is_a(id, model.notables.direction)
            || (model.notables.proper_named.is_some_and(|it| model.has(subject, it))
                && !model.is_a(id, model.notables.room));
        match model.name_of(subject) {
            Some(name) if model.notables.yourself == Some(id) => name.to_lowercase(),
            Some(name) if is_bare => name,
            Some(name) => format!("the {name}"),
            None => model.kinds.a_name(&model.instances[id].kind.into()),
        }
    }

    pub(super) fn rulebook_name(&self, id: RulebookId) -> String {
        format!("the {} rules", self.model().rulebooks[id].name.spelled().to_lowercase())
    }
}
