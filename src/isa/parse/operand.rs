//! Operands as they are written: registers, numbers and symbols, with their modifiers.

use std::ops::Range;

use super::cursor::{Cursor, strip_prefix};
use crate::error::{Error, Result};
use crate::isa::registers::{PAIRS, SPECIALS};
use crate::isa::{Operand, Sgpr};

/// The width of a register that fits any slot.
pub(super) const ANY_WIDTH: u8 = 0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Value {
    #[default]
    Off,
    /// The first register, and how many.
    Register(Operand, u8),
    Integer(i64),
    Float(f64),
    /// What a symbol stands for.
    Address(u32),
}

/// An operand whose type is not known yet.
#[derive(Clone, Default)]
pub(super) struct Written {
    pub value: Value,
    /// For `.l` and `.h`, whether it is the high half.
    pub half: Option<bool>,
    pub neg: bool,
    pub abs: bool,
    pub sext: bool,
    /// Whether `lit()` asks for a literal even where an inline constant would do.
    pub forced: bool,
    pub span: Range<usize>,
}

impl Written {
    /// VCC, where the text leaves it out.
    pub fn implied_vcc() -> Self {
        Self { value: Value::Register(Operand::Sgpr(Sgpr::VCC), ANY_WIDTH), ..Self::default() }
    }

    #[cold]
    pub fn refuse(&self, cursor: &Cursor, problem: &str) -> Error {
        cursor.error(self.span.clone(), format!("`{}` {problem}", &cursor.text[self.span.clone()]))
    }
}

/// A kind of numbered register: how many there are, and the operand for each number.
type File = (u16, fn(u8) -> Operand);

fn file(name: &str) -> Option<File> {
    const AGPRS: File = (256, Operand::Agpr);
    match name.as_bytes() {
        b"v" | b"V" => Some((256, Operand::Vgpr)),
        b"s" | b"S" => Some((Sgpr::VCC.0 as u16, |number| Operand::Sgpr(Sgpr(number)))),
        b"a" | b"A" => Some(AGPRS),
        _ if name.eq_ignore_ascii_case("acc") => Some(AGPRS),
        _ if name.eq_ignore_ascii_case("ttmp") => Some((16, |number| Operand::Sgpr(Sgpr(Sgpr::TTMP.0 + number)))),
        _ => None,
    }
}

fn named_register(word: &str) -> Option<Value> {
    let scalar = |register, dwords| Some(Value::Register(Operand::Sgpr(register), dwords));
    if let Some((rest, first)) = PAIRS.iter().find_map(|pair| Some((strip_prefix(word, pair.0)?, pair.1))) {
        match rest.as_bytes() {
            b"" => return scalar(first, 2),
            b"_lo" | b"_LO" => return scalar(first, 1),
            b"_hi" | b"_HI" => return scalar(Sgpr(first.0 + 1), 1),
            _ => {}
        }
    }
    if word.eq_ignore_ascii_case("off") {
        Some(Value::Off)
    } else if word.eq_ignore_ascii_case("null") {
        scalar(Sgpr::NULL, ANY_WIDTH)
    } else if word.eq_ignore_ascii_case("m0") {
        scalar(Sgpr::M0, 1)
    } else {
        let name = strip_prefix(word, "src_").unwrap_or(word);
        let special = SPECIALS.iter().find(|special| special.1.eq_ignore_ascii_case(name))?;
        Some(Value::Register(Operand::Special(special.0), ANY_WIDTH))
    }
}

/// `operand`, moved on by `step` registers.
fn following(operand: Operand, step: u8) -> Option<Operand> {
    match operand {
        Operand::Sgpr(Sgpr(number)) => number.checked_add(step).map(|number| Operand::Sgpr(Sgpr(number))),
        Operand::Vgpr(number) => number.checked_add(step).map(Operand::Vgpr),
        Operand::Agpr(number) => number.checked_add(step).map(Operand::Agpr),
        _ => None,
    }
}

impl Cursor<'_> {
    fn numbered(&self, start: usize, (count, make): File, first: i64, last: i64) -> Result<Value> {
        if first > last {
            return Err(self.refuse(start, "ends before it starts"));
        }
        if first < 0 || last >= count.into() {
            return Err(self.refuse(start, "does not exist"));
        }
        Ok(Value::Register(make(first as u8), (last - first + 1).min(u8::MAX.into()) as u8))
    }

    /// The register here, if there is one, and which half of it.
    fn register(&mut self) -> Result<Option<(Value, Option<bool>)>> {
        let start = self.at;
        let word = self.word();
        let letters = word.bytes().take_while(u8::is_ascii_alphabetic).count();
        if let Some(file) = file(&word[..letters]) {
            let (digits, half) = match &word.as_bytes()[letters..] {
                [digits @ .., b'.', b'l' | b'L'] => (digits, Some(false)),
                [digits @ .., b'.', b'h' | b'H'] => (digits, Some(true)),
                digits => (digits, None),
            };
            if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) {
                self.advance(word.len());
                let number = digits.iter().fold(0, |number, digit| (number * 10 + i64::from(digit - b'0')).min(1000));
                return Ok(Some((self.numbered(start, file, number, number)?, half)));
            }
            if letters == word.len() && self.after(word) == b'[' {
                self.advance(word.len());
                self.advance(1);
                let first = self.absolute()?;
                let last = if self.eat(b':') { self.absolute()? } else { first };
                self.expect(b']')?;
                return Ok(Some((self.numbered(start, file, first, last)?, None)));
            }
        }
        Ok(named_register(word).map(|value| {
            self.advance(word.len());
            (value, None)
        }))
    }

    /// Whether a register or `off` is here. `scc` is not taken for one, since it is also a cache policy.
    pub fn at_register(&mut self) -> bool {
        let (at, end) = (self.at, self.end);
        let found = self.byte(0) == b'['
            || !matches!(self.register(), Ok(None | Some((Value::Register(Operand::Special(_), _), _))));
        (self.at, self.end) = (at, end);
        found
    }

    /// `[s0, s1]`, from after the bracket.
    fn register_list(&mut self) -> Result<Value> {
        let mut list = None;
        loop {
            let start = self.at;
            let Some((Value::Register(next, ..=1), None)) = self.register()? else {
                return Err(self.error(start..self.end.max(start), "expected a single 32-bit register"));
            };
            let (first, count) = list.unwrap_or((next, 0u8));
            if count > 0 && following(first, count) != Some(next) {
                return Err(self.refuse(start, "does not follow the register before it"));
            }
            list = Some((first, count.saturating_add(1)));
            if !self.eat(b',') {
                return self.expect(b']').map(|()| Value::Register(first, count.saturating_add(1)));
            }
        }
    }

    fn float(&mut self) -> Option<f64> {
        let rest = self.rest();
        let sign = usize::from(self.byte(0) == b'-');
        let whole = rest[sign..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let fraction = self.byte(sign + whole) == b'.' && (whole > 0 || self.byte(sign + 1).is_ascii_digit());
        let exponent = whole > 0 && self.byte(sign + whole).eq_ignore_ascii_case(&b'e');
        if !fraction && !exponent {
            return None;
        }
        let continues = |&i: &usize| {
            super::cursor::is_word_byte(rest[i])
                || matches!(rest[i], b'+' | b'-') && rest[i - 1].eq_ignore_ascii_case(&b'e')
        };
        let length = sign + (sign..rest.len()).take_while(continues).count();
        let number = self.text[self.at..self.at + length].parse().ok()?;
        self.advance(length);
        Some(number)
    }

    /// Whether the `-` here is the `neg` modifier, and not the sign of a number.
    fn at_negation(&mut self) -> bool {
        if self.byte(0) != b'-' {
            return false;
        }
        let (at, end) = (self.at, self.end);
        self.advance(1);
        let negates = self.byte(0) == b'|'
            || self.byte(0).is_ascii_alphabetic() && (self.eat_call("abs") || !matches!(self.register(), Ok(None)));
        (self.at, self.end) = (at, end);
        negates
    }

    pub fn operand(&mut self) -> Result<Written> {
        let start = self.at;
        let mut written = Written::default();
        let mut parentheses = 0;
        let mut call = |cursor: &mut Self, name| {
            let found = cursor.eat_call(name);
            parentheses += u8::from(found);
            found
        };
        let mut bars = false;
        // Most operands are `v0` or `s[0:1]`, which no modifier starts like.
        if !(self.byte(0).is_ascii_alphabetic() && matches!(self.byte(1), b'0'..=b'9' | b'[')) {
            written.sext = call(self, "sext");
            written.neg = self.at_negation() && self.eat(b'-') || call(self, "neg");
            bars = self.eat(b'|');
            written.abs = bars || call(self, "abs");
            written.forced = self.eat_call("lit");
        }
        written.value = if self.eat(b'[') {
            self.register_list()?
        } else if self.byte(0).is_ascii_alphabetic()
            && let Some((value, half)) = self.register()?
        {
            written.half = half;
            value
        } else if let Some(number) = self.float() {
            Value::Float(number)
        } else {
            let value = if bars { self.primary(0)? } else { self.expression()? };
            if value.symbolic { Value::Address(value.resolved() as u32) } else { Value::Integer(value.number) }
        };
        if written.forced {
            self.expect(b')')?;
        }
        if bars {
            self.expect(b'|')?;
        }
        for _ in 0..parentheses {
            self.expect(b')')?;
        }
        written.span = start..self.end;
        Ok(written)
    }

    /// A shortcut for `v0` to `v99` and `s0` to `s99`, which most operands are.
    #[inline]
    pub fn simple_register(&mut self) -> Option<Written> {
        let (letter, number, length, next) = match *self.rest() {
            [letter, tens @ b'0'..=b'9', ones @ b'0'..=b'9', ref rest @ ..] => {
                (letter, (tens - b'0') * 10 + (ones - b'0'), 3, rest.first())
            }
            [letter, ones @ b'0'..=b'9', ref rest @ ..] => (letter, ones - b'0', 2, rest.first()),
            _ => return None,
        };
        let operand = match (letter, next) {
            (b'v', None | Some(b',' | b' ')) => Operand::Vgpr(number),
            (b's', None | Some(b',' | b' ')) => Operand::Sgpr(Sgpr(number)),
            _ => return None,
        };
        let start = self.at;
        self.advance(length);
        Some(Written { value: Value::Register(operand, 1), span: start..self.end, ..Written::default() })
    }

    /// Whether the operands end here: at a modifier, at `::`, or with the line.
    pub fn after_operands(&self) -> bool {
        if matches!(self.byte(1), b'0'..=b'9' | b'[') {
            return false;
        }
        let word = self.word();
        match self.rest()[word.len()..].trim_ascii_start() {
            [] | [b':', b':', ..] if word.is_empty() => true,
            [b':', next, ..] if *next != b':' => true,
            _ => ["clamp", "row_mirror", "row_half_mirror"].iter().any(|bare| word.eq_ignore_ascii_case(bare)),
        }
    }
}
