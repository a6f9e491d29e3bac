//! Expands schemas, such as the inline definitions of phrases, into code.

use super::statement::{gather_cases, last_block};
use super::{Host, Lowering};
use crate::inter::{Code, Primitive};
use crate::syntax::i6::{Mistake, Schema, Statement, StatementKind};

/// The code for a schema that is one expression.
pub fn expand_value(schema: &Schema, host: &mut dyn Host) -> Result<Code, Mistake> {
    let mut lowering = Lowering::for_schema(schema, host);
    let [Statement { kind: StatementKind::Expression(expression), .. }] = &schema.statements[..]
    else {
        return lowering.outcome(schema).and(Err(Mistake::NotAValue));
    };
    let value = lowering.value(expression);
    lowering.outcome(schema).map(|()| value)
}

/// A run of statements being built, in which one schema can open a block for a later one to close.
#[derive(Debug, Default)]
pub struct Statements {
    /// The statements of the innermost open block.
    current: Vec<Code>,
    /// For each open block, the statements before it and the structure that it belongs to.
    suspended: Vec<(Vec<Code>, Code)>,
}

impl Statements {
    /// No more blocks than this can be open at once, which bounds the depth of the code.
    const OPEN_LIMIT: usize = 100;

    /// Adds a statement to the innermost open block.
    pub fn push(&mut self, statement: Code) {
        match statement {
            Code::Block(statements) => self.current.extend(statements),
            _ => self.current.push(statement),
        }
    }

    /// Adds the statements of a schema.
    pub fn expand(&mut self, schema: &Schema, host: &mut dyn Host) -> Result<(), Mistake> {
        let mut lowering = Lowering::for_schema(schema, host);
        for statement in &schema.statements {
            match &statement.kind {
                StatementKind::Opening(structure) => self.open(lowering.statement(structure))?,
                StatementKind::Closing => self.close()?,
                _ => self.push(lowering.statement(statement)),
            }
        }
        lowering.outcome(schema)
    }

    /// The statements, if every block has been closed.
    pub fn finish(self) -> Result<Vec<Code>, Mistake> {
        if self.suspended.is_empty() { Ok(self.current) } else { Err(Mistake::UnbalancedBlock) }
    }

    fn open(&mut self, structure: Code) -> Result<(), Mistake> {
        if self.suspended.len() == Self::OPEN_LIMIT {
            return Err(Mistake::TooDeep { limit: Self::OPEN_LIMIT });
        }
        self.suspended.push((std::mem::take(&mut self.current), structure));
        Ok(())
    }

    fn close(&mut self) -> Result<(), Mistake> {
        let (outer, mut structure) = self.suspended.pop().ok_or(Mistake::UnbalancedBlock)?;
        let statements = std::mem::replace(&mut self.current, outer);
        fill_open_block(&mut structure, statements)?;
        self.push(structure);
        Ok(())
    }
}

/// The open block is the empty one that `structure` ends with, perhaps inside other structures.
fn fill_open_block(structure: &mut Code, statements: Vec<Code>) -> Result<(), Mistake> {
    let is_switch = matches!(structure, Code::Primitive(Primitive::Switch, _));
    let block = last_block(structure).ok_or(Mistake::UnbalancedBlock)?;
    match block.last_mut() {
        Some(inner) => return fill_open_block(inner, statements),
        None if is_switch => *block = gather_cases(statements),
        None => *block = statements,
    }
    Ok(())
}

impl<'a> Lowering<'a> {
    fn for_schema(schema: &Schema, host: &'a mut dyn Host) -> Self {
        let bracings = schema.bracings.iter().map(|bracing| host.bracing(bracing)).collect();
        Self { bracings, ..Self::new(host) }
    }

    fn outcome(self, schema: &Schema) -> Result<(), Mistake> {
        let first = schema.mistakes.first().or(self.mistakes.first());
        first.map_or(Ok(()), |(_, mistake)| Err(mistake.clone()))
    }
}
