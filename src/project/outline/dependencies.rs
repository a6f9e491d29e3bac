//! Settles `for use with`, `for use without` and `in place of`, which can be judged only once every
//! extension is read.

use rustc_hash::FxHashSet;

use super::{Blame, NodeId, Walker};
use crate::db::Library;
use crate::diagnostic::{Suggestion, nearest};
use crate::project::problem::ProjectProblem;
use crate::project::{FileId, Place};
use crate::syntax::{Condition, ExtensionId, Heading, Item, Name, Words};

impl Walker<'_> {
    /// The source text's headings are settled first, so that it can replace what an extension would.
    pub(super) fn settle_dependencies(&mut self) {
        let mut files: Vec<_> =
            self.outline.files.iter().map(|read| (read.opening.is_some(), read.file)).collect();
        files.sort_by_key(|(is_extension, _)| *is_extension);
        // Headings that were left out, or that are part of a replacement, replace nothing.
        let mut disarmed = FxHashSet::default();
        for (node, place) in
            files.into_iter().flat_map(|(_, file)| self.headings_of(file)).collect::<Vec<_>>()
        {
            for condition in self.heading(place).conditions.clone() {
                let wanted = match &condition {
                    Condition::WithExtension(extension) => self.opened.contains_key(extension),
                    Condition::WithoutExtension(extension) => !self.opened.contains_key(extension),
                    Condition::InPlaceOf { heading, extension } if !disarmed.contains(&node) => {
                        self.replace(node, place, heading, extension, &mut disarmed);
                        true
                    }
                    _ => true,
                };
                if !wanted {
                    disarmed.insert(node);
                    self.cut_children(node, &mut disarmed);
                }
            }
        }
    }

    fn headings_of(&self, file: FileId) -> impl Iterator<Item = (NodeId, Place)> {
        self.headings.get(&file).into_iter().flatten().copied()
    }

    fn heading(&self, place: Place) -> &Heading {
        match &*place.parsed(self.sources).item {
            Item::Heading(heading) => heading,
            _ => unreachable!("only headings are listed as headings"),
        }
    }

    /// Takes away all that is under `node`, and gives its children.
    fn cut_children(&mut self, node: NodeId, disarmed: &mut FxHashSet<NodeId>) -> Vec<NodeId> {
        let children = std::mem::take(&mut self.nodes[node].children);
        let mut pending = children.clone();
        while let Some(inner) = pending.pop() {
            if disarmed.insert(inner) {
                pending.extend(&self.nodes[inner].children);
            }
        }
        children
    }

    fn replace(
        &mut self,
        node: NodeId,
        place: Place,
        title: &Name,
        extension: &ExtensionId,
        disarmed: &mut FxHashSet<NodeId>,
    ) {
        let target = match self.target(place, title, extension) {
            Ok(target) => target,
            Err(problem) => {
                return problem
                    .into_iter()
                    .for_each(|problem| self.report(Blame::Item(place), problem));
            }
        };
        let children =
            self.nodes[node].children.iter().filter_map(|&child| self.nodes[child].entry);
        let replaces = |place: Place| {
            matches!(&*place.parsed(self.sources).item, Item::Heading(heading)
                if heading.conditions.iter().any(|c| matches!(c, Condition::InPlaceOf { .. })))
        };
        if let Some(inner) = children.map(|entry| entry.place).find(|&place| replaces(place)) {
            self.report(Blame::Item(inner), ProjectProblem::ReplacementWithinReplacement);
        }
        let material = self.cut_children(node, disarmed);
        self.cut_children(target, disarmed);
        self.nodes[target].children = material;
    }

    /// The heading that the one at `place` stands in for. No problem is given if its extension may
    /// be in a library that was not found.
    fn target(
        &self,
        place: Place,
        title: &Name,
        extension: &ExtensionId,
    ) -> Result<NodeId, Option<ProjectProblem>> {
        let extension = extension.clone();
        let Some(&index) = self.opened.get(&extension) else {
            let certain = self.outline.library != Library::Absent;
            return Err(
                certain.then_some(ProjectProblem::ReplacedExtensionNotIncluded { extension })
            );
        };
        let headings = || {
            self.headings_of(self.outline.files[index].file)
                .map(|(node, place)| (node, self.heading(place)))
        };
        let Some((target, heading)) =
            headings().find(|(_, heading)| heading.title.name() == *title)
        else {
            let titles: Vec<_> =
                headings().map(|(_, heading)| (heading.title.name(), &heading.title)).collect();
            let nearest =
                nearest(title.as_str(), titles.iter().map(|(name, title)| (name.as_str(), title)));
            let nearest = Suggestion(nearest.map(|title| title.spelled()));
            return Err(Some(ProjectProblem::ReplacedHeadingNotFound { extension, nearest }));
        };
        match heading.level == self.heading(place).level {
            true => Ok(target),
            false => Err(Some(ProjectProblem::ReplacedAtOtherLevel {
                level: heading.title[0].to_string(),
            })),
        }
    }
}
