//! `Index map with …`. These hints are only checked here. The map reads those that it follows.

use crate::model::assertions::mistake::{Attempt, Locate, fail, require};
use crate::model::assertions::{Builder, SpaceProblem};
use crate::model::literals::cardinal;
use crate::model::nouns::structure::listed;
use crate::model::world::{InstanceId, Subject};
use crate::syntax::{Word, Words};

/// The features of the map that can be set.
const SETTINGS: &str = "\
    font minimum-map-width title title-size title-font title-colour map-outline border-size \
    vertical-spacing monochrome annotation-size annotation-length annotation-font subtitle \
    subtitle-size subtitle-font subtitle-colour grid-size route-stiffness route-thickness \
    route-colour room-offset room-size room-colour room-name room-name-size room-name-font \
    room-name-colour room-name-length room-name-offset room-outline room-outline-colour \
    room-outline-thickness room-shape";

fn require_hint(holds: bool, words: &[Word], wanted: &'static str) -> Attempt {
    require(holds, || SpaceProblem::BadMapHint { words: words.spelled(), wanted }.at(words))
}

/// An offset is two numbers, as in `10&-25`.
fn is_offset(word: &Word) -> bool {
    let halves = word.folded().split_once('&');
    halves.is_some_and(|(east, north)| [east, north].iter().all(|it| it.parse::<i32>().is_ok()))
}

impl Builder<'_> {
    pub(crate) fn check_map_hints(&self, object: &[Word]) -> Attempt {
        listed(object).into_iter().try_for_each(|hint| self.check_map_hint(hint.without_article()))
    }

    fn check_map_hint(&self, hint: &[Word]) -> Attempt {
        if let Some([from, to]) = hint.fit("... mapped as ...") {
            [from, to].into_iter().try_for_each(|it| self.hinted_direction(it).map(drop))
        } else if let Some([room, position]) = hint.fit("... mapped ...") {
            self.check_hinted_room(room)?;
            self.check_map_position(position)
        } else if let Some([setting, _]) = hint.fit("... set to ...") {
            self.check_map_setting(setting)
        } else if let Some(details) = hint.after("rubric _") {
            self.check_rubric(details).map_err(|mistake| mistake.at(hint))
        } else {
            require_hint(hint.are("eps file"), hint, "a hint about the map")
        }
    }

    fn hinted_direction(&self, words: &[Word]) -> Attempt<InstanceId> {
        let object = self.mentioned_object(words);
        match object.filter(|&it| self.is_direction(Subject::Instance(it))) {
            Some(direction) => Ok(direction),
            None => fail(
                SpaceProblem::BadMapHint { words: words.spelled(), wanted: "a direction" }
                    .at(words),
            ),
        }
    }

    /// What has not been called a room may yet turn out to be one, but a thing cannot.
    fn check_hinted_room(&self, words: &[Word]) -> Attempt {
        let object = self.mentioned_object(words);
        require_hint(
            object.is_some_and(|it| !self.model.is_a(it, self.model.notables.thing)),
            words,
            "a room",
        )
    }

    fn check_map_position(&self, position: &[Word]) -> Attempt {
        if let Some([room]) = position.fit("above/below ...") {
            return self.check_hinted_room(room);
        }
        let (direction, room) = position.around("of/from").unwrap_or((position, &[]));
        self.hinted_direction(direction)?;
        let is_level = !direction.are("up/down/inside/outside") && !room.is_empty();
        require_hint(is_level, position, "a compass direction from a room")?;
        self.check_hinted_room(room)
    }

    fn check_map_setting(&self, words: &[Word]) -> Attempt {
        let (setting, scope) = words.around("of").unwrap_or((words, &[]));
        require_hint(
            SETTINGS.split(' ').any(|it| setting.are(it)),
            setting,
            "a setting of the map",
        )?;
        let bare = scope.without_article();
        let is_general = scope.is_empty()
            || bare.are("first room")
            || bare.are("level _")
            || self
                .model
                .kinds
                .named(bare)
                .inspect(|&it| self.mention(bare, Subject::Kind(it)))
                .is_some();
        if is_general { Ok(()) } else { self.check_hinted_room(scope) }
    }

    /// What follows the text of a rubric: `size 16 colour "Red" at 10&0 from the Hall`.
    fn check_rubric(&self, mut details: &[Word]) -> Attempt {
        while let [detail, value, rest @ ..] = details {
            let is_sound = match detail.folded().as_str() {
                "size" => cardinal(value).is_some(),
                "font" | "colour" => value.is_quoted(),
                "at" => is_offset(value),
                _ => false,
            };
            require_hint(is_sound, &details[..2], "a size, a font, a colour or a position")?;
            match rest.fit("from ...") {
                Some([room]) if detail.is("at") => return self.check_hinted_room(room),
                _ => details = rest,
            }
        }
        require_hint(details.is_empty(), details, "a size, a font, a colour or a position")
    }
}
