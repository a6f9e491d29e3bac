//! The order of the passes, and what the later ones do for each form of sentence.

use super::mistake::{Attempt, fail};
use super::naming::Passage;
use super::parse::sentence::{Sentence, Special, SpecialForm};
use super::settle::claims::Claim;
use super::steps::Stride;
use super::unmeant::likenesses;
use super::{Builder, Built, DeclarationWarning, SentenceProblem};
use crate::db::journal::Kept;
use crate::db::{Library, Story};
use crate::model::literals::{specified_kind, undivided_notations};
use crate::model::world::Vocabulary;
use crate::syntax::{Word, Words};

impl Builder<'_> {
    pub(super) fn build(&mut self) -> Built {
        let library = Story::get(self.db).library(self.db);
        self.once(|this| {
            this.declare_built_in_relations(library);
            this.declare_built_in_verbs();
        });
        self.name_all();
        self.create_all();
        self.settle_all();
        self.complete(library);
        self.publish()
    }

    fn create_all(&mut self) {
        self.for_each(Stride::Short, |this| &this.naming.passages, Self::create_from_passage);
        self.for_each(Stride::Long, |this| this.model.kinds.order(), Self::declare_understood);
        self.finish_relations();
        self.for_each(Stride::Long, |this| this.model.adjectives.order(), Self::finish_adjective);
        self.for_each(
            Stride::Short,
            |this| &this.model.table_definitions,
            Self::infer_column_kinds,
        );
    }

    fn create_from_passage(&mut self, passage: Passage) {
        match passage {
            Passage::Subheading => self.antecedents.pass_heading(),
            Passage::Break => self.antecedents.clear(),
            Passage::Unread => self.antecedents.lose(),
            Passage::Sentence(context, sentence) => {
                self.sentence = sentence.words().clone();
                self.antecedents.begin_sentence();
                self.attempt(context, |this| this.create_from(sentence.attached()));
                self.warn_of_stale_subject();
                self.assemble();
            }
        }
    }

    fn create_from(&mut self, sentence: Sentence) -> Attempt {
        match sentence {
            Sentence::Title(words) => self.claim(Claim::Title(words)),
            Sentence::Text(words) => {
                let subject = self.antecedents.subject(SentenceProblem::TextWithoutSubject)?;
                self.claim(Claim::Appearance(subject, words))
            }
            Sentence::Predication { subject, object, existential } => {
                self.assert_predication(&subject, &object, existential)
            }
            Sentence::Existence(things) => self.assert_existence(&things),
            Sentence::Possession { owner, object } => self.assert_possession(&owner, object),
            Sentence::Special(special) => self.create_from_special(special),
        }
    }

    fn create_from_special(&mut self, special: Special) -> Attempt {
        let Special { form, subject, object } = special;
        match form {
            SpecialForm::Relates => self.declare_relation(subject, object),
            SpecialForm::CanBe => self.declare_alternatives(subject, object),
            SpecialForm::Action => self.declare_action(subject, object),
            SpecialForm::Array => self.declare_array(subject, object),
            SpecialForm::Activity => self.declare_activity_on(subject, object),
            SpecialForm::Figure | SpecialForm::Sound => self.declare_medium(form, subject, object),
            SpecialForm::File => self.declare_file(subject, object),
            SpecialForm::UseOption => self.declare_use_option(subject, object),
            SpecialForm::Specifies => self.specify(subject, object),
            SpecialForm::IntoUnicode => self.name_character(subject, object),
            SpecialForm::IntoLanguage => self.translate_name(subject, object),
            SpecialForm::DefinedBy => self.define_by_table(subject, object),
            SpecialForm::Use => {
                self.use_parsing_options(object);
                self.claim(Claim::Special(special))
            }
            SpecialForm::SceneEnd { .. } => {
                self.declare_scene_end(special)?;
                self.claim(Claim::Special(special))
            }
            SpecialForm::IntoInter
            | SpecialForm::Test
            | SpecialForm::Release
            | SpecialForm::IndexMap
            | SpecialForm::Episode => self.claim(Claim::Special(special)),
            // The first pass has done all that these need.
            SpecialForm::Verb
            | SpecialForm::Plural
            | SpecialForm::Understand
            | SpecialForm::Listed
            | SpecialForm::NotListed
            | SpecialForm::SubstitutesFor
            | SpecialForm::DoesNothing
            | SpecialForm::Aside => Ok(()),
        }
    }

    /// `… specifies …`.
    fn specify(&mut self, subject: &[Word], object: &[Word]) -> Attempt {
        let Vocabulary { kinds, literals, .. } = &mut self.model.vocabulary;
        literals.specify(kinds, subject, object)?;
        for ignored in undivided_notations(subject) {
            let warning = DeclarationWarning::NotationsNotDivided { ignored: ignored.spelled() };
            self.warn(ignored, warning);
        }
        let factors = subject.around("times").map_or([&[][..]; 2], <[_; 2]>::from);
        for words in factors.into_iter().chain([specified_kind(object).0]) {
            self.model.kinds.parse_articled(words).inspect(|kind| self.mention(words, kind));
        }
        self.check_unit(object);
        Ok(())
    }

    /// The third pass's part in a special sentence.
    pub(super) fn settle_special(&mut self, special: Special) -> Attempt {
        let Special { form, subject, object } = special;
        match form {
            SpecialForm::Use => self.use_options(object),
            SpecialForm::SceneEnd { .. } => self.anchor_scene_end(special),
            SpecialForm::IntoInter => self.translate_into_inter(subject, object),
            SpecialForm::Test => self.declare_test(subject, object),
            SpecialForm::Release => self.release_along_with(object),
            SpecialForm::Episode => self.declare_episode(object),
            SpecialForm::IndexMap => self.check_map_hints(object),
            _ => fail(SentenceProblem::NoVerb),
        }
    }

    fn complete(&mut self, library: Library) {
        self.infer_kinds();
        self.for_each_subject(Self::check_inherited_facts);
        self.for_each_subject(Self::place_appearance);
        self.for_each_instance(Self::apply_implications);
        self.for_each_instance(Self::check_backdrop);
        self.for_each_instance(Self::place_object);
        self.for_each_instance(Self::complete_map);
        self.for_each_instance(Self::cut_any_ring);
        self.for_each_instance(Self::make_portable);
        self.once(Self::permit_chosen_player);
        self.for_each_subject(Self::check_facts);
        self.for_each(Stride::Long, |this| this.model.variables.order(), Self::check_variable);
        self.for_each(Stride::Long, |this| this.model.properties.order(), Self::check_property);
        self.check_relations();
        self.for_each_subject(Self::give_printed_name);
        if library != Library::Basic {
            self.once(Self::find_start);
        }
    }

    /// What has been built, apart from the stores that it was built in.
    fn publish(&mut self) -> Built {
        self.file_mentions();
        self.model.stores().into_iter().for_each(|store| store.publish());
        let mut model = self.model.clone();
        *model.scenes = self.scenes();
        model.add_indexes();
        let mut built = Built {
            model: model.into(),
            findings: Vec::new(),
            work_done: self.work_done,
            clashes: self.settlement.clashes(),
            mentions: self.filed_mentions.iter().cloned().collect(),
        };
        built.findings = self.mistakes.findings(likenesses::warnings(self.db, &built));
        built
    }
}
