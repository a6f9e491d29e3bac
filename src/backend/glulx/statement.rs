//! Generates code for statements: control structures, printing and assembly.

use super::Passing;
use super::assembler::{DISCARD, Mark, Operand, Target};
use super::condition::each_alternative;
use super::function::{Exits, Fault, Generator};
use super::opcode::Opcode;
use crate::abi::{INFORM6, VENEER};
use crate::db::Build;
use crate::inter::code::{and, child, eq, ge, le, lookup, of_class, sibling, store};
use crate::inter::{Code, Landmark, Marker, Primitive, Value, Width};

/// A loop in the one shape that all of Inter's loops are brought to.
struct Loop<'a> {
    /// Ends the loop when it fails.
    condition: &'a Code,
    /// Skips a round when it fails.
    filter: Option<Code>,
    body: &'a Code,
    step: Option<&'a Code>,
}

/// Whether the value that is switched on is one of a case's, or within its range.
fn fits(value: &Code, candidate: &Code) -> Code {
    match (candidate, candidate.children()) {
        (Code::Primitive(Primitive::CaseRange, _), [least, most]) => {
            and(ge(value.clone(), least.clone()), le(value.clone(), most.clone()))
        }
        _ => eq(value.clone(), candidate.clone()),
    }
}

/// The test that a condition starts with, if that only asks whether `object` has an attribute or is
/// of a class. It is safe to ask of a class too, and it rules out far more than a test for being none.
fn opening_test<'a>(condition: &'a Code, object: &Code) -> Option<&'a Code> {
    match (condition, condition.children()) {
        (Code::Primitive(Primitive::And, _), [first, _]) => opening_test(first, object),
        (Code::Primitive(Primitive::Has, _), [_, subject, Code::Value(_)])
        | (Code::Primitive(Primitive::OfClass, _), [subject, Code::Value(_)]) => {
            (subject == object).then_some(condition)
        }
        _ => None,
    }
}

impl Generator {
    pub(crate) fn statements(&mut self, statements: &[Code]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Code) {
        match statement {
            Code::Block(statements) => self.statements(statements),
            Code::Label(label) => {
                let mark = self.mark_for(*label);
                if self.assembler.is_placed(mark) {
                    self.faults.push(Fault::DoubledLabel { name: label.name() });
                }
                self.assembler.place(mark);
            }
            Code::Assembly(name, operands) => {
                self.with_temporaries(|generator| generator.assembly(name.as_str(), operands));
            }
            Code::Primitive(primitive, operands)
                if !statement.is_value() && primitive.accepts(operands) =>
            {
                match self.departure(statement) {
                    Some(Target::Return(truth)) => {
                        self.assembler.emit(Opcode::Return, [Operand::Constant(truth.into())]);
                    }
                    Some(target) => self.jump(target),
                    None => self.void_primitive(*primitive, operands),
                }
            }
            _ => self.evaluate(statement, DISCARD),
        }
    }

    /// Where `statement` goes, if all it does is what a branch can do.
    fn departure(&mut self, statement: &Code) -> Option<Target> {
        match (statement, statement.children()) {
            (Code::Block(_), statements) => {
                let mut with_code = statements.iter().filter(|it| it.landmark().is_none());
                let only = with_code.next().filter(|_| with_code.next().is_none())?;
                self.departure(only)
            }
            (
                Code::Primitive(Primitive::Return, _),
                [Code::Value(Value::Number(truth @ (0 | 1)))],
            ) => Some(Target::Return(*truth == 1)),
            (Code::Primitive(Primitive::Jump, _), [Code::Target(label)]) => {
                Some(Target::Mark(self.mark_for(*label)))
            }
            (Code::Primitive(Primitive::Break, _), _) => {
                self.exits.last().map(|exits| Target::Mark(exits.after))
            }
            (Code::Primitive(Primitive::Continue, _), _) => {
                self.exits.iter().rev().find_map(|exits| exits.next_round).map(Target::Mark)
            }
            _ => None,
        }
    }

    fn void_primitive(&mut self, primitive: Primitive, operands: &[Code]) {
        match (primitive, operands) {
            (Primitive::If, [condition, then]) => self.conditional(condition, then, None),
            (Primitive::IfElse, [condition, then, otherwise]) => {
                self.conditional(condition, then, Some(otherwise))
            }
            (Primitive::IfDebug | Primitive::IfStrict, _) if self.build == Build::Debug => {
                self.statements(operands)
            }
            (Primitive::IfDebug | Primitive::IfStrict, _) => {}
            (Primitive::While, [condition, body]) => {
                self.repeat(Loop { condition, filter: None, body, step: None })
            }
            (Primitive::For, [start, condition, step, body]) => {
                self.evaluate(start, DISCARD);
                self.repeat(Loop { condition, filter: None, body, step: Some(step) });
            }
            (Primitive::DoUntil, [condition, body]) => self.do_until(condition, body),
            (Primitive::ClassLoop, [variable, class, body]) => {
                self.each_object(variable, of_class(variable.clone(), class.clone()), body);
            }
            (Primitive::ObjectLoop, [variable, class, condition, body]) => {
                self.object_loop(variable, class, condition, body);
            }
            (Primitive::Switch, [value, cases]) => self.switch(value, cases.children()),
            (Primitive::Break | Primitive::Continue, _) => {
                self.faults.push(Fault::OutsideLoop { name: primitive.name() });
            }
            (Primitive::Return, _) => self.instruction(Opcode::Return, operands, DISCARD),
            (Primitive::Quit, _) => self.assembler.emit(Opcode::Quit, []),
            (Primitive::Push, [value]) => self.evaluate(value, Operand::Stack),
            (Primitive::Pull, [place]) => {
                self.with_temporaries(|generator| {
                    generator.assembly("copy", &[Code::Marker(Marker::Stack), place.clone()])
                });
            }
            (Primitive::SetBit, [place, bits]) => self.change_bits(place, bits, true),
            (Primitive::ClearBit, [place, bits]) => self.change_bits(place, bits, false),
            (Primitive::Move, _) => self.call_veneer(VENEER.move_to, operands, DISCARD),
            (Primitive::Remove, _) => self.call_veneer(VENEER.remove, operands, DISCARD),
            _ => self.output(primitive, operands),
        }
    }

    fn output(&mut self, primitive: Primitive, operands: &[Code]) {
        match (primitive, operands) {
            (Primitive::Print | Primitive::PrintString, [Code::Value(Value::Text(text))]) => {
                self.print(text)
            }
            (Primitive::Box, [Code::Value(Value::Text(text))]) => self.quote_box(text),
            (Primitive::Print | Primitive::PrintString, _) => {
                self.instruction(Opcode::Streamstr, operands, DISCARD)
            }
            (Primitive::PrintNewline, _) => self.print("\n"),
            (Primitive::PrintNumber, _) => self.instruction(Opcode::Streamnum, operands, DISCARD),
            (Primitive::PrintChar, _) => self.instruction(Opcode::Streamunichar, operands, DISCARD),
            (Primitive::PrintWord, _) => self.call_veneer(VENEER.print_word, operands, DISCARD),
            (Primitive::PrintObject, _) => self.call_veneer(VENEER.print_object, operands, DISCARD),
            (Primitive::Spaces, _) => self.call_veneer(VENEER.spaces, operands, DISCARD),
            (Primitive::Style, _) => self.call_veneer(VENEER.style, operands, DISCARD),
            (Primitive::Font, _) => self.call_veneer(VENEER.font, operands, DISCARD),
            (Primitive::EnablePrinting, _) => {
                self.call_veneer(VENEER.enable_printing, operands, DISCARD)
            }
            _ => self.faults.push(Fault::WrongOperands { name: primitive.name() }),
        }
    }

    fn print(&mut self, text: &str) {
        match text.as_bytes() {
            [] => {}
            [character @ (b'\n' | b' '..)] => {
                self.assembler.emit(Opcode::Streamchar, [Operand::Constant((*character).into())])
            }
            // The linker compresses only the strings that it places.
            _ if self.build == Build::Release => {
                self.assembler.emit(Opcode::Streamstr, [Operand::Linked(Value::Text(text.into()))])
            }
            _ => {
                let string = self.assembler.string(text);
                self.assembler.emit(Opcode::Streamstr, [Operand::Appendix(string)]);
            }
        }
    }

    /// The kit's function takes the width of the widest line, and a table of the lines.
    fn quote_box(&mut self, text: &str) {
        let lines: Vec<usize> = text.split('\n').map(|line| self.assembler.string(line)).collect();
        let appendix = &mut self.assembler.appendix;
        let table = appendix.bytes.len();
        appendix.value(Width::Word, &lines.len().into());
        lines.into_iter().for_each(|line| appendix.interior(line));
        let width = text.split('\n').map(|line| line.chars().count()).max().unwrap_or(0);
        let operands = self.operands([&INFORM6.show_box.into(), &width.into()]);
        self.assembler
            .emit(Opcode::Callfii, operands.into_iter().chain([Operand::Appendix(table), DISCARD]));
    }

    fn conditional(&mut self, condition: &Code, then: &Code, otherwise: Option<&Code>) {
        let (skip, after) = (self.assembler.new_mark(), self.assembler.new_mark());
        if let Some(target) = self.departure(then) {
            let landmarks = then.children().iter().map_while(Code::landmark);
            self.assembler.on_the_way.extend(landmarks.map(|landmark| (target, landmark)));
            self.branch(condition, true, target);
            self.assembler.on_the_way.clear();
        } else {
            self.branch(condition, false, Target::Mark(skip));
            self.statement(then);
            if otherwise.is_some() {
                self.jump(Target::Mark(after));
            }
            self.assembler.place(skip);
        }
        otherwise.into_iter().for_each(|otherwise| self.statement(otherwise));
        self.assembler.place(after);
    }

    fn governed(&mut self, body: &Code, after: Mark, next_round: Option<Mark>) {
        self.exits.push(Exits { after, next_round });
        self.statement(body);
        self.exits.pop();
    }

    /// The test is at the bottom, so that each round takes one branch.
    fn repeat(&mut self, shape: Loop<'_>) {
        let [top, next_round, test, after] = [(); 4].map(|()| self.assembler.new_mark());
        let head = self.head_of(&shape);
        self.jump(Target::Mark(test));
        self.assembler.place(top);
        if let Some(filter) = &shape.filter {
            self.branch(filter, false, Target::Mark(next_round));
        }
        self.governed(shape.body, after, Some(next_round));
        self.assembler.place(next_round);
        let mut passing = Passing::Always;
        if let Some(step) = shape.step {
            head.into_iter().for_each(|head| self.assembler.post(head, passing));
            self.evaluate(step, DISCARD);
            passing = Passing::Never;
        }
        self.assembler.place(test);
        head.into_iter().for_each(|head| self.assembler.post(head, passing));
        self.branch(shape.condition, true, Target::Mark(top));
        self.assembler.place(after);
    }

    /// The landmark of a loop that has others within it, which is passed again for each round.
    fn head_of(&mut self, shape: &Loop<'_>) -> Option<Landmark> {
        let (post, mut has_landmarks) = (*self.assembler.last_post()?, false);
        shape.body.walk(&mut |code| has_landmarks |= code.landmark().is_some());
        // With nothing to do before its first test, it would be passed twice running.
        if has_landmarks && shape.step.is_none() && self.assembler.is_next(post) {
            self.assembler.last_post()?.passing = Passing::Never;
        }
        has_landmarks.then_some(post.landmark)
    }

    fn do_until(&mut self, condition: &Code, body: &Code) {
        let [top, test, after] = [(); 3].map(|()| self.assembler.new_mark());
        self.assembler.place(top);
        self.governed(body, after, Some(test));
        self.assembler.place(test);
        self.branch(condition, false, Target::Mark(top));
        self.assembler.place(after);
    }

    /// A loop over what is `in` something follows the tree, and so takes the children in their order.
    fn object_loop(&mut self, variable: &Code, class: &Code, condition: &Code, body: &Code) {
        match condition {
            Code::Primitive(Primitive::In, operands)
                if operands[0] == *variable
                    && !matches!(operands[1], Code::Primitive(Primitive::Alternative, _)) =>
            {
                self.store(variable, &child(operands[1].clone()), DISCARD);
                let step = store(variable.clone(), sibling(variable.clone()));
                self.repeat(Loop { condition: variable, filter: None, body, step: Some(&step) });
            }
            _ => {
                let is_of_class = of_class(variable.clone(), class.clone());
                let filter = match opening_test(condition, variable) {
                    Some(test) if test == condition => and(test.clone(), is_of_class),
                    Some(test) => and(test.clone(), and(is_of_class, condition.clone())),
                    None => and(is_of_class, condition.clone()),
                };
                self.each_object(variable, filter, body);
            }
        }
    }

    fn each_object(&mut self, variable: &Code, filter: Code, body: &Code) {
        self.store(variable, &INFORM6.class.into(), DISCARD);
        let step = store(variable.clone(), lookup(variable.clone(), VENEER.next_field));
        self.repeat(Loop { condition: variable, filter: Some(filter), body, step: Some(&step) });
    }

    fn switch(&mut self, value: &Code, cases: &[Code]) {
        let after = self.assembler.new_mark();
        let starts: Vec<Mark> = cases.iter().map(|_| self.assembler.new_mark()).collect();
        let mut otherwise = after;
        self.with_temporaries(|generator| {
            let value = generator.pinned(value);
            for (case, &start) in cases.iter().zip(&starts) {
                match (case, case.children()) {
                    (Code::Primitive(Primitive::Case, _), [values, _]) => {
                        each_alternative(values, &mut |candidate| {
                            generator.branch(&fits(&value, candidate), true, Target::Mark(start));
                        })
                    }
                    (Code::Primitive(Primitive::Default, _), _) => otherwise = start,
                    _ => generator.faults.push(Fault::WrongOperands { name: "switch" }),
                }
            }
        });
        self.jump(Target::Mark(otherwise));
        for (body, start) in cases.iter().map(|case| case.children().last()).zip(starts) {
            self.assembler.place(start);
            body.into_iter().for_each(|body| self.governed(body, after, None));
            self.jump(Target::Mark(after));
        }
        self.assembler.place(after);
    }

    /// Operands that are expressions go through temporaries, as the instruction may use the stack itself.
    fn assembly(&mut self, name: &'static str, codes: &[Code]) {
        let Some(opcode) = Opcode::named(name) else {
            return self.faults.push(Fault::UnknownOpcode { name });
        };
        let mut later_stores = Vec::new();
        let operands =
            codes.iter().zip(opcode.operands().bytes()).map(|(code, role)| match (role, code) {
                (b'B', Code::Target(label)) => {
                    Some(Operand::Branch(Target::Mark(self.mark_for(*label))))
                }
                (b'B', Code::Marker(Marker::ReturnTrue)) => {
                    Some(Operand::Branch(Target::Return(true)))
                }
                (b'B', Code::Marker(Marker::ReturnFalse)) => {
                    Some(Operand::Branch(Target::Return(false)))
                }
                (b'L' | b'S', Code::Marker(Marker::Stack)) => Some(Operand::Stack),
                (b'L', _) if code.is_value() => {
                    let pinned = self.pinned(code);
                    self.direct(&pinned)
                }
                (b'S', Code::Primitive(..)) if code.is_place() => {
                    let temporary = self.temporary();
                    later_stores.push((code, temporary));
                    Some(self.local(temporary))
                }
                (b'S', _) if code.is_place() || *code == 0.into() => self.direct(code),
                _ => None,
            });
        match operands.collect::<Option<Vec<Operand>>>() {
            Some(operands) if codes.len() == opcode.operands().len() => {
                self.assembler.emit(opcode, operands)
            }
            _ => self.faults.push(Fault::WrongOperands { name }),
        }
        later_stores
            .into_iter()
            .for_each(|(place, value)| self.store(place, &value.into(), DISCARD));
    }
}
