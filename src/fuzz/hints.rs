//! What the program and its reference say about which inputs are worth trying.

use std::collections::BTreeSet;

use ruint::aliases::U256;

use super::inputs::Input;
use crate::ir::{self, Facts, Origin};
use crate::judge::Program;
use crate::term::Format;

const MAX_CONSTANTS: usize = 256;

/// Some bits of an input that the program uses as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub input: usize,
    pub shift: u32,
    pub bits: u32,
    pub signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Field(Field),
    /// A magnitude.
    Constant(u128),
}

/// A division, at least one of whose operands is an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Division {
    pub dividend: Term,
    pub divisor: Term,
}

#[derive(Debug, Default)]
pub(super) struct InputHints {
    pub constants: Vec<U256>,
    /// Parts of inputs that deserve values of their own.
    pub fields: Vec<Field>,
    /// Inputs, or parts of them, that are read as floats.
    pub floats: Vec<(Field, Format)>,
    pub divisions: Vec<Division>,
    /// Whether the divisions are only a guess, since the reference cannot be read or shows none.
    pub guessed: bool,
    /// Whether a divisor of zero is worth only a few tries, as each may need the interpreter to excuse it.
    pub spares_zero: bool,
}

impl InputHints {
    pub fn new(program: &Program, facts: Option<&Facts>, inputs: &[Input]) -> Self {
        let mut aim = Self { spares_zero: program.old_code().is_some_and(|old| old.needs_divisors), ..Self::default() };
        let own = facts.into_iter().flat_map(|facts| &facts.constants).map(|constant| U256::from(*constant));
        let pairs: Vec<U256> = program.literals().map(U256::from).collect();
        // A 64-bit constant is two literals, one after the other.
        let joined = pairs
            .windows(2)
            .flat_map(|pair| [pair[0] | pair[1] << 32, pair[1] | pair[0] << 32])
            .filter(|_| inputs.iter().any(|input| input.bits > 32));
        let mut seen = BTreeSet::new();
        aim.constants = own
            .chain(pairs.iter().copied())
            .chain(joined)
            .filter(|constant| seen.insert(*constant))
            .take(MAX_CONSTANTS)
            .collect();
        if let Some(facts) = facts {
            aim.read(facts, inputs);
        }
        if aim.divisions.is_empty() && aim.floats.is_empty() {
            aim.guess(inputs);
        }
        aim
    }

    fn read(&mut self, facts: &Facts, inputs: &[Input]) {
        for division in &facts.divisions {
            let terms = |origin: &Origin| match origin {
                Origin::Field(field) => fields(field, inputs)
                    .map(|field| Term::Field(Field { signed: field.signed && division.signed, ..field }))
                    .collect(),
                Origin::Constant(value) => {
                    let signed = crate::judge::extend(U256::from(*value), division.bits, division.signed);
                    vec![Term::Constant(
                        if signed.bit(255) { signed.wrapping_neg() } else { signed }.wrapping_to::<u128>().max(1),
                    )]
                }
                Origin::Unknown => Vec::new(),
            };
            let (dividends, divisors): (Vec<Term>, Vec<Term>) = (terms(&division.dividend), terms(&division.divisor));
            let count =
                if dividends.is_empty() || divisors.is_empty() { 0 } else { dividends.len().max(divisors.len()) };
            let found = dividends
                .iter()
                .cycle()
                .zip(divisors.iter().cycle())
                .take(count)
                .map(|(&dividend, &divisor)| Division { dividend, divisor });
            self.divisions.extend(
                found.filter(|found| {
                    matches!(found.dividend, Term::Field(_)) || matches!(found.divisor, Term::Field(_))
                }),
            );
            self.fields.extend(
                dividends
                    .iter()
                    .chain(&divisors)
                    .filter_map(|term| if let Term::Field(field) = term { Some(*field) } else { None }),
            );
        }
        self.fields.extend(facts.narrow_uses.iter().flat_map(|field| fields(field, inputs)));
        let mut seen = BTreeSet::new();
        self.fields.retain(|field| {
            field.bits < inputs[field.input].bits && seen.insert((field.input, field.shift, field.bits))
        });
        self.divisions.dedup();
        for (field, format) in &facts.float_uses {
            let whole = fields(field, inputs).filter(|field| field.bits == format.bits());
            self.floats.extend(whole.map(|field| (Field { signed: false, ..field }, *format)));
        }
        self.floats.sort_by_key(|(field, _)| (field.input, field.shift));
        self.floats.dedup();
    }

    /// Each of the first few inputs may be divided by each other one.
    fn guess(&mut self, inputs: &[Input]) {
        self.guessed = true;
        let count = inputs.len().min(4);
        for (dividend, divisor) in (0..count * count).map(|pair| (pair / count, pair % count)).filter(|(a, b)| a != b) {
            for signed in [false, true] {
                let whole = |input: usize| Term::Field(Field { input, shift: 0, bits: inputs[input].bits, signed });
                self.divisions.push(Division { dividend: whole(dividend), divisor: whole(divisor) });
            }
        }
    }
}

/// A field of the reference, in each input that it may be read from.
fn fields<'a>(field: &'a ir::Field, inputs: &'a [Input]) -> impl Iterator<Item = Field> + 'a {
    let feeds = move |(_, input): &(usize, &Input)| input.sources.contains(&field.source) && field.shift < input.bits;
    inputs.iter().enumerate().filter(feeds).map(|(index, input)| {
        let is_cut = field.shift + field.bits > input.bits;
        Field {
            input: index,
            shift: field.shift,
            bits: field.bits.min(input.bits - field.shift),
            signed: field.signed && (!is_cut || input.signed),
        }
    })
}
