//! Integer operations, and when they are poison or undefined.

use super::Lowering;
use super::scalar::Scalar;
use crate::ir::aim::Division;
use crate::ir::operation::{Arithmetic, Flags, IntegerOp};
use crate::ir::types::MAX_BITS;
use crate::term::Sign::{self, Signed, Unsigned};
use crate::term::{Column, relation};

fn wrapped<'g>(op: Arithmetic, a: Column<'g>, b: Column<'g>) -> Column<'g> {
    match op {
        Arithmetic::Add => a + b,
        Arithmetic::Sub => a - b,
        Arithmetic::Mul => a * b,
        Arithmetic::Shl => a.shift_left(b),
    }
}

/// Whether `result`, the wrapped one, is not the true one.
pub(super) fn overflows<'g>(
    op: Arithmetic,
    sign: Sign,
    a: Column<'g>,
    b: Column<'g>,
    result: Column<'g>,
) -> Column<'g> {
    match (op, sign) {
        (Arithmetic::Add, Unsigned) => result.below(a),
        (Arithmetic::Sub, Unsigned) => a.below(b),
        (Arithmetic::Add, Signed) => ((result ^ a) & (result ^ b)).is_negative(),
        (Arithmetic::Sub, Signed) => ((a ^ b) & (result ^ a)).is_negative(),
        (Arithmetic::Shl, _) => result.shift_right(sign, b).differs(a),
        (Arithmetic::Mul, _) if 2 * a.bits <= MAX_BITS => {
            let wide = |column: Column<'g>| column.extend(sign, 2 * a.bits);
            (wide(a) * wide(b)).differs(wide(result))
        }
        (Arithmetic::Mul, Unsigned) => b.any() & result.divide(sign, b).differs(a),
        (Arithmetic::Mul, Signed) => b.any() & (result.divide(sign, b).differs(a) | a.cannot_divide(sign, b)),
    }
}

/// Whether a flag's promise is `broken`, or may be since an operand is vague.
fn breaks<'g>(broken: Column<'g>, operands: &[Scalar<'g>]) -> Column<'g> {
    operands.iter().fold(broken, |broken, operand| broken | operand.is_vague())
}

/// Shifts `a` by `amount`, with `shift`.
fn shifted<'g>(a: Scalar<'g>, amount: Scalar<'g>, shift: impl Fn(Column<'g>, Column<'g>) -> Column<'g>) -> Scalar<'g> {
    let largest = amount.value | amount.undefined;
    let too_far = largest.like(a.bits() - 1).below(largest);
    a.rearrange(|bits| shift(bits, amount.value)).undefined_if(amount.is_vague()).poison_if(amount.poison | too_far)
}

pub(super) fn arithmetic<'g>(op: Arithmetic, flags: Flags, a: Scalar<'g>, b: Scalar<'g>) -> Scalar<'g> {
    let result = if op == Arithmetic::Shl {
        shifted(a, b, Column::shift_left)
    } else {
        // Carries only go up.
        let undefined = a.undefined | b.undefined;
        Scalar::after(&[a, b], wrapped(op, a.value, b.value)).undefined_in(undefined | -undefined)
    };
    [(Flags::NUW, Unsigned), (Flags::NSW, Signed)]
        .into_iter()
        .filter(|&(flag, _)| flags.contains(flag))
        .fold(result, |result, (_, sign)| {
            result.poison_if(breaks(overflows(op, sign, a.value, b.value, result.value), &[a, b]))
        })
}

fn saturating<'g>(op: Arithmetic, sign: Sign, a: Scalar<'g>, b: Scalar<'g>) -> Scalar<'g> {
    let result = arithmetic(op, Flags::empty(), a, b);
    let limit = match (op, sign) {
        (Arithmetic::Sub, Unsigned) => a.value.zero(),
        (_, Unsigned) => a.value.ones(),
        (_, Signed) => a.value.is_negative().select(a.value.sign_bit(), !a.value.sign_bit()),
    };
    let value = overflows(op, sign, a.value, b.value, result.value).select(limit, result.value);
    Scalar::mixing(&[a, b], value).poison_if(result.poison)
}

fn funnel_shift<'g>(is_left: bool, high: Scalar<'g>, low: Scalar<'g>, amount: Scalar<'g>) -> Scalar<'g> {
    let (bits, count) = (high.bits(), amount.value);
    let last = count.like(bits - 1);
    let modulo = |count: Column<'g>| count - count.divide(Unsigned, count.like(bits)) * count.like(bits);
    let (count, vague) = if bits.is_power_of_two() {
        (count & last, amount.undefined & last)
    } else {
        (modulo(count), amount.undefined)
    };
    // Two steps, as one shift by the whole width would not give zero.
    let one = count.like(1u8);
    let join = |high: Column<'g>, low: Column<'g>| match is_left {
        true => high.shift_left(count) | low.shift_right(Unsigned, one).shift_right(Unsigned, last - count),
        false => high.shift_left(one).shift_left(last - count) | low.shift_right(Unsigned, count),
    };
    Scalar::after(&[high, low, amount], join(high.value, low.value))
        .undefined_in(join(high.undefined, low.undefined))
        .undefined_if(vague.any())
}

/// `icmp`, whose predicate is a set of relations.
pub(super) fn compare<'g>(predicate: u8, sign: Sign, flags: Flags, a: Scalar<'g>, b: Scalar<'g>) -> Scalar<'g> {
    let (x, y) = (a.value, b.value);
    let value = match predicate {
        relation::EQUAL => x.equals(y),
        relation::LESS => x.less(sign, y),
        relation::GREATER => y.less(sign, x),
        _ if predicate & relation::EQUAL == 0 => x.differs(y),
        _ if predicate & relation::LESS == 0 => !x.less(sign, y),
        _ => !y.less(sign, x),
    };
    // Objects have no known order, and their addresses no known sign.
    let unrelated = match sign {
        Signed => (a.object | b.object).any(),
        // None is at the flat null.
        Unsigned if a.bits() == 64 && (x.is_never_set() || y.is_never_set()) => x.graph.zero(1),
        Unsigned => a.object.differs(b.object),
    };
    let result = Scalar::mixing(&[a, b], value).undefined_if(unrelated);
    if flags.contains(Flags::SAMESIGN) { result.poison_if((x ^ y).is_negative() | result.undefined) } else { result }
}

pub(super) fn truncate<'g>(flags: Flags, a: Scalar<'g>, bits: u32) -> Scalar<'g> {
    let result = a.rearrange(|column| column.resize(bits));
    [(Flags::NUW, Unsigned), (Flags::NSW, Signed)]
        .into_iter()
        .filter(|&(flag, _)| flags.contains(flag))
        .fold(result, |result, (_, sign)| {
            result.poison_if(breaks(result.value.extend(sign, a.bits()).differs(a.value), &[a]))
        })
}

pub(super) fn extend<'g>(sign: Sign, flags: Flags, a: Scalar<'g>, bits: u32) -> Scalar<'g> {
    let result = a.rearrange(|column| column.extend(sign, bits));
    if flags.contains(Flags::NNEG) { result.poison_if((a.value | a.undefined).is_negative()) } else { result }
}

impl<'g> Lowering<'g> {
    pub(super) fn integer(&mut self, op: IntegerOp, flags: Flags, operands: &[Scalar<'g>]) -> Scalar<'g> {
        let (a, b) = (operands[0], operands[1 % operands.len()]);
        let (x, y) = (a.value, b.value);
        let mixing = |value| Scalar::mixing(operands, value);
        let promising = |flag, result: Scalar<'g>, broken: &dyn Fn() -> Column<'g>| {
            if flags.contains(flag) { result.poison_if(breaks(broken(), operands)) } else { result }
        };
        if let IntegerOp::Wrapping(Arithmetic::Shl)
        | IntegerOp::Saturating(Arithmetic::Shl, _)
        | IntegerOp::Shr(_)
        | IntegerOp::Fshl
        | IntegerOp::Fshr = op
        {
            self.note_narrow_use(operands[operands.len() - 1].value);
        }
        match op {
            IntegerOp::Min(_) | IntegerOp::Max(_) => self.note_boundary(x, y),
            IntegerOp::Saturating(op, sign) => self.note_overflow(op, sign, x, y),
            _ => {}
        }
        match op {
            IntegerOp::Wrapping(op) => arithmetic(op, flags, a, b),
            IntegerOp::Saturating(op, sign) => saturating(op, sign, a, b),
            IntegerOp::Div(sign) => {
                let (quotient, is_open) = self.quotient(sign, a, b);
                promising(Flags::EXACT, mixing(quotient).undefined_if(is_open), &|| (quotient * y).differs(x))
            }
            IntegerOp::Rem(sign) => {
                let (quotient, is_open) = self.quotient(sign, a, b);
                mixing(x - quotient * y).undefined_if(is_open)
            }
            IntegerOp::And => {
                let result = x & y;
                self.note_narrow_use(result);
                let undefined = (a.undefined & (y | b.undefined)) | (b.undefined & x);
                Scalar::after(operands, result).undefined_in(undefined)
            }
            IntegerOp::Or => {
                let undefined = (a.undefined & (!y | b.undefined)) | (b.undefined & !x);
                let result = Scalar::after(operands, x | y).undefined_in(undefined);
                let shared = || ((x | a.undefined) & (y | b.undefined)).any();
                if flags.contains(Flags::DISJOINT) { result.poison_if(shared()) } else { result }
            }
            IntegerOp::Xor => Scalar::after(operands, x ^ y).undefined_in(a.undefined | b.undefined),
            IntegerOp::Shr(sign) => {
                let result = shifted(a, b, |bits, amount| bits.shift_right(sign, amount));
                promising(Flags::EXACT, result, &|| result.value.shift_left(y).differs(x))
            }
            IntegerOp::Min(sign) => mixing(x.less(sign, y).select(x, y)),
            IntegerOp::Max(sign) => mixing(x.less(sign, y).select(y, x)),
            IntegerOp::Abs => {
                promising(Flags::EDGE_IS_POISON, mixing(x.is_negative().select(-x, x)), &|| x.equals(x.sign_bit()))
            }
            IntegerOp::Ctlz => promising(Flags::EDGE_IS_POISON, mixing(x.leading_zeros()), &|| x.none()),
            IntegerOp::Cttz => promising(Flags::EDGE_IS_POISON, mixing((!(x | -x)).count_ones()), &|| x.none()),
            IntegerOp::Ctpop => mixing(x.count_ones()),
            IntegerOp::Bswap => a.rearrange(Column::swap_bytes),
            IntegerOp::BitReverse => a.rearrange(Column::reverse_bits),
            IntegerOp::Fshl | IntegerOp::Fshr => funnel_shift(op == IntegerOp::Fshl, a, b, operands[2]),
        }
    }

    /// Notes where an operation starts to overflow.
    pub(super) fn note_overflow(&mut self, op: Arithmetic, sign: Sign, x: Column<'g>, y: Column<'g>) {
        let result = wrapped(op, x, y);
        self.note_boundary(result, if sign == Signed { result.sign_bit() } else { result.zero() });
    }

    /// Skips the elements for which the division is, or may be, undefined behaviour. In whole-wave mode a lane
    /// that is off divides too, so this also tells where such a lane's result is undefined.
    fn quotient(&mut self, sign: Sign, a: Scalar<'g>, b: Scalar<'g>) -> (Column<'g>, Column<'g>) {
        let (x, y) = (a.value, b.value);
        let mut undefined = x.cannot_divide(sign, y) | b.poison;
        if !(a.is_unusable() | b.is_vague()).is_never_set() {
            // The values that open bits can take and that come nearest to being undefined behaviour.
            let lowest = a.poison.select(x.sign_bit(), (x & !a.undefined) | (x.sign_bit() & a.undefined));
            undefined =
                undefined | x.cannot_divide(sign, y & !b.undefined) | lowest.cannot_divide(sign, y | b.undefined);
        }
        self.skip_if(undefined);
        // The code for a division goes through floats.
        self.found.raises_flags = true;
        let [dividend, divisor] = [x, y].map(|operand| self.inputs.origin(operand));
        self.facts.divisions.insert(Division { signed: sign == Signed, bits: x.bits, dividend, divisor });
        (x.divide(sign, y), if self.is_whole_wave { undefined } else { undefined.zero() })
    }
}
