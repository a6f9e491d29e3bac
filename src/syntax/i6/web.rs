//! Finds the code in a section of a kit, which is written as paragraphs of commentary and code.

/// `section` with its commentary blanked out, so that offsets and lines in the code stay the same.
pub(crate) fn code_of_section(section: &str) -> String {
    #[derive(PartialEq)]
    enum Within {
        Commentary,
        /// An example in the commentary, from `= (text)` to `=`.
        Extract,
        Code,
    }
    let mut within = Within::Commentary;
    let mut code = String::with_capacity(section.len());
    for line in section.split_inclusive('\n') {
        let trimmed = line.trim_end();
        let mut is_code = false;
        match within {
            Within::Extract if trimmed == "=" => within = Within::Commentary,
            Within::Extract => {}
            _ if trimmed.starts_with("= (text") => within = Within::Extract,
            _ if trimmed == "=" || (trimmed.starts_with("= (") && trimmed.ends_with("code)")) => {
                within = Within::Code;
            }
            // A paragraph with no commentary.
            _ if trimmed == "@ =" => within = Within::Code,
            _ if begins_paragraph(trimmed) => within = Within::Commentary,
            _ => is_code = within == Within::Code,
        }
        if is_code {
            code.push_str(line);
        } else {
            let words = line.strip_suffix('\n').unwrap_or(line);
            code += &" ".repeat(words.len());
            code += &line[words.len()..];
        }
    }
    code
}

/// An assembly instruction also starts with `@`, but none is called `h` or `p`.
fn begins_paragraph(line: &str) -> bool {
    line.starts_with('@') && matches!(line.split_whitespace().next(), Some("@" | "@h" | "@p"))
}
