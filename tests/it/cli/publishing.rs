//! What goes into the Release folder and its archive.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use expect_test::expect;

use crate::support::{Incoming, Running, Sandbox, png};

const STORY: &str = "Sea.inform/Source/story.ni";
const OPENING: &str =
    "\"Sea <b>& [AUTHOR]\" by Ann\n\nThe Quay is a room.\n\nTo say AUTHOR: do nothing.\n\n";

const SKEIN: &str = r#"<Skein rootNode="a">
    <item nodeId="a"><command>start</command><children><child nodeId="b"/><child nodeId="x"/></children></item>
    <item nodeId="x"><command>jump</command></item>
    <item nodeId="b"><command>row &amp; row</command><children><child nodeId="c"/><child nodeId="d"/></children></item>
    <item nodeId="c"><command>sink</command><annotation>*** Drowned</annotation></item>
    <item nodeId="d"><command>land</command><children><child nodeId="e"/></children></item>
    <item nodeId="e"><command>rest</command><annotation>***</annotation></item></Skein>"#;

fn project(sentences: &str) -> Sandbox {
    let template = |name: &str| format!("Sea.materials/Templates/{name}");
    let manifest = "\u{feff}! A comment\r\n[HEAD]\r\n  <script src=\"[ENCODEDSTORYFILE]\">[HEAD]\r\n[]\r\n\
        [BASESIXTYFOURTOP]\r\nload('\r\n[]\r\n[BASESIXTYFOURTAIL]\r\n')\r\n[]\r\nrun.js\r\n";
    Sandbox::with(&[
        (STORY, &format!("{OPENING}{sentences}")),
        ("Sea.inform/uuid.txt", "6f1c2b0e-1111-4222-8333-444455556666"),
        ("Sea.inform/Skein.skein", SKEIN),
        ("Sea.materials/Notes/map & key.txt", "north"),
        ("Sea.materials/diary.txt", "private"),
        ("secret.txt", "outside"),
        (&template("Standard/index.html"), "[TITLE] by [AUTHOR] a[0]\n[COVER]\n[AUXILIARY]\n"),
        (&template("Standard/play.html"), "[HEAD]</head>\n"),
        (&template("Standard/source.html"), "[PAGENUMBER]/[PAGEEXTENT]\n[SOURCE][SOURCENOTES]"),
        (&template("Slate/(extras).txt"), "source.html\nabout/us.html\n"),
        (&template("Slate/about/us.html"), "[TEMPLATE] [SOURCE]"),
        (&template("Quixe/(manifest).txt"), manifest),
        (&template("Quixe/run.js"), "[TITLE]"),
    ])
}

fn released(sandbox: &Sandbox) -> String {
    let (mut folders, mut names) = (vec![sandbox.path("Sea.materials/Release")], Vec::new());
    let root = folders[0].clone();
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            if path.is_dir() { folders.push(path) } else { names.push(name + "\n") }
        }
    }
    names.sort();
    names.concat()
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    sandbox.read(&format!("Sea.materials/Release/{name}"))
}

fn release(sandbox: &Sandbox) -> String {
    sandbox.diagnostics(&["build", "--release"])
}

#[test]
fn a_website_has_what_is_asked_for_and_the_authors_words_stay_text() {
    let sandbox = project(
        "Release along with an interpreter, cover art, a public solution, the library card, the \
         style sheet \"diary.txt\" and a file of \"<Map>\" called \"Notes/map & key.txt\".",
    );
    sandbox.write("Sea.materials/Cover.png", png(120, 120));
    assert_eq!(release(&sandbox), "status 0\n");
    let pages = ["index.html", "play.html", "solution.txt"].map(|name| read(&sandbox, name));
    expect![[r#"
        Cover.png
        Sea -b-& [AUTHOR].gblorb
        Small Cover.png
        diary.txt
        iFiction.xml
        index.html
        interpreter/Sea -b-& [AUTHOR].gblorb.js
        interpreter/run.js
        map & key.txt
        play.html
        solution.txt
        Sea &lt;b&gt;&amp; [AUTHOR] by Ann a[0]
        <a href="Cover.png"><img src="Small%20Cover.png" alt="Cover art" border="1" style="max-width: 120px"></a>
        <li><a href="solution.txt">Solution</a> <span class="filetype">(link)</span></li><li><a href="map%20%26%20key.txt">&lt;Map&gt;</a> <span class="filetype">(txt,&nbsp;5&nbsp;bytes)</span></li><li><a href="play.html">Play In-Browser</a> <span class="filetype">(link)</span></li>
        <script src="Sea%20-b-%26%20%5BAUTHOR%5D.gblorb.js">[HEAD]<link rel="stylesheet" href="diary.txt"></head>
        Solution to "Sea <b>& [AUTHOR]" by Ann

        ROW & ROW
        Choice:
          SINK -> end ... Drowned
          LAND -> go to branch (1)

        Branch (1)
        REST
    "#]].assert_eq(&(released(&sandbox) + &pages.concat()));
    assert_eq!(read(&sandbox, "interpreter/run.js"), "[TITLE]");
    let script = read(&sandbox, "interpreter/Sea -b-& [AUTHOR].gblorb.js");
    assert!(script.starts_with("load('R2x1b") && script.ends_with("')"));
}

#[test]
fn the_source_has_a_page_for_each_heading_with_anything_under_it() {
    let sandbox = project(
        "Release along with a website and the source text.\r\n\r\nPart 1 - <Ebb>\r\n\r\nSection 1\r\n\r\n\
         To hum:[* Softly & low.]\r\n\tsay \"[TITLE] <i>\". [So.]\r\n\r\nTo say TITLE: do nothing.\r\n\r\nSection 2\r\n\r\n\
         Table of Tides\r\nhour\t\tnote\r\n1\t\"a\tb\"\r\n",
    );
    assert_eq!(release(&sandbox), "status 0\n");
    let pages = ["source.html", "source_0.html", "source_1.html"].map(|name| read(&sandbox, name));
    expect![[r##"
        1/3
        <p class="indent0"><span class="quote">&quot;Sea &lt;b&gt;&amp; <span class="substitution">[AUTHOR]</span>&quot;</span> by Ann</p>
        <p class="indent0">The Quay is a room.</p>
        <p class="indent0">To say AUTHOR: do nothing.</p>
        <p class="indent0">Release along with a website and the source text.</p>
        <p class="indent0"><a href="source_0.html">Part 1 - &lt;Ebb&gt;</a></p>
        <p class="indent1"><a href="source_0.html">Section 1</a></p>
        <p class="indent1"><a href="source_1.html">Section 2</a></p>
        2/3
        <p class="indent0"><span class="heading">Part 1 - &lt;Ebb&gt;</span></p>
        <p class="indent0"><span class="heading">Section 1</span></p>
        <p class="indent0">To hum:<span class="notecue"><a id="note1ref" href="#note1">[1]</a></span></p>
        <p class="indent1">say <span class="quote">&quot;<span class="substitution">[TITLE]</span> &lt;i&gt;&quot;</span>. <span class="comment">[So.]</span></p>
        <p class="indent0">To say TITLE: do nothing.</p>
        <p><span class="notesheading">Note</span></p>
        <p><span class="notetext"><a id="note1" href="#note1ref">[1]</a>. Softly &amp; low.</span></p>
        3/3
        <p class="indent0"><span class="heading">Section 2</span></p>
        <p class="indent0"><span class="heading">Table of Tides</span></p>
        <table cellpadding="4">
        <tr valign="top"><td><span class="columnhead">hour</span></td><td><span class="columnhead">note</span></td></tr>
        <tr valign="top"><td>1</td><td><span class="quote">&quot;a&emsp;b&quot;</span></td></tr>
        </table>
    "##]].assert_eq(&pages.concat());
    assert_eq!(read(&sandbox, "source.txt"), sandbox.read(STORY));
}

#[test]
fn a_template_cannot_publish_the_source() {
    let sandbox = project("Release along with the \"slate\" website.");
    assert_eq!(release(&sandbox), "status 0\n");
    expect![[r#"
        Sea -b-& [AUTHOR].gblorb
        about/us.html
        index.html
        slate "#]]
    .assert_eq(&(released(&sandbox) + &read(&sandbox, "about/us.html")));
}

/// Raises `release-file-kept`.
#[test]
fn only_files_that_were_released_and_are_unchanged_are_replaced_or_removed() {
    let sandbox = project("Release along with an interpreter, a solution and the source text.");
    sandbox.write("Sea.materials/Release/mine.txt", "mine");
    assert_eq!(release(&sandbox), "status 0\n");
    sandbox.write("Sea.materials/Release/index.html", "retouched");
    sandbox.write("Sea.materials/Release/solution.txt", "annotated");
    sandbox.write(STORY, format!("{OPENING}Release along with a website."));
    expect![[r#"
        status 0
        story.ni:1 release-file-kept
        Sea -b-& [AUTHOR].gblorb
        index.html
        mine.txt
        solution.txt
    "#]]
    .assert_eq(&(release(&sandbox) + &released(&sandbox)));
    assert_eq!(read(&sandbox, "index.html"), "retouched");
}

/// Raises `incomplete-release`.
#[cfg(unix)]
#[test]
fn nothing_is_taken_from_outside_the_materials_or_written_outside_the_folder() {
    let sandbox = project(
        "Release along with the file \"../secret.txt\".\nRelease along with the file \"link.txt\".\n\
         Release along with the file \"diary.txt\" in \"../..\".\nRelease along with an interpreter.\n\
         Release along with the file \"diary.txt\" in \"away\".",
    );
    sandbox.link("Sea.materials/link.txt", "secret.txt");
    sandbox.write("Sea.materials/Templates/Quixe/(manifest).txt", "../../../secret.txt");
    sandbox.write("elsewhere/kept.txt", "");
    sandbox.link("Sea.materials/Release/away", "elsewhere");
    let (plain, zipped) = (release(&sandbox), sandbox.diagnostics(&["build", "--zip"]));
    expect![[r#"
        status 0
        story.ni:1 release-file-kept
        story.ni:7 not-released
        story.ni:8 not-released
        story.ni:9 not-released
        story.ni:10 not-released
        Sea -b-& [AUTHOR].gblorb
        away/kept.txt
        index.html
        status 1
        story.ni:7 incomplete-release
    "#]]
    .assert_eq(&[plain, released(&sandbox), zipped].concat());
    assert!(!sandbox.path("Sea.zip").exists() && !sandbox.path("diary.txt").exists());
}

#[test]
fn an_archive_has_the_release_but_for_what_is_private_or_was_only_found_there() {
    let sandbox = project("Release along with a website, a solution and the private source text.");
    sandbox.write("Sea.materials/Release/mine.txt", "mine");
    sandbox.write("Sea.zip", "PK a backup");
    assert_eq!(sandbox.run(&["build", "--zip"]).0, 2);
    assert_eq!(sandbox.read("Sea.zip"), "PK a backup");
    for _ in 0..2 {
        assert_eq!(sandbox.run(&["build", "--zip", "-o", "entry.zip"]).0, 0);
    }
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(sandbox.path("entry.zip")).unwrap()).unwrap();
    archive.extract(sandbox.path("unpacked")).unwrap();
    assert_eq!(archive.len(), 3);
    for name in ["index.html", "solution.txt"] {
        assert_eq!(sandbox.read(&format!("unpacked/{name}")), read(&sandbox, name));
    }
    let (played, _) = sandbox.play(&["play", "unpacked/Sea -b-& [AUTHOR].gblorb"], "");
    assert!(played.contains("Quay") && sandbox.path("Sea.gblorb").exists());
}

#[test]
fn the_story_alone_makes_no_folder() {
    let sandbox = project("Release along with a website.");
    assert_eq!(sandbox.run(&["build", "--release", "-o", "out.ulx"]).0, 0);
    sandbox.write(STORY, OPENING);
    assert_eq!(release(&sandbox), "status 0\n");
    assert!(!sandbox.path("Sea.materials/Release").exists());
}

#[test]
fn a_watched_blorb_follows_its_pictures() {
    let sandbox = project("Release along with cover art.");
    sandbox.write("Sea.materials/Cover.png", png(120, 120));
    let mut command = sandbox.command(&["watch", "-o", "out.gblorb"]);
    let mut watch = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(watch.0.stdout.take().unwrap()).lines();
    let passes = Incoming::from(move || lines.next()?.ok());
    let holds = |part: &str| {
        String::from_utf8_lossy(&std::fs::read(sandbox.path("out.gblorb")).unwrap()).contains(part)
    };
    passes.find(|line| line.starts_with("0 errors") && holds("IFRS"));
    sandbox.write("Sea.materials/Cover.png", [png(120, 120), b"repainted".into()].concat());
    passes.find(|line| line.starts_with("0 errors") && holds("repainted"));
}

#[test]
fn an_archive_that_has_been_changed_is_not_replaced() {
    let sandbox = project("Release along with a website.");
    assert_eq!(sandbox.run(&["build", "--zip"]).0, 0);
    let file = std::fs::File::options().read(true).write(true).open(sandbox.path("Sea.zip"));
    let mut archive = zip::ZipWriter::new_append(file.unwrap()).unwrap();
    archive.start_file("mine.txt", zip::write::SimpleFileOptions::default()).unwrap();
    archive.finish().unwrap();
    assert_eq!(sandbox.run(&["build", "--zip"]).0, 2);
}

#[test]
fn two_files_are_not_released_under_one_name_nor_a_folder_with_no_page() {
    let sandbox = project(
        "Release along with a file of \"One\" called \"a/map.txt\".\n\
         Release along with a file of \"Two\" called \"b/map.txt\".\n\
         Release along with a file of \"More\" called \"b\".",
    );
    sandbox.write("Sea.materials/a/map.txt", "north");
    sandbox.write("Sea.materials/b/map.txt", "south");
    expect![[r#"
        status 0
        story.ni:8 not-released
        story.ni:9 not-released
    "#]]
    .assert_eq(&release(&sandbox));
    assert_eq!(read(&sandbox, "map.txt"), "north");
}

#[test]
fn only_the_parchment_that_cannot_start_is_mended() {
    for (version, script) in
        [("2022.8", "p.Dialog.init();"), ("2024.1", "this.options.Dialog.init();")]
    {
        let sandbox = project("Release along with the \"Parchment\" interpreter.");
        let manifest =
            format!("[INTERPRETERVERSION]\nParchment for Inform 7 ({version})\n[]\nmain.js\n");
        sandbox.write("Sea.materials/Templates/Parchment/(manifest).txt", manifest);
        sandbox.write("Sea.materials/Templates/Parchment/main.js", "this.options.Dialog.init();");
        release(&sandbox);
        assert_eq!(read(&sandbox, "interpreter/main.js"), script);
    }
}
