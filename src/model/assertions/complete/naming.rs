//! The printed names and articles that objects and kinds have when the source gives them none.

use crate::model::assertions::{Builder, SentenceProblem};
use crate::model::kinds::KindId;
use crate::model::world::{Certainty, Fact, InstanceId, PropertyId, Subject, TextValue, Value};
use crate::syntax::{Word, Words};

impl Builder<'_> {
    /// Makes an object `the` so-and-so even where others would be `a`.
    pub(crate) fn give_definite_article(&mut self, object: InstanceId) {
        self.suppose(object, self.model.notables.indefinite_article, Value::plain_text("the"));
    }

    /// `Cleopatra's nose` is a proper name because `Cleopatra` is, and `your nose` is one anyway.
    pub(crate) fn share_articles(&mut self, owner: InstanceId, part: InstanceId, is_yours: bool) {
        let (model, notables) = (&self.model, &self.model.notables);
        let (proper, article) = (notables.proper_named, notables.indefinite_article);
        let subject = Subject::Instance(self.divert(owner));
        let is_proper = is_yours
            || !model.is_a(owner, KindId::OBJECT)
            || proper.is_some_and(|proper| model.has(subject, proper));
        if let Some(fact) = article.and_then(|article| model.fact(subject, article)) {
            self.suppose(part, article, fact.value.clone());
        }
        if is_proper {
            self.suppose(part, proper, Value::truth(true));
        }
    }

    pub(crate) fn give_printed_name(&mut self, subject: Subject) {
        if !self.model.is_within(self.model.kind_of_subject(subject), KindId::OBJECT) {
            return;
        }
        let (property, text) = match subject {
            Subject::Instance(object) => {
                let name = &self.model.instances[object].name;
                if name.iter().any(|word| word.is(",")) {
                    let (name, why) = (name.spelled(), "it has a comma in it");
                    self.report_on(object, None, SentenceProblem::UnusableName { name, why });
                }
                let singular = self.model.notables.printed_name;
                (singular, singular.and_then(|property| self.printed_name(object, property)))
            }
            Subject::Kind(kind) => {
                let plural = self.model.property(self.model.english.printed_plural_name);
                (plural, plural.and_then(|property| self.printed_plural(kind, property)))
            }
        };
        if let (Some(property), Some(text)) = (property, text) {
            let fact = Fact::supplied(property, Value::Text(text), Certainty::Certain);
            self.model.start.facts[subject].push(fact);
        }
    }

    /// `None` if the source gives one.
    fn printed_name(&self, object: InstanceId, property: PropertyId) -> Option<TextValue> {
        let model = &self.model;
        let is_given = |it| {
            model.fact(Subject::Instance(it), property).is_some_and(|fact| fact.site.is_some())
        };
        if is_given(object) {
            return None;
        }
        // A part follows its owner through any change of printed name.
        if let Some(&(owner, kind)) = model.namesakes.get(&object)
            && model.is_a(owner, KindId::OBJECT)
            && is_given(owner)
        {
            return Some(TextValue::Possessive { owner, part: model.kinds[kind].name.clone() });
        }
        let instance = &model.instances[object];
        let mut words: Vec<_> =
            instance.name.iter().map(Word::spelling).map(|it| it.as_str()).collect();
        match words.first_mut() {
            None => words.push(&model.kinds[instance.kind].name),
            Some(first @ &mut "Your") if !model.is_a(object, model.notables.room) => {
                *first = "your"
            }
            Some(_) => {}
        }
        Some(TextValue::Plain(words.join(" ").into()))
    }

    /// Things in general have none, or unlike things would be listed together; nor have rooms.
    fn printed_plural(&self, kind: KindId, property: PropertyId) -> Option<TextValue> {
        let (model, notables) = (&self.model, &self.model.notables);
        let needs_none = kind == KindId::OBJECT
            || Some(kind) == notables.thing
            || model.is_within(kind, notables.room)
            || model.start.fact(Subject::Kind(kind), property).is_some();
        (!needs_none).then(|| TextValue::Plain(model.kinds[kind].plural.clone()))
    }
}
