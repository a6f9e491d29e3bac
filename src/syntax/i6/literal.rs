//! The meaning of Inform 6's numbers, strings, characters and dictionary words.

use super::{ExpressionKind, Mistake};

/// The characters that the Z-machine numbers from 155, and the escape for each, in the same order.
const ACCENTED: &str = "äöüÄÖÜß»«ëïÿËÏáéíóúýÁÉÍÓÚÝàèìòùÀÈÌÒÙâêîôûÂÊÎÔÛåÅøØãñõÃÑÕæÆçÇþðÞÐ£œŒ¡¿";
const ESCAPES: &str = ":a:o:u:A:O:Uss>><<:e:i:y:E:I'a'e'i'o'u'y'A'E'I'O'U'Y`a`e`i`o`u`A`E`I`O`U\
    ^a^e^i^o^u^A^E^I^O^UoaoA/o/O~a~n~o~A~N~OaeAEcccCthetThEtLLoeOE!!??";
const FIRST_ACCENTED: u32 = 155;
/// The escapes that Inform 7 adds, and `@Th`, for which release 10.1.2 prints Î rather than a thorn.
const VARIANTS: [(&str, char); 6] =
    [(",c", 'ç'), (",C", 'Ç'), ("\\o", 'ø'), ("\\O", 'Ø'), (":Y", 'Ÿ'), ("Th", 'Î')];

/// `17`, `$ff`, `$$101`, or the bits of `$+1.5e3`.
pub(super) fn number(text: &str) -> Result<i32, Mistake> {
    let bits = if let Some(binary) = text.strip_prefix("$$") {
        u32::from_str_radix(binary, 2).ok()
    } else if text.starts_with("$+") || text.starts_with("$-") {
        text[1..].parse().ok().map(f32::to_bits)
    } else if let Some(hexadecimal) = text.strip_prefix('$') {
        u32::from_str_radix(hexadecimal, 16).ok()
    } else {
        text.parse().ok()
    };
    bits.map(u32::cast_signed).ok_or_else(|| Mistake::BadNumber { text: text.to_owned() })
}

/// What the text between double quotes prints. A line break and the space around it are one space.
pub(super) fn string(raw: &str) -> Result<String, Mistake> {
    let mut text = String::with_capacity(raw.len());
    let mut rest = raw;
    while let Some(first) = rest.chars().next() {
        let blank = rest.len() - rest.trim_start_matches([' ', '\t', '\r', '\n']).len();
        if blank > 0 {
            let (run, after) = rest.split_at(blank);
            text.push_str(if run.contains(['\r', '\n']) { " " } else { run });
            rest = after;
            continue;
        }
        let (character, length) = match first {
            '^' => ('\n', 1),
            '~' => ('"', 1),
            '@' => escape(rest)?,
            '[' => inform7_escape(rest).unwrap_or(('[', 1)),
            _ => (first, first.len_utf8()),
        };
        text.push(character);
        rest = &rest[length..];
    }
    Ok(text)
}

/// What the text between single quotes is: one character is its code, and more are a dictionary word.
pub(super) fn character_or_word(raw: &str) -> Result<ExpressionKind, Mistake> {
    let raw = if raw == "\\'" { "'" } else { raw };
    let (spelling, flags) = match raw.rsplit_once("//") {
        Some((spelling, flags)) if !spelling.is_empty() => (spelling, Some(flags)),
        _ => (raw, None),
    };
    let mut text = String::new();
    let mut rest = spelling;
    while let Some(first) = rest.chars().next() {
        let (character, length) = match first {
            '@' if rest.len() > 1 => escape(rest)?,
            '^' if raw.len() > 1 => ('\'', 1),
            _ => (first, first.len_utf8()),
        };
        text.push(character);
        rest = &rest[length..];
    }
    let mut characters = text.chars();
    Ok(match (characters.next(), characters.next(), flags) {
        (Some(only), None, None) => ExpressionKind::Number(u32::from(only).cast_signed()),
        _ => ExpressionKind::Word { text, plural: flags.is_some_and(|flags| flags.contains('p')) },
    })
}

/// The character for the escape at the start of `text`, and the escape's length.
fn escape(text: &str) -> Result<(char, usize), Mistake> {
    let meaning = if let Some(rest) = text.strip_prefix("@@") {
        let digits = leading(rest, 10);
        let character = digits.parse().ok().and_then(|code: u32| {
            let accented = code.checked_sub(FIRST_ACCENTED);
            accented.and_then(|index| ACCENTED.chars().nth(index as usize)).or(char::from_u32(code))
        });
        character.zip(Some(digits.len() + 2))
    } else if let Some(rest) = text.strip_prefix("@{") {
        let digits = leading(rest, 16);
        let code =
            u32::from_str_radix(digits, 16).ok().filter(|_| rest[digits.len()..].starts_with('}'));
        code.and_then(char::from_u32).zip(Some(digits.len() + 3))
    } else {
        let variants = VARIANTS.iter().map(|(pair, character)| (pair.as_bytes(), *character));
        let mut escapes = variants.chain(ESCAPES.as_bytes().chunks(2).zip(ACCENTED.chars()));
        escapes.find(|(pair, _)| text.as_bytes()[1..].starts_with(pair)).map(|(_, it)| (it, 3))
    };
    meaning.ok_or_else(|| Mistake::BadEscape { text: text.chars().take(3).collect() })
}

/// `[unicode 233]`, which Inform 7 allows in Inform 6 strings.
fn inform7_escape(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix("[unicode ")?;
    let digits = leading(rest, 10);
    let after = rest[digits.len()..].strip_prefix(']')?;
    Some((char::from_u32(digits.parse().ok()?)?, text.len() - after.len()))
}

fn leading(text: &str, radix: u32) -> &str {
    &text[..text.find(|digit: char| !digit.is_digit(radix)).unwrap_or(text.len())]
}
