//! The responses, with their wordings.

use crate::db::{Anchor, ResponseCue};
use crate::ide::responses::on_one_line;
use crate::index::Topic;
use crate::index::entry::{Entry, Run, Section, line_of};
use crate::index::prose::Writer;
use crate::model::responses::{current_text, named_rules, responses};
use crate::syntax::Words;

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let db = writer.db;
    let cues = named_rules(db).iter().flat_map(|(_, rule)| {
        let mut cues = responses(db, rule).to_vec();
        cues.sort_by_key(|cue| cue.letter(db));
        cues
    });
    let (kept, replaced): (Vec<_>, Vec<_>) =
        cues.partition(|&cue| current_text(db, cue) == cue.text(db));
    let mut sections =
        vec![Section::new("Replaced", replaced.into_iter().map(|cue| entry(writer, cue)))];
    sections.extend(writer.by_file(kept.into_iter().map(|cue| entry(writer, cue))));
    sections
}

fn entry(Writer { db, .. }: Writer<'_>, cue: ResponseCue) -> Entry {
    let (original, current) = (cue.text(db), current_text(db, cue));
    let former = (original != current)
        .then(|| line_of![" ", Run::Former(on_one_line(original.content(db)))]);
    let name = format!("{} response ({})", cue.rule(db).name(db).spelled(), cue.letter(db));
    let gist = line_of![Run::Text(on_one_line(current.content(db))), former];
    Entry::new(name, gist, Some(Anchor::Text(current).whole())).about(Topic::Response(cue))
}
