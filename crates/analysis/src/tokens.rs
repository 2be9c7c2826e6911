//! Java text as tokens, for the few places that rewrite it.

use partwise_message::Span;

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub span: Span,
    /// How many brackets of any kind are open around it.
    pub depth: u32,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
    }

    /// Whether an operand can end with it.
    pub fn ends_operand(&self) -> bool {
        self.text.ends_with(|c: char| c.is_alphanumeric() || "_$)]}\"'".contains(c)) || matches!(self.text, "++" | "--")
    }
}

/// Here `>=` and `>>` are one token each.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut all: Vec<Token> = Vec::new();
    let mut depth = 0u32;
    for mut span in partwise_java::tokens(text).into_iter().map(|token| token.span) {
        let own = &text[span.range()];
        let joins =
            |last: &mut Token| matches!(own, ">" | "=") && last.text.starts_with('>') && last.span.end == span.start;
        if let Some(last) = all.pop_if(joins) {
            span = last.span.to(span);
        }
        depth = depth.saturating_sub(matches!(own, ")" | "]" | "}").into());
        all.push(Token { text: &text[span.range()], span, depth });
        depth += u32::from(matches!(own, "(" | "[" | "{"));
    }
    all
}

/// `text` with some stretches replaced. They must not overlap.
pub fn replaced(text: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort_by_key(|edit| edit.0);
    let mut result = String::new();
    let mut copied = 0;
    for (span, new) in &edits {
        result.extend([&text[copied..span.start as usize], new]);
        copied = span.end as usize;
    }
    result + &text[copied..]
}
