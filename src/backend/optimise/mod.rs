//! Makes a whole story faster, once the linker knows what every name in it is.
//!
//! By then a kit's routine and a rule are alike, whatever was replaced has been, and the order in
//! which Inter evaluates things is settled. So the passes work on blocks of Glulx's own
//! instructions, in [`code`]. `docs/optimiser.md` lists them.

mod code;
mod dead;
mod encoding;
mod escapes;
mod facts;
mod flow;
mod folding;
mod frames;
mod heat;
mod idioms;
mod indexing;
mod inlining;
mod intrinsics;
mod knowledge;
mod lifting;
mod liveness;
mod loops;
mod objects;
mod output;
mod program;
mod propagation;
mod restacking;
mod shapes;
mod specialising;
mod splicing;
mod switches;
#[cfg(test)]
mod tests;
mod unstacking;
mod variables;

use rustc_hash::FxHashMap;

use crate::abi::{Abi, Inquiry, Intrinsic};
use crate::inter::Symbol;
use crate::parallel::in_parallel;
pub(crate) use code::Operand;
use code::Routine;
pub(crate) use intrinsics::fingerprint;
use knowledge::Knowledge;
pub(crate) use output::Optimised;
pub(crate) use program::{ByName, Item, Items, Name, Sort};

/// How many items one thread works on before it looks for more.
const ITEMS_A_TURN: usize = 256;

/// What the linker hands over.
pub(crate) struct Program {
    pub abi: &'static Abi,
    pub items: Items,
    /// What is kept even if nothing names it.
    pub roots: Vec<Name>,
    /// What each plug stands for, unless the story has no use for that.
    pub plugs: Plugs,
    /// The arrays that describe properties, where each is an item of its own.
    pub descriptions: Vec<Name>,
    /// Those whose routines are the known ones.
    pub intrinsics: Vec<&'static Intrinsic>,
    /// No item is placed below this.
    pub lowest_address: i32,
    /// Where each item is in the same story without the passes.
    pub former_addresses: ByName<u32>,
    pub former_header: Vec<u8>,
}

#[derive(Default)]
pub(crate) struct Plugs(pub FxHashMap<Symbol, Operand>);

impl Plugs {
    fn value(&self, plug: Symbol) -> Option<Operand> {
        self.0.get(&plug).copied()
    }

    fn item(&self, plug: Symbol) -> Option<Name> {
        self.value(plug)?.name()
    }
}

/// The code of each function that could be lifted.
type Routines = ByName<Option<Routine>>;

pub(crate) fn optimise(mut program: Program) -> Optimised {
    let _span = tracing::info_span!("optimise").entered();
    let roots = std::mem::take(&mut program.roots);
    let (routines, knowledge) = improve(program);
    tracing::info_span!("encode").in_scope(|| output::finish(routines, knowledge.items, &roots))
}

fn improve(mut program: Program) -> (Routines, Knowledge) {
    let answers = tracing::info_span!("objects").in_scope(|| objects::rearrange(&mut program));
    let Program { abi, items, plugs, intrinsics, lowest_address, .. } = program;
    let mut routines = tracing::info_span!("lift").in_scope(|| each(items.iter(), prepared));
    let mut knowledge = Knowledge::new(items, lowest_address);
    knowledge.answers = answers;
    knowledge
        .inquiries
        .extend(Inquiry::all().filter_map(|(it, plug)| Some((plugs.item(plug)?, it))));
    let escapes =
        tracing::info_span!("escapes").in_scope(|| escapes::confine(&routines, &mut knowledge));
    let substitutes = intrinsics::admit(&intrinsics, &plugs, &escapes, &mut routines);
    tracing::info_span!("variables")
        .in_scope(|| variables::find_constants(&routines, &mut knowledge));
    let span = tracing::info_span!("simplify").entered();
    each(routines.0.iter_mut().flatten(), |routine| {
        simplify(routine, &knowledge);
        with_block_moves(routine, &knowledge);
    });
    drop(span);
    let heat =
        heat::estimate(&routines, abi.hot_routines().filter_map(|it| plugs.item(it)), &substitutes);
    let _span = tracing::info_span!("inline").entered();
    (inlining::inline(routines, &knowledge, &substitutes, heat), knowledge)
}

fn prepared((name, item): (Name, &Item)) -> Option<Routine> {
    let mut routine = lifting::lift(name, item)?;
    flow::tidy(&mut routine);
    unstacking::unstack(&mut routine);
    Some(routine)
}

/// Runs the passes over one routine, for as long as they remove blocks from it.
fn simplify(routine: &mut Routine, knowledge: &Knowledge) {
    const ROUND_LIMIT: usize = 4;
    for _ in 0..ROUND_LIMIT {
        let blocks = routine.blocks.len();
        propagation::propagate(routine, knowledge);
        flow::tidy(routine);
        dead::sweep(routine);
        if routine.blocks.len() == 1
            || !flow::tidy_if_slack(routine) && routine.blocks.len() == blocks
        {
            break;
        }
    }
}

fn with_block_moves(routine: &mut Routine, knowledge: &Knowledge) {
    if idioms::use_block_moves(routine) {
        flow::tidy(routine);
        simplify(routine, knowledge);
    }
}

/// What `work` gives for each item, worked out on every core.
fn each<T: Send, U: Send>(
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> U + Sync,
) -> ByName<U> {
    let mut items = items.fuse();
    let turns = std::iter::from_fn(|| {
        Some(items.by_ref().take(ITEMS_A_TURN).collect::<Vec<_>>()).filter(|turn| !turn.is_empty())
    });
    let done = in_parallel(&(), turns, |(), turn| turn.into_iter().map(&work).collect::<Vec<_>>());
    ByName(done.into_iter().flatten().collect())
}
