//! Reading the tokens of one line.

use std::ops::Range;

use super::Symbols;
use crate::error::{Error, Result};

/// A position in a line. It always rests on a token, or at the end.
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    /// Where the next token starts.
    pub at: usize,
    /// Where the last token ended.
    pub end: usize,
    pub symbols: &'a dyn Symbols,
    /// The first symbol that had no value.
    pub unresolved: Option<Range<usize>>,
}

/// Whether a name or number may hold `byte`.
#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    static WORD_BYTES: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$');
            byte += 1;
        }
        table
    };
    WORD_BYTES[usize::from(byte)]
}

/// `word` without `prefix`, in either case.
pub(super) fn strip_prefix<'a>(word: &'a str, prefix: &str) -> Option<&'a str> {
    word.split_at_checked(prefix.len()).filter(|(head, _)| head.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, symbols: &'a dyn Symbols) -> Self {
        let mut cursor = Self { text, at: 0, end: 0, symbols, unresolved: None };
        cursor.advance(0);
        cursor
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The byte `ahead` bytes on, or zero past the end.
    pub fn byte(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    pub fn is_done(&self) -> bool {
        self.at == self.text.len()
    }

    /// Passes a token of `length` bytes, and the space after it.
    pub fn advance(&mut self, length: usize) {
        self.at += length;
        self.end = self.at;
        while self.byte(0).is_ascii_whitespace() {
            self.at += 1;
        }
        if self.byte(0) == b'/' {
            self.skip_comments();
        }
    }

    #[cold]
    fn skip_comments(&mut self) {
        while let Some((_, rest)) = self.text[self.at..].strip_prefix("/*").and_then(|inside| inside.split_once("*/")) {
            self.at = self.text.len() - rest.trim_ascii_start().len();
        }
    }

    pub fn eat(&mut self, byte: u8) -> bool {
        let found = self.byte(0) == byte;
        if found {
            self.advance(1);
        }
        found
    }

    pub fn expect(&mut self, byte: u8) -> Result<()> {
        if self.eat(byte) { Ok(()) } else { Err(self.expected(&format!("`{}`", char::from(byte)))) }
    }

    /// The name or number here, which may be empty.
    pub fn word(&self) -> &'a str {
        let length = self.rest().iter().take_while(|&&byte| is_word_byte(byte)).count();
        &self.text[self.at..self.at + length]
    }

    pub fn take_word(&mut self) -> &'a str {
        let word = self.word();
        if !word.is_empty() {
            self.advance(word.len());
        }
        word
    }

    /// The first byte of the token after `word`, which is here.
    pub fn after(&self, word: &str) -> u8 {
        self.rest()[word.len()..].trim_ascii_start().first().copied().unwrap_or(0)
    }

    /// Passes `name(`, if it is here.
    pub fn eat_call(&mut self, name: &str) -> bool {
        let named = self.rest().get(..name.len()).is_some_and(|head| head.eq_ignore_ascii_case(name.as_bytes()));
        let found = named && self.after(name) == b'(';
        if found {
            self.advance(name.len());
            self.advance(1);
        }
        found
    }

    /// Reads one of `names` and gives its position among them.
    pub fn one_of(&mut self, names: &[&str]) -> Result<usize> {
        let word = self.word();
        let position = names.iter().position(|name| name.eq_ignore_ascii_case(word));
        let position = position.ok_or_else(|| self.expected(&format!("one of {}", names.join(", "))))?;
        self.advance(word.len());
        Ok(position)
    }

    #[cold]
    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> Error {
        Error::input(message).at(self.text, span)
    }

    /// An error about what was read from `start` on. The message follows that text.
    #[cold]
    pub fn refuse(&self, start: usize, problem: &str) -> Error {
        let span = start..self.end.max(start);
        self.error(span.clone(), format!("`{}` {problem}", &self.text[span]))
    }

    /// An error about the token here.
    #[cold]
    pub fn expected(&self, what: &str) -> Error {
        let length = self.word().len().max(self.text[self.at..].chars().next().map_or(0, char::len_utf8));
        let span = self.at..self.at + length;
        match &self.text[span.clone()] {
            "" => self.error(span, format!("expected {what}")),
            found => self.error(span, format!("expected {what}, found `{}`", found.escape_debug())),
        }
    }

    pub fn finish(&self) -> Result<()> {
        if self.is_done() { Ok(()) } else { Err(self.expected("nothing more")) }
    }
}
