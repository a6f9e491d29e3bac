//! Has each call go to the best version of its routine, or puts that version's body in its place.
//!
//! A routine is finished before its callers are, so what is measured is what would be copied.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Instruction, LOCAL_LIMIT, Operand, Routine, ZERO};
use super::heat::Heat;
use super::intrinsics::Substitutes;
use super::knowledge::Knowledge;
use super::loops::repeated;
use super::program::{ByName, Name};
use super::specialising::{Keys, Pattern, specialise};
use super::splicing::Body;
use super::{Routines, flow, simplify};
use crate::backend::glulx::Opcode;

/// Calls are followed no deeper, so that the compiler's own stack is enough.
const DEPTH_LIMIT: usize = 128;
/// Putting a body in may make constants of the arguments of other calls.
const ROUND_LIMIT: usize = 3;
/// How many instructions a routine may gain, beyond three times its own.
const GROWTH: usize = 300;
/// The largest routine of which copies are made, and the most copies of it.
const COPIED_SIZE: usize = 120;
const COPY_LIMIT: usize = 1024;

/// The largest body that is put in the place of a call.
fn allowance(heat: Heat) -> usize {
    match heat {
        Heat::Cold => 4,
        Heat::Warm => 20,
        Heat::Hot => 48,
        Heat::Hottest => 90,
    }
}

enum Progress {
    Waiting,
    InHand,
    Done(Rc<Body>),
}

struct Inliner<'a> {
    keys: Keys<'a>,
    heat: ByName<Heat>,
    progress: ByName<Progress>,
    /// What has to be called: an inquiry that is still open, or what an interpreter has its own code for.
    pinned: FxHashSet<Name>,
    copies: FxHashMap<Name, FxHashMap<Pattern, Option<Name>>>,
    /// The originals of the copies that have led straight to this one. One that calls itself has just one.
    copying: Vec<Name>,
    depth: usize,
}

/// The routines, and after them the copies that have been made.
pub(super) fn inline(
    routines: Routines,
    knowledge: &Knowledge,
    substitutes: &Substitutes,
    heat: ByName<Heat>,
) -> Routines {
    let accelerations = routines
        .0
        .iter()
        .flatten()
        .flat_map(Routine::instructions)
        .filter(|it| it.opcode == Opcode::Accelfunc);
    let accelerated = accelerations.filter_map(|it| it.inputs[1].start());
    let mut inliner = Inliner {
        keys: Keys { routines: &routines, knowledge, substitutes, found: routines.map(|_| None) },
        heat,
        progress: routines.map(|_| Progress::Waiting),
        pinned: accelerated.chain(knowledge.inquiries.keys().copied()).collect(),
        copies: FxHashMap::default(),
        copying: Vec::new(),
        depth: 0,
    };
    routines.iter().for_each(|(name, _)| _ = inliner.body(name));
    let finished = inliner.progress.0.into_iter().map(|progress| match progress {
        Progress::Done(body) => Rc::into_inner(body).map(|body| body.routine),
        _ => None,
    });
    ByName(finished.collect())
}

impl Inliner<'_> {
    fn body(&mut self, name: Name) -> Option<Rc<Body>> {
        if matches!(self.progress[name], Progress::Waiting) && self.depth < DEPTH_LIMIT {
            let routine = self.keys.routines[name].clone()?;
            let copying = std::mem::take(&mut self.copying);
            self.finish(name, routine);
            self.copying = copying;
        }
        if let Progress::Done(body) = &self.progress[name] { Some(body.clone()) } else { None }
    }

    fn finish(&mut self, name: Name, mut routine: Routine) {
        (self.progress[name], self.depth) = (Progress::InHand, self.depth + 1);
        let (heat, mut room) = (self.heat[name], 3 * routine.size() + GROWTH);
        for _ in 0..if heat >= Heat::Hot { ROUND_LIMIT } else { 1 } {
            if !self.expand(&mut routine, heat, &mut room) {
                break;
            }
            flow::tidy(&mut routine);
            simplify(&mut routine, self.keys.knowledge);
        }
        (self.progress[name], self.depth) =
            (Progress::Done(Rc::new(Body::new(routine))), self.depth - 1);
    }

    /// Whether any body has been put in.
    fn expand(&mut self, routine: &mut Routine, heat: Heat, room: &mut usize) -> bool {
        let (first, blocks) = (routine.locals, routine.blocks.len());
        for (mut block, is_repeated) in repeated(routine).into_iter().enumerate() {
            let heat = if is_repeated { heat.in_loop() } else { heat };
            for mut instruction in std::mem::take(&mut routine.blocks[block].code) {
                let fits =
                    |body: &Body| body.size <= *room && body.routine.locals <= LOCAL_LIMIT - first;
                match self.improve(&mut instruction, heat, fits) {
                    Some(body) => {
                        *room -= body.size;
                        routine.locals = routine.locals.max(first + body.routine.locals);
                        block = body.splice(routine, block, &instruction, first);
                    }
                    None => routine.blocks[block].code.push(instruction),
                }
            }
        }
        routine.blocks.len() > blocks
    }

    /// Makes a call one of the best version, and gives its body if that is to be put in.
    fn improve(
        &mut self,
        call: &mut Instruction,
        heat: Heat,
        fits: impl Fn(&Body) -> bool,
    ) -> Option<Rc<Body>> {
        let original = call.callee()?;
        if let Some(Some(Routine { takes_stack: false, .. })) = self.keys.routines.get(original) {
            while call.inputs.len() > 1
                && call.inputs.last() == Some(&ZERO)
                && !self.has_key_last(call)
            {
                call.inputs.pop();
            }
        }
        let substitute =
            self.keys.substitutes.get(&original).filter(|it| it.serves(&call.inputs[1..]));
        let callee = substitute.map_or(original, |it| it.name);
        if call.is_fallback || self.pinned.contains(&callee) {
            return None;
        }
        let mut better = call.clone();
        let callee = self.direct(&mut better, callee);
        // What asks about an object mostly comes to one instruction, if the object is known.
        let is_foregone = substitute.is_some_and(|it| it.key().is_some())
            && matches!(better.inputs.get(1), Some(Operand::Address(..)));
        let limit = allowance(if is_foregone { Heat::Hot } else { heat });
        let is_hopeless =
            self.keys.routines.get(callee).into_iter().flatten().any(|it| it.blocks.len() > limit);
        let body = (!is_hopeless).then(|| self.body(callee)).flatten();
        let body = body.filter(|body| body.size <= limit && fits(body));
        if body.is_some() || !self.pinned.contains(&original) {
            *call = better;
        }
        body
    }

    /// Whether its last argument is one that a copy would be made for.
    fn has_key_last(&mut self, call: &Instruction) -> bool {
        call.callee().is_some_and(|callee| self.keys.is_key(callee, call.inputs.len() - 2))
    }

    /// Directs a call to `callee`, or to a copy of that for its constants, and tells which.
    fn direct(&mut self, call: &mut Instruction, mut callee: Name) -> Name {
        if self.heat[callee] >= Heat::Hot
            && let Some(pattern) = self.keys.pattern(callee, &call.inputs[1..])
            && let Some(copy) = self.copy(callee, &pattern)
        {
            let mut is_open = [true].into_iter().chain(pattern.iter().map(Option::is_none));
            call.inputs.retain(|_| is_open.next() == Some(true));
            callee = copy;
        }
        call.inputs[0] = Operand::Address(callee, 0);
        callee
    }

    fn copy(&mut self, original: Name, pattern: &Pattern) -> Option<Name> {
        let made = self.copies.entry(original).or_default();
        if let Some(&copy) = made.get(pattern) {
            return copy;
        }
        let may_copy = made.len() < COPY_LIMIT
            && self.depth < DEPTH_LIMIT
            && !self.copying.contains(&original);
        let routine = self.keys.routines[original].as_ref().filter(|_| may_copy)?;
        let is_fit = routine.size() <= COPIED_SIZE && !routine.uses_stack();
        let routine = is_fit.then(|| specialise(routine, pattern)).flatten();
        let name = routine.as_ref().map(|_| self.progress.add(Progress::InHand));
        made.insert(pattern.clone(), name);
        let (name, mut routine) = name.zip(routine)?;
        self.heat.add(self.heat[original]);
        flow::tidy(&mut routine);
        simplify(&mut routine, self.keys.knowledge);
        self.copying.push(original);
        self.finish(name, routine);
        self.copying.pop();
        Some(name)
    }
}
