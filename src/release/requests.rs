//! What a story's `Release along with` sentences ask for.

use super::ifiction::{Manuscript, catalogued, with_characters};
use crate::db::Site;
use crate::model::model;
use crate::model::world::{Excerpt, TextValue};
use crate::syntax::Words;

/// The website that is made if none is named, and whose files stand in for those that another lacks.
pub(crate) const STANDARD_TEMPLATE: &str = "Standard";
const STANDARD_INTERPRETER: &str = "Quixe";

/// Who is to come across something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// The website links to it.
    Public,
    /// It is there for whoever looks.
    Unlisted,
    /// The source calls it private, so it is also left out of an archive.
    Private,
}

/// What a file of the author's is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The website links to it with these words.
    Described(String),
    /// It goes in this folder of the release, with no link.
    Hidden {
        folder: String,
    },
    Script,
    StyleSheet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Extra {
    Solution(Audience),
    SourceText(Audience),
    LibraryCard(Audience),
    CoverArt,
    ExistingStoryFile,
    File {
        name: String,
        purpose: Purpose,
    },
    Booklet,
    Postcard,
    SeparateFigures,
    SeparateSounds,
    /// With the name of its template.
    Website(String),
    Interpreter(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub extra: Extra,
    pub site: Site,
    /// As it was asked for.
    pub words: String,
}

/// In the order of the source, and with a website wherever there is an interpreter. Of those that
/// there can be only one of, the last that says more than its name is kept.
pub(crate) fn requests(source: &impl Manuscript) -> Vec<Request> {
    let mut requests = Vec::<Request>::new();
    for excerpt in model(source.db()).publication.releases.iter() {
        let Some(extra) = extra(source, excerpt) else { continue };
        let request = Request { extra, site: excerpt.site(), words: excerpt.words.spelled() };
        let is_bare = excerpt.words.are("solution/website/interpreter")
            || excerpt.words.are("source/library text/card");
        match requests.iter_mut().find(|earlier| earlier.extra.is_like(&request.extra)) {
            Some(_) if is_bare => {}
            Some(earlier) => *earlier = request,
            None => requests.push(request),
        }
    }
    let website = Extra::Website(STANDARD_TEMPLATE.into());
    let interpreter = requests.iter().find(|it| matches!(it.extra, Extra::Interpreter(_)));
    let implied = interpreter.filter(|_| !requests.iter().any(|it| it.extra.is_like(&website)));
    let implied = implied.map(|it| Request { extra: website, words: "website".into(), ..*it });
    requests.extend(implied);
    requests
}

impl Extra {
    fn is_like(&self, other: &Extra) -> bool {
        match self {
            Extra::File { .. } => self == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

fn extra(source: &impl Manuscript, excerpt: &Excerpt) -> Option<Extra> {
    let (db, words) = (source.db(), &excerpt.words[..]);
    let texts: Vec<_> =
        words.iter().filter_map(|word| TextValue::of(db, excerpt.anchor, word)).collect();
    let name = |index: usize| Some(with_characters(texts.get(index)?.content(db)?));
    let file = |index, purpose| Some(Extra::File { name: name(index)?, purpose });
    let audience = |unstated| match () {
        () if words.after("private").is_some() => Audience::Private,
        () if words.after("public").is_some() => Audience::Public,
        () => unstated,
    };
    let ends_in = |phrase| words.before(phrase).is_some();
    Some(match () {
        () if ends_in("solution") => Extra::Solution(audience(Audience::Unlisted)),
        () if ends_in("source text") => Extra::SourceText(audience(Audience::Public)),
        () if ends_in("library card") => Extra::LibraryCard(audience(Audience::Unlisted)),
        () if ends_in("booklet") => Extra::Booklet,
        () if ends_in("postcard") => Extra::Postcard,
        () if ends_in("figures") => Extra::SeparateFigures,
        () if ends_in("sounds") => Extra::SeparateSounds,
        () if ends_in("website") => Extra::Website(name(0).unwrap_or(STANDARD_TEMPLATE.into())),
        () if ends_in("interpreter") => {
            Extra::Interpreter(name(0).unwrap_or(STANDARD_INTERPRETER.into()))
        }
        () if words.after("cover art").is_some() => Extra::CoverArt,
        () if words.after("existing").is_some() => Extra::ExistingStoryFile,
        () if words.after("javascript").is_some() => file(0, Purpose::Script)?,
        () if words.after("style sheet").is_some() => file(0, Purpose::StyleSheet)?,
        () if words.after("file of").is_some() => {
            file(1, Purpose::Described(catalogued(source, texts.first()?).or_else(|| name(1))?))?
        }
        () => file(0, Purpose::Hidden { folder: name(1).unwrap_or_default() })?,
    })
}
