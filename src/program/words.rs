//! Machine code with no container: raw bytes, or bytes or words written as numbers.

use std::borrow::Cow;

use super::source::Source;
use crate::error::{Error, Result};

/// The bytes that `source` holds or lists.
pub(super) fn read(source: &Source) -> Result<Cow<'_, [u8]>> {
    // Nearly every instruction has a byte that text does not.
    let is_binary =
        || source.text().contains(|c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace());
    match listed(source) {
        Ok(bytes) if !bytes.is_empty() => Ok(bytes.into()),
        _ if is_binary() => Ok(source.bytes().into()),
        other => other.map(Cow::from),
    }
}

/// A number, and whether it is written as a word rather than as a byte.
fn number(token: &str) -> Option<(u32, bool)> {
    let (digits, radix, is_word) = match token.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16, digits.len() > 2),
        digits @ [_, _, _, _, _, _, _, _] => (digits, 16, true),
        // A hex dump's `04 06 02 89` would be misread as decimal.
        [b'0', _, ..] => return None,
        digits => (digits, 10, false),
    };
    let push = |number: u32, &digit: &u8| number.checked_mul(radix)?.checked_add(char::from(digit).to_digit(radix)?);
    let number = digits.iter().try_fold(0, push)?;
    (!digits.is_empty() && (is_word || number < 256)).then_some((number, is_word))
}

/// The bytes of `0x04,0x06,...` or `0x89020604 ...`, or of the encodings in a listing's comments.
fn listed(source: &Source) -> Result<Vec<u8>> {
    const MARK: &str = "encoding: [";
    let (mut bytes, mut in_words, marked) = (Vec::new(), None, source.text().contains(MARK));
    for line in source.text().lines() {
        let mut rest = if marked { line.split_once(MARK).map_or("", |(_, encoding)| encoding) } else { line };
        while !rest.is_empty() && !rest.starts_with(['#', ';', '/']) {
            let length =
                rest.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b',' | b'[' | b']' | b'#' | b';' | b'/'));
            let token;
            (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
            if token.is_empty() {
                rest = &rest[1..];
                continue;
            }
            let refuse = |message| source.locate(Error::input(message), token);
            let (number, is_word) =
                number(token).ok_or_else(|| refuse("expected a byte such as 0x04, or a word such as 0x89020604"))?;
            if *in_words.get_or_insert(is_word) != is_word {
                return Err(refuse("bytes and words are mixed; give each word all eight digits"));
            }
            if is_word { bytes.extend(number.to_le_bytes()) } else { bytes.push(number as u8) }
        }
    }
    Ok(bytes)
}
