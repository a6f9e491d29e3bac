//! What follows `say`, and the substitutions of texts.

use std::sync::Arc;

use smol_str::SmolStr;

use crate::bodies::BodyProblem;
use crate::bodies::checker::{Checker, Extent, Owner};
use crate::bodies::tree::{Argument, Expr, LocalId, Node, Said, SayTerm, Segment, Substitution};
use crate::bodies::warning::{Difference, Slip};
use crate::db::{Db, ResponseCue};
use crate::model::mentions::Named;

use crate::model::kinds::Kind;
use crate::model::phrases::{SayPart, Usage};
use crate::model::responses::response;
use crate::model::rules::rulebooks_of;
use crate::model::world::{RulebookRole, TextValue, Value};
use crate::syntax::{
    Piece, Word, WordAt, WordKind, Wording, Words, is_sentence, pieces, printed, text_problem,
};

/// How many constructions such as `[one of]` can be open at once.
const NESTING_LIMIT: usize = 32;

/// Whether a line break follows the response where it is said. That goes by its cue, not by
/// whatever replaces it.
#[salsa::tracked(returns(copy))]
fn cue_is_sentence(db: &dyn Db, cue: ResponseCue) -> bool {
    is_sentence(cue.text(db).content(db))
}

/// A term, with the words that it was read from.
type Spoken = (SayTerm, Wording);

impl Checker<'_> {
    /// The terms of a `say`. Any mistake has been reported.
    pub(super) fn say(&mut self, words: &[Word]) -> Option<Vec<SayTerm>> {
        let mut terms = Vec::new();
        for term in words.divided_at(",") {
            match term {
                [word] if word.kind == WordKind::Text => {
                    self.check_brackets(word);
                    terms.extend(self.spoken_text(word.spelling(), word.at.index))
                }
                _ => terms.push(self.spoken(if term.is_empty() { words } else { term })),
            }
        }
        let mut terms = self.structured(terms)?;
        terms.shrink_to_fit();
        for index in 1..terms.len() {
            terms[index - 1].ends_line &= !runs_on(&terms[index].said);
        }
        Some(terms)
    }

    /// A text with a `[` was checked when it was read. One without may not have been meant for saying.
    fn check_brackets(&mut self, word: &Word) {
        if let Some(problem) =
            text_problem(word.spelling()).filter(|_| !word.spelling().contains('['))
        {
            self.report(std::slice::from_ref(word), problem);
        }
    }

    /// A quoted text, or a cue, as a value.
    pub(crate) fn text_value(&mut self, word: &Word) -> Option<Expr> {
        match word.kind {
            WordKind::Cue(letter) => {
                let Owner::Rule(rule) = self.frame().owner else { return None };
                let cue = response(self.db, rule, letter)?;
                self.notes.add_cue(letter, || self.locals.cue_frame());
                Some(Expr::new(Kind::TEXT, Node::Cue(cue)))
            }
            WordKind::TextSlot(_) => {
                let text = TextValue::of(self.db, self.anchor(), word)?;
                Some(self.constant(Value::Text(text)))
            }
            _ if !word.spelling().contains('[') => Some(self.literal_text(word, word.spelling())),
            _ => {
                let start = self.notes.mark();
                let text = self.substitution(word.spelling(), word.at.index)?;
                if self.notes.has_used_local_since(start) && self.is_issuing_response() {
                    self.warn(std::slice::from_ref(word), Difference::LocalsWhileResponding);
                }
                Some(Expr::new(Kind::TEXT, Node::Text(Arc::new(text))))
            }
        }
    }

    /// Whether the rule being read runs between a response's cue and the printing of its text.
    fn is_issuing_response(&self) -> bool {
        let Owner::Rule(rule) = self.frame().owner else { return false };
        rulebooks_of(self.db, rule).any(|rulebook| {
            let RulebookRole::Activity(activity) = self.model.rulebooks[rulebook].role else {
                return false;
            };
            let activity = &self.model.activities[activity];
            activity.basis == Kind::RESPONSE && activity.rulebooks.last() != Some(&rulebook)
        })
    }

    /// The text that is word `index` of the anchor. Any mistake has been reported.
    pub(crate) fn substitution(&mut self, content: &SmolStr, index: u32) -> Option<Substitution> {
        // The text is printed by a function of its own, which is inside no loop and decides nothing.
        let (blocks, callings) = (self.blocks, self.locals.open(Extent::Calling));
        self.blocks.is_in_loop = false;
        if !self.notes.is_in_statement() {
            self.notes.start_statement([Word::plain(&format!("\"{content}\""))].into());
        }
        let spot = self.spot(&[Word::plain("").placed(WordAt { index, inner: 0 })]);
        let terms = self.spoken_text(content, index);
        self.blocks = blocks;
        self.locals.close(callings);
        let terms =
            self.structured(terms)?.into_iter().map(|term| SayTerm { ends_line: false, ..term });
        let terms: Vec<_> = terms.collect();
        self.check_blocks(terms.iter().filter_map(SayTerm::phrase));
        Some(Substitution { content: content.clone(), terms, spot })
    }

    fn spoken_text(&mut self, content: &str, index: u32) -> Vec<Option<Spoken>> {
        // A text whose brackets are wrong was reported when it was read.
        if content.contains('[') && text_problem(content).is_some() {
            return Vec::new();
        }
        let spoken = pieces(content, index).into_iter().map(|piece| match piece {
            Piece::Literal(text) => Some((
                SayTerm { said: Said::Literal(printed(text)), ends_line: is_sentence(text) },
                Wording::default(),
            )),
            Piece::Substitution(words) => self.spoken(&words),
        });
        spoken.collect()
    }

    fn spoken(&mut self, words: &[Word]) -> Option<Spoken> {
        let said = self.sentence(
            words,
            |words| BodyProblem::UnknownValue { words },
            |this| this.said(words),
        )?;
        let ends_line = match (words, &self.frame().owner) {
            ([Word { kind: WordKind::Cue(letter), .. }], Owner::Rule(rule)) => {
                response(self.db, *rule, *letter).is_some_and(|cue| cue_is_sentence(self.db, cue))
            }
            _ => false,
        };
        Some((SayTerm { said, ends_line }, words.into()))
    }

    fn said(&mut self, words: &[Word]) -> Option<Said> {
        let words = words.inside("(").unwrap_or(words);
        if let Some(array) = self.attempt(|this| this.said_array(words)) {
            return Some(array);
        }
        // A local hides a verb with the same name, but not a phrase.
        let local = self.locals.named(words);
        if let Some(verb) = local.is_none().then(|| self.adaptive_verb(words)).flatten() {
            return Some(verb);
        }
        let calls = self.calls(Usage::Say, words, |_| true);
        if let Some([rest]) = words.fit("say ...").filter(|_| calls.is_empty()) {
            self.tolerate(&words[..1], |_| Difference::SayRepeated)?;
            return self.attempt(|this| this.said(rest));
        }
        let is_hidden = |id: LocalId| self.locals[id].name.spelled() == words.spelled();
        if calls.first().is_some_and(|it| it.call.arguments.is_empty())
            && local.is_some_and(is_hidden)
        {
            self.warn(words, Slip::HiddenLocal { words: words.spelled() });
        }
        Some(Said::Phrase(self.choose(words, calls)?, Segment::default()))
    }

    /// A boxed quotation is shown as it is written. Its only substitutions are characters.
    pub(crate) fn quotation(&mut self, word: &Word) -> Argument {
        let mut parts = word.spelling().split("[unicode ");
        let mut content = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let substituted = part.split_once(']').and_then(|(name, rest)| {
                let name: Vec<_> = ["unicode"]
                    .into_iter()
                    .chain(name.split_whitespace())
                    .map(Word::plain)
                    .collect();
                let literal = self.model.literals.read(self.kinds, &name).ok()??;
                Some(format!("{}{rest}", char::from_u32(literal.value.cast_unsigned())?))
            });
            content += &substituted.unwrap_or_else(|| format!("[unicode {part}"));
        }
        let text = self.constant(Value::Text(TextValue::Plain(content.into())));
        Argument::Value(text, [word.clone()].into())
    }

    /// `[carry]`, `[do not carry]` or `[might carry]`.
    fn adaptive_verb(&mut self, words: &[Word]) -> Option<Said> {
        let model = self.model;
        let mut read = |words: &[Word]| {
            if let Some((verb, sense)) = model.adaptive_verb(words) {
                self.note_use(words, Named::Constant(Value::Verb(verb)));
                return Some(Said::Verb { verb, sense, modal: None });
            }
            (1..words.len().min(4)).find_map(|length| {
                let (auxiliary, infinitive) = words.split_at(length);
                let (modal, sense) = model.adaptive_verb(auxiliary)?;
                let is_modal = model.verbs[modal].conjugation.is_modal();
                let verb = model.verb_named(infinitive).filter(|_| is_modal)?;
                self.note_use(auxiliary, Named::Constant(Value::Verb(modal)));
                self.note_use(infinitive, Named::Constant(Value::Verb(verb)));
                Some(Said::Verb { verb, sense, modal: Some(modal) })
            })
        };
        words.before("verb").and_then(&mut read).or_else(|| read(words))
    }

    /// Pairs the terms that begin constructions with those that continue and end them.
    fn structured(&mut self, terms: Vec<Option<Spoken>>) -> Option<Vec<SayTerm>> {
        let mut terms: Vec<Spoken> = terms.into_iter().collect::<Option<_>>()?;
        let mut open: Vec<(usize, SayPart)> = Vec::new();
        for index in 0..terms.len() {
            let Said::Phrase(calls, _) = &terms[index].0.said else { continue };
            let Some(part) = calls.annotations().say_part.clone() else { continue };
            if let Err(problem) = pair(&mut open, &mut terms, index, part) {
                let is_deep = matches!(problem, BodyProblem::SayPartsTooDeep { .. });
                self.report(&terms[if is_deep { open[0].0 } else { index }].1, problem);
                return None;
            }
        }
        // An `[if …]` can run to the end of the text.
        if let Some((index, _)) = open.iter().rfind(|(_, part)| matches!(part, SayPart::Begins(_)))
        {
            self.report(&terms[*index].1, BodyProblem::SayPartUnended);
            return None;
        }
        Some(terms.into_iter().map(|(term, _)| term).collect())
    }
}

fn runs_on(said: &Said) -> bool {
    match said {
        Said::Literal(_) | Said::Array(..) => false,
        Said::Verb { .. } => true,
        Said::Phrase(calls, _) => calls.annotations().runs_on,
    }
}

/// Takes account of term `index`, given the constructions that are `open` before it.
fn pair(
    open: &mut Vec<(usize, SayPart)>,
    terms: &mut [Spoken],
    index: usize,
    part: SayPart,
) -> Result<(), BodyProblem> {
    let in_if = |(_, part): &(usize, SayPart)| !matches!(part, SayPart::Begins(_));
    match (&part, open.last()) {
        (SayPart::If, _) if open.iter().any(in_if) => return Err(BodyProblem::SayIfNested),
        (SayPart::If | SayPart::Begins(_), _) if open.len() >= NESTING_LIMIT => {
            return Err(BodyProblem::SayPartsTooDeep { limit: NESTING_LIMIT });
        }
        (SayPart::If | SayPart::Begins(_), _) => open.push((index, part)),
        (
            SayPart::OtherwiseIf | SayPart::Otherwise,
            Some((_, SayPart::If | SayPart::OtherwiseIf)),
        ) => {
            open.pop();
            open.push((index, part));
        }
        (SayPart::EndIf, Some(innermost)) if in_if(innermost) => _ = open.pop(),
        (
            SayPart::Continues(name) | SayPart::Ends { construction: name, .. },
            Some((first, SayPart::Begins(begun))),
        ) if name == begun => {
            let [(first, _), (this, _)] =
                terms.get_disjoint_mut([*first, index]).map_err(|_| BodyProblem::SayPartStray)?;
            if let (Said::Phrase(_, first), Said::Phrase(_, this)) =
                (&mut first.said, &mut this.said)
            {
                first.count += 1;
                this.count = first.count;
                if let SayPart::Ends { marker, .. } = part {
                    first.marker = marker;
                    open.pop();
                }
            }
        }
        _ => return Err(BodyProblem::SayPartStray),
    }
    Ok(())
}
