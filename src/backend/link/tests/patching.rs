//! A linker that has linked before gives what a new one would.

use proptest::prelude::*;

use super::*;
use crate::backend::glulx::{Body, Chunk, Definition};

/// How many names a generated story has, and how many units share them.
const NAMES: usize = 9;
const UNITS: usize = 5;

fn name(index: usize) -> Symbol {
    Symbol::module("generated").child(&format!("name_{index}"))
}

fn value() -> impl Strategy<Value = Value> {
    prop_oneof![
        4 => (0..NAMES).prop_map(|index| name(index).into()),
        2 => "[a-c]{0,2}".prop_map(|text| Value::text(&text)),
        1 => (0..3).prop_map(|number: i32| number.into()),
    ]
}

/// What a name stands for, if it is defined.
fn body() -> impl Strategy<Value = Option<Body>> {
    let words = || prop::collection::vec(value(), 0..3).prop_map(|words| Chunk::of_words(&words));
    let zeroes = |(extent, bounded): (i32, bool)| Body::Zeroes {
        width: Width::Word,
        bounded,
        extent: extent.into(),
    };
    let body = prop_oneof![
        8 => words().prop_map(Body::Data),
        4 => words().prop_map(Body::Function),
        2 => (0..9, any::<bool>()).prop_map(zeroes),
        2 => (0..9).prop_map(|number: i32| Body::Late(number.into())),
        2 => "[a-c]".prop_map(|text| Body::Late(Value::text(&text))),
        1 => (0..NAMES).prop_map(|index| Body::Copy(name(index))),
        1 => value().prop_map(Body::Alias),
    ];
    prop::option::weighted(0.85, body)
}

/// Each name's unit and meaning. The first is exported, and so reached from the story's start.
fn generated(names: &[(usize, Option<Body>)], unit: usize) -> Unit {
    let own = names.iter().enumerate().filter(|(_, (home, _))| *home == unit);
    let definitions = own.filter_map(|(index, (_, body))| {
        let export = (index == 0).then(|| Symbol::plug("Root"));
        Some(Definition { symbol: name(index), export, is_fallback: false, body: body.clone()? })
    });
    Unit { definitions: definitions.collect(), ..Unit::default() }
}

proptest! {
    #![proptest_config(crate::seeded_cases(60))]

    #[test]
    fn any_run_of_changes(
        mut names in prop::collection::vec((0..UNITS, body()), NAMES),
        changes in prop::collection::vec((0..NAMES, prop::option::weighted(0.3, 0..UNITS), body()), 24),
    ) {
        let (kit, mut linker) = (kit("[ Test; return Root; ];"), Linker::default());
        let mut story: Vec<Arc<Unit>> = vec![Arc::default(); UNITS];
        for (index, home, body) in changes {
            names[index] = (home.unwrap_or(names[index].0), body);
            for (index, unit) in story.iter_mut().enumerate() {
                if **unit != generated(&names, index) {
                    *unit = Arc::new(generated(&names, index));
                }
            }
            // A unit comes and goes with its definitions.
            let present = story.iter().filter(|unit| !unit.definitions.is_empty());
            let present: Vec<_> = present.cloned().collect();
            let inputs = inputs(&kit, &present);
            prop_assert!(linker.link(&inputs) == Linker::default().link(&inputs));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(40))]

    /// Every name is an array, so that each link is a patch and circles come and go.
    #[test]
    fn what_is_reached_follows_any_change_of_uses(
        changes in prop::collection::vec((0..NAMES, prop::collection::vec(0..NAMES, 0..4)), 60),
    ) {
        let (kit, mut linker) = (kit("[ Test; return Root; ];"), Linker::default());
        let array = |uses: &[usize]| {
            let words: Vec<Value> = uses.iter().map(|&index| name(index).into()).collect();
            Some(Body::Data(Chunk::of_words(&words)))
        };
        let mut names: Vec<_> = (0..NAMES).map(|index| (index % UNITS, array(&[]))).collect();
        let mut story: Vec<_> = (0..UNITS).map(|unit| Arc::new(generated(&names, unit))).collect();
        for (index, uses) in &changes {
            names[*index].1 = array(uses);
            story[index % UNITS] = Arc::new(generated(&names, index % UNITS));
            let inputs = inputs(&kit, &story);
            prop_assert!(linker.link(&inputs) == Linker::default().link(&inputs));
        }
        prop_assert_eq!(linker.patches(), changes.len() - 1);
    }
}

#[test]
fn only_a_change_of_outline_binds_the_whole_story() {
    let (kit, mut linker) = (kit(""), Linker::default());
    let programs = [
        r#"[ Test; print "one"; ];"#,
        r#"[ Test; print "two ", "a" < "b"; ];"#,
        r#"[ Test; print Size; ]; Constant Size 3;"#,
        r#"[ Test; print Size + 1; ]; Constant Size 3;"#,
        r#"[ Test; print Size; ]; Constant Size 5;"#,
        r#"[ Test; print (address) 'six'; ]; Constant Size 5;"#,
    ];
    let outcomes = programs.map(|program| {
        let file = linker.link(&inputs(&kit, &[unit("story", program)])).unwrap();
        format!("{}, after {} patches\n", run(&file), linker.patches())
    });
    expect![[r#"
        one, after 0 patches
        two 1, after 1 patches
        3, after 1 patches
        4, after 2 patches
        5, after 2 patches
        six, after 2 patches
    "#]]
    .assert_eq(&outcomes.concat());
}
