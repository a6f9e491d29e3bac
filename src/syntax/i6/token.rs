//! Splits Inform 6 notation into tokens.

use super::{Bracing, Located, Mistake};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// An identifier or keyword, with any `#` or `##` before it.
    Name,
    Number,
    /// The token's text is what is between the quotes, as it is for `Quoted` and `Inform7`.
    String,
    Quoted,
    Inform7,
    Symbol,
    Bracing(usize),
    /// `{-block}`
    PhraseBlock,
    /// A brace of a schema that the same schema does not match.
    UnmatchedOpen,
    UnmatchedClose,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub offset: usize,
    pub after_space: bool,
}

/// The tokens of a text, of which the last is `End`.
pub(super) struct Tokens<'a> {
    pub tokens: Vec<Token<'a>>,
    pub bracings: Vec<Bracing>,
    pub mistakes: Vec<Located>,
}

/// Whether `{…}` can be a bracing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Plain,
    Schema,
}

/// Longer symbols come before those that they start with.
const SYMBOLS: [&str; 15] =
    ["-->", "->", "--", "++", "==", "~=", ">=", "<=", "&&", "||", "~~", ".&", ".#", ">>", "?~"];

/// Bracings that tell the compiler something and put nothing in the code. They can stand anywhere.
const SILENT_COMMANDS: [&str; 4] =
    ["counter-up", "counter-down", "counter-makes-array", "unprotect"];

/// Fewer than code has on average, so that the list of tokens seldom has to grow.
const BYTES_A_TOKEN: usize = 6;

/// No bracing is longer, so a run of unclosed braces is not searched over and over.
const LONGEST_BRACING: usize = 256;

pub(super) fn tokenize(text: &str, dialect: Dialect) -> Tokens<'_> {
    let tokens = Vec::with_capacity(text.len() / BYTES_A_TOKEN + 1);
    let mut lexed = Tokens { tokens, bracings: Vec::new(), mistakes: Vec::new() };
    let last_inform7_end = text.rfind("+)").unwrap_or(0);
    let mut end = 0;
    loop {
        let offset = skip_blanks(text, end);
        let (rest, after_space) = (&text[offset..], offset > end);
        let mut push = |kind, text| lexed.tokens.push(Token { kind, text, offset, after_space });
        if rest.is_empty() {
            push(TokenKind::End, "");
            break;
        }
        let length = if let Some(inside) = bracing_at(rest).filter(|_| dialect == Dialect::Schema) {
            if let Some((kind, text)) = read_bracing(inside, offset, &mut lexed.bracings) {
                push(kind, text);
            }
            inside.len() + 2
        } else if rest.starts_with("(+")
            && !rest.starts_with("(++")
            && offset + 2 <= last_inform7_end
        {
            let inside = rest[2..].split("+)").next().unwrap_or_default();
            push(TokenKind::Inform7, inside);
            inside.len() + 4
        } else if rest.starts_with(['"', '\'']) {
            let kind = if rest.starts_with('"') { TokenKind::String } else { TokenKind::Quoted };
            let inside = quotation(rest).unwrap_or_else(|| {
                lexed.mistakes.push((offset, Mistake::UnclosedQuote));
                &rest[1..]
            });
            push(kind, inside);
            rest.len().min(inside.len() + 2)
        } else {
            let (kind, length) = plain_token(rest);
            push(kind, &rest[..length]);
            length
        };
        end = offset + length;
    }
    if dialect == Dialect::Schema {
        mark_unmatched_braces(&mut lexed.tokens);
    }
    lexed
}

fn skip_blanks(text: &str, from: usize) -> usize {
    // A kit's commentary has become long runs of spaces.
    let mut rest = text[from..].trim_ascii_start().trim_start();
    while rest.starts_with('!') {
        rest = rest.find(['\n', '\r']).map_or("", |end| rest[end..].trim_start());
    }
    text.len() - rest.len()
}

/// What is inside the quotation that starts `text`. An apostrophe is written `'''` or `'\''`.
fn quotation(text: &str) -> Option<&str> {
    let (quote, rest) = text.split_at(1);
    let escaped = ["''", "\\''"].into_iter().find(|form| quote == "'" && rest.starts_with(form));
    escaped.map(|form| form.len() - 1).or_else(|| rest.find(quote)).map(|end| &rest[..end])
}

fn plain_token(text: &str) -> (TokenKind, usize) {
    let bytes = text.as_bytes();
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let run = |from: usize, accept: &dyn Fn(usize) -> bool| {
        (from..bytes.len()).find(|&index| !accept(index)).unwrap_or(bytes.len())
    };
    let word = |from| run(from, &|index| in_name(bytes[index]));
    match bytes {
        [b'$', b'+' | b'-', ..] => {
            let in_real = |index: usize| match bytes[index] {
                b'+' | b'-' => bytes[index - 1].eq_ignore_ascii_case(&b'e'),
                byte => byte == b'.' || in_name(byte),
            };
            (TokenKind::Number, run(2, &in_real))
        }
        [b'$', b'$', ..] => (TokenKind::Number, word(2)),
        [b'$' | b'0'..=b'9', ..] => (TokenKind::Number, word(1)),
        [b'#', b'#', ..] => (TokenKind::Name, word(2)),
        [b'#', _, b'$', ..] => (TokenKind::Name, word(3)),
        [first, ..] if *first == b'#' || in_name(*first) => (TokenKind::Name, word(1)),
        _ => {
            let is_it = |symbol: &&&str| symbol.bytes().zip(bytes).all(|(own, byte)| own == *byte);
            let symbol = SYMBOLS.iter().filter(|symbol| symbol.len() <= bytes.len()).find(is_it);
            (TokenKind::Symbol, symbol.map_or_else(|| text.ceil_char_boundary(1), |it| it.len()))
        }
    }
}

/// What is inside the bracing that starts `text`. A block's brace is followed by a space or holds a `;`.
fn bracing_at(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?;
    let end = rest.bytes().take(LONGEST_BRACING).position(|byte| b"{};\n".contains(&byte))?;
    let inside = &rest[..end];
    (rest[end..].starts_with('}') && inside.starts_with(|first: char| !first.is_whitespace()))
        .then_some(inside)
}

fn read_bracing<'a>(
    inside: &'a str,
    offset: usize,
    bracings: &mut Vec<Bracing>,
) -> Option<(TokenKind, &'a str)> {
    match inside {
        "-open-brace" => return Some((TokenKind::Symbol, "{")),
        "-close-brace" => return Some((TokenKind::Symbol, "}")),
        "-block" => return Some((TokenKind::PhraseBlock, inside)),
        _ => {}
    }
    let mut parts = inside.strip_prefix('-').unwrap_or(inside).split(':').map(str::trim);
    let command = if inside.starts_with('-') { parts.next() } else { None };
    bracings.push(Bracing {
        offset,
        command: command.map(Into::into),
        operands: parts.map(Into::into).collect(),
        role: None,
    });
    let silent = command.is_some_and(|command| SILENT_COMMANDS.contains(&command));
    (!silent).then_some((TokenKind::Bracing(bracings.len() - 1), inside))
}

fn mark_unmatched_braces(tokens: &mut [Token<'_>]) {
    let mut open = Vec::new();
    for (index, token) in tokens.iter_mut().enumerate() {
        match (token.kind, token.text) {
            (TokenKind::Symbol, "{") => open.push(index),
            (TokenKind::Symbol, "}") if open.pop().is_none() => {
                token.kind = TokenKind::UnmatchedClose
            }
            _ => {}
        }
    }
    open.into_iter().for_each(|index| tokens[index].kind = TokenKind::UnmatchedOpen);
}

/// The length of the name or number that starts at `offset`, or zero if something else does.
pub(crate) fn word_length(code: &str, offset: usize) -> usize {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_#$".contains(byte);
    code.as_bytes()
        .get(offset..)
        .map_or(0, |rest| rest.iter().take_while(|it| is_in_word(it)).count())
}
