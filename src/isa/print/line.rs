//! A line of text built on the stack, which is several times faster than `write!`.

use std::fmt;

/// The longest instruction has about 200 bytes.
const CAPACITY: usize = 256;

#[repr(align(16))]
pub(super) struct Line {
    bytes: [u8; CAPACITY],
    length: usize,
}

impl Line {
    pub fn new() -> Self {
        Self { bytes: [0; CAPACITY], length: 0 }
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        if let Some(room) = self.bytes.get_mut(self.length..self.length + bytes.len()) {
            room.copy_from_slice(bytes);
            self.length += bytes.len();
        }
        self
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.bytes(text.as_bytes())
    }

    #[inline]
    pub fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.text(text) } else { self }
    }

    fn digits<const RADIX: u32>(&mut self, mut number: u32) -> &mut Self {
        let count = if RADIX == 16 { (number | 1).ilog2() / 4 } else { (number | 1).ilog10() } as usize + 1;
        if let Some(room) = self.bytes.get_mut(self.length..self.length + count) {
            for digit in room.iter_mut().rev() {
                *digit = b"0123456789abcdef"[(number % RADIX) as usize];
                number /= RADIX;
            }
            self.length += count;
        }
        self
    }

    #[inline]
    pub fn decimal(&mut self, number: impl Into<i32>) -> &mut Self {
        match number.into() {
            number @ 0..10 => self.bytes(&[b'0' + number as u8]),
            number @ 10..100 => self.bytes(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
            number => self.text_if(number < 0, "-").digits::<10>(number.unsigned_abs()),
        }
    }

    pub fn hex(&mut self, number: impl Into<u32>) -> &mut Self {
        self.text("0x").digits::<16>(number.into())
    }

    /// Adds `item` for each of `items`, with `separator` between them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut item: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (i, value) in items.into_iter().enumerate() {
            item(self.text_if(i > 0, separator), value);
        }
        self
    }

    pub fn write_to(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Whole blocks are checked much faster than a ragged end, and the rest of the line is zeros.
        let blocks = str::from_utf8(&self.bytes[..self.length.next_multiple_of(16)]).map_err(|_| fmt::Error)?;
        f.pad(&blocks[..self.length])
    }
}
