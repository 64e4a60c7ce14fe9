//! A vector of numbers that starts on a cache line, so that no SIMD access straddles two.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

#[derive(Clone, Debug, Default)]
pub(crate) struct Buffer<T> {
    lines: Vec<Line>,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn filled(len: usize, value: T) -> Self {
        let mut buffer = Self { lines: Vec::new(), len: 0, element: PhantomData };
        buffer.resized(len).fill(value);
        buffer
    }

    /// Changes the length. Elements that are new hold anything.
    #[inline]
    pub fn resized(&mut self, len: usize) -> &mut [T] {
        let lines = (len * size_of::<T>()).div_ceil(size_of::<Line>());
        if lines > self.lines.len() {
            self.lines.resize(lines, Line::zeroed());
        }
        self.len = len;
        self
    }

    /// Repeats what it has until it is `len` long, which is a multiple of its length.
    #[inline]
    pub fn repeat_to(&mut self, len: usize) {
        while (1..len).contains(&self.len) {
            let (have, more) = (self.len, self.len.min(len - self.len));
            self.resized(have + more).copy_within(..more, have);
        }
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &bytemuck::cast_slice(&self.lines)[..self.len]
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.len]
    }
}
