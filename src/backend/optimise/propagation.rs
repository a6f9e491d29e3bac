//! Carries constants, copies and the outcomes of tests forwards, and takes the branches that they decide.

use super::code::{Block, Exit, Instruction, Routine, Test};
use super::facts::{Changes, Facts};
use super::folding::{decide, fold};
use super::knowledge::Knowledge;
use super::loops::loops;

/// One sweep does, since what a loop may change is forgotten at its top.
pub(super) fn propagate(routine: &mut Routine, knowledge: &Knowledge) {
    let mut tops = vec![Top::No; routine.blocks.len()];
    for each in loops(routine) {
        let code = each.blocks.iter().flat_map(|&block| &routine.blocks[block].code);
        tops[each.top] = if each.has_side_door { Top::Tangled } else { Top::Of(Changes::of(code)) };
    }
    let mut pass = Pass { knowledge, arriving: vec![None; tops.len()], tops };
    pass.arriving[0] = Some(Box::default());
    for index in 0..routine.blocks.len() {
        let Some(mut facts) = pass.facts_at(index) else { continue };
        let block = &mut routine.blocks[index];
        block.code.retain_mut(|instruction| pass.improve(instruction, &mut facts));
        let exit = block.exit;
        routine.blocks[index].exit = pass.leave(&routine.blocks, index, exit, facts);
    }
}

/// Whether a block is the top of a loop.
#[derive(Clone, Copy)]
enum Top {
    No,
    Of(Changes),
    /// It may be reached from its loop without having been reached from before.
    Tangled,
}

struct Pass<'a> {
    knowledge: &'a Knowledge,
    tops: Vec<Top>,
    /// What holds by every way into each block that has been followed so far.
    arriving: Vec<Option<Box<Facts>>>,
}

impl Pass<'_> {
    /// `None` if the block cannot be reached.
    fn facts_at(&mut self, block: usize) -> Option<Box<Facts>> {
        let mut facts = self.arriving[block].take();
        match self.tops[block] {
            Top::No => {}
            Top::Of(changes) => facts.as_mut()?.suffer(changes, self.knowledge),
            Top::Tangled => return Some(Box::default()),
        }
        facts
    }

    /// Whether the instruction is still wanted.
    fn improve(&self, instruction: &mut Instruction, facts: &mut Facts) -> bool {
        instruction.inputs.iter_mut().for_each(|it| *it = facts.simplest(*it, self.knowledge));
        if let Some(simpler) = fold(instruction, self.knowledge) {
            *instruction = simpler;
            instruction.inputs[0] = facts.simplest(instruction.inputs[0], self.knowledge);
        }
        let is_idle = instruction.copied().zip(instruction.output).is_some_and(|(value, place)| {
            value == place || value == facts.simplest(place, self.knowledge)
        });
        if !is_idle {
            facts.step(instruction, self.knowledge);
        }
        !is_idle
    }

    fn leave(
        &mut self,
        blocks: &[Block],
        from: usize,
        mut exit: Exit,
        mut facts: Box<Facts>,
    ) -> Exit {
        exit.inputs_mut().iter_mut().for_each(|it| *it = facts.simplest(*it, self.knowledge));
        match exit {
            Exit::Return(_) => exit,
            Exit::Goto(target) => Exit::Goto(self.follow(blocks, from, target, facts)),
            Exit::Branch(test, targets) if let Some(holds) = self.outcome(test, &facts) => {
                Exit::Goto(self.follow(blocks, from, targets[usize::from(!holds)], facts))
            }
            Exit::Branch(test, [taken, otherwise]) => {
                let mut if_taken = facts.clone();
                if_taken.learn(test);
                facts.learn(test.denied());
                let taken = self.follow(blocks, from, taken, if_taken);
                Exit::Branch(test, [taken, self.follow(blocks, from, otherwise, facts)])
            }
        }
    }

    fn outcome(&self, test: Test, facts: &Facts) -> Option<bool> {
        let test =
            Test { inputs: test.inputs.map(|it| facts.simplest(it, self.knowledge)), ..test };
        decide(test, self.knowledge).or_else(|| facts.outcome(test))
    }

    /// Where an edge leads, past any blocks that only make a test whose outcome is known on it.
    fn follow(&mut self, blocks: &[Block], from: usize, mut to: usize, facts: Box<Facts>) -> usize {
        while to > from && blocks[to].code.is_empty() && matches!(self.tops[to], Top::No) {
            to = match blocks[to].exit {
                Exit::Goto(next) => next,
                Exit::Branch(test, targets) if let Some(holds) = self.outcome(test, &facts) => {
                    targets[usize::from(!holds)]
                }
                _ => break,
            };
        }
        match &mut self.arriving[to] {
            Some(others) => others.meet(&facts),
            none => *none = Some(facts),
        }
        to
    }
}
