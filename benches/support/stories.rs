//! Stories of any size, and the edits that are made to any story. The tests use these too.

/// A story of so many rooms, each with things, a rule with responses, a phrase and a table. It
/// needs no more than the built-in library has.
pub(crate) fn story(rooms: usize) -> String {
    let room = |number: usize| {
        let name = format!("Berth{number}");
        let way = if number == 0 {
            String::new()
        } else {
            format!(" It is north of Berth{}.", number - 1)
        };
        format!(
            "Section {number} - {name}\n\n\
             {name} is a room. \"Berth {number} smells of tar.\"{way}\n\n\
             The cask{number} is in {name}. The description of the cask{number} is \"It weighs [weight of the cask{number}].\". \
             The weight of the cask{number} is {number}.\n\n\
             Instead of taking the cask{number} (this is the cask{number} rule):\n\
             \tlet the load be the weight of the noun;\n\
             \tif the load is greater than 50:\n\
             \t\tsay \"Cask {number} will not shift.\" (A);\n\
             \totherwise:\n\
             \t\tsay \"[The noun] rolls [load] feet.\" (B);\n\
             \t\tread out manifest{number}.\n\n\
             To read out manifest{number}:\n\
             \trepeat through the Table of Cargo{number}:\n\
             \t\tsay \"[quantity entry] of [goods entry].\"\n\n\
             Table of Cargo{number}\n\
             quantity\tgoods\n\
             {number}\t\"salt for berth {number}\"\n\
             2\t\"rope\"\n\n"
        )
    };
    let opening = "\"The Long Wharf\"\n\nA thing has a number called weight.\n\n";
    opening.to_owned() + &(0..rooms).map(room).collect::<String>()
}

/// What the edits are made in. It shares no name with any likely story.
const PRACTICE: &str = r#"

The trial-shed is a room. "Bare planks". The trial-oar is in the trial-shed.
The trial-pail is in the trial-shed. The trial-rope is in the trial-shed.

A trial-cleat is a kind of thing.

The trial-tally is a number that varies. The trial-tally is 1.

Instead of pushing the trial-oar (this is the trial-oar rule):
	let trial-price be the trial-tally;
	say "The oar is worth [trial-price]" (A).

After dropping the trial-pail: say "Clang."

Table of Trial-Marks
trial-mark	trial-remark
1	"first of the marks"

[More to come.]

"#;

/// The story with something to edit after its first paragraph.
pub(crate) fn with_practice(story: &str) -> String {
    let (title, rest) = story.trim_start().split_once("\n\n").unwrap_or((story, ""));
    [title, PRACTICE, rest].concat()
}

pub(crate) struct Edit {
    pub name: &'static str,
    old: &'static str,
    /// `$` is the old text, and `#` a number, so that no two rounds are alike.
    new: &'static str,
}

impl Edit {
    pub(crate) fn made_in(&self, story: &str, round: usize) -> String {
        assert!(story.contains(self.old), "there is no place for {}", self.name);
        let new = self.new.replace('#', &round.to_string()).replace('$', self.old);
        story.replacen(self.old, &new, 1)
    }
}

pub(crate) const fn change(name: &'static str, old: &'static str, new: &'static str) -> Edit {
    Edit { name, old, new }
}

macro_rules! addition {
    ($name:literal, $text:literal) => {
        change($name, "[More to come.]", concat!("$\n\n", $text))
    };
}

pub(crate) const EDITS: &[Edit] = &[
    change("response", "The oar is worth", "$ #"),
    change("cell", "first of the marks", "$ #"),
    change("body", "let trial-price be the trial-tally", "$ plus #"),
    change("description", "Bare planks", "$ #"),
    change("comment", "[More to come.]", "$ [#]"),
    change("first value", "The trial-tally is 1", "$#"),
    addition!("new thing", "The trial-scull# is in the trial-shed."),
    addition!("new room", "The trial-loft# is a room."),
    addition!("new word", "Understand \"blade#\" as the trial-oar."),
    addition!("new rule", "After dropping the trial-oar when the trial-tally is #: say \"Heave.\""),
    addition!("new phrase", "To trial-feather#: say \"Swish.\""),
    addition!("new adjective", "Definition: a thing is oarlike# if it is the trial-oar."),
    addition!("new variable", "The trial-rate# is a number that varies."),
    addition!("new property", "A thing can be varnished#."),
    addition!("new kind", "A rowlock# is a kind of thing."),
    addition!(
        "new action",
        "Sculling# is an action applying to nothing. Understand \"scul#\" as sculling#."
    ),
    addition!("new relation", "Pairing# relates one thing to one thing."),
    addition!("new scene", "Regatta# is a scene. Regatta# begins when the trial-tally is 7."),
    addition!("new table", "Table of Trial-Laps#\ntrial-lap#\n1"),
    addition!("new heading", "Section 9# - Trial laps"),
    addition!("new verb", "The verb to scull# means the carrying relation."),
    addition!("new inclusion", "Include (- [ TrialRun#; rtrue; ]; -)."),
    addition!("new unit", "A draught# is a kind of value. 10fathom# specifies a draught#."),
    addition!("new option", "Use serial comma."),
    change("new row", "\"first of the marks\"", "$\n#\t\"another mark\""),
    change("kind renamed", "A trial-cleat", "A trial-bollard#"),
    change("kind deleted", "A trial-cleat is a kind of thing.", ""),
    change("thing renamed", "The trial-rope", "The trial-hawser#"),
    change(
        "thing moved",
        "The trial-rope is in the trial-shed",
        "The trial-rope is in the trial-pail",
    ),
    change("thing deleted", "The trial-rope is in the trial-shed.", ""),
    change("rule deleted", "After dropping the trial-pail: say \"Clang.\"", ""),
];
