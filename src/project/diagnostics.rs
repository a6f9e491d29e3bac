//! Gathers the problems of every layer, and gives each its position.

use text_size::{TextRange, TextSize};

use super::allowances::{Allowances, check_allowable};
use super::outline::Blame;
use super::problem::ProjectProblem;
use super::{FileId, Fix, Place, Snapshot, Span};
use crate::bodies::{copy_notes, event_findings, flawed_items, notes_of, story_notes};
use crate::db::{Anchor, Db, Finding, Item, Kit, Site, Story};
use crate::diagnostic::{Message, Problem, Severity};
use crate::emit::inclusions::inclusion_findings;
use crate::emit::prepare_kit;
use crate::emit::template::template_findings;
use crate::model::batches::{Batch, batches};
use crate::model::responses::response_findings;
use crate::model::{arrays, equations, grammar, knows_all_names, phrases, rules, tables};
use crate::syntax::line_breaks;

/// How many errors are given before the rest are only counted, and likewise how many warnings.
const DIAGNOSTIC_LIMIT: usize = 1000;

/// A problem in words, at its position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// What is wrong, and how to mend it.
    pub message: Message,
    /// The words that are wrong.
    pub span: Span,
    /// The item whose checking found it, if it is of a body, cell or text.
    pub item: Option<Item>,
    /// What it clashes with.
    pub related: Option<Span>,
    /// Ways to mend it, the likeliest first. [`Project::mend`](super::Project::mend) finds more.
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    /// A problem that is of no item, and has nothing else to show.
    pub(crate) fn new(span: Span, problem: &impl Problem) -> Diagnostic {
        Diagnostic {
            message: problem.message(),
            span,
            item: None,
            related: None,
            fixes: Vec::new(),
        }
    }

    /// Whether it stops a build.
    pub fn is_error(&self) -> bool {
        self.message.severity == Severity::Error
    }
}

impl Snapshot {
    /// Where a problem of the story as a whole is shown.
    pub(super) fn start(&self) -> Span {
        start_of(self.main_file())
    }

    /// Everything that is wrong with the story, in order of file and position.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut report = self.source_report(&[]);
        report.check_media();
        report.finish()
    }

    /// The problems of the source as each layer found them, and not the slips that caused them.
    pub(super) fn unmended(&self) -> Vec<Diagnostic> {
        let mut report = self.source_report(Story::get(self.db()).kits(self.db()));
        report.put_in_order();
        report.diagnostics
    }

    /// What is wrong with the source, leaving aside the figures and sounds that it names.
    ///
    /// One thread builds the model, which all else waits for. The others can spend that time on `kits`.
    pub(super) fn source_report(&self, kits: &[Kit]) -> Report<'_> {
        let _span = tracing::info_span!("check").entered();
        let mut parts = vec![Part::Declarations];
        parts.extend(kits.iter().copied().map(Part::Kit));
        parts.extend(batches(self.db()).iter().copied().map(Part::Items));
        let flawed = self.for_each(&parts, check_part);
        let mut report = Report::of_reading(self);
        report.add_declared(declaration_findings(self.db()));
        flawed.into_iter().flatten().for_each(|item| report.add_item(item));
        report.add(&copy_notes(self.db()).findings);
        report.add(event_findings(self.db()));
        report
    }

    /// What is wrong with how the story reads and with its responses, which needs no model.
    pub(crate) fn reading_diagnostics(&self) -> Vec<Diagnostic> {
        let mut report = Report::of_reading(self);
        report.add(response_findings(self.db()));
        report.finish()
    }

    /// What [`Snapshot::diagnostics`] gives, but for the phrases, tables, bodies and texts of items
    /// other than these. After an edit to one of those, the time it takes does not grow with the story.
    pub(crate) fn diagnostics_within(
        &self,
        items: impl IntoIterator<Item = Item>,
    ) -> Vec<Diagnostic> {
        let mut report = self.report_within(items);
        report.check_media();
        report.finish()
    }

    pub(super) fn report_within(&self, items: impl IntoIterator<Item = Item>) -> Report<'_> {
        let mut report = Report::of_reading(self);
        report.add_declared(&sentence_findings(self.db()));
        for item in items {
            match item {
                Item::Table(table) => report.add_declared(&tables::findings_near(self.db(), table)),
                Item::Phrase(phrase) if knows_all_names(self.db()) => {
                    report.add_declared(&phrases::findings_near(self.db(), phrase))
                }
                _ => {}
            }
            report.add_item(item);
        }
        report
    }
}

#[derive(Clone, Copy)]
enum Part<'db> {
    Declarations,
    Kit(Kit),
    Items(Batch<'db>),
}

/// Gives those of the part's items in which something is wrong.
fn check_part(db: &impl Db, part: Part<'_>) -> Vec<Item> {
    match part {
        Part::Declarations => _ = declaration_findings(db),
        Part::Kit(kit) => prepare_kit(db, kit),
        Part::Items(batch) => return flawed_items(db, batch).to_vec(),
    }
    Vec::new()
}

fn worded(findings: &[Finding<impl Problem>]) -> Vec<Finding<Message>> {
    findings.iter().map(Finding::worded).collect()
}

/// What is wrong with the declarations that have no cells or bodies. After an edit to a cell or a
/// body, salsa need hardly look at these.
fn sentence_findings(db: &dyn Db) -> Vec<Finding<Message>> {
    let mut all = vec![
        worded(crate::model::findings(db)),
        worded(response_findings(db)),
        worded(inclusion_findings(db)),
        worded(template_findings(db)),
    ];
    if knows_all_names(db) {
        all.extend([
            worded(rules::findings(db)),
            worded(grammar::findings(db)),
            worded(equations::findings(db)),
        ]);
        all.push(arrays::findings(db));
        all.push(story_notes(db).findings.clone());
    }
    all.concat()
}

/// What is wrong with everything but bodies and texts.
#[salsa::tracked(returns(deref))]
fn declaration_findings(db: &dyn Db) -> Vec<Finding<Message>> {
    [sentence_findings(db), worded(tables::findings(db)), worded(phrases::findings(db))].concat()
}

pub(super) struct Report<'a> {
    snapshot: &'a Snapshot,
    allowances: Allowances<'a>,
    diagnostics: Vec<Diagnostic>,
    /// How many of each there have been, shown or not.
    errors: usize,
    warnings: usize,
}

impl<'a> Report<'a> {
    fn of_reading(snapshot: &'a Snapshot) -> Report<'a> {
        let allowances = Allowances::of(snapshot);
        let mut report =
            Report { snapshot, allowances, diagnostics: Vec::new(), errors: 0, warnings: 0 };
        for problem in &snapshot.map.setup.problems {
            report.push(snapshot.start(), problem);
        }
        for (blame, problem) in &snapshot.map.problems {
            let span = match *blame {
                Blame::Item(place) => snapshot.span_of(place),
                Blame::StartOf(file) => start_of(file),
            };
            report.push(span, problem);
        }
        snapshot.files().for_each(|file| report.add_syntax(file));
        report
    }

    /// What is found in a table or a phrase counts as that item's, so that it is looked for again.
    fn add_declared(&mut self, findings: &[Finding<impl Problem>]) {
        for finding in findings {
            let earlier = self.diagnostics.len();
            self.add(std::slice::from_ref(finding));
            let item = self.snapshot.part_of(finding.site.anchor).map(|(item, _)| item);
            let item = item.filter(|item| matches!(item, Item::Table(_) | Item::Phrase(_)));
            self.diagnostics[earlier..].iter_mut().for_each(|diagnostic| diagnostic.item = item);
        }
    }

    fn add_item(&mut self, item: Item) {
        let earlier = self.diagnostics.len();
        self.add(notes_of(self.snapshot.db(), item).map_or(&[], |notes| &notes.findings));
        self.diagnostics[earlier..].iter_mut().for_each(|diagnostic| diagnostic.item = Some(item));
    }

    fn add_syntax(&mut self, file: FileId) {
        let snapshot = self.snapshot;
        for (paragraph, slot) in snapshot.file(file).notable_slots() {
            for &code in &slot.allowed {
                let span = Span { file, range: code + slot.start };
                if let Err(problem) = check_allowable(snapshot.text_of(span)) {
                    self.push(span, &problem);
                }
            }
            // What a heading leaves out need not make sense.
            let items = (0..).zip(&slot.paragraph.items).filter(|(item, parsed)| {
                let is_marker = matches!(*parsed.item, crate::syntax::Item::BeginsHere(_));
                is_marker || snapshot.input_at(Place { file, paragraph, item: *item }).is_some()
            });
            let problems = items.flat_map(|(_, parsed)| &parsed.problems);
            for (range, problem) in slot.paragraph.problems.iter().chain(problems) {
                self.push(Span { file, range: *range + slot.start }, problem);
            }
        }
    }

    /// An extension's figures and sounds are for the stories that include it to supply.
    pub(crate) fn check_media(&mut self) {
        let location = self.snapshot.location();
        let is_story = !location.is_extension() && location.example_of.is_none();
        if is_story && location.materials.is_some() && knows_all_names(self.snapshot.db()) {
            self.add_media(&self.snapshot.media(), false);
        }
    }

    pub(super) fn has(&self, is_it: impl FnMut(&Diagnostic) -> bool) -> bool {
        self.diagnostics.iter().any(is_it)
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    fn push(&mut self, span: Span, problem: &impl Problem) -> Option<&mut Diagnostic> {
        let diagnostic = Diagnostic::new(span, problem);
        let count = match diagnostic.message.severity {
            Severity::Error => &mut self.errors,
            Severity::Note => &mut 0,
            severity if self.allowances.silence(severity, diagnostic.message.code, span) => {
                return None;
            }
            _ => &mut self.warnings,
        };
        *count += 1;
        (*count <= DIAGNOSTIC_LIMIT).then(|| self.diagnostics.push_mut(diagnostic))
    }

    /// With no site, the problem is of the story as a whole.
    pub(crate) fn add_at(&mut self, site: Option<Site>, problem: impl Problem) {
        match site {
            Some(site) => self.add(&[Finding::new(site, problem)]),
            None => drop(self.push(self.snapshot.start(), &problem)),
        }
    }

    /// For what the author has to mend even if somebody else's extension is the cause. It is then
    /// given at the start of the story, where it is heard and can be silenced.
    pub(crate) fn add_for_author(&mut self, site: Option<Site>, problem: impl Problem) {
        let cause = site.and_then(|site| self.snapshot.locate(site));
        let cause = cause.filter(|span| self.allowances.is_published(span.file));
        if cause.is_none() {
            return self.add_at(site, problem);
        }
        if let Some(diagnostic) = self.push(self.snapshot.start(), &problem) {
            diagnostic.related = cause;
        }
    }

    /// Whether a finding is a warning in a kit that is not the project's own.
    fn is_in_published_kit(&self, finding: &Finding<impl Problem>) -> bool {
        let Anchor::Kit(file) = finding.site.anchor else { return false };
        let (setup, path) = (&self.snapshot.map.setup, file.path(self.snapshot.db()));
        let is_own = setup.location.materials.as_ref().is_some_and(|it| path.starts_with(it));
        !is_own && !setup.options.all_warnings && finding.problem.message().severity.is_warning()
    }

    pub(crate) fn add(&mut self, findings: &[Finding<impl Problem>]) {
        let snapshot = self.snapshot;
        for finding in findings {
            if self.is_in_published_kit(finding) {
                continue;
            }
            let span =
                snapshot.locate(finding.site).or_else(|| snapshot.locate_in_template(finding.site));
            let Some(diagnostic) =
                self.push(span.unwrap_or_else(|| snapshot.start()), &finding.problem)
            else {
                continue;
            };
            diagnostic.related = finding.related.and_then(|site| snapshot.locate(site));
            let meant = span.zip(finding.suggestion.as_ref());
            diagnostic.fixes.extend(meant.map(|(span, meant)| Fix::changing(span, meant)));
            if let (Anchor::Kit(file), None) = (finding.site.anchor, span) {
                let (db, offset) = (snapshot.db(), finding.site.words.first.index as usize);
                let line =
                    1 + line_breaks(file.text(db)).take_while(|&after| after <= offset).count();
                let place = format!("{}, line {line}: ", file.path(db).display());
                diagnostic.message.headline.insert_str(0, &place);
            }
        }
    }

    fn put_in_order(&mut self) {
        let snapshot = self.snapshot;
        self.diagnostics.sort_by_cached_key(|Diagnostic { span, .. }| {
            (snapshot.files().position(|file| file == span.file), span.range.start())
        });
        // Two edited tables can both be near one mistake.
        let mut seen = rustc_hash::FxHashSet::default();
        self.diagnostics
            .retain(|it| seen.insert((it.span.file, it.span.range, it.message.headline.clone())));
    }

    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        let (snapshot, start) = (self.snapshot, self.snapshot.start());
        snapshot.map.mends.iter().for_each(|mend| mend.apply(&mut self.diagnostics));
        self.put_in_order();
        if let omitted @ 1.. = self.errors.saturating_sub(DIAGNOSTIC_LIMIT) {
            let problem = ProjectProblem::TooManyProblems { omitted };
            self.diagnostics.push(Diagnostic::new(start, &problem));
        }
        if let omitted @ 1.. = std::mem::take(&mut self.warnings).saturating_sub(DIAGNOSTIC_LIMIT) {
            self.push(start, &ProjectProblem::TooManyWarnings { omitted });
        }
        if let Some(cause) = snapshot.blame_release(&self.diagnostics) {
            return vec![cause];
        }
        snapshot.allow_for_template_kinds(&mut self.diagnostics);
        snapshot.allow_for_library(&mut self.diagnostics);
        self.diagnostics
    }
}

fn start_of(file: FileId) -> Span {
    Span { file, range: TextRange::empty(TextSize::new(0)) }
}
