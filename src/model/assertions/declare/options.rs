//! Use options, and what a story says about itself: its title, its tests and its release.

use crate::abi::Withdrawn;
use crate::db::{Db, Finding, Text};
use crate::model::assertions::mistake::{Attempt, Locate, fail, require, taken, unusable};
use crate::model::assertions::{Builder, DeclarationProblem, ModelProblem, SentenceProblem};
use crate::model::literals::cardinal;
use crate::model::nouns::structure::listed;
use crate::model::world::{Excerpt, InstanceId, Model, TestScript, TextValue, UseOption, Value};
use crate::syntax::{self, Word, WordKind, Words};

/// What a story can be released along with. `_` is a quoted text.
const RELEASABLE: [&str; 18] = [
    "solution",
    "source text",
    "library card",
    "private/public solution",
    "private/public source text",
    "private/public library card",
    "cover art",
    "cover art ( _ )",
    "existing story file",
    "existing story file called _",
    "file of _ called _",
    "file _ in _",
    "file/javascript _",
    "style sheet _",
    "introductory booklet/postcard",
    "separate figures/sounds",
    "website/interpreter",
    "_ website/interpreter",
];

/// The one option that no library declares.
const ARRAYS_OPTION: &str = "multidimensional arrays";
/// The longest name that Inform 6 accepts for a memory setting.
const MAX_SETTING_LENGTH: usize = 63;
/// The longest command that a test script can type.
const MAX_COMMAND_LENGTH: usize = 100;

/// The test scripts that cannot be run. Their texts are read here so that the model need not.
pub(in crate::model) fn script_findings(db: &dyn Db, model: &Model) -> Vec<Finding<ModelProblem>> {
    let fault = |command: &str| match command.trim() {
        it if it.eq_ignore_ascii_case("undo") => Some("`undo` would lose its place in the script"),
        it if it.chars().count() > MAX_COMMAND_LENGTH => {
            Some("a command in it is too long to type")
        }
        _ => None,
    };
    let finding = |test: &TestScript| {
        let why = test.commands.content(db).split('/').find_map(fault)?;
        Some(Finding::new(test.site, DeclarationProblem::BadTestCommand { why }.into()))
    };
    model.publication.tests.iter().filter_map(finding).collect()
}

/// The name of an option, and the number in `… of at least 100`.
fn setting(words: &[Word]) -> Attempt<(&[Word], Option<u32>)> {
    let Some([name, [number]]) = words.fit("... of at least ...") else {
        return Ok((words.without_article(), None));
    };
    let minimum = cardinal(number).and_then(|number| u32::try_from(number).ok());
    require(minimum.is_some(), || DeclarationProblem::BadMinimum.at(words))?;
    Ok((name.without_article(), minimum))
}

impl Builder<'_> {
    /// `Use … translates as (- … -)`.
    pub(crate) fn declare_use_option(&mut self, subject: &[Word], object: &[Word]) -> Attempt {
        let (name, minimum) = setting(subject)?;
        let expansion = match object {
            [code] if code.kind == WordKind::Inform6 => code.spelling().clone(),
            _ => return fail(DeclarationProblem::OptionWithoutCode.at(object)),
        };
        if let Some(existing) = self.model.use_option_named(name) {
            let existing = &self.model.use_options[existing];
            return require(existing.expansion == expansion && existing.minimum == minimum, || {
                taken(name).against(existing.site)
            });
        }
        let option = UseOption { expansion, minimum, active: false };
        let id = self.model.vocabulary.use_options.declare(name, self.site_of(name), option);
        self.name_with_suffix(name, "option", Value::UseOption(id));
        Ok(())
    }

    /// Acts on the options that change how the sentences after them are read.
    pub(crate) fn use_parsing_options(&mut self, object: &[Word]) {
        for option in listed(object).into_iter().map(Words::without_article) {
            if option.are(self.model.english.unabbreviated_names) {
                *self.model.object_names.unabbreviated = true;
            } else if option.are(self.model.english.engineering_notation) {
                *self.model.literals.engineering_notation = true;
            }
        }
    }

    /// Arrays can be used from the sentence that asks for them onward.
    pub(crate) fn use_arrays_if_asked(&mut self, object: &[Word]) {
        if !self.model.kinds.has_arrays() && listed(object).iter().any(|it| it.are(ARRAYS_OPTION)) {
            self.model.kinds.allow_arrays(crate::abi::abi(self.db));
        }
    }

    pub(crate) fn use_options(&mut self, object: &[Word]) -> Attempt {
        listed(object).into_iter().try_for_each(|option| self.use_option(option))
    }

    fn use_option(&mut self, words: &[Word]) -> Attempt {
        // Every element of the language is always there.
        let is_element = words.before("language element/elements").is_some();
        if is_element && self.model.english.allows(Withdrawn::CompilerDirections) {
            return Ok(());
        }
        let is_informs_own =
            words.before("language index").or(words.after("inter pipeline")).is_some();
        if is_informs_own || words.are(ARRAYS_OPTION) {
            return Ok(());
        }
        if let [name, of, number] = words
            && of.is("of")
            && let Some(number) = cardinal(number).and_then(|it| u32::try_from(it).ok())
        {
            require(name.spelling().len() <= MAX_SETTING_LENGTH, || {
                let name = name.spelling().to_string();
                SentenceProblem::UnusableName { name, why: "it is too long" }.at(words)
            })?;
            let settings = &mut self.model.publication.memory_settings;
            match settings.iter_mut().find(|(known, _)| known == name.spelling()) {
                Some((_, highest)) => *highest = number.max(*highest),
                None => settings.push((name.spelling().clone(), number)),
            }
            return Ok(());
        }
        let (name, minimum) = setting(words)?;
        let option = self.model.use_option_named(name);
        let option = option
            .ok_or_else(|| DeclarationProblem::UnknownOption { name: name.spelled() }.at(name))?;
        let is_modesty = name.are(self.model.english.authorial_modesty);
        let module = self.now.vantage.module;
        let is_for_story = !is_modesty || self.is_source_text(module);
        let option = &mut self.model.use_options[option];
        require(minimum.is_none() || option.minimum.is_some(), || {
            DeclarationProblem::BadMinimum.at(words)
        })?;
        option.minimum = option.minimum.max(minimum);
        option.active |= is_for_story;
        if is_modesty {
            self.model.publication.modest.push(module);
        }
        Ok(())
    }

    /// The text that `words` are, if they are one quoted text of an assertion.
    pub(super) fn written_text(&self, words: &[Word]) -> Option<Text> {
        let TextValue::Written(text) = self.text_of(words)? else { return None };
        Some(text)
    }

    /// `"Title" by Author (in French)`.
    pub(crate) fn set_title(&mut self, words: &[Word]) -> Attempt {
        let words = words.before("( in _ )").unwrap_or(words);
        let (title, author) = match words.split_at(1) {
            (title, []) => (title, None),
            (title, [by, author @ ..]) if by.is("by") && self.text_of(author).is_some() => {
                (title, self.text_of(author).map(Value::Text))
            }
            _ => return fail(SentenceProblem::TextRunsOn),
        };
        let title = self.written_text(title).map(|text| Value::Text(TextValue::Title(text)));
        for (name, value) in
            [(self.model.english.story_title, title), (self.model.english.story_author, author)]
        {
            if let (Some(variable), Some(value)) =
                (self.model.variable_named(&syntax::words(name)), value)
            {
                self.set_initial_value(variable, value)?;
            }
        }
        Ok(())
    }

    /// What follows `This story is episode`.
    pub(crate) fn declare_episode(&mut self, words: &[Word]) -> Attempt {
        let episode = words.fit("... of ...").and_then(|[number, series]| {
            let [number] = number else { return None };
            Some((u32::try_from(cardinal(number)?).ok()?, self.written_text(series)?))
        });
        *self.model.publication.episode = Some(episode.ok_or(DeclarationProblem::BadEpisode)?);
        Ok(())
    }

    pub(crate) fn release_along_with(&mut self, object: &[Word]) -> Attempt {
        for item in listed(object).into_iter().map(Words::without_article) {
            require(RELEASABLE.iter().any(|pattern| item.are(pattern)), || {
                DeclarationProblem::NotReleasable { words: item.spelled() }.at(item)
            })?;
            self.model.publication.releases.push(Excerpt::new(self.now.anchor, item));
        }
        Ok(())
    }

    /// `Test me with "…" in the Hall holding the lamp and the key`.
    pub(crate) fn declare_test(&mut self, name: &[Word], object: &[Word]) -> Attempt {
        // These test parts of Inform itself.
        if name.before("( internal )").is_some() {
            return Ok(());
        }
        require(matches!(name, [word] if !word.is_quoted()), || {
            unusable(name, "a test's name is one word, with no quotes")
        })?;
        let (script, mut rest) = object.split_at(1);
        let commands = self.written_text(script).ok_or(DeclarationProblem::BadTest.at(object))?;
        let site = self.now.anchor.at(name);
        let mut test =
            TestScript { name: name.name(), site, commands, room: None, possessions: Vec::new() };
        while let [opening, words @ ..] = rest {
            let (object, more) =
                self.test_object(opening, words).ok_or(DeclarationProblem::BadTest.at(rest))?;
            match opening.is("in") {
                true => test.room = Some(object),
                // Inform acquires the last first.
                false => test.possessions.insert(0, object),
            }
            rest = more;
        }
        if let Some(&earlier) = self.declarations.tests.get(&test.name) {
            return fail(taken(name).against(earlier));
        }
        self.declarations.tests.insert(test.name.clone(), site);
        self.model.publication.tests.push(test);
        Ok(())
    }

    /// The longest name of an object that `words` start with, and the circumstances after it.
    fn test_object<'w>(
        &self,
        opening: &Word,
        words: &'w [Word],
    ) -> Option<(InstanceId, &'w [Word])> {
        const OPENINGS: [&str; 4] = ["in", "holding", "and", ","];
        let words = words.after("and").filter(|_| opening.is(",")).unwrap_or(words);
        let ends = (1..=words.len())
            .rev()
            .filter(|&end| words.get(end).is_none_or(|it| it.is_any(&OPENINGS)));
        (ends.filter(|_| opening.is_any(&OPENINGS)))
            .find_map(|end| Some((self.mentioned_object(&words[..end])?, &words[end..])))
    }
}
