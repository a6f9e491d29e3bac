//! Decoded code does just what stepping through it does.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn instruction() -> impl Strategy<Value = String> {
    let load = || select(&["0", "1", "3", "-2", "70000", "a", "b", "g", "sp", "sp", "Cells"][..]);
    let store = select(&["0", "a", "b", "g", "sp"][..]);
    let forms = select(
        &[
            "add X Y S",
            "sub X Y S",
            "mul X Y S",
            "div X 3 S",
            "mod X Y S",
            "bitand X Y S",
            "sshiftr X Y S",
            "copy X S",
            "neg X S",
            "aload Cells 1 S",
            "aloadb X Y S",
            "aloadbit Cells 9 S",
            "astore Cells 1 X",
            "astoreb X Y 7",
            "astorebit Cells 9 X",
            "jlt X Y ?Next",
            "jgeu X Y ?Next",
            "jz X ?Next",
            "callf Sum S",
            "callfii Sum X Y S",
            "callfiii Sum X Y sp S",
            "call Sum 2 S",
            "callfi Less X S",
            "stkcount S",
            "streamnum X",
        ][..],
    );
    (forms, load(), load(), store).prop_map(|(form, x, y, store)| {
        let words = form.split(' ').map(|word| match word {
            "X" => x,
            "Y" => y,
            "S" => store,
            _ => word,
        });
        format!("@{};", words.collect::<Vec<_>>().join(" "))
    })
}

/// Two machines that each run `code` three times.
fn twins(code: &[String]) -> [Machine; 2] {
    let story = story_file(&format!(
        "Global g = 5; Array Cells --> 4; [ Sum x y; return x + y; ]; [ Less x; if (x < 2) rtrue; rfalse; ];
        [ Test a b i; for (i = 0 : i < 3 : i++) {{ @push 1; @push 2; @push i; @push 4; {} .Next; }} ];",
        code.concat()
    ));
    [(); 2].map(|()| Machine::new(&story, "".as_ref(), 1).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn at_every_wire(code in prop::collection::vec(instruction(), 1..10), gap in 2_usize..30, floor in 0_usize..30) {
        let [mut quick, mut slow] = twins(&code);
        let wires = Wires { addresses: (0..quick.memory.bytes.len()).step_by(gap).collect(), floor };
        while quick.pause().is_none() {
            let (outcome, shown) = (quick.advance(&wires, u64::MAX).map(drop), slow.shown());
            let is_halted = |it: &Machine| {
                let is_tripped = wires.addresses.contains(it.counter as usize) || it.depth() < floor;
                is_tripped || it.pause().is_some() || it.shown() != shown || it.news().is_some()
            };
            let mut stepped = slow.step();
            while stepped.is_ok() && !is_halted(&slow) {
                stepped = slow.step();
            }
            prop_assert_eq!((&outcome, quick.clock, quick.counter), (&stepped, slow.clock, slow.counter));
            if outcome.is_err() {
                break;
            }
        }
    }

    #[test]
    fn at_every_tick(code in prop::collection::vec(instruction(), 1..10), slice in 1_u64..40) {
        let [mut quick, mut slow] = twins(&code);
        while quick.pause().is_none() {
            let deadline = quick.clock + slice;
            let (outcome, mut stepped) = (quick.run_until(deadline).map(drop), Ok(()));
            while stepped.is_ok() && slow.pause().is_none() && slow.clock < deadline {
                stepped = slow.step();
            }
            prop_assert_eq!(&outcome, &stepped);
            let state = |it: &mut Machine| (it.clock, it.counter, it.stack.clone(), it.take_output());
            prop_assert_eq!(state(&mut quick), state(&mut slow));
            prop_assert!(quick.memory.bytes == slow.memory.bytes);
            if outcome.is_err() {
                break;
            }
        }
    }
}
