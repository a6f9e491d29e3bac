//! Making the instances, kinds and variables that a sentence names for the first time.

use crate::db::Label;
use crate::model::assertions::mistake::{Attempt, Locate, fail, incompatible, require, unusable};
use crate::model::assertions::parse::description::Description;
use crate::model::assertions::parse::sentence::Mood;
use crate::model::assertions::parse::term::{Form, Term, varying_kind};
use crate::model::assertions::{Builder, DeclarationProblem, DeclarationWarning, SentenceProblem};
use crate::model::kinds::{Kind, KindId};
use crate::model::nouns::structure::split_article;
use crate::model::world::{
    Instance, InstanceId, Meaning, Subject, Value, Variable, VariableId, VariableScope,
};
use crate::syntax::{self, Word, Words};

/// Far more than any story has, and few enough that a runaway assembly stops soon.
pub(in crate::model::assertions) const MAX_INSTANCES: usize = 200_000;

/// The values of the kind `natural language`.
const LANGUAGES: [&str; 6] = ["English", "French", "German", "Italian", "Spanish", "Swedish"];

/// What an unknown name is to be made into, going by the rest of its sentence.
#[derive(Clone)]
pub(crate) enum Wanted {
    /// An object, a named value, a rulebook or an activity.
    Value(Kind),
    KindOf(KindId),
    Variable(Kind, VariableScope),
    /// Nothing: it must turn out to be a value of some kind that cannot be made this way.
    Existing,
}

pub(crate) const AN_OBJECT: Wanted = Wanted::Value(Kind::OBJECT);

/// Checks that words will do as the name of something new.
pub(crate) fn check_name(name: &[Word]) -> Attempt {
    let reserved = ["condition/conditions", "storage/storages", "variable/variables"];
    let why = match name {
        [only] if only.is_article() => "it is only an article",
        [first, ..] if first.is(",") => "it starts with a comma",
        [.., last] if last.is(",") => "it ends with a comma",
        _ if name.iter().any(Word::is_quoted) => "it has a quoted text in it",
        _ if name.iter().any(|word| word.is_any(&["(", ")", ""])) => "it has brackets in it",
        _ if name.around("when/while").is_some() => "it has `when` or `while` in it",
        _ if reserved.iter().any(|word| name.are(word)) => "the language uses that word",
        _ => return Ok(()),
    };
    fail(unusable(name, why))
}

/// The same, for a name that must also never be taken for a list.
pub(crate) fn check_plain_name(name: &[Word]) -> Attempt {
    let why = match name {
        [only] if only.is_article() => "it is only an article",
        _ if name.iter().any(Word::is_quoted) => "it has a quoted text in it",
        _ if name.iter().any(|word| word.is_any(&["(", "{", ",", ""])) => {
            "it has punctuation in it"
        }
        _ if name.around("with/having/and/or").is_some() => "it would be read as several things",
        _ => return Ok(()),
    };
    fail(unusable(name, why))
}

impl Builder<'_> {
    /// Makes whatever either side of a sentence names that does not exist yet.
    pub(super) fn create_sides<'w>(
        &mut self,
        left: &mut Term<'w>,
        right: &mut Term<'w>,
    ) -> Attempt {
        let (for_left, for_right) = match (&left.form, &right.form) {
            (_, Form::Related(predicate, _)) => self.wanted_by(*predicate),
            (Form::Related(predicate, _), _) => self.wanted_by(predicate.reverse()),
            _ => (self.wanted_opposite(right), self.wanted_opposite(left)),
        };
        self.create(left, &for_left)?;
        self.create(right, &for_right)
    }

    /// What a name is if it stands across `is` from `term`.
    fn wanted_opposite(&mut self, term: &Term) -> Wanted {
        let scope = match self.now.mood {
            Mood::Initially => Some(VariableScope::Global),
            Mood::Always => Some(VariableScope::Constant),
            _ => None,
        };
        if let Some(scope) = scope
            && let Ok(value) = self.value_of(term, None)
        {
            // The model does not read a phrase's header, and so cannot tell its kind.
            let kind = match value {
                Value::Phrase(_) => Kind::phrase([Kind::VALUE], Kind::VALUE),
                _ => self.model.kind_of(&value),
            };
            return Wanted::Variable(kind, scope);
        }
        match &term.form {
            Form::List(items) => {
                let is_telling = |item: &&Term| {
                    matches!(&item.head().form, Form::Described(it) if it.kind.is_some())
                        || matches!(item.head().form, Form::KindOf(_) | Form::Varying(_))
                };
                items.iter().find(is_telling).map_or(AN_OBJECT, |item| self.wanted_opposite(item))
            }
            Form::With(head, _) => self.wanted_opposite(head),
            Form::Described(Description { kind: Some(kind), .. }) => Wanted::Value(kind.clone()),
            Form::Varying(kind) => {
                if *kind == Kind::UNKNOWN {
                    let words = varying_kind(term.words).unwrap_or(term.words).without_article();
                    self.report(SentenceProblem::NotAKind { words: words.spelled() }.at(words));
                }
                Wanted::Variable(kind.clone(), VariableScope::Global)
            }
            Form::KindOf(parent) => Wanted::KindOf(self.parent_kind(parent).unwrap_or_else(|it| {
                self.report(it);
                self.model.notables.thing.unwrap_or(KindId::OBJECT)
            })),
            Form::PropertyOf(property, _) | Form::Value(Value::Property(property)) => {
                self.wanted_for(&self.model.properties[*property].kind())
            }
            Form::Variable(variable) => self.wanted_for(&self.model.variables[*variable].kind),
            _ => AN_OBJECT,
        }
    }

    /// What a name is if it is given as a value of this kind.
    pub(crate) fn wanted_for(&self, kind: &Kind) -> Wanted {
        let may_be_object = self.model.kinds.is_object(kind) || *kind == Kind::UNKNOWN;
        if may_be_object { AN_OBJECT } else { Wanted::Existing }
    }

    /// The kind named after `a kind of`.
    pub(super) fn parent_kind(&self, parent: &Term) -> Attempt<KindId> {
        let words = parent.words;
        match &parent.form {
            Form::Described(Description { kind: Some(kind), .. }) => match kind.as_base() {
                Some(id) if id == KindId::VALUE || self.model.kinds.is_object(kind) => Ok(id),
                _ => fail(DeclarationProblem::KindOfValue { kind: parent.spelled() }.at(words)),
            },
            _ => fail(SentenceProblem::NotAKind { words: parent.spelled() }.at(words)),
        }
    }

    pub(crate) fn create(&mut self, term: &mut Term, wanted: &Wanted) -> Attempt {
        match &mut term.form {
            Form::Unknown if matches!(wanted, Wanted::Existing) => {}
            Form::Unknown => term.form = self.create_named(term.words, wanted)?,
            // `A number called the tally is initially 0`.
            Form::Called(what, name)
                if let (Form::Described(described), Wanted::Variable(_, scope)) =
                    (&what.form, wanted)
                    && let Some(kind) = described.bare_kind()
                    && self.now.mood != Mood::Plain =>
            {
                term.form = self.create_named(name, &Wanted::Variable(kind.clone(), *scope))?
            }
            Form::Called(description, name) => term.form = self.create_called(description, name)?,
            Form::List(items) => items.iter_mut().try_for_each(|item| self.create(item, wanted))?,
            Form::Related(_, object)
                if matches!(object.form, Form::Unknown)
                    && self.is_described_in_place(object.words) =>
            {
                let problem = SentenceProblem::DescribedInPlace { words: object.spelled() };
                return fail(problem.at(object.words));
            }
            Form::With(head, _) | Form::Related(_, head) => self.create(head, wanted)?,
            Form::PropertyOf(_, owner) => self.create(owner, &AN_OBJECT)?,
            _ => {}
        }
        Ok(())
    }

    /// `a closed box called the crate`.
    fn create_called<'w>(&mut self, what: &mut Term<'w>, words: &'w [Word]) -> Attempt<Form<'w>> {
        match &what.head().form {
            Form::Described(Description { count: Some(2..), .. }) => {
                return fail(SentenceProblem::SeveralCalled.at(what.words));
            }
            Form::Described(Description { kind: Some(_), .. }) | Form::Varying(_) => {}
            _ => return fail(SentenceProblem::CalledWithoutKind { words: what.spelled() }),
        }
        let outer_mood = std::mem::replace(&mut self.now.mood, Mood::Plain);
        let wanted = self.wanted_opposite(what);
        let made = self.create_named(words, &wanted).and_then(|form| {
            let mut made = Term { words, form };
            self.predicate(&mut made, what)?;
            Ok(made)
        });
        self.now.mood = outer_mood;
        let made = made?;
        if let Some(object) = made.instance().filter(|&it| self.model.is_a(it, KindId::OBJECT))
            && split_article(words).0.is_some_and(|article| article.is("the"))
        {
            self.give_definite_article(object);
        }
        Ok(made.form)
    }

    fn create_named<'w>(&mut self, words: &'w [Word], wanted: &Wanted) -> Attempt<Form<'w>> {
        require(!self.now.mood.is_negative(), || SentenceProblem::NegativeCreation.at(words))?;
        let (article, name) = split_article(words);
        // A name may give its grammatical gender, which matters only in other languages.
        let name = name.before("( m/f/n )").filter(|name| !name.is_empty()).unwrap_or(name);
        if name.inside("{").is_some() {
            return self.read_value(words, None).map(Form::Value);
        }
        check_name(name)?;
        if name.are("nothing") {
            self.warn(name, DeclarationWarning::CalledNothing);
        }
        self.check_new_name(words, wanted);
        let form = self.create_as(article, name, wanted)?;
        match &form {
            Form::Described(Description { kind: Some(kind), .. }) => self.mention(name, kind),
            _ => self.mention_term(&Term { words: name, form: form.clone() }),
        }
        Ok(form)
    }

    fn create_as<'w>(
        &mut self,
        article: Option<&Word>,
        name: &[Word],
        wanted: &Wanted,
    ) -> Attempt<Form<'w>> {
        Ok(match wanted {
            Wanted::Existing => Form::Unknown,
            Wanted::KindOf(parent) => {
                let kind = self.new_kind(name, *parent);
                self.form_of(Subject::Kind(kind))
            }
            Wanted::Variable(kind, scope) => {
                let variable = self.new_variable(name, kind.clone(), *scope);
                self.check_variable_kind(kind)?;
                Form::Variable(variable)
            }
            Wanted::Value(kind) => Form::Value(match kind.head() {
                _ if self.model.kinds.is_object(kind) => {
                    Value::Instance(self.object_called(article, name)?)
                }
                KindId::RULEBOOK => Value::Rulebook(self.declare_rulebook(name, kind)?),
                KindId::ACTIVITY => Value::Activity(self.declare_activity(name, kind)?),
                _ => Value::Instance(self.new_named_value(name, kind)?),
            }),
        })
    }

    fn check_variable_kind(&self, kind: &Kind) -> Attempt {
        fn has_topic(kind: &Kind) -> bool {
            *kind == Kind::TOPIC || kind.terms().iter().any(has_topic)
        }
        let kinds = &self.model.kinds;
        let is_empty_list = kind.term_of(KindId::LIST) == Some(&Kind::NIL);
        let is_storable = kinds.is_definite(kind) && !has_topic(kind) && !is_empty_list;
        require(is_storable, || DeclarationProblem::CannotHold { kind: kinds.a_name(kind) })
    }

    /// The object with exactly this name, which is made if there is none.
    fn object_called(&mut self, article: Option<&Word>, name: &[Word]) -> Attempt<InstanceId> {
        if let Some(object) = self.model.object_named(name, self.now.vantage)
            && self.model.instances[object].name.name() == name.name()
        {
            return Ok(object);
        }
        let object = self.new_instance(name, KindId::OBJECT)?;
        let notables = &self.model.notables;
        match article {
            None => self.suppose(object, notables.proper_named, Value::truth(true)),
            Some(article) if article.is("some") => {
                self.suppose(object, notables.plural_named, Value::truth(true));
            }
            Some(_) => {}
        }
        Ok(object)
    }

    /// A value that a sentence names, for a kind that may not be able to have one.
    fn new_named_value(&mut self, name: &[Word], kind: &Kind) -> Attempt<InstanceId> {
        let id = kind.head();
        let why = if matches!(id, KindId::FIGURE | KindId::SOUND | KindId::EXTERNAL_FILE) {
            "it is declared together with its file"
        } else if self.is_defined_by_table(id) {
            "its values are defined by a table"
        } else if self.model.kinds.is_protocol(kind) || !self.model.kinds.make_enumeration(id) {
            "its values do not have names"
        } else {
            return self.new_instance(name, id);
        };
        let (words, kind) = (name.spelled(), self.model.kinds.name(kind));
        fail(DeclarationProblem::NoNewValues { name: words, kind, why }.at(name))
    }

    /// Makes an object, or a value of an enumeration. `name` may be empty.
    pub(crate) fn new_instance(&mut self, name: &[Word], kind: KindId) -> Attempt<InstanceId> {
        // To depend on the count would be to depend on every instance that is made earlier.
        let made = self.model.instances.order();
        require(made.glimpse_length(&()) < MAX_INSTANCES || made.len() < MAX_INSTANCES, || {
            SentenceProblem::TooManyThings { limit: MAX_INSTANCES }
        })?;
        let is_object = self.model.kinds.is_within(kind, KindId::OBJECT);
        let ordinal = if is_object { 0 } else { self.model.kind_details(kind).values.len() + 1 };
        let instance = Instance {
            kind: if is_object { KindId::OBJECT } else { kind },
            ordinal: ordinal as u32,
            translation: None,
        };
        let label = match name {
            [] => Label::new(&self.model.kinds[kind].name),
            _ => Label::new(name.name().as_str()),
        };
        let site = self.site_of(name);
        let id = self.model.instances.declare_labelled(label, name, site, instance);
        if is_object {
            self.model.object_names.add_object(name, id, self.now.vantage);
            self.settlement.note_making(id, self.now.vantage);
            if name.are(self.model.english.yourself) {
                self.model.notables.yourself.get_or_insert(id);
            }
        } else {
            self.enumerate(id, name);
        }
        self.generalise_to(id);
        self.set_kind(id, kind)?;
        Ok(id)
    }

    fn enumerate(&mut self, value: InstanceId, name: &[Word]) {
        let kind = self.model.instances[value].kind;
        let details = &mut self.model.kind_details[kind];
        details.values.push(value);
        if let Some(property) = details.namesake {
            self.use_as_adjective(value, property);
        }
        if !self.declarations.is_condition(kind) {
            self.name_constant(name.without_article().name(), Value::Instance(value));
        }
        if kind == KindId::SCENE {
            self.declare_scene(value);
        }
    }

    /// Narrows the kind of an instance. Saying less than is known already changes nothing.
    pub(crate) fn set_kind(&mut self, instance: InstanceId, kind: KindId) -> Attempt {
        let (kinds, existing) = (&self.model.kinds, self.model.instances[instance].kind);
        if kinds.is_within(existing, kind) {
            return Ok(());
        }
        if !kinds.is_within(kind, existing) {
            let problem =
                incompatible(kinds, self.name_of(instance), &existing.into(), &kind.into());
            let earlier = self.settlement.kind_site(instance);
            return fail(problem.against(earlier.or(self.model.instances[instance].site)));
        }
        self.model.instances[instance].kind = kind;
        self.generalise_to(instance);
        self.notice_kind(instance, existing)
    }

    pub(crate) fn new_kind(&mut self, name: &[Word], parent: KindId) -> KindId {
        let root = if parent == KindId::VALUE { parent } else { KindId::OBJECT };
        let kind = self.add_kind_with_plurals(name, root);
        self.model.kinds.add_name(kind, name.without_article().name());
        self.model.kind_details[kind].site = self.site_of(name);
        if root == KindId::OBJECT {
            self.model.note_kind(&name.name(), kind);
            if let Err(mistake) = self.set_parent(kind, parent) {
                self.report(mistake);
            }
        } else if name.are(self.model.english.natural_language) {
            self.model.kinds.make_enumeration(kind);
            for language in LANGUAGES {
                let name = [language, "language"].map(Word::plain);
                _ = self.new_instance(&name, kind);
            }
        }
        kind
    }

    /// Makes one kind of object a kind of another.
    pub(super) fn set_parent(&mut self, kind: KindId, parent: KindId) -> Attempt {
        let (kinds, notables) = (&self.model.kinds, &self.model.notables);
        let is_under = |ancestor| self.model.is_within(parent, ancestor);
        let roots = [notables.thing, notables.room, notables.direction, notables.region];
        let rivals = [[notables.container, notables.supporter], [notables.door, notables.backdrop]];
        let is_adrift = (roots.contains(&Some(kind)) && parent != KindId::OBJECT)
            || is_under(notables.direction)
            || rivals.iter().any(|&[one, other]| {
                (Some(kind) == one && is_under(other)) || (Some(kind) == other && is_under(one))
            });
        require(!is_adrift, || DeclarationProblem::KindAdrift {
            kind: kinds.name(&kind.into()),
            parent: kinds.name(&parent.into()),
        })?;
        self.model.kinds.set_parent(kind, parent)?;
        if self.is_peopled(kind) {
            self.note_peopled(parent);
        }
        Ok(())
    }

    pub(crate) fn new_variable(
        &mut self,
        name: &[Word],
        kind: Kind,
        scope: VariableScope,
    ) -> VariableId {
        let key = name.without_article().name();
        let is_bibliographic =
            !scope.is_shared() && self.model.english.bibliographic().contains(&key.as_str());
        let understood =
            name.without_article().before("understood").and_then(|it| self.model.kinds.parse(it));
        let scope = match scope {
            _ if is_bibliographic => VariableScope::Constant,
            VariableScope::Global
                if understood
                    .is_some_and(|it| it == kind && self.model.kinds.is_understandable(&it)) =>
            {
                VariableScope::Understood
            }
            _ => scope,
        };
        let variable = Variable { kind, scope, translation: None, matched_as: None };
        let site = self.site_of(name).filter(|_| scope != VariableScope::Understood);
        let id = self.model.variables.declare(name, site, variable);
        if key.as_str() == self.model.english.player && scope == VariableScope::Global {
            self.model.notables.player = Some(id);
        }
        self.model.names.add(key, Meaning::Variable(id));
        id
    }

    /// Gives a kind that the player can type its variable, such as `the number understood`.
    pub(crate) fn declare_understood(&mut self, kind: KindId) {
        if self.model.kinds.has(kind) && self.model.kinds.is_understandable(&kind.into()) {
            let name = syntax::words(&format!("{} understood", self.model.kinds[kind].name));
            if kind != KindId::INTERMEDIATE && self.model.variable_named(&name).is_none() {
                self.new_variable(&name, kind.into(), VariableScope::Understood);
            }
        }
    }
}
