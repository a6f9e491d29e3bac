//! Makes a story's website, and its page for playing in a browser, from templates.

use base64::prelude::{BASE64_STANDARD, Engine};
use time::UtcDateTime;

use super::html::{Class, Styling, address, escaped, link};
use super::ifiction::Card;
use super::manifest::{self, Manifest};
use super::placeholders::{Placeholders, SCRIPTS};
use super::shipment::{Shipment, Stray, Subpath};
pub(crate) use super::source_pages::PLAIN_TEXT as SOURCE_FILE;
use super::source_pages::{FIRST_PAGE, source_pages};

/// The one template that is written for no style sheet.
const UNSTYLED: &str = "Classic";
const PLAY_PAGE: &str = "play.html";
const INTERPRETER_FOLDER: &str = "interpreter";

/// Where templates are kept.
pub(crate) trait Templates {
    /// A file of a template, or `None` if it has no such file.
    fn file(&self, template: &str, name: &Subpath) -> Result<Option<Vec<u8>>, Lack>;
}

/// Why something cannot be released.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Lack {
    #[error(transparent)]
    Stray(#[from] Stray),
    #[error("there is no template called `{0}`")]
    Template(String),
    #[error("the template `{template}` has no `{file}`")]
    TemplateFile { template: String, file: String },
    #[error("that interpreter does not run Glulx")]
    Machine,
    #[error("`{file}` cannot be read: {reason}")]
    File { file: String, reason: String },
    #[error("`{0}` is released under the same name")]
    Namesake(String),
    #[error("`{0}` leads out of its folder by a link")]
    Link(String),
    #[error("it comes with Inform's library, which is not there")]
    Library,
    #[error("no knot of the Skein has a label that starts with ***")]
    Ending,
    #[error("only a story for the Z-machine can be wrapped")]
    Wrapping,
}

/// Something that the front page links to.
pub(crate) struct Link {
    pub file: Subpath,
    pub words: String,
    /// For a file that is to be downloaded.
    pub size: Option<usize>,
}

/// What a website tells of.
pub(crate) struct Website<'a> {
    pub template: &'a str,
    pub card: &'a Card,
    pub moment: UtcDateTime,
    pub story: Link,
    /// The cover art, and the picture that stands for it on a page.
    pub cover: Option<[Subpath; 2]>,
    pub links: Vec<Link>,
    pub scripts: Vec<Subpath>,
    pub style_sheets: Vec<Subpath>,
    pub credits: &'a str,
    /// If it is public.
    pub source: Option<&'a str>,
}

/// A web interpreter, ready to go into a website.
pub(crate) struct Interpreter {
    name: String,
    manifest: String,
    files: Vec<(Subpath, Vec<u8>)>,
}

fn required(templates: &impl Templates, template: &str, name: &Subpath) -> Result<Vec<u8>, Lack> {
    let lack = || Lack::TemplateFile { template: template.into(), file: name.to_string() };
    templates.file(template, name)?.ok_or_else(lack)
}

/// A template's text, which is in Latin-1 if it is not in UTF-8.
fn text_of(file: &[u8]) -> String {
    let latin_1 = |_| file.iter().copied().map(char::from).collect();
    let text = str::from_utf8(file).map_or_else(latin_1, str::to_owned);
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A page has its placeholders filled in, and any other file is left as it is.
fn filled(name: &Subpath, file: Vec<u8>, placeholders: &Placeholders) -> Vec<u8> {
    match name.ending().as_deref() {
        Some("html" | "htm") => placeholders.fill(&text_of(&file)).into_bytes(),
        _ => file,
    }
}

/// The Parchment that comes with Inform 10.1.2 looks for its options in the wrong place as it starts,
/// and so never loads a story.
fn repaired(manifest: &Manifest<'_>, mut file: Vec<u8>) -> Vec<u8> {
    const VERSION: &str = "Parchment for Inform 7 (2022.8)";
    const FAULT: &[u8] = b"this.options.Dialog.init()";
    if manifest.value("INTERPRETERVERSION") == VERSION
        && let Some(start) = memchr::memmem::find(&file, FAULT)
    {
        file.splice(start..start + "this.options".len(), *b"p");
    }
    file
}

impl Interpreter {
    pub(crate) fn from_template(templates: &impl Templates, name: &str) -> Result<Self, Lack> {
        let text = text_of(&required(templates, name, &Subpath::own(manifest::FILE_NAME))?);
        let manifest = Manifest::read(&text);
        if !manifest.runs_glulx() {
            return Err(Lack::Machine);
        }
        let files = manifest.files.iter().map(|file| {
            let file = Subpath::new(file)?;
            required(templates, name, &file).map(|contents| (file, repaired(&manifest, contents)))
        });
        Ok(Self { name: name.into(), files: files.collect::<Result<_, _>>()?, manifest: text })
    }

    /// Adds its files, with the story as a script: a page that is opened from disk can load nothing else.
    fn install(
        self,
        story: (&Subpath, &[u8]),
        placeholders: &mut Placeholders,
        site: &mut Shipment,
    ) {
        let (manifest, script) = (Manifest::read(&self.manifest), format!("{}.js", story.0));
        manifest.names().for_each(|name| placeholders.set_template(name, &manifest.value(name)));
        placeholders.set_text("INTERPRETER", &self.name);
        placeholders.set_html("ENCODEDSTORYFILE", address(&script));
        let within = |name: &str| Subpath::own(format!("{INTERPRETER_FOLDER}/{name}"));
        for (name, file) in self.files {
            site.add(within(name.as_str()), filled(&name, file, placeholders));
        }
        let [top, tail] = ["BASESIXTYFOURTOP", "BASESIXTYFOURTAIL"].map(|it| manifest.value(it));
        site.add(within(&script), [top, BASE64_STANDARD.encode(story.1), tail].concat());
    }
}

impl Website<'_> {
    /// Its files. An interpreter comes with the story file that it is to play.
    pub(crate) fn make(
        mut self,
        templates: &impl Templates,
        interpreter: Option<(Interpreter, &[u8])>,
    ) -> Result<Shipment, Lack> {
        let pages = [
            (interpreter.is_some(), PLAY_PAGE, "Play In-Browser"),
            (self.source.is_some(), FIRST_PAGE, "Source Text"),
        ];
        let mut names = vec![Subpath::own("index.html")];
        for (_, page, words) in pages.into_iter().filter(|(is_wanted, ..)| *is_wanted) {
            self.links.push(Link { file: Subpath::own(page), words: words.into(), size: None });
            names.push(Subpath::own(page));
        }
        let (mut site, mut placeholders) = (Shipment::default(), self.placeholders());
        if let Some((interpreter, story)) = interpreter {
            placeholders.set_html(SCRIPTS, self.scripts_and_styles());
            interpreter.install((&self.story.file, story), &mut placeholders, &mut site);
        }
        let (sheet, extras) = (Subpath::own("style.css"), Subpath::own("(extras).txt"));
        if self.styling() == Styling::Sheet && templates.file(self.template, &sheet)?.is_some() {
            names.push(sheet);
        }
        let extras = text_of(&templates.file(self.template, &extras)?.unwrap_or_default());
        for name in extras.lines().map(str::trim).filter(|line| !line.is_empty()) {
            names.push(Subpath::new(name)?);
        }
        for name in names {
            let file = required(templates, self.template, &name)?;
            self.add_from_template(name, file, &placeholders, &mut site);
        }
        Ok(site)
    }

    /// A template cannot ask for the source's pages: only the story can.
    fn add_from_template(
        &self,
        name: Subpath,
        file: Vec<u8>,
        placeholders: &Placeholders,
        site: &mut Shipment,
    ) {
        if name.as_str() != FIRST_PAGE {
            let contents = filled(&name, file, placeholders);
            site.add(name, contents);
        } else if let Some(source) = self.source {
            let pages = source_pages(source, &text_of(&file), self.styling(), placeholders.clone());
            pages.into_iter().for_each(|(name, page)| site.add(name, page));
        }
    }

    fn styling(&self) -> Styling {
        if self.template == UNSTYLED { Styling::Inline } else { Styling::Sheet }
    }

    fn placeholders(&self) -> Placeholders {
        let (card, now) = (self.card, self.moment);
        let (year, month, day) = now.to_calendar_date();
        let texts = [
            ("TITLE", card.title.clone()),
            ("AUTHOR", card.author.clone()),
            ("RELEASE", card.release.clone()),
            ("IFID", card.ifid.clone()),
            ("YEAR", card.year.clone().unwrap_or_else(|| year.to_string())),
            ("STORYFILE", self.story.file.to_string()),
            ("TEMPLATE", self.template.to_owned()),
            ("OTHERCREDITS", self.credits.to_owned()),
            ("GENERATOR", format!("Rejoinder {}", env!("CARGO_PKG_VERSION"))),
            ("DATESTAMP", format!("{} {day} {month} {year}", now.weekday())),
            ("INFOCOMDATESTAMP", format!("{:02}{:02}{day:02}", year % 100, u8::from(month))),
            ("TIMESTAMP", format!("{:02}:{:02}.{:02}", now.hour(), now.minute(), now.second())),
            ("PAGENUMBER", "1".to_owned()),
            ("PAGEEXTENT", "1".to_owned()),
        ];
        let mut placeholders = Placeholders::default();
        texts.iter().for_each(|(name, text)| placeholders.set_text(name, text));
        for name in [SCRIPTS, "INBROWSERPLAY", "SOURCE", "SOURCENOTES", "SOURCELINKS"] {
            placeholders.set_html(name, "");
        }
        let blurb = card.description.as_deref().unwrap_or("A work of interactive fiction.");
        let blurb = blurb.lines().map(|paragraph| format!("<p>{}</p>", escaped(paragraph)));
        placeholders.set_html("BLURB", blurb.collect::<String>());
        placeholders.set_html("COVER", self.cover_picture().unwrap_or_default());
        placeholders.set_html("DOWNLOAD", self.annotated(&self.story));
        let links = self.links.iter().map(|link| format!("<li>{}</li>", self.annotated(link)));
        placeholders.set_html("AUXILIARY", links.collect::<String>());
        placeholders
    }

    /// Templates leave room only for a small picture, whatever the size of the file.
    fn cover_picture(&self) -> Option<String> {
        let [large, small] = self.cover.as_ref()?.each_ref().map(|it| address(it.as_str()));
        let words = escaped(self.card.cover_description.as_deref().unwrap_or("Cover art"));
        let look = "border=\"1\" style=\"max-width: 120px\"";
        Some(format!("<a href=\"{large}\"><img src=\"{small}\" alt=\"{words}\" {look}></a>"))
    }

    fn annotated(&self, Link { file, words, size }: &Link) -> String {
        let note = match (file.ending().as_deref(), size) {
            (Some("gblorb"), Some(size)) => format!("(Blorb,&nbsp;{})", rough_size(*size)),
            (Some(ending), Some(size)) => {
                format!("({},&nbsp;{})", escaped(ending), rough_size(*size))
            }
            _ => "(link)".to_owned(),
        };
        format!("{} {}", link(file.as_str(), words), self.styling().span(Class::FileType, &note))
    }

    fn scripts_and_styles(&self) -> String {
        let script = |it: &Subpath| format!("<script src=\"{}\"></script>", address(it.as_str()));
        let sheet =
            |it: &Subpath| format!("<link rel=\"stylesheet\" href=\"{}\">", address(it.as_str()));
        self.scripts.iter().map(script).chain(self.style_sheets.iter().map(sheet)).collect()
    }
}

fn rough_size(bytes: usize) -> String {
    match bytes {
        ..1024 => format!("{bytes}&nbsp;bytes"),
        1024..0x10_0000 => format!("{}KB", bytes / 1024),
        _ => format!("{:.1}MB", bytes as f64 / f64::from(0x10_0000)),
    }
}
