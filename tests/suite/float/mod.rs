//! Float instructions, scalar and vector, against `rustc_apfloat` in every mode, with their exception flags.

mod approximations;
mod division;
mod model;
mod modifiers;
mod narrow;

use gcn_emu::isa::{Class, Kind, Op, Type};
use gcn_emu::{Generation, Outcome};
use proptest::prelude::*;
use proptest::sample::select;
use rustc_apfloat::ieee::{BFloat, Double, Half, Single};

use crate::rig::*;
use model::{Format, Unit};

fn is_approximate(op: Op) -> bool {
    matches!(op.summary().class, Class::Trans | Class::ScalarTrans | Class::DoubleTrans)
}

/// Those with a model. The approximations, dot products and 8-bit floats have tests of their own.
fn float_operations() -> impl Iterator<Item = Op> {
    Op::all().filter(|&op| {
        let name = first_name(op);
        op.summary().kind == Kind::Compute
            && is_float(op)
            && !is_approximate(op)
            && !["trig_preop", "dot", "fp8", "bf8"].iter().any(|part| name.contains(part))
    })
}

/// Floats that lean toward the ends of their range, ties, and each other's size.
fn float(exponent_bits: u32, fraction_bits: u32) -> impl Strategy<Value = u64> {
    let (top, ones) = ((1u64 << exponent_bits) - 1, (1u64 << fraction_bits) - 1);
    let (bias, precision) = (top / 2, u64::from(fraction_bits) + 1);
    let edges = [0, 0, 1, precision, bias - precision, bias - 14, bias + 15, bias + 31, top - 2, top - 1, top];
    let edges: Vec<_> =
        edges.into_iter().chain([bias + 128, bias.wrapping_sub(127)]).map(|edge| edge.min(top)).collect();
    let exponent = prop_oneof![2 => select(edges), 2 => bias - 2..bias + 3, 1 => 0..=top];
    let fraction = prop_oneof![select(vec![0, 0, 1, ones]), (0..fraction_bits).prop_map(|at| 1 << at), 0..=ones];
    (0..2u64, exponent, fraction)
        .prop_map(move |(sign, exponent, fraction)| (sign << exponent_bits | exponent) << fraction_bits | fraction)
}

/// Sources and an old destination: as pairs of floats, as pairs of half floats, as doubles, and as integers.
#[derive(Clone, Debug)]
struct Inputs {
    floats: [u64; 4],
    halves: [u64; 4],
    doubles: [u64; 4],
    integers: [u64; 3],
}

impl Inputs {
    fn of(&self, op: Op) -> [i128; 4] {
        let row = op.summary();
        std::array::from_fn(|index| match *row.src.get(index).unwrap_or(&row.dst) {
            Type::F32 | Type::PackedF32 => self.floats[index].into(),
            Type::F16 | Type::PackedF16 | Type::Bf16 | Type::PackedBf16 => self.halves[index].into(),
            Type::F64 => self.doubles[index].into(),
            _ => self.integers[index % 3].into(),
        })
    }

    fn vcc(&self) -> bool {
        self.integers[2].count_ones() % 2 == 1
    }

    /// Runs `op` in one lane, and gives its text too.
    fn run(&self, op: Op, mcpu: &str, mode: i128) -> (String, Outcome) {
        let sources = self.of(op);
        let code = line(op, target(mcpu), sources[if first_name(op).contains("mk_") { 1 } else { 2 }]);
        let registers = (0..4).map(|index| (format!("{}[{}:{}]", file(op), 2 * index, 2 * index + 1), sources[index]));
        let state = [("mode", mode), ("exec", 1), ("vcc", self.vcc().into())].map(|(place, x)| (place.to_owned(), x));
        let outcome = run(assemble(&code, mcpu).unwrap(), state.into_iter().chain(registers));
        (format!("{code} on {mcpu} of {sources:x?} in mode {mode:#x}"), outcome)
    }
}

/// The register file of its operands.
fn file(op: Op) -> &'static str {
    if op.summary().class == Class::ScalarTrans { "s" } else { &first_name(op)[..1] }
}

/// A processor, and any value of the float fields that its MODE has.
fn processor_and_mode() -> impl Strategy<Value = (&'static str, i128)> {
    (select(&PROCESSORS[..]), any::<u32>()).prop_map(|(mcpu, mode)| {
        let fields = match target(mcpu).generation() {
            Generation::Gfx12 => 0x80_00ff,
            generation if generation >= Generation::Gfx9 => 0x80_03ff,
            _ => 0x3ff,
        };
        (mcpu, (mode & fields).into())
    })
}

fn inputs() -> impl Strategy<Value = Inputs> {
    // Sometimes the second is the first, or its opposite.
    fn four(each: impl Strategy<Value = u64>, sign: u32) -> impl Strategy<Value = [u64; 4]> {
        (prop::array::uniform4(each), 0..12u64)
            .prop_map(move |([a, b, c, d], tie)| [a, if tie < 2 { a ^ tie << sign } else { b }, c, d])
    }
    let pairs = |exponent, fraction| {
        let pair = [float(exponent, fraction), float(exponent, fraction)];
        four(pair.prop_map(move |[a, b]| a << (1 + exponent + fraction) | b), exponent + fraction)
    };
    (pairs(8, 23), pairs(5, 10), four(float(11, 52), 63), operands())
        .prop_map(|(floats, halves, doubles, integers)| Inputs { floats, halves, doubles, integers })
}

fn agree(op: Op, mcpu: &str, mode: i128, inputs: &Inputs) -> Result<(), TestCaseError> {
    let (name, row, file, sources) = (first_name(op), op.summary(), file(op), inputs.of(op));
    let (context, outcome) = inputs.run(op, mcpu, mode);

    let mut unit = Unit { generation: target(mcpu).generation(), mode, flags: 0, vcc: inputs.vcc() };
    // A conversion that packs two results is modelled whole.
    let (bits, elements) = match row.dst {
        Type::PackedF16 | Type::PackedBf16 => (16, 2),
        Type::PackedF32 => (32, 2),
        ty => (width(ty), 1),
    };
    let mut element = |index: u32| unit.model(name, sources.map(|x| x >> (bits * index))).unwrap() << (bits * index);
    let expected: i128 = (0..if name.contains("cvt") { 1 } else { elements }).map(&mut element).sum();
    let actual = match row.dst {
        Type::None if name.contains("x_") && name.starts_with("v_cmp") => get(&outcome, "exec"),
        Type::None => get(&outcome, if file == "s" { "scc" } else { "vcc" }),
        ty => {
            let result = get(&outcome, &format!("{file}[6:7]"));
            let element = |x| match ty {
                Type::PackedBf16 => BFloat::of(x).canonical(),
                Type::F16 | Type::PackedF16 => Half::of(x).canonical(),
                Type::F32 if name.ends_with("_bf16") => int(x, bits, false),
                Type::F64 => Double::of(x).canonical(),
                Type::F32 | Type::PackedF32 => Single::of(x).canonical(),
                _ => int(x, bits, false),
            };
            (0..elements).map(|index| element(result >> (bits * index)) << (bits * index)).sum()
        }
    };
    let flags = if bit(mode, 8) { 0 } else { unit.flags };
    if row.dst != Type::None {
        prop_assert_eq!(get(&outcome, "vcc"), i128::from(unit.vcc), "{}", context);
    }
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
    fn every_float_operation_matches_the_model((mcpu, mode) in processor_and_mode(), inputs in inputs()) {
        for op in float_operations().filter(|op| op.exists_on(target(mcpu))) {
            agree(op, mcpu, mode, &inputs)?;
        }
    }
}

proptest! {
    #![proptest_config(config(1, "proptest-regressions/float.txt"))]

    /// Random modes may miss a combination for a row that few processors have.
    #[test]
    fn every_float_operation_meets_every_rounding_and_denormal_mode(all in prop::collection::vec(inputs(), 16)) {
        for (mcpu, (number, inputs)) in PROCESSORS.into_iter().flat_map(|mcpu| (0..).zip(&all).map(move |one| (mcpu, one))) {
            // The same for every format.
            let mode = 0x05 * (number % 4) + 0x50 * (number / 4);
            for op in float_operations().filter(|op| op.exists_on(target(mcpu))) {
                agree(op, mcpu, mode, inputs)?;
            }
        }
    }
}

#[test]
fn every_float_operation_has_a_model() {
    let is_covered = |op: Op| {
        let mut unit = Unit { generation: Generation::Gfx12, mode: 0, flags: 0, vcc: false };
        unit.model(first_name(op), [0; 4]).is_some() && PROCESSORS.iter().any(|&mcpu| op.exists_on(target(mcpu)))
    };
    assert_eq!(float_operations().filter(|&op| !is_covered(op)).map(first_name).collect::<Vec<_>>(), [""; 0]);
}
