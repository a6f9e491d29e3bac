//! Routines as text, for snapshots.

use std::fmt::Write;

use super::super::code::{Exit, Operand, Routine};
use super::super::{Name, Plugs};

pub(super) struct Lister(Vec<(Name, &'static str)>);

impl Lister {
    pub(super) fn new(plugs: &Plugs) -> Lister {
        let named = plugs.0.iter().filter_map(|(plug, value)| Some((value.name()?, plug.as_str())));
        let mut names: Vec<_> = named.collect();
        names.sort();
        Lister(names)
    }

    fn operand(&self, operand: Operand) -> String {
        let address = |name, offset| {
            let name = self.0.iter().find(|(own, _)| *own == name).map_or("new", |(_, it)| it);
            if offset == 0 { name.to_owned() } else { format!("{name}{offset:+}") }
        };
        match operand {
            Operand::Number(number) => number.to_string(),
            Operand::Address(name, offset) => address(name, offset),
            Operand::Memory(name, offset) => format!("*{}", address(name, offset)),
            Operand::Local(index) => format!("%{index}"),
            Operand::Stack => "sp".into(),
        }
    }

    fn operands(&self, operands: &[Operand]) -> String {
        operands.iter().map(|&it| format!(" {}", self.operand(it))).collect()
    }

    pub(super) fn list(&self, routine: &Routine) -> String {
        let mut text = String::new();
        for (index, block) in routine.blocks.iter().enumerate() {
            let mut lines = Vec::new();
            for it in &block.code {
                let output = it.output.map(|it| format!("{} = ", self.operand(it)));
                let opcode = format!("{:?}", it.opcode).to_lowercase();
                lines.push(format!(
                    "{}{opcode}{}",
                    output.unwrap_or_default(),
                    self.operands(&it.inputs)
                ));
            }
            lines.push(match block.exit {
                Exit::Goto(target) => format!("goto {target}"),
                Exit::Return(value) => format!("return {}", self.operand(value)),
                Exit::Branch(test, [taken, otherwise]) => {
                    let opcode = format!("{:?}", test.opcode).to_lowercase();
                    format!("{opcode}{} ? {taken} : {otherwise}", self.operands(&test.inputs))
                }
            });
            writeln!(text, "{index}: {}", lines.join("; ")).unwrap();
        }
        text
    }
}
