//! The bounds and first contents of the arrays that assertions declare.
//!
//! The model knows only such an array's name, rank and kind. The rest is read here, for each array
//! by itself, so that changing it disturbs neither the model nor any other array.

use rustc_hash::FxHashSet;

use super::ArrayProblem;
use super::wording::ranges;
use crate::db::{Anchor, ArrayDeclaration, Assertion, Db, Finding, Item, Story, Text};
use crate::diagnostic::{Message, Problem};
use crate::inter::checked::Shape;
use crate::model::kinds::Kind;
use crate::model::mentions::Recorder;
use crate::model::nouns::Met;
use crate::model::view::view;
use crate::model::world::{ConstantReader, Value, Vantage, VariableId};
use crate::model::{constant, model};
use crate::syntax::{Word, Words};

/// An array that an assertion declares. Its name and kind are those of its variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlobalArray {
    pub variable: VariableId,
    pub sentence: Assertion,
    pub declaration: ArrayDeclaration,
}

type Reading<T> = Result<T, Box<Finding<Message>>>;

#[salsa::tracked(returns(deref))]
pub(crate) fn global_arrays(db: &dyn Db) -> Vec<GlobalArray> {
    let model = model(db);
    let mut arrays: Vec<_> = model.arrays.values().copied().collect();
    arrays.sort_by_key(|array| model.variables.seniority(array.variable));
    arrays
}

/// The variable of the array that a sentence declares, if it declares one.
#[salsa::tracked(returns(copy))]
pub(crate) fn declared_array(db: &dyn Db, sentence: Assertion) -> Option<VariableId> {
    sentence.array(db)?;
    global_arrays(db).iter().find(|array| array.sentence == sentence).map(|array| array.variable)
}

/// The bounds of a global array, unless they have a mistake.
pub(crate) fn shape(db: &dyn Db, variable: VariableId) -> Option<&Shape> {
    array_shape(db, Story::get(db), variable).as_ref()?.as_ref().ok()
}

/// Its first entries, in row-major order.
pub(crate) fn contents(db: &dyn Db, variable: VariableId) -> &[Value] {
    match array_contents(db, Story::get(db), variable) {
        Some(Ok(contents)) => contents,
        _ => &[],
    }
}

#[salsa::tracked]
fn array_shape(db: &dyn Db, _story: Story, variable: VariableId) -> Option<Reading<Shape>> {
    Some(model(db).arrays.get(&variable)?.read_shape(db))
}

#[salsa::tracked]
fn array_contents(db: &dyn Db, _story: Story, variable: VariableId) -> Option<Reading<Vec<Value>>> {
    Some(model(db).arrays.get(&variable)?.read_contents(db))
}

/// The texts that arrays start with.
#[salsa::tracked]
pub(crate) fn array_texts(db: &dyn Db) -> FxHashSet<Text> {
    let mut texts = FxHashSet::default();
    let entries = global_arrays(db).iter().flat_map(|array| contents(db, array.variable));
    entries.for_each(|entry| entry.gather_texts(&mut texts));
    texts
}

/// The first mistake in each array's bounds and contents.
pub(crate) fn findings(db: &dyn Db) -> Vec<Finding<Message>> {
    global_arrays(db).iter().filter_map(|array| Some(*array.check(db)?.err()?)).collect()
}

/// The constants among the bounds and contents of the array that a sentence declares, if it does.
pub(in crate::model) fn record_mentions(db: &dyn Db, sentence: Assertion, mentions: &Recorder) {
    let Some(declaration) = sentence.array(db) else { return };
    let (item, bounds) = (Item::Assertion(sentence), ranges(declaration.bounds(db)));
    for words in bounds.into_iter().flatten().flatten().chain([&**declaration.holding(db)]) {
        if let Ok(Some(value)) = constant(db, Anchor::Head(item), words, Vantage::of(db, item)) {
            mentions.extend(Anchor::Head(item), Met::of_constant(db, &value, words));
        }
    }
}

impl GlobalArray {
    fn check(self, db: &dyn Db) -> Option<Reading<()>> {
        let story = Story::get(db);
        let shape = array_shape(db, story, self.variable).as_ref()?;
        let contents = array_contents(db, story, self.variable).as_ref()?;
        Some(match (shape, contents) {
            (Err(mistake), _) | (_, Err(mistake)) => Err(mistake.clone()),
            (Ok(shape), Ok(contents)) if contents.len() > shape.size() => {
                let (given, size) = (contents.len(), shape.size());
                let problem = ArrayProblem::TooManyContents { given, size };
                Err(self.mistake(self.declaration.holding(db), &problem))
            }
            _ => Ok(()),
        })
    }

    fn read_shape(self, db: &dyn Db) -> Reading<Shape> {
        let written = self.declaration.bounds(db);
        let bound = |words| match self.constant(db, words, &Kind::NUMBER)? {
            Value::Literal(literal) => Ok(literal.value),
            _ => Err(self.mistake(words, &ArrayProblem::Malformed)),
        };
        let ranges = ranges(written).ok_or_else(|| self.mistake(written, &ArrayProblem::Malformed));
        let ranges = ranges?.into_iter().map(|[lower, upper]| Ok(bound(lower)?..=bound(upper)?));
        Shape::new(ranges.collect::<Reading<Vec<_>>>()?).map_err(|error| {
            let name = &view(db).model().variables[self.variable].name;
            self.mistake(written, &ArrayProblem::of_shape(error, name))
        })
    }

    fn read_contents(self, db: &dyn Db) -> Reading<Vec<Value>> {
        let (written, model) = (self.declaration.holding(db), view(db));
        if !written.is_empty()
            && let Some((_, entry)) = model.kinds.as_array(&model.variables[self.variable].kind)
            && let Value::List(list) = self.constant(db, written, &Kind::list(entry.clone()))?
        {
            return Ok(list.entries(db).into_owned());
        }
        Ok(Vec::new())
    }

    fn constant(self, db: &dyn Db, words: &[Word], kind: &Kind) -> Reading<Value> {
        let (model, vantage) = (view(db), Vantage::of(db, Item::Assertion(self.sentence)));
        let reader = ConstantReader { db, model, anchor: self.anchor(), vantage };
        let value = reader.constant(words, Some(kind)).map_err(|it| self.mistake(words, &it))?;
        let not_constant = || ArrayProblem::NotConstant { words: words.spelled() };
        let value = value.ok_or_else(|| self.mistake(words, &not_constant()))?;
        model.convert(&value, kind).ok_or_else(|| {
            let [actual, wanted] = [&model.kind_of(&value), kind].map(|it| model.kinds.a_name(it));
            self.mistake(words, &ArrayProblem::WrongKind { actual, wanted })
        })
    }

    fn anchor(self) -> Anchor {
        Anchor::Head(Item::Assertion(self.sentence))
    }

    fn mistake(self, words: &[Word], problem: &impl Problem) -> Box<Finding<Message>> {
        Box::new(Finding::new(self.anchor().at(words), problem.message()))
    }
}
