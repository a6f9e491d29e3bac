//! The pages of the Index.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Page {
    Contents,
    World,
    Kinds,
    Values,
    Actions,
    Commands,
    Rules,
    Phrases,
    Relations,
    Scenes,
    Tables,
    Figures,
    Responses,
    Extensions,
}

impl Page {
    pub(crate) const ALL: [Page; 14] = [
        Page::Contents,
        Page::World,
        Page::Kinds,
        Page::Values,
        Page::Actions,
        Page::Commands,
        Page::Rules,
        Page::Phrases,
        Page::Relations,
        Page::Scenes,
        Page::Tables,
        Page::Figures,
        Page::Responses,
        Page::Extensions,
    ];

    pub(crate) fn title(self) -> String {
        format!("{self:?}")
    }

    /// What it is called in an address.
    pub(crate) fn slug(self) -> String {
        self.title().to_lowercase()
    }

    pub(crate) fn named(slug: &str) -> Option<Page> {
        Page::ALL.into_iter().find(|page| page.slug() == slug)
    }

    /// What it lists, or else how to give it something to list.
    pub(super) fn introduction(self, is_empty: bool) -> &'static str {
        match self {
            Page::Scenes if is_empty => {
                "There are no scenes. To make one, write: The Storm is a scene."
            }
            Page::Tables if is_empty => {
                "There are no tables. One starts with a line such as: Table of Tides"
            }
            Page::Figures if is_empty => {
                "There are no figures, sounds or files. To add one, write: Figure of the Quay is the file \"Quay.png\"."
            }
            Page::World if is_empty => {
                "There is no world yet. To start one, write: The Quay is a room."
            }
            _ if is_empty => "There is nothing of this sort in the story yet.",
            Page::Contents => "The library card, the headings, the tests and the options.",
            Page::World => "Where everything is when play begins.",
            Page::Kinds => "Each kind, under the kind that it belongs to.",
            Page::Values => "Variables, constants and named values.",
            Page::Actions => "Open one for its commands, and its rules in the order that they run.",
            Page::Commands => "What the player can type, in the order that the parser tries it.",
            Page::Rules => {
                "Rulebooks, activities and timed events. An action's rules are with the action."
            }
            Page::Phrases => "Every phrase and adjective that is defined.",
            Page::Relations => "The relations, and the verbs that speak of them.",
            Page::Scenes => "How each scene begins and ends.",
            Page::Tables => "Tables and equations.",
            Page::Figures => "Figures, sounds and files.",
            Page::Responses => {
                "Each as it is worded when play begins, with the original if that differs."
            }
            Page::Extensions => "What the story includes.",
        }
    }
}
