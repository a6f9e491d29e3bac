//! Reporting mistakes, once each.

use super::{
    Builder, Context, DeclarationProblem, DeclarationWarning, ModelProblem, SentenceProblem,
};
use crate::db::journal::{Log, Table, kept};
use crate::db::{Anchor, Finding, Site};
use crate::model::kinds::{Kind, Kinds};
use crate::model::world::{InstanceId, Subject};
use crate::syntax::{Word, WordSpan, Words};

/// The result of reading all or part of a sentence.
pub(super) type Attempt<T = ()> = Result<T, Mistake>;

/// Why a sentence was dropped.
pub(super) enum Mistake {
    Fresh(Box<Complaint>),
    /// It follows from one that has been reported.
    Repeated,
}

/// A problem in the sentence being read.
pub(super) struct Complaint {
    problem: ModelProblem,
    words: WordSpan,
    related: Option<Site>,
}

impl<P: Into<ModelProblem>> From<P> for Mistake {
    fn from(problem: P) -> Self {
        let problem = problem.into();
        Mistake::Fresh(Box::new(Complaint { problem, words: WordSpan::ALL, related: None }))
    }
}

/// Ways to say more of where a problem is.
pub(super) trait Locate: Into<Mistake> {
    /// Points at some words of the sentence, and not all of it.
    fn at(self, words: &[Word]) -> Mistake {
        amended(self.into(), |complaint| complaint.words = words.span())
    }

    /// Points also at what the sentence clashes with.
    fn against(self, related: impl Into<Option<Site>>) -> Mistake {
        amended(self.into(), |complaint| complaint.related = related.into())
    }
}

impl<T: Into<Mistake>> Locate for T {}

fn amended(mut mistake: Mistake, amend: impl FnOnce(&mut Complaint)) -> Mistake {
    if let Mistake::Fresh(complaint) = &mut mistake {
        amend(complaint);
    }
    mistake
}

/// Gives up on the sentence.
pub(super) fn fail<T>(mistake: impl Into<Mistake>) -> Attempt<T> {
    Err(mistake.into())
}

/// Gives up on the sentence unless something holds.
pub(super) fn require<M: Into<Mistake>>(holds: bool, mistake: impl FnOnce() -> M) -> Attempt {
    if holds { Ok(()) } else { fail(mistake()) }
}

/// The mistake of declaring a name that has a meaning already.
pub(super) fn taken(name: &[Word]) -> Mistake {
    SentenceProblem::NameTaken { name: name.spelled() }.at(name)
}

/// The mistake of declaring something by words that cannot be its name.
pub(super) fn unusable(name: &[Word], why: &'static str) -> Mistake {
    SentenceProblem::UnusableName { name: name.spelled(), why }.at(name)
}

/// The mistake of saying that what is of an `existing` kind is of another.
pub(super) fn incompatible(kinds: &Kinds, name: String, existing: &Kind, kind: &Kind) -> Mistake {
    let (existing, kind) = (kinds.a_name(existing), kinds.a_name(kind));
    DeclarationProblem::KindsIncompatible { name, existing, kind }.into()
}

#[derive(Default)]
pub(super) struct Mistakes {
    findings: Log<Finding<ModelProblem>>,
    /// Kept apart from the mistakes, since nothing is dropped or excused on their account.
    warnings: Log<Finding<ModelProblem>>,
    /// The sentences that have had a mistake reported.
    faulty: Table<Anchor, ()>,
    /// The instances that those sentences mention, of which too little may therefore be known.
    doubtful: Table<InstanceId, ()>,
}

kept!(Mistakes { findings, warnings, faulty, doubtful });

impl Mistakes {
    pub(crate) fn starting_with(findings: Vec<Finding<ModelProblem>>) -> Mistakes {
        let mut mistakes = Mistakes::default();
        findings.into_iter().for_each(|finding| mistakes.findings.push(finding));
        mistakes
    }

    pub(crate) fn count(&self) -> usize {
        self.findings.len()
    }

    pub(crate) fn is_faulty(&self, sentence: Anchor) -> bool {
        self.faulty.contains_key(&sentence)
    }

    /// The mistakes, and then the warnings with some `more`. A sentence that has a mistake needs no
    /// warning as well.
    pub(crate) fn findings(
        &self,
        more: impl IntoIterator<Item = Finding<ModelProblem>>,
    ) -> Vec<Finding<ModelProblem>> {
        let mut warnings: Vec<_> = self.warnings.iter().cloned().chain(more).collect();
        warnings.dedup();
        warnings.retain(|it| !self.is_faulty(it.site.anchor));
        self.findings.iter().cloned().chain(warnings).collect()
    }
}

impl Builder<'_> {
    /// Does some work on a sentence, and reports it if that fails.
    pub(super) fn attempt<T>(
        &mut self,
        context: Context,
        work: impl FnOnce(&mut Self) -> Attempt<T>,
    ) -> Option<T> {
        self.now = context;
        work(self).map_err(|mistake| self.report_at(context.anchor.whole(), mistake)).ok()
    }

    /// Reports a mistake in the sentence being read, which can go on being read.
    pub(super) fn report(&mut self, mistake: impl Into<Mistake>) {
        self.report_at(self.site(), mistake);
    }

    /// Reports a mistake, unless its sentence has had one already.
    pub(super) fn report_at(&mut self, site: Site, mistake: impl Into<Mistake>) {
        if self.mistakes.faulty.insert(site.anchor, ()).is_none()
            && let Mistake::Fresh(complaint) = mistake.into()
        {
            let Complaint { problem, words, related } = *complaint;
            let site = if words == WordSpan::ALL { site } else { Site { words, ..site } };
            let suggestion = self.suggestion(&problem);
            self.mistakes.findings.push(Finding {
                related,
                suggestion,
                ..Finding::new(site, problem)
            });
        }
    }

    /// Warns of some words of the sentence being read.
    pub(super) fn warn(&mut self, words: &[Word], warning: DeclarationWarning) {
        self.warn_at(self.now.anchor.at(words), warning);
    }

    /// A sentence that is read once for each of a kind is warned of only the first time.
    pub(super) fn warn_at(&mut self, site: Site, warning: DeclarationWarning) {
        if self.now.assembling.is_none() {
            self.mistakes.warnings.push(Finding::new(site, warning.into()));
        }
    }

    /// Reports something about an instance at `site`, or failing that where it was made, unless an
    /// earlier mistake may be the cause.
    pub(super) fn report_on(
        &mut self,
        instance: InstanceId,
        site: impl Into<Option<Site>>,
        mistake: impl Into<Mistake>,
    ) {
        if !self.is_misbegotten(instance)
            && self.mistakes.doubtful.insert(instance, ()).is_none()
            && let Some(site) = site.into().or(self.model.instances[instance].site)
        {
            self.report_at(site, mistake);
        }
    }

    /// Whether an earlier mistake may have left too little known of the instance.
    pub(super) fn is_in_doubt(&self, instance: InstanceId) -> bool {
        self.is_misbegotten(instance) || self.mistakes.doubtful.contains_key(&instance)
    }

    /// Whether the instance, or its kind, was made by a sentence with a mistake.
    pub(super) fn is_misbegotten(&self, instance: InstanceId) -> bool {
        (self.model.lineage(Subject::Instance(instance)))
            .filter_map(|subject| self.model.site_of(subject))
            .any(|site| self.mistakes.is_faulty(site.anchor))
    }

    /// Takes note that a sentence about these instances has failed, and tells how to report it.
    pub(super) fn excuse(&mut self, mistake: Mistake, instances: Vec<InstanceId>) -> Mistake {
        let is_repeated = instances.iter().any(|&instance| self.is_misbegotten(instance));
        instances.into_iter().for_each(|it| _ = self.mistakes.doubtful.insert(it, ()));
        if is_repeated { Mistake::Repeated } else { mistake }
    }
}
