//! Lines of grammar, as data.

use crate::db::Site;
use crate::model::kinds::{Kind, KindId};
use crate::model::nouns::Rank;
use crate::model::world::{
    ActionId, Excerpt, InstanceId, Predicate, PropertyId, Subject, TextValue, Value,
};
use crate::syntax::Name;
use smol_str::SmolStr;

/// What a grammar other than a command's is for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Owner {
    /// Names for an object, or for all of a kind.
    Subject(Subject),
    /// Names for particular values of a kind.
    Values(KindId),
    /// Names for having an either/or property.
    Property(PropertyId),
    /// A token that other lines use in square brackets.
    Token(Name),
}

/// One run of words that the player might type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Line {
    /// Less its first word, if it is a line of that command.
    pub lexemes: Vec<Lexeme>,
    pub outcome: Outcome,
    /// What follows `when`.
    pub condition: Option<Excerpt>,
    /// Its quoted text.
    pub site: Site,
}

/// What it means for a line to match.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Outcome {
    Action {
        action: ActionId,
        is_reversed: bool,
    },
    /// The player is answered with this text, or else told that the command is not understood.
    Mistake(Option<TextValue>),
    /// It names the owner, or several of it, provided that it fits the description if there is one.
    Names {
        is_plural: bool,
        description: Option<Excerpt>,
    },
    Value(Value),
    /// Only that it matched, or whatever its token did.
    Matched,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Lexeme {
    /// One of these lower-case words; or none, if `--` was among them.
    Words {
        choices: Vec<SmolStr>,
        is_optional: bool,
    },
    Token(GrammarToken),
}

/// What is written between square brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GrammarToken {
    Parser(ParserToken),
    Named(Name),
    /// Whatever fits a description, which is kept if it says more than the kind or the instance.
    Described {
        kind: Kind,
        instance: Option<InstanceId>,
        filter: Option<Excerpt>,
        reach: Reach,
        rank: Rank,
    },
    /// The name of something that the object being named is the subject of this predicate with.
    Related(Predicate),
}

/// Where the parser looks for a described object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reach {
    InScope,
    /// `[any room]`.
    Anywhere,
    /// `[any things]`.
    SeveralAnywhere,
}

/// A token that is built into the command parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ParserToken {
    Something,
    SomethingHeld,
    Things,
    ThingsHeld,
    OtherThings,
    ThingsInside,
    Someone,
    Text,
}

/// `Understand the colour property as describing a brick`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Visibility {
    pub subject: Subject,
    /// Of an either/or pair, the first.
    pub property: PropertyId,
    /// The property's value is enough to name the subject, without a word of its own name.
    pub suffices: bool,
    pub condition: Option<Excerpt>,
    pub site: Site,
}

impl Lexeme {
    pub(crate) fn has_word(&self, word: &str) -> bool {
        matches!(self, Lexeme::Words { choices, .. } if choices.iter().any(|it| it == word))
    }
}

impl GrammarToken {
    /// Whether it can match several objects at once.
    pub(crate) fn is_multiple(&self) -> bool {
        use ParserToken::*;
        matches!(self, GrammarToken::Parser(Things | ThingsHeld | OtherThings | ThingsInside))
    }
}

impl Line {
    pub(crate) fn tokens(&self) -> impl Iterator<Item = &GrammarToken> {
        self.lexemes
            .iter()
            .filter_map(|lexeme| if let Lexeme::Token(token) = lexeme { Some(token) } else { None })
    }

    pub(crate) fn is_conditional(&self) -> bool {
        self.condition.is_some()
            || matches!(self.outcome, Outcome::Names { description: Some(_), .. })
    }

    /// Its word, if it is one word that always names its owner in the singular. The parser finds
    /// those in an object's list of names, with no code to run.
    pub(crate) fn synonym(&self) -> Option<&SmolStr> {
        let is_plain = self.outcome == Outcome::Names { is_plural: false, description: None };
        match &self.lexemes[..] {
            [Lexeme::Words { choices, is_optional: false }]
                if is_plain && self.condition.is_none() =>
            {
                choices.first().filter(|_| choices.len() == 1)
            }
            _ => None,
        }
    }
}
