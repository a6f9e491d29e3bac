//! The relations and the verbs.

use crate::index::Topic;
use crate::index::entry::{Block, Entry, Line, Run, Section, line_of};
use crate::index::prose::Writer;
use crate::model::world::{Declared, Relation, RelationForm, RelationId, Shape, Verb};
use crate::syntax::Words;

pub(super) fn sections(writer: Writer<'_>) -> Vec<Section> {
    let model = writer.model;
    let relations = model.relations.iter().filter(|it| !it.name.is_empty()).map(|it| {
        Entry::new(it.name.spelled(), terms(writer, it), it.site).about(Topic::Relation(it.id))
    });
    let verbs = model
        .verbs
        .iter()
        .map(|it| Entry::new(format!("to {}", it.name.spelled()), meaning(writer, it), it.site));
    let is_own = |entry: &Entry| !writer.is_library(entry.site);
    let (own_relations, relations): (Vec<_>, Vec<_>) = relations.partition(is_own);
    let (own_verbs, verbs): (Vec<_>, Vec<_>) = verbs.partition(is_own);
    vec![
        Section::new("Relations", own_relations),
        Section::new("Verbs", own_verbs),
        Section::new("The library's relations", relations),
        Section::new("The library's verbs", verbs).folded(),
    ]
}

fn terms(Writer { model, .. }: Writer<'_>, relation: &Relation) -> String {
    let kind = relation.kind();
    let [one, many] = [false, true].map(|is_plural| {
        [0, 1].map(|term| match is_plural {
            true => model.kinds.plural_name(&kind.terms()[term]),
            false => model.kinds.name(&kind.terms()[term]),
        })
    });
    let RelationForm::Stored { shape, .. } = relation.form else { return many.join(" to ") };
    match shape {
        Shape::OneToOne => format!("one {} to one {}", one[0], one[1]),
        Shape::OneToVarious => format!("one {} to various {}", one[0], many[1]),
        Shape::VariousToOne => format!("various {} to one {}", many[0], one[1]),
        Shape::VariousToVarious => format!("various {} to various {}", many[0], many[1]),
        Shape::SymmetricOneToOne => format!("one {} to another", one[0]),
        Shape::SymmetricVarious => format!("{} to each other", many[0]),
        Shape::Equivalence => format!("{} to each other in groups", many[0]),
    }
}

fn meaning(Writer { model, .. }: Writer<'_>, verb: &Declared<Verb>) -> Line {
    let parts = verb.conjugation.parts();
    let forms = [&parts.singular, &parts.past, &parts.past_participle, &parts.present_participle];
    let forms =
        (parts.infinitive != "be").then(|| format!("{} ", forms.map(|it| it.as_str()).join(", ")));
    let relation = verb.meaning.map(|predicate| {
        let relation = &model.relations[predicate.relation];
        let name = match relation.form {
            RelationForm::Setting(it) => {
                format!("the {} property", model.properties[it].name.spelled()).into()
            }
            _ if relation.name.is_empty() => "a relation with no name".into(),
            _ => Line::from(Run::Link(relation.name.spelled(), Topic::Relation(relation.id))),
        };
        line_of!["→ ", predicate.reversed.then_some("reversed "), name]
    });
    line_of![forms, relation]
}

pub(super) fn article(writer: Writer<'_>, id: RelationId) -> Vec<Block> {
    let (model, relation) = (writer.model, &writer.model.relations[id]);
    let kinds = Line::joined(relation.kind().terms().iter().map(|it| writer.kind(it)), " to ");
    let mut facts = vec![("relates".to_owned(), kinds)];
    if let RelationForm::Conditional { condition, .. } = &relation.form {
        facts.push(("when".into(), Run::Quote(condition.site()).into()));
    }
    let verbs = model.verbs.iter().filter_map(|verb| {
        let is_reversed = verb.meaning.filter(|it| it.relation == id)?.reversed;
        Some(line_of![
            format!("to {}", verb.name.spelled()),
            is_reversed.then(|| Run::Aside(" reversed".into())),
            verb.site
        ])
    });
    let pairs = model.start.pairs[id].iter();
    let pairs = pairs.map(|pair| Line::joined(pair.iter().map(|it| writer.value(it, None)), " → "));
    vec![Block::Facts(facts), Block::list("Verbs", verbs), Block::list("When play begins", pairs)]
}
