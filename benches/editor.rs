//! How soon the real server answers a keystroke with diagnostics, and whether its memory grows.
//!
//! Each argument is a further `story.ni` to measure: `cargo bench --bench editor -- FILE`.

mod support;

use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use gen_lsp_types::Uri;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const KEYSTROKES: usize = 300;

/// It is put after the story, to be typed into.
const TYPED_RULE: &str = "This is the typing practice rule:\n\tsay \"Typed.\" (A).\n\n";

struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    uri: Uri,
    version: i32,
    /// Where the rule that is typed into starts.
    line: usize,
}

impl Editor {
    /// Also gives the time from starting the server to its first diagnostics.
    fn open(path: &Path) -> (Editor, Duration) {
        let (path, start) = (path.canonicalize().unwrap(), Instant::now());
        let mut command = Command::new(env!("CARGO_BIN_EXE_rejoinder"));
        let mut server = command
            .args(["lsp", "--internal"])
            .arg(support::library())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, uri) =
            (BufReader::new(server.stdout.take().unwrap()), Uri::from_file_path(&path).unwrap());
        let story = std::fs::read_to_string(&path).unwrap() + "\n\n";
        let mut editor = Editor { server, output, uri, version: 1, line: story.lines().count() };
        editor
            .send(Request::new(1.into(), "initialize".into(), json!({"capabilities": {}})).into());
        editor.notify("initialized", json!({}));
        let document = json!({"uri": editor.uri, "languageId": "inform7", "version": 1, "text": story + TYPED_RULE});
        editor.notify("textDocument/didOpen", json!({"textDocument": document}));
        editor.await_diagnostics();
        (editor, start.elapsed())
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params).into());
    }

    fn await_diagnostics(&mut self) {
        loop {
            if let Message::Notification(notice) =
                Message::read(&mut self.output).unwrap().expect("the server ended")
                && notice.params["uri"] == json!(self.uri)
                && notice.params["version"] == self.version
            {
                return;
            }
        }
    }

    /// Lines count from the rule that is typed into.
    fn edit(&mut self, from: (usize, usize), to: (usize, usize), text: &str) -> Duration {
        let [start, end] = [from, to]
            .map(|(line, character)| json!({"line": self.line + line, "character": character}));
        self.version += 1;
        let document = json!({"uri": self.uri, "version": self.version});
        let changes = json!([{"range": {"start": start, "end": end}, "text": text}]);
        let sent = Instant::now();
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        );
        self.await_diagnostics();
        sent.elapsed()
    }

    /// Half are in a response's wording. The rest make a mistake in the statement, and mend it.
    fn keystroke(&mut self, count: usize) -> Duration {
        match count % 4 {
            0 => self.edit((1, 2), (1, 2), "x"),
            1 => self.edit((1, 2), (1, 3), ""),
            _ => self.edit((1, 6), (1, 6), "a"),
        }
    }

    fn add_and_delete_rules(&mut self, numbers: std::ops::Range<usize>) {
        for number in numbers {
            self.edit(
                (3, 0),
                (3, 0),
                &format!("This is the passing{number} rule:\n\tsay \"Number {number}.\" (A).\n"),
            );
            self.edit((3, 0), (5, 0), "");
        }
    }

    /// Only Linux tells.
    fn resident_megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.server.id())).ok()?;
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"))?;
        Some(kilobytes.parse::<f64>().ok()? / 1024.0)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn keystrokes(name: &str, path: &Path) {
    let (mut editor, cold) = Editor::open(path);
    let mut times: Vec<Duration> = (0..KEYSTROKES).map(|count| editor.keystroke(count)).collect();
    let [median, high] = [50, 95].map(|percent| support::percentile(&mut times, percent));
    println!(
        "{name}: cold {:.0} ms; keystroke {median:.2} ms, and {high:.2} ms at the 95th percentile",
        cold.as_secs_f64() * 1000.0
    );
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let generated = |rooms| {
        let path = folder.path().join(format!("wharf{rooms}.ni"));
        std::fs::write(&path, support::story(rooms)).unwrap();
        path
    };
    for rooms in [100, 1000] {
        keystrokes(&format!("{rooms} rooms"), &generated(rooms));
    }
    for path in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        keystrokes(&path, Path::new(&path));
    }
    let (mut editor, _) = Editor::open(&generated(10));
    let [early, late] = [0..50, 50..5000].map(|rules| {
        editor.add_and_delete_rules(rules);
        editor.resident_megabytes()
    });
    if let Some((early, late)) = early.zip(late) {
        println!("10 rooms: {early:.1} MB after 100 edits, and {late:.1} MB after 10,000");
    }
}
