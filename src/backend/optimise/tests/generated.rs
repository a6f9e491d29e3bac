//! Programs made at random print the same with the passes as without.

use proptest::prelude::*;

use super::played;

const FUNCTIONS: usize = 5;
/// The names of hot routines, so that some are copied and have much put in them.
const NAMES: [&str; FUNCTIONS] =
    ["Leaf", "HolderOf", "Middle", "FollowRulebook", "CarryOutActivity"];
const VARIABLES: [&str; 7] = ["a", "b", "c", "d", "g", "h", "seldom"];
const WORLD: &str = "Global g; Global h = 3; Global seldom; Global never = 2; Global shared;
    Property weight; Property hue; Attribute damp; Class Boat with weight 1; Class Skiff class Boat;
    Object tern class Skiff with hue 3 4, has damp; Object gull class Boat with weight 9;
    Object auk class Boat; Object loon class Boat; Object swan class Boat; Object teal class Boat;
    Object smew class Boat; Object coot class Boat; Object quay;
    Array Things --> [ tern; gull; quay; Boat; nothing; auk; tern; 9; ]; Array Steady --> 4 0 1 7 2 2 9 5;
    Array Words --> 16; Array Bytes -> 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16; Array Where --> [ shared; ];";

struct Writer {
    dice: std::vec::IntoIter<u8>,
    /// A function calls only those before it.
    function: usize,
    labels: usize,
}

impl Writer {
    /// The first choice is always one that ends, and is made once the dice run out.
    fn roll(&mut self, sides: usize) -> usize {
        usize::from(self.dice.next().unwrap_or(0)) % sides
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.roll(choices.len())]
    }

    fn object(&mut self, depth: usize) -> String {
        match self.roll(3) {
            0 => self.pick(&["tern", "gull", "quay"]).into(),
            _ => format!("(Things-->({} & 7))", self.value(depth)),
        }
    }

    fn place(&mut self, depth: usize) -> String {
        match self.roll(9) {
            0..5 => self.pick(&VARIABLES).into(),
            5 => self.pick(&["shared", "(Where-->0-->0)", "(Words-->2)"]).into(),
            6 => format!("(Words-->({} & 7))", self.value(depth)),
            7 => format!("(Bytes->({} & 7))", self.value(depth)),
            _ => format!("({}.weight)", self.object(depth)),
        }
    }

    fn value(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.roll(if depth == 0 { 3 } else { 16 }) {
            0 => self.pick(&["0", "1", "2", "(-1)", "7", "300", "$7fffffff", "never"]).into(),
            1 | 2 => self.pick(&VARIABLES).into(),
            3 | 4 => self.place(inner),
            5..8 => {
                let operator =
                    self.pick(&["+", "-", "*", "&", "|", "==", "<", ">=", "~=", "&&", "||"]);
                format!("({} {operator} {})", self.value(inner), self.value(inner))
            }
            8 => format!(
                "({} {} ({} & 7 | 1))",
                self.value(inner),
                self.pick(&["/", "%"]),
                self.value(inner)
            ),
            9 => format!("({} = {})", self.place(inner), self.value(inner)),
            10 => format!("({}{})", self.place(inner), self.pick(&["++", "--"])),
            11 => format!("(Steady-->{})", self.pick(&["(a & 7)", "3", "(random(8) - 1)"])),
            12 => {
                let question = self.pick(&[
                    " ofclass Skiff",
                    " ofclass Boat",
                    " provides hue",
                    ".#hue",
                    ".hue",
                ]);
                format!("({}{question})", self.object(inner))
            }
            _ if self.function == 0 => format!("(~~{})", self.value(inner)),
            _ => {
                let (callee, count) = (NAMES[self.roll(self.function)], self.roll(6));
                let arguments: Vec<_> = (0..count).map(|_| self.value(inner)).collect();
                format!("{callee}({})", arguments.join(", "))
            }
        }
    }

    fn statements(&mut self, depth: usize) -> String {
        (0..=self.roll(3)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: usize) -> String {
        let (inner, label) = (depth.saturating_sub(1), format!("L{}", self.labels));
        let (counter, value) = (format!("i{depth}"), self.value(2));
        self.labels += 1;
        match self.roll(if depth == 0 { 4 } else { 14 }) {
            0 => format!("print {value}, \" \";"),
            1 | 2 => format!("{} = {value};", self.place(1)),
            3 => format!("if ({value}) return {};", self.value(1)),
            4 => format!("if ({value}) {{ {} }}", self.statements(inner)),
            5 => format!(
                "if ({value}) {{ {} }} else {{ {} }}",
                self.statements(inner),
                self.statements(inner)
            ),
            6 => {
                let (body, exit) = (self.statements(inner), self.pick(&["break", "continue"]));
                format!(
                    "for ({counter} = 0 : {counter} < 3 : {counter}++) {{ if ({value}) {exit}; {body} }}"
                )
            }
            7 => format!(
                "switch ({value}) {{ 0, 2, 9, -1, 4: {} 1, 300, 2, 3: {} }}",
                self.statements(inner),
                self.statements(inner)
            ),
            8 => {
                let (from, to) = (self.pick(&VARIABLES), self.pick(&VARIABLES));
                format!("@push {from}; {} @pull {to};", self.statements(inner))
            }
            9 => format!("if ({value}) jump {label}; {} .{label};", self.statements(inner)),
            // A loop that can be entered in its middle.
            10 => format!(
                "{counter} = 0; if ({value}) jump {label}; do {{ {} .{label}; {} }} until (++{counter} > 1);",
                self.statements(inner),
                self.statements(inner)
            ),
            11 => format!(
                "{counter} = {value}; if ({counter}) @push a; {} if ({counter}) @pull b;",
                self.statements(inner)
            ),
            _ => self.sweep(&counter, &value),
        }
    }

    fn sweep(&mut self, index: &str, value: &str) -> String {
        let [to, from] = [(); 2].map(|()| self.roll(3));
        let entry = |array, width: usize, at: usize, arrow| {
            format!("({array} + {}){arrow}{index}", width * at)
        };
        let (array, width, arrow) = [("Bytes", 1, "->"), ("Words", 4, "-->")][self.roll(2)];
        let source = if self.roll(4) == 0 { "0".into() } else { entry(array, width, from, arrow) };
        let target = entry(array, width, to, arrow);
        format!(
            "for ({index} = {value} & 7 : {index} < 6 : {index}++) {target} = {source}; print {index};"
        )
    }

    fn program(&mut self) -> String {
        let mut source = WORLD.to_owned();
        for (function, name) in NAMES.into_iter().enumerate() {
            self.function = function;
            let (body, result) = (self.statements(3), self.value(2));
            source += &format!("\n[ {name} a b c d i0 i1 i2 i3; {body} return {result}; ];");
        }
        let calls: String =
            NAMES.map(|name| format!("print {name}(i, 1), {name}(3, i, 0, g), \" \";")).concat();
        source
            + &format!(
                "[ Test i; for (: i < 3 : i++) {{ {calls} }} print g, h, shared;
            for (i = 0 : i < 8 : i++) print \" \", Words-->i, Bytes->i; ];"
            )
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(200))]

    #[test]
    fn a_program_prints_the_same(dice in prop::collection::vec(any::<u8>(), 300..900)) {
        let shown = played(&Writer { dice: dice.into_iter(), function: 0, labels: 0 }.program());
        prop_assert!(shown.split(' ').count() > 3 * FUNCTIONS);
    }
}
