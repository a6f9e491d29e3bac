//! What the library's source text calls the things that the compiler gives a meaning to.

use super::{Abi, Withdrawn};
use crate::db::Release;

/// Declares [`English`], with each field as Inform 10.1 has it.
macro_rules! english {
    ($($name:ident $words:literal;)* $([$list:ident] $($entry:literal),+;)*) => {
        /// The library's notable names. A story may lack any of them.
        #[derive(Debug, PartialEq, Eq)]
        pub struct English {
            pub(super) has_withdrawn_forms: bool,
            $(#[doc = concat!("`", $words, "`.")] pub $name: &'static str,)*
            $(#[doc = concat!($("`", $entry, "` "),+)] pub $list: &'static [&'static str],)*
        }

        impl English {
            pub(super) const V10_1: English =
                English { has_withdrawn_forms: false, $($name: $words,)* $($list: &[$($entry),+],)* };
        }
    };
}

impl English {
    /// Whether the release's language has this form.
    pub(crate) fn allows(&self, _form: Withdrawn) -> bool {
        self.has_withdrawn_forms
    }

    /// The variables that describe the story, which are set by assertion and never change.
    pub fn bibliographic(&self) -> [&'static str; 7] {
        [
            self.story_title,
            self.story_author,
            self.story_headline,
            self.story_genre,
            self.story_description,
            self.story_year,
            self.release_number,
        ]
    }
}

impl Default for &'static English {
    fn default() -> Self {
        &Abi::of(Release::default()).english
    }
}

english! {
    // Kinds.
    room "room"; thing "thing"; direction "direction"; door "door"; container "container";
    supporter "supporter"; backdrop "backdrop"; person "person"; region "region";
    natural_language "natural language";

    // Properties.
    proper_named "proper-named"; plural_named "plural-named"; privately_named "privately-named";
    indefinite_article "indefinite article"; printed_name "printed name";
    printed_plural_name "printed plural name"; description "description";
    initial_appearance "initial appearance"; specification "specification"; scenery "scenery";
    locked "locked"; open "open";
    fixed_in_place "fixed in place"; wearable "wearable"; opposite "opposite";
    map_region "map region"; other_side "leading-through destination"; recurring "recurring";

    // Variables, and what the one for where `going` leads is matched as.
    player "player"; actor "actor"; location "location"; topic_understood "topic understood";
    story_title "story title"; story_headline "story headline"; story_author "story author";
    story_genre "story genre"; story_description "story description";
    story_year "story creation year"; release_number "release number";
    maximum_score "maximum score"; time_of_day "time of day"; command_prompt "command prompt";
    parser_error "latest parser error"; command "player's command"; going_to "to";

    // Instances, actions, rules, rulebooks, activities and tables.
    yourself "yourself"; entire_game "entire game"; waiting "waiting"; going "going";
    action_processing "action-processing"; setting_action_variables "setting action variables";
    parser_erring "printing a parser error"; parser_asking "asking which do you mean";
    rankings "rankings"; every_turn_rules "every turn rules"; timed_events_rule "timed events rule";

    // Conditions.
    in_darkness "in darkness";

    // Use options.
    scoring "scoring"; manual_pronouns "manual pronouns"; heap_option "dynamic memory allocation";
    unabbreviated_names "unabbreviated object names"; engineering_notation "engineering notation";
    authorial_modesty "authorial modesty";

    // The variables that are kept in a kit, but start as the source says.
    [set_for_kits] "player", "time of day", "score", "maximum score";

    // What Inform keeps as properties, but a story file does not.
    [notional_properties] "specification", "indefinite appearance text", "variable initial value";

    // The rulebooks whose rules fail or succeed unless they say otherwise.
    [failing_rulebooks] "instead";
    [succeeding_rulebooks] "after", "unsuccessful attempt by";

    // The rulebooks whose variables every rule about an action can use.
    [processing_rulebooks] "action-processing rules", "specific action-processing rules";

    // The rulebooks that an action out of world does not go through.
    [in_world_rulebooks] "before", "instead", "after";

    // The directions that take no `of`, as in `inside from`.
    [directions_without_of] "inside", "outside";

    // The extensions that are part of the language.
    [standard_extensions] "standard rules", "basic inform";

    // The properties that the library declares only for the compiler's use.
    [hidden_properties] "privately-named", "publicly-named", "specification",
        "indefinite appearance text", "variable initial value";

    // The properties that the library keeps for its own use, which change in most turns.
    [bookkeeping_properties] "mentioned", "unmentioned", "marked for listing",
        "unmarked for listing", "handled", "list grouping key";
    // The outcomes of the `does the player mean` rules, in the order that the parser scores them.
    [likelihoods] "it is very unlikely", "it is unlikely", "it is possible", "it is likely",
        "it is very likely";

    // The rules that make `it` mean whatever a room's description comes to.
    [pronoun_rules] "set pronouns from items in room descriptions rule",
        "describe what's on scenery supporters in room descriptions rule",
        "describe what's on mentioned supporters in room descriptions rule";
}
