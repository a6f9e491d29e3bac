//! As much of the model as the kits' kind files and the language's literals give.

use crate::db::{Anchor, Db, Story};
use crate::model::kinds::Kinds;
use crate::model::literals::LiteralProblem;
use crate::model::world::{Model, Value, Vantage};
use crate::syntax::Word;

#[salsa::tracked(no_eq)]
pub fn model(db: &dyn Db) -> Model {
    Model { kinds: kinds(db).clone(), ..Model::default() }
}

#[salsa::tracked]
pub fn kinds(db: &dyn Db) -> Kinds {
    let files = Story::get(db).kits(db).iter().flat_map(|kit| kit.kind_files(db));
    Kinds::from_files(files.map(|file| file.text(db))).0
}

pub(crate) fn constant(
    db: &dyn Db,
    _: Anchor,
    words: &[Word],
    _: Vantage,
) -> Result<Option<Value>, LiteralProblem> {
    Ok(model(db).literals.read(kinds(db), words)?.map(Value::Literal))
}

/// Whether a name that is unknown is therefore wrong.
pub(super) fn knows_all_names(_: &dyn Db) -> bool {
    false
}
