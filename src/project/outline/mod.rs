//! Which items make up the story, and in what order, once extensions are included and the
//! conditions on headings are settled.

mod dependencies;
mod extensions;
mod patching;

use la_arena::{Arena, Idx};
use rustc_hash::FxHashMap;

use super::catalogue::Catalogue;
use super::kits::Kits;
use super::problem::ProjectProblem;
use super::sources::Sources;
use super::{FileId, Installation, Location, Place};
use crate::db::{Build, Library, Origin};
use crate::syntax::{
    Condition, ExtensionId, FileKind, Heading, HeadingLevel, Item, Machine, Name, Opening,
};

pub(super) struct Setting<'a> {
    pub location: &'a Location,
    pub installation: &'a Installation,
    pub kits: &'a Kits,
    pub build: Build,
}

pub(super) struct Outline {
    /// In reading order.
    pub entries: Vec<Entry>,
    /// How many of those at each end are known to be the items that the last outline had there.
    pub unchanged: [usize; 2],
    /// In the order they were opened.
    pub files: Vec<ReadFile>,
    /// The file that each `Include` sentence brought in, or found already there.
    pub includes: FxHashMap<Place, FileId>,
    pub problems: Vec<(Blame, ProjectProblem)>,
    pub library: Library,
    pub lacks_extensions: bool,
}

/// An item that becomes an input.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub place: Place,
    /// The innermost heading above it in its own file.
    pub heading: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ReadFile {
    pub file: FileId,
    pub origin: Origin,
    /// `None` for source text.
    pub opening: Option<Opening>,
}

/// What a problem with the outline is shown at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blame {
    Item(Place),
    StartOf(FileId),
}

type NodeId = Idx<Node>;

/// An item, with what it heads or includes.
struct Node {
    entry: Option<Entry>,
    children: Vec<NodeId>,
}

struct Walker<'a> {
    setting: &'a Setting<'a>,
    sources: &'a mut Sources,
    catalogue: &'a mut Catalogue,
    nodes: Arena<Node>,
    /// The headings of each file, with their nodes.
    headings: FxHashMap<FileId, Vec<(NodeId, Place)>>,
    /// Each extension that has been opened, by its index in the outline's files.
    opened: FxHashMap<ExtensionId, usize>,
    /// The extensions being read, the outermost first.
    chain: Vec<ExtensionId>,
    /// Extensions that were not found, where no library was either.
    unfound: Vec<ExtensionId>,
    outline: Outline,
}

pub(super) fn draw(
    setting: &Setting<'_>,
    sources: &mut Sources,
    catalogue: &mut Catalogue,
) -> Outline {
    let outline = Outline {
        entries: Vec::new(),
        unchanged: [0, 0],
        files: Vec::new(),
        includes: FxHashMap::default(),
        problems: Vec::new(),
        library: setting.kits.library,
        lacks_extensions: false,
    };
    let mut walker = Walker {
        setting,
        sources,
        catalogue,
        nodes: Arena::new(),
        headings: FxHashMap::default(),
        opened: FxHashMap::default(),
        chain: Vec::new(),
        unfound: Vec::new(),
        outline,
    };
    let root = walker.read_story();
    walker.settle_dependencies();
    walker.flatten(root);
    walker.outline
}

impl Walker<'_> {
    fn read_story(&mut self) -> NodeId {
        let Setting { location, installation, kits, .. } = *self.setting;
        let root = self.nodes.alloc(Node { entry: None, children: Vec::new() });
        let main = self.sources.load(&location.sources[0]);
        let blame = Blame::StartOf(main);
        self.outline.problems.extend(kits.problems.iter().map(|problem| (blame, problem.clone())));
        for include in &kits.includes {
            self.include(root, blame, include);
        }
        if let Some(options) = &installation.options_file {
            let file = self.sources.load(options);
            self.read_file(root, ReadFile { file, origin: Origin::External, opening: None });
        }
        for path in &location.sources {
            let file = self.sources.load(path);
            match self.sources[file].kind {
                FileKind::Story => {
                    self.read_file(root, ReadFile { file, origin: Origin::Project, opening: None })
                }
                FileKind::Extension => self.read_lone_extension(root, file),
            }
        }
        self.report_absent_library(blame);
        root
    }

    fn report(&mut self, blame: Blame, problem: ProjectProblem) {
        self.outline.problems.push((blame, problem));
    }

    fn add(&mut self, parent: NodeId, entry: Option<Entry>) -> NodeId {
        let node = self.nodes.alloc(Node { entry, children: Vec::new() });
        self.nodes[parent].children.push(node);
        node
    }

    fn read_file(&mut self, root: NodeId, read: ReadFile) {
        let file = read.file;
        if self.outline.files.iter().any(|earlier| earlier.file == file) {
            return;
        }
        self.outline.files.push(read);
        if let Some(reason) = self.sources.failure(file).map(str::to_owned) {
            let name = self.sources[file].path.display().to_string();
            self.outline.library = Library::Absent;
            return self
                .report(Blame::StartOf(file), ProjectProblem::Unreadable { file: name, reason });
        }
        let mut open: Vec<(HeadingLevel, NodeId, Place)> = Vec::new();
        let mut skipping: Option<HeadingLevel> = None;
        let mut markers = extensions::Markers::new(self.sources[file].kind);
        for index in 0..self.sources[file].slots().len() {
            let paragraph = self.sources[file].slots()[index].paragraph.clone();
            for (item, parsed) in (0..).zip(&paragraph.items) {
                let place = Place { file, paragraph: index as u32, item };
                if let Some(problem) = markers.pass(&parsed.item) {
                    self.report(Blame::Item(place), problem);
                }
                if let Item::Heading(heading) = &*parsed.item {
                    skipping.take_if(|level| heading.level <= *level);
                    open.retain(|(level, ..)| *level < heading.level);
                }
                if skipping.is_some() {
                    continue;
                }
                let parent = open.last().map_or(root, |(_, node, _)| *node);
                let entry = Entry { place, heading: open.last().map(|(.., place)| *place) };
                match &*parsed.item {
                    Item::Heading(heading) => {
                        let node = self.add(parent, Some(entry));
                        self.headings.entry(file).or_default().push((node, place));
                        open.push((heading.level, node, place));
                        skipping = (!self.admits(place, heading)).then_some(heading.level);
                    }
                    Item::Include(include) => self.include(parent, Blame::Item(place), include),
                    Item::BeginsHere(_) | Item::EndsHere(_) => {}
                    _ => _ = self.add(parent, Some(entry)),
                }
            }
        }
        if let Some(problem) = markers.finish() {
            self.report(Blame::StartOf(file), problem);
        }
    }

    /// Whether the conditions on a heading hold, leaving aside those about extensions.
    fn admits(&mut self, place: Place, heading: &Heading) -> bool {
        heading.conditions.iter().all(|condition| match condition {
            Condition::Machine(machine) => self.builds_for(*machine),
            Condition::WithElement(element) => self.has_element(place, element),
            Condition::WithoutElement(element) => !self.has_element(place, element),
            _ => true,
        })
    }

    fn builds_for(&self, machine: Machine) -> bool {
        match self.setting.build {
            Build::Debug => machine.debug,
            Build::Release => machine.release,
        }
    }

    fn has_element(&mut self, place: Place, element: &Name) -> bool {
        match element.as_str() {
            "core" | "naming" | "instance counting" | "glulx external files" => true,
            "interactive fiction"
            | "multimedia"
            | "figures"
            | "sounds"
            | "spatial model"
            | "backdrops"
            | "bibliographic data"
            | "chronology"
            | "devices"
            | "mapping"
            | "persons"
            | "player"
            | "regions"
            | "scenes"
            | "scoring"
            | "timed rules"
            | "times of day"
            | "actions"
            | "going"
            | "command"
            | "showme" => self.setting.kits.library != Library::Basic,
            _ => {
                self.report(
                    Blame::Item(place),
                    ProjectProblem::UnknownElement { element: element.clone() },
                );
                false
            }
        }
    }

    fn flatten(&mut self, root: NodeId) {
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            self.outline.entries.extend(self.nodes[node].entry);
            pending.extend(self.nodes[node].children.iter().rev());
        }
    }
}
