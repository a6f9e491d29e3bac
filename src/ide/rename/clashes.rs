//! Whether a new name for something of the model's would change what other words mean.

use super::RenameError;
use crate::db::{Anchor, Site};
use crate::ide::Target;
use crate::ide::navigation::all_occurrences;
use crate::ide::occurrences::{locals_of, occurrences};
use crate::model::model;
use crate::model::tables::tables;
use crate::model::world::{Model, Vantage};
use crate::project::Snapshot;
use crate::syntax::{Word, Words, words};

/// Words that divide a sentence wherever they stand.
const DIVIDERS: [&str; 10] =
    ["and", "or", "with", "is", "are", "called", "which", "who", "when", "while"];

pub(super) fn check(snapshot: &Snapshot, target: Target, name: &[Word]) -> Result<(), RenameError> {
    let (db, model) = (snapshot.db(), model(snapshot.db()));
    let forms = &model.verb_forms;
    let has_verb = (1..name.len()).any(|at| {
        forms.usages.opening(&name[at..]).next().is_some()
            || forms.prepositions.opening(&name[at..]).next().is_some()
    });
    if has_verb
        || name.iter().any(|word| word.is_any(&DIVIDERS))
        || model.literals.read(&model.kinds, name).is_ok_and(|literal| literal.is_some())
    {
        return Err(RenameError::Misread(name.spelled()));
    }
    let is_own = target.declaration(db).is_some_and(|(own, _)| words(&own).name() == name.name());
    let is_taken = match target {
        Target::Local(site) => hides_something(snapshot, site, name),
        Target::Column(_) => tables(db).identity(&name.name()).is_some() || is_exact(model, name),
        _ => is_exact(model, name) || would_capture(snapshot, target, name),
    };
    if is_taken && !is_own { Err(RenameError::Clash(name.name())) } else { Ok(()) }
}

fn is_exact(model: &Model, name: &[Word]) -> bool {
    model.kinds.named(name).is_some() || !model.names.meanings(&name.name()).is_empty()
}

/// Whether the words of any other use would come to mean `target`, as an object's name cut short can.
fn would_capture(snapshot: &Snapshot, target: Target, name: &[Word]) -> bool {
    let model = model(snapshot.db());
    // Its own declaration would be taken to speak of an object that has these words in its name.
    let vantage = target
        .declaration(snapshot.db())
        .and_then(|(_, site)| Vantage::at(snapshot.db(), site?.anchor));
    if vantage
        .and_then(|vantage| model.object_named(name, vantage))
        .is_some_and(|other| Target::Instance(other) != target)
    {
        return true;
    }
    all_occurrences(snapshot).filter(|found| found.target != target).any(|found| {
        let rival = match found.target {
            Target::Instance(rival) => &model.instances[rival].name,
            // A local would hide the name, in a body that has both.
            Target::Local(Site { anchor: Anchor::Head(item) | Anchor::Body(item), .. })
                if occurrences(snapshot.db(), item).iter().any(|found| found.target == target) =>
            {
                &Default::default()
            }
            _ => return false,
        };
        let Some(written) = snapshot.locate(found.site).map(|span| words(snapshot.text_of(span)))
        else {
            return false;
        };
        let is_part =
            written.iter().all(|word| name.iter().any(|own| own.folded() == word.folded()));
        written.name() == name.name()
            || (matches!(target, Target::Instance(_)) && is_part && name.len() <= rival.len())
    })
}

/// Whether the body that has a local already uses `name` for anything.
fn hides_something(snapshot: &Snapshot, local: Site, name: &[Word]) -> bool {
    let (Anchor::Head(item) | Anchor::Body(item)) = local.anchor else { return false };
    let db = snapshot.db();
    let others = occurrences(db, item).iter().filter(|found| found.target != Target::Local(local));
    let mut written = others
        .filter_map(|found| snapshot.locate(found.site))
        .map(|span| words(snapshot.text_of(span)).name());
    written.any(|written| written == name.name())
        || locals_of(db, item)
            .iter()
            .any(|other| other.site != Some(local) && other.name.name() == name.name())
}
