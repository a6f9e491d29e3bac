//! Declaring figures, sounds and external files.

use smol_str::SmolStr;

use crate::db::journal::consult;
use crate::model::assertions::create::creation::check_name;
use crate::model::assertions::mistake::{Attempt, Locate, fail, require, taken};
use crate::model::assertions::parse::sentence::SpecialForm;
use crate::model::assertions::{Builder, DeclarationProblem};
use crate::model::kinds::KindId;
use crate::model::world::{FileOwner, Resource, ResourceForm};
use crate::syntax::{Word, Words};

/// The lengths that the name of an external file can have, so that it suits every platform.
const FILE_NAME_LENGTHS: std::ops::RangeInclusive<usize> = 3..=24;

impl Builder<'_> {
    /// The content of a text that declares something, and so must be read now.
    pub(super) fn quoted(&self, words: &[Word]) -> Option<SmolStr> {
        let text = self.text_of(words)?;
        consult(self.db, move |db| text.content(db).cloned())
    }

    /// `Figure of … is the file "…" ("…")`, or the same for a sound.
    pub(crate) fn declare_medium(
        &mut self,
        form: SpecialForm,
        name: &[Word],
        object: &[Word],
    ) -> Attempt {
        let [source, note] = object.fit("... ( ... )").unwrap_or([object, &[]]);
        let alternative = self.written_text(note);
        let file = self.quoted(source).filter(|file| !file.trim().is_empty());
        let is_cover = form == SpecialForm::Figure && source.are("of cover art");
        require(
            (file.is_some() || is_cover) && (alternative.is_some() || note.is_empty()),
            || DeclarationProblem::BadMediaFile.at(object),
        )?;
        match form {
            SpecialForm::Figure => {
                self.new_resource(name, KindId::FIGURE, file, ResourceForm::Figure { alternative })
            }
            _ => self.new_resource(name, KindId::SOUND, file, ResourceForm::Sound { alternative }),
        }
    }

    /// `The binary file of … (owned by …) is called "…"`.
    pub(crate) fn declare_file(&mut self, subject: &[Word], object: &[Word]) -> Attempt {
        let subject = subject.without_the();
        let name = subject.after("text/binary").unwrap_or(subject);
        let (name, owner) = match name.fit("... ( owned by ... )") {
            Some([name, owner]) => (name, self.file_owner(owner)?),
            None => (name, FileOwner::ThisProject),
        };
        let file = self.quoted(object).filter(|file| {
            FILE_NAME_LENGTHS.contains(&file.len())
                && file.starts_with(|first: char| first.is_ascii_alphabetic())
                && file.chars().all(|character| character.is_ascii_alphanumeric())
        });
        require(file.is_some(), || DeclarationProblem::BadFileName.at(object))?;
        let form = ResourceForm::File { binary: subject[0].is("binary"), owner };
        self.new_resource(name, KindId::EXTERNAL_FILE, file, form)
    }

    fn file_owner(&self, words: &[Word]) -> Attempt<FileOwner> {
        let is_ifid = |ifid: &SmolStr| {
            ifid.len() < 46 && ifid.chars().all(|it| it.is_ascii_alphanumeric() || it == '-')
        };
        match words.after("project").and_then(|ifid| self.quoted(ifid)).filter(is_ifid) {
            Some(ifid) => Ok(FileOwner::Project(ifid)),
            None if words.are("another project") => Ok(FileOwner::AnotherProject),
            None => fail(DeclarationProblem::BadFileOwner.at(words)),
        }
    }

    fn new_resource(
        &mut self,
        name: &[Word],
        kind: KindId,
        file: Option<SmolStr>,
        form: ResourceForm,
    ) -> Attempt {
        check_name(name)?;
        if let Some(existing) = self.model.value_named(name) {
            return fail(taken(name).against(self.model.instances[existing].site));
        }
        let instance = self.new_instance(name, kind)?;
        self.mention(name, instance);
        self.model.publication.resources.push(Resource { instance, file, form });
        Ok(())
    }
}
