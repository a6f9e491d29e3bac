//! The kinds, each under its parent.

use rustc_hash::FxHashMap;

use super::properties;
use crate::debug::counted;
use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Run, Section, line_of};
use crate::index::prose::Writer;
use crate::model::grammar::{Owner, grammar};
use crate::model::kinds::{Kind, KindGroup, KindId, Operation};
use crate::model::literals::{Notation, NotationPiece};
use crate::model::world::Subject;

/// The most instances that a kind's article names.
const INSTANCE_LIMIT: usize = 200;

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let kinds = &writer.model.kinds;
    let mut subkinds = FxHashMap::<KindId, Vec<KindId>>::default();
    let (objects, values): (Vec<_>, Vec<_>) =
        kinds.ids().filter(|&id| writer.is_listed(id)).partition(|&id| kinds.is_object(&id.into()));
    for (id, parent) in objects.into_iter().filter_map(|id| Some((id, kinds[id].parent?))) {
        subkinds.entry(parent).or_default().push(id);
    }
    let those = |is_wanted: &dyn Fn(KindId) -> bool| -> Vec<Entry> {
        values
            .iter()
            .filter(|&&id| is_wanted(id))
            .map(|&id| entry(writer, &FxHashMap::default(), id))
            .collect()
    };
    let is_base = |id: KindId| kinds[id].group == KindGroup::Base;
    let is_own = |id: KindId| !writer.is_library(writer.model.kind_details(id).site);
    vec![
        Section::new("Kinds of object", [entry(writer, &subkinds, KindId::OBJECT)]),
        Section::new("Kinds of value", those(&|id| is_base(id) && is_own(id))),
        Section::new("The library's kinds of value", those(&|id| is_base(id) && !is_own(id)))
            .folded(),
        Section::new("Kinds of kind, and ways to make kinds", those(&|id| !is_base(id))).folded(),
    ]
}

fn entry(writer: Writer<'_>, subkinds: &FxHashMap<KindId, Vec<KindId>>, id: KindId) -> Entry {
    let model = writer.model;
    let count = Some(model.arrangement.members(id).len()).filter(|count| *count > 0);
    let gist = count
        .filter(|_| model.kinds[id].group == KindGroup::Base)
        .map(|it| counted(it, "instance"));
    let children = subkinds.get(&id).into_iter().flatten().map(|&it| entry(writer, subkinds, it));
    let own = Entry::new(model.kinds[id].name.as_str(), gist, model.kind_details(id).site);
    Entry { children: children.collect(), ..own.about(Topic::Kind(id)) }
}

pub(super) fn article(writer: Writer<'_>, id: KindId) -> Vec<Block> {
    let (model, subject) = (writer.model, Subject::Kind(id));
    let above = model.kinds.ancestry(id).skip(1).filter(|&it| writer.is_listed(it));
    let notations = model.literals.notations_of(id).map(notation);
    let mut facts = vec![
        ("a kind of".to_owned(), Line::joined(above.map(|it| writer.kind(&it.into())), " › ")),
        ("plural".to_owned(), model.kinds[id].plural.as_str().into()),
        ("written as".to_owned(), Line::joined(notations, ", ")),
    ];
    facts.retain(|(_, line)| !line.words().is_empty());
    facts.extend(properties::values(writer, subject));
    let spellings =
        grammar(writer.db).lines(&Owner::Values(id)).iter().map(super::commands::written);
    vec![
        Block::Paragraph(specification(writer, id).into()),
        Block::Facts(facts),
        properties::allowed(writer, subject),
        Block::list("Arithmetic", products(writer, id)),
        properties::names(writer, subject),
        Block::list("Values understood as", spellings),
        Block::list("Instances", instances(writer, id)),
    ]
}

fn specification(writer: Writer<'_>, id: KindId) -> Option<Line> {
    let model = writer.model;
    let property = model.property(model.english.specification);
    let stated = property.and_then(|it| model.start.fact(Subject::Kind(id), it));
    let of_kit = || model.kinds.facts(&id.into()).specification.as_deref().map(Line::from);
    let stated = stated.map(|fact| writer.value(&fact.value, None).words().into());
    stated.or_else(|| of_kit().filter(|_| model.kind_details(id).site.is_none()))
}

/// With `n` for each number.
fn notation(notation: &Notation) -> Line {
    let piece = |piece: &NotationPiece| match piece {
        NotationPiece::Word(word) => Run::Plain(word.to_string()),
        NotationPiece::Symbol(symbol) => Run::Plain(symbol.to_string()),
        NotationPiece::Part(_) => Run::Aside("n".into()),
    };
    Line::joined(notation.words.iter().map(|word| Line(word.iter().map(piece).collect())), " ")
}

/// What a unit comes to when it is multiplied by each other unit, where that has a name.
fn products(writer: Writer<'_>, id: KindId) -> Vec<Line> {
    let (model, kinds) = (writer.model, &writer.model.kinds);
    let is_unit = |it: KindId| model.literals.notations_of(it).next().is_some();
    let others = kinds.ids().filter(|&other| is_unit(id) && is_unit(other));
    let lines = others.filter_map(|other| {
        let factors = [id, other].map(Kind::from);
        let product = kinds.arithmetic(Operation::Multiply, &factors[0], Some(&factors[1]))?;
        let [left, right] = factors.each_ref().map(|it| writer.kind(it));
        product.as_base().map(|_| line_of![left, " × ", right, " = ", writer.kind(&product)])
    });
    lines.collect()
}

fn instances(writer: Writer<'_>, id: KindId) -> Option<Line> {
    let members = writer.model.arrangement.members(id);
    let named = members.iter().take(INSTANCE_LIMIT).map(|&it| writer.instance(it));
    let more = members
        .len()
        .checked_sub(INSTANCE_LIMIT + 1)
        .map(|it| format!("and {} more", it + 1).into());
    (!members.is_empty()).then(|| Line::joined(named.chain(more), ", "))
}
