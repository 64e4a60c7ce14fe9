//! Float instructions, scalar and vector, against `rustc_apfloat` in every mode, with their exception flags.

use std::cmp::Ordering;

use gcn_emu::Generation;
use gcn_emu::isa::{Action, Op, Type};
use proptest::prelude::*;
use proptest::sample::select;
use rustc_apfloat::ieee::{Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use crate::rig::*;

const INVALID: i128 = 1;
const INPUT_DENORMAL: i128 = 2;
const OVERFLOW: i128 = 8;
const UNDERFLOW: i128 = 16;
const INEXACT: i128 = 32;

fn convert<From: FloatConvert<To>, To: Float>(x: From, round: Round) -> StatusAnd<To> {
    x.convert_r(round, &mut false)
}

/// A float format, and where its fields lie in MODE.
trait Format: FloatConvert<Quad> {
    const SHIFT: u32;
    fn narrow(x: Quad, round: Round) -> StatusAnd<Self>;

    fn of(bits: i128) -> Self {
        Self::from_bits(int(bits, Self::BITS as u32, false) as u128)
    }

    fn wide(self) -> Quad {
        convert(self, Round::TowardZero).value
    }

    fn flushed(self) -> Self {
        if self.is_denormal() { Self::ZERO.copy_sign(self) } else { self }
    }

    /// Only that a NaN is quiet is specified, so all of those compare alike.
    fn canonical(self) -> i128 {
        (if self.is_nan() && !self.is_signaling() { Self::NAN } else { self }).to_bits() as i128
    }
}

impl Format for Single {
    const SHIFT: u32 = 0;
    fn narrow(x: Quad, round: Round) -> StatusAnd<Self> {
        convert(x, round)
    }
}

impl Format for Half {
    const SHIFT: u32 = 2;
    fn narrow(x: Quad, round: Round) -> StatusAnd<Self> {
        convert(x, round)
    }
}

/// MODE, and the flags raised so far.
struct Unit {
    generation: Generation,
    mode: i128,
    flags: i128,
}

impl Unit {
    fn raise(&mut self, flags: i128, condition: bool) {
        self.flags |= if condition { flags } else { 0 };
    }

    fn input<F: Format>(&mut self, x: F) -> F {
        let x = if bit(self.mode, 4 + F::SHIFT) { x } else { x.flushed() };
        self.raise(INPUT_DENORMAL, x.is_denormal());
        self.raise(INVALID, x.is_signaling());
        x
    }

    /// Computes in quad precision, rounded to odd, and then rounds to `F`.
    fn compute<F: Format>(&mut self, operation: impl Fn(Round) -> StatusAnd<Quad>) -> F {
        let modes = [Round::NearestTiesToEven, Round::TowardPositive, Round::TowardNegative, Round::TowardZero];
        let round = modes[int(self.mode >> F::SHIFT, 2, false) as usize];
        let StatusAnd { status, value: mut exact } = operation(round);
        if status.contains(Status::INEXACT) {
            exact = Quad::from_bits(operation(Round::TowardZero).value.to_bits() | 1);
        }
        self.raise(INVALID, status.contains(Status::INVALID_OP));
        if exact.is_nan() {
            return F::NAN;
        }
        let StatusAnd { status, value } = F::narrow(exact, round);
        // apfloat does not call it an overflow when rounding stops at the largest value.
        let overflows = exact.is_finite() && (value.is_infinite() || exact.ilogb() > F::MAX_EXP);
        let flushes = value.is_denormal() && !bit(self.mode, 5 + F::SHIFT);
        self.raise(OVERFLOW, overflows);
        self.raise(UNDERFLOW, status.contains(Status::UNDERFLOW) || flushes);
        self.raise(INEXACT, status.contains(Status::INEXACT) || flushes);
        match () {
            () if overflows && F::BITS == 16 && bit(self.mode, 23) => F::largest().copy_sign(value),
            () if flushes => value.flushed(),
            () => value,
        }
    }

    fn round<F: Format>(&mut self, exact: Quad) -> F {
        self.compute(|_| Status::OK.and(exact))
    }

    /// `which` is the side of the other argument that the result lies on. With `propagates`, any NaN wins.
    fn extreme<F: Format>(&mut self, a: F, b: F, which: Ordering, propagates: bool) -> F {
        let seen = [self.input(a), self.input(b)];
        let [a, b] = if self.generation >= Generation::Gfx9 { seen } else { [a, b] };
        let signals = bit(self.mode, 9) && (a.is_signaling() || b.is_signaling());
        let order = a.partial_cmp(&b).map(|order| order.then(b.is_negative().cmp(&a.is_negative())));
        match order {
            Some(order) if order == which => a,
            Some(_) => b,
            None if propagates || signals || a.is_nan() && b.is_nan() => F::NAN,
            None if a.is_nan() => b,
            None => a,
        }
    }

    fn select<F: Format>(&mut self, stem: &str, [a, b, c]: [F; 3]) -> Option<F> {
        let (first, second) = match stem {
            "min" => return Some(self.extreme(a, b, Ordering::Less, false)),
            "max" => return Some(self.extreme(a, b, Ordering::Greater, false)),
            "minimum" => return Some(self.extreme(a, b, Ordering::Less, true)),
            "maximum" => return Some(self.extreme(a, b, Ordering::Greater, true)),
            "med3" if a.is_nan() || b.is_nan() || c.is_nan() => ("min", "min"),
            "med3" => {
                let greatest = self.select("max3", [a, b, c])?.to_bits();
                let mut is_greatest = |x: F| self.extreme(x, x, Ordering::Less, false).to_bits() == greatest;
                let rest = if is_greatest(a) {
                    [b, c, c]
                } else if is_greatest(b) {
                    [a, c, c]
                } else {
                    [a, b, b]
                };
                return self.select("max", rest);
            }
            "min3" | "max3" | "minimum3" | "maximum3" => (&stem[..stem.len() - 1], &stem[..stem.len() - 1]),
            "minmax" | "maxmin" | "minimummaximum" | "maximumminimum" => stem.split_at(stem.len() / 2),
            _ => return None,
        };
        let inner = self.select(first, [a, b, b])?;
        self.select(second, [inner, c, c])
    }

    /// An operation whose arguments and result have one format. `sources` ends with the old destination.
    fn arithmetic<F: Format>(&mut self, stem: &str, sources: [i128; 4]) -> Option<F> {
        let [a, b, c, d] = sources.map(F::of);
        let c = if stem.ends_with("mac") { d } else { c };
        if ["mad", "mac", "madmk", "madak"].contains(&stem) {
            self.mode &= !0xf0;
            let product = self.arithmetic::<F>("mul", sources)?.to_bits() as i128;
            return self.arithmetic("add", [product, c.to_bits() as i128, 0, 0]);
        }
        if let Some(selected) = self.select(stem, [a, b, c]) {
            return Some(selected);
        }
        let a = self.input(a).wide();
        let whole = |round| a.round_to_integral(round).value;
        Some(match stem {
            "ceil" => self.round(whole(Round::TowardPositive)),
            "floor" => self.round(whole(Round::TowardNegative)),
            "trunc" => self.round(whole(Round::TowardZero)),
            "rndne" => self.round(whole(Round::NearestTiesToEven)),
            "ldexp" => self.round(a.scalbn(int(sources[1], F::BITS as u32, true).clamp(-999, 999) as i32)),
            "fract" => {
                let (rest, one) = (self.compute(|round| a.sub_r(whole(Round::TowardNegative), round)), F::from_u128(1));
                if rest == one.value { one.value.next_down().value } else { rest }
            }
            _ => {
                let b = self.input(b).wide();
                match stem {
                    "add" => self.compute(|round| a.add_r(b, round)),
                    "sub" => self.compute(|round| a.sub_r(b, round)),
                    "subrev" => self.compute(|round| b.sub_r(a, round)),
                    "mul_legacy" if a.is_zero() || b.is_zero() => F::ZERO,
                    "mul" | "mul_legacy" => self.compute(|round| a.mul_r(b, round)),
                    "fma" | "fmac" | "fmaak" | "fmamk" => {
                        let c = self.input(c).wide();
                        self.compute(|round| a.mul_add_r(b, c, round))
                    }
                    _ => return None,
                }
            }
        })
    }

    fn compare<F: Format>(&mut self, relation: &str, a: i128, b: i128) -> Option<bool> {
        let x = F::of(a);
        if relation == "class" {
            let size = [x.is_zero(), x.is_denormal(), x.is_normal(), x.is_infinite()].iter().position(|&is| is);
            let number = size.map(|size| if x.is_negative() { 5 - size } else { 6 + size });
            return Some(bit(b, number.unwrap_or(usize::from(!x.is_signaling())) as u32));
        }
        let order = self.input(x).partial_cmp(&self.input(F::of(b)));
        let ordered = |relation| Some(order.is_some() & holds(relation, order.map_or(0, |order| order as i128), 0)?);
        match relation {
            "o" => Some(order.is_some()),
            "u" => Some(order.is_none()),
            "tru" => Some(true),
            _ => relation.strip_prefix('n').map_or(ordered(relation), |opposite| Some(!ordered(opposite)?)),
        }
    }

    fn integer<F: Format>(&mut self, a: i128, round: Round, signed: bool) -> i128 {
        let (a, bits) = (self.input(F::of(a)), F::BITS as u32);
        let whole = a.to_i128_r(100, round, &mut false).value;
        let least = if signed { -1 << (bits - 1) } else { 0 };
        let result = whole.clamp(least, least + (1 << bits) - 1);
        self.raise(INVALID, a.is_nan() || result != whole);
        int(result, bits, false)
    }

    fn resize<From: Format, To: Format>(&mut self, a: i128) -> i128 {
        let a = self.input(From::of(a)).wide();
        self.round::<To>(a).canonical()
    }

    /// The result of one element, or a compare's outcome.
    fn model(&mut self, name: &str, sources: [i128; 4]) -> Option<i128> {
        let [a, b, ..] = sources;
        let number = |bits, signed| Quad::from_i128(int(a, bits, signed)).value;
        let (stem, ty) = name[2..].trim_start_matches("pk_").rsplit_once('_')?;
        Some(match (stem, ty) {
            ("cvt_f32", "i32" | "u32") => self.round::<Single>(number(32, ty == "i32")).canonical(),
            ("cvt_f16", "i16" | "u16") => self.round::<Half>(number(16, ty == "i16")).canonical(),
            ("cvt_f32", "f16") => self.resize::<Half, Single>(a),
            ("cvt_hi_f32", _) => self.resize::<Half, Single>(a >> 16),
            ("cvt_f16", _) => self.resize::<Single, Half>(a),
            ("cvt_f32", _) => {
                let byte = a >> (8 * ty.strip_prefix("ubyte")?.parse::<u32>().ok()?) & 255;
                Single::from_i128(byte).value.canonical()
            }
            ("cvt_i32" | "cvt_u32", _) => self.integer::<Single>(a, Round::TowardZero, stem == "cvt_i32"),
            ("cvt_i16" | "cvt_u16", _) => self.integer::<Half>(a, Round::TowardZero, stem == "cvt_i16"),
            ("cvt_flr_i32", _) => {
                let result = self.integer::<Single>(a, Round::TowardNegative, true);
                if Single::of(a).is_nan() { 0x7fff_ffff + i128::from(bit(a, 31)) } else { result }
            }
            ("cvt_pkrtz_f16" | "cvt_pk_rtz_f16", _) => {
                self.mode |= 0xc;
                self.resize::<Single, Half>(b) << 16 | self.resize::<Single, Half>(a)
            }
            ("pack_b32", _) => {
                let half = |x| if bit(self.mode, 6) { Half::of(x) } else { Half::of(x).flushed() }.to_bits() as i128;
                half(b) << 16 | half(a)
            }
            _ => match (stem.strip_prefix("cmp_").or(stem.strip_prefix("cmpx_")), ty) {
                (Some(relation), "f32") => self.compare::<Single>(relation, a, b)?.into(),
                (Some(relation), _) => self.compare::<Half>(relation, a, b)?.into(),
                (None, "f32") => self.arithmetic::<Single>(stem, sources)?.canonical(),
                (None, _) => self.arithmetic::<Half>(stem, sources)?.canonical(),
            },
        })
    }
}

/// The reciprocal has no model but its measurements.
fn float_operations() -> impl Iterator<Item = Op> {
    Op::all().filter(|&op| {
        let name = first_name(op);
        let is_float = name.contains("_f16") || name.contains("_f32");
        matches!(op.row().action, Action::Compute(_)) && is_float && !name.contains("rcp")
    })
}

/// Floats that lean toward the ends of their range, ties, and each other's size.
fn float(exponent_bits: u32, fraction_bits: u32) -> impl Strategy<Value = u64> {
    let (top, ones) = ((1u64 << exponent_bits) - 1, (1u64 << fraction_bits) - 1);
    let (bias, precision) = (top / 2, u64::from(fraction_bits) + 1);
    let edges = vec![0, 0, 1, bias - precision, bias - 14, bias + 15, (bias + 31).min(top), top - 1, top];
    let exponent = prop_oneof![2 => select(edges), 2 => bias - 2..bias + 3, 1 => 0..=top];
    let fraction = prop_oneof![select(vec![0, 0, 1, ones]), (0..fraction_bits).prop_map(|at| 1 << at), 0..=ones];
    (0..2u64, exponent, fraction)
        .prop_map(move |(sign, exponent, fraction)| (sign << exponent_bits | exponent) << fraction_bits | fraction)
}

/// Sources and an old destination: as pairs of floats, as pairs of half floats, and as integers.
#[derive(Clone, Debug)]
struct Inputs([u64; 4], [u64; 4], [u64; 3]);

fn inputs() -> impl Strategy<Value = Inputs> {
    let pairs = |exponent, fraction| {
        let pair = [float(exponent, fraction), float(exponent, fraction)];
        let pairs = prop::array::uniform4(pair.prop_map(move |[a, b]| a << (1 + exponent + fraction) | b));
        // Sometimes the second is the first, or its opposite.
        (pairs, 0..12u64)
            .prop_map(move |([a, b, c, d], tie)| [a, if tie < 2 { a ^ tie << (exponent + fraction) } else { b }, c, d])
    };
    (pairs(8, 23), pairs(5, 10), operands()).prop_map(|(floats, halves, integers)| Inputs(floats, halves, integers))
}

fn agree(op: Op, mcpu: &str, mode: i128, Inputs(floats, halves, integers): &Inputs) -> Result<(), TestCaseError> {
    let (name, row, target) = (first_name(op), op.row(), target(mcpu));
    let sources: [i128; 4] = std::array::from_fn(|index| match *row.src.get(index).unwrap_or(&row.dst) {
        Type::F32 | Type::PackedF32 => floats[index].into(),
        Type::F16 | Type::PackedF16 => halves[index].into(),
        _ => integers[index % 3].into(),
    });
    let (code, file) = (line(op, target, sources[if name.contains("mk_") { 1 } else { 2 }]), &name[..1]);
    let registers = (0..4).map(|index| (format!("{file}[{}:{}]", 2 * index, 2 * index + 1), sources[index]));
    let start = [("mode".to_owned(), mode), ("exec".to_owned(), 1)].into_iter().chain(registers);
    let outcome = run(assemble(&code, mcpu).unwrap(), start);

    let mut unit = Unit { generation: target.generation(), mode, flags: 0 };
    // A conversion that packs two results is modelled whole.
    let (bits, elements) = match row.dst {
        Type::PackedF16 => (16, 2),
        Type::PackedF32 => (32, 2),
        ty => (width(ty), 1),
    };
    let mut element = |index: u32| unit.model(name, sources.map(|x| x >> (bits * index))).unwrap() << (bits * index);
    let expected: i128 = (0..if name.contains("cvt") { 1 } else { elements }).map(&mut element).sum();
    let actual = match row.dst {
        Type::None if name.contains("cmpx") => get(&outcome, "exec"),
        Type::None => get(&outcome, if file == "s" { "scc" } else { "vcc" }),
        ty => {
            let result = get(&outcome, &format!("{file}[6:7]"));
            let element = |x| match ty {
                Type::F16 | Type::PackedF16 => Half::of(x).canonical(),
                Type::F32 | Type::PackedF32 => Single::of(x).canonical(),
                _ => int(x, bits, false),
            };
            (0..elements).map(|index| element(result >> (bits * index)) << (bits * index)).sum()
        }
    };
    let flags = if bit(mode, 8) { 0 } else { unit.flags };
    let context = format!("{code} on {mcpu} of {sources:x?} in mode {mode:#x}");
    prop_assert_eq!(
        format!("{actual:#x} {:#x}", get(&outcome, "trapsts") & 0x7f),
        format!("{expected:#x} {flags:#x}"),
        "{}",
        context
    );
    Ok(())
}

proptest! {
    #![proptest_config(config(768, "proptest-regressions/float.txt"))]

    #[test]
    fn every_float_operation_matches_the_model(mcpu in select(&PROCESSORS[..]), mode: u32, inputs in inputs()) {
        let fields = match target(mcpu).generation() {
            Generation::Gfx12 => 0x80_00ff,
            generation if generation >= Generation::Gfx9 => 0x80_03ff,
            _ => 0x3ff,
        };
        for op in float_operations().filter(|op| op.exists_on(target(mcpu))) {
            agree(op, mcpu, (mode & fields).into(), &inputs)?;
        }
    }
}

#[test]
fn every_float_operation_has_a_model() {
    let is_covered = |op: Op| {
        let mut unit = Unit { generation: Generation::Gfx12, mode: 0, flags: 0 };
        unit.model(first_name(op), [0; 4]).is_some() && PROCESSORS.iter().any(|&mcpu| op.exists_on(target(mcpu)))
    };
    assert_eq!(float_operations().filter(|&op| !is_covered(op)).map(first_name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_reciprocal_gives_its_measured_values() {
    let measured = [
        (0x3f80_0001u32, 0x3f7f_fffeu32),
        (0x3f80_2922, 0x3f7f_add6),
        (0x3f83_ffff, 0x3f78_3e12),
        (0x3f93_2edd, 0x3f5e_a262),
        (0x3fb0_333c, 0x3f39_f868),
        (0x3fc0_0000, 0x3f2a_aaaa),
        (0x3fff_f486, 0x3f00_05be),
        (0x3fff_ffff, 0x3f00_0001),
        (0x0080_0000, 0x7e80_0000),
        (0x0000_0001, 0x7f80_0000),
        (0x7f00_0000, 0),
        (0x7f80_0000, 0),
        (0x7fa1_2345, 0x7fe1_2345),
    ];
    for (x, reciprocal) in measured.into_iter().flat_map(|(x, y)| [(x, y), (x | 1 << 31, y | 1 << 31)]) {
        check(
            "all",
            &[&format!("v_rcp_f32 v1, v0; v_rcp_iflag_f32 v2, v0 | v0={x} | v1={reciprocal} v2={reciprocal}")],
        );
        check("gfx1200", &[&format!("v_s_rcp_f32 s1, s0 | s0={x} mode=3 exec=0 | s1={reciprocal}")]);
    }
}

#[test]
fn mad_rounds_twice_and_fma_once() {
    check(
        "gfx600 gfx900 gfx1010",
        &[
            "v_mad_f32 v2, v0, v0, v1; v_fma_f32 v3, v0, v0, v1 | v0=0x3f800001 v1=0xbf800002 | v2=0 v3=0x28800000",
            "v_mad_f32 v2, v0, 1.0, 0; v_fma_f32 v3, v0, 1.0, 0 | v0=1 | v2=0 v3=1",
        ],
    );
}

#[test]
fn sources_take_signs_and_results_a_clamp() {
    check(
        "all",
        &[
            "v_add_f32 v2, -abs(v0), abs(v1) | v0=1.0 v1=-4.0 | v2=3.0",
            "v_add_f32 v2, v0, v0 clamp; v_sub_f32 v3, 0, v0 clamp; v_mul_f32 v4, v0, 0.5 clamp \
             | v0=1.0 | v2=1.0 v3=0 v4=0.5",
            "v_add_f32 v2, v0, v0 clamp | v0=0x7fc00000 | v2=0",
        ],
    );
    check(
        "gfx900 gfx1100",
        &[
            "v_add_f32 v2, v0, v0 clamp | mode=0x2f0 v0=0x7fc00000 | v2=0x7fc00000",
            "v_pk_add_f16 v2, v0, v0 clamp | v0=0xbc003c00 | v2=0x3c00",
            "v_cndmask_b32 v2, -v0, abs(v1), s[0:1] | s[0:1]=1 v0=1.0 v1=-2.0 | v2@0=2.0 v2@1=-1.0",
            "v_cmp_lt_f32 vcc, v0, v0 clamp | v0=0 | unsupported",
        ],
    );
}

#[test]
fn the_output_multiplier_depends_on_mode_before_gfx12() {
    let code = "v_add_f32 v1, v0, v0 mul:2; v_add_f32 v2, v0, v0 mul:4; v_add_f32 v3, v0, v0 div:2";
    let applied = |mode: u32| format!("{code} | mode={mode} v0=1.0 | v1=4.0 v2=8.0 v3=1.0");
    let ignored = |mode: u32| format!("{code} | mode={mode} v0=1.0 | v1=2.0 v2=2.0 v3=2.0");
    check("all", &[&applied(0xc0), "v_mul_f32 v1, v0, 1.0 mul:2 | mode=0 v0=-0.0 | v1=0"]);
    check("gfx600 gfx900 gfx1010 gfx1100", &[&ignored(0xf0), &ignored(0x2c0)]);
    check("gfx1200", &[&applied(0xf0), "v_add_f16 v1, v0, v0 mul:2 clamp | v0=0x3000 | v1.l=0x3800"]);
    check("gfx900", &["v_cvt_pkrtz_f16_f32 v1, v0, v0 mul:2 | v0=0 | unsupported"]);
}

#[test]
fn mixed_precision_picks_each_source() {
    for (mcpus, stem) in [("gfx900", "v_mad_mix"), ("gfx906 gfx1010 gfx1200", "v_fma_mix")] {
        let rest = "v0, v1, -v1, abs(v2) op_sel:[1,0,0] op_sel_hi:[1,1,0] | v0=0x11112222 v1=0x40004200 v2=-1.0";
        check(
            mcpus,
            &[
                &format!("{stem}_f32 {rest} | v0=-5.0"),
                &format!("{stem}lo_f16 {rest} | v0=0x1111c500"),
                &format!("{stem}hi_f16 {rest} | v0=0xc5002222"),
                &format!("{stem}lo_f16 v0, v1, 2.0, 0 op_sel_hi:[0,1,0] clamp | v1=0.75 | v0.l=0x3c00"),
            ],
        );
    }
}
