//! How expressions, literals and kit sections are read.

use expect_test::expect;

use super::*;

fn bracketed(expression: &Expression) -> String {
    match &expression.kind {
        ExpressionKind::Name(name) => name.to_string(),
        ExpressionKind::Number(number) => number.to_string(),
        ExpressionKind::Unary(operator, operand) => {
            format!("({operator:?} {})", bracketed(operand))
        }
        ExpressionKind::Binary(operator, left, right) => {
            format!("({} {operator:?} {})", bracketed(left), bracketed(right))
        }
        ExpressionKind::Call(callee, arguments) => {
            let arguments: Vec<String> = arguments.iter().map(bracketed).collect();
            format!("{}[{}]", bracketed(callee), arguments.join(", "))
        }
        other => format!("{other:?}"),
    }
}

fn read(text: &str) -> String {
    let schema = parse_schema(text, &Definitions::default());
    assert_eq!(schema.mistakes, []);
    let line = |statement: &Statement| match &statement.kind {
        StatementKind::Expression(expression) => bracketed(expression) + "\n",
        other => panic!("{other:?}"),
    };
    schema.statements.iter().map(line).collect()
}

#[test]
fn operators_bind_as_in_inform() {
    let text = "~~a || b && c; a &~ b + c; -a-->1; a = b = c, d; a.&b-->1; a.b(c).d++; a*-b*c;
        a == b or c && d hasnt e; k >> a.b; ++a-->1; a-b-c";
    expect![[r#"
        (Not ((a Or b) And c))
        ((a BitAnd (BitNot b)) Plus c)
        (Negate (a WordEntry 1))
        ((a Assign (b Assign c)) Comma d)
        ((a PropertyAddress b) WordEntry 1)
        (PostIncrement ((a Property b)[c] Property d))
        ((a Times (Negate b)) Times c)
        ((a Equal (b Alternative c)) And (d Hasnt e))
        ((k OwnerKind a) Property b)
        ((PreIncrement a) WordEntry 1)
        ((a Minus b) Minus c)
    "#]]
    .assert_eq(&read(text));
}

#[test]
fn literals_have_their_escapes() {
    let text = r#"f($ffffffff, $$11, $+1.5e+0, ''', '^', '@@64', '@', 'a//', '//', ',,//p');
        f("~a~^@{e9}@:u@??@@155[unicode 8364][b]  c
            d")"#;
    expect![[r#"
        f[-1, 3, 1069547520, 39, 94, 64, 64, Word { text: "a", plural: false }, Word { text: "//", plural: false }, Word { text: ",,", plural: true }]
        f[Text("\"a\"\néü¿ä€[b]  c d")]
    "#]].assert_eq(&read(text));
}

#[test]
fn commentary_is_blanked_and_offsets_are_kept() {
    let section =
        "Café.\n\n@h One.\n= (text)\nnot code\n=\nnor this\n=\ncode;\n@copy a b;\n@ More.\n";
    let code = code_of_section(section);
    assert_eq!(code.trim(), "code;\n@copy a b;");
    assert_eq!(code.find("code;"), section.find("code;"));
}
