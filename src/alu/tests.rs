use proptest::prelude::*;
use proptest::test_runner::{FileFailurePersistence, RngSeed};

use super::float::division;
use super::float::format::{F64, Format};
use super::*;
use crate::simd::SimdLevel;

/// FNV-1a over the results for `count` inputs, a word a step, as AMD publishes it.
fn digest(func: Func, count: u32, input: impl Fn(u32) -> u32) -> u64 {
    let env = FloatEnv::new(Mode::empty(), true);
    (0..count).step_by(CHUNK).fold(0xcbf2_9ce4_8422_2325, |digest, first| {
        let (inputs, mut results) = ([Chunk(std::array::from_fn(|lane| input(first + lane as u32)))], [Chunk::ZERO]);
        let mut columns = Columns { chunks: 1, args: [[&inputs; 2]; 3], results: [&mut results, &mut [], &mut []] };
        func.apply(SimdLevel::default(), env, &mut columns);
        results[0].0.into_iter().fold(digest, |digest, word| (digest ^ u64::from(word)).wrapping_mul(0x100_0000_01b3))
    })
}

#[test]
fn the_approximations_give_their_published_digests() {
    let from = |first: f32| move |i| first.to_bits() + i;
    let spaced = |end: f32| move |i| (i as f32 * end / (1 << 24) as f32).to_bits();
    assert_eq!(digest(Func::RcpF32, 1 << 23, from(1.0)), 0xd54e_c249_9257_2df9);
    assert_eq!(digest(Func::RsqF32, 1 << 24, from(1.0)), 0x010b_c79e_b6e4_8caf);
    assert_eq!(digest(Func::SqrtF32, 1 << 24, from(1.0)), 0x514d_49d3_1f12_176b);
    assert_eq!(digest(Func::LogF32, 1 << 24, from(0.5)), 0xc33a_54ef_bae0_98be);
    assert_eq!(digest(Func::ExpF32, 1 << 24, spaced(1.0)), 0x6895_9bb6_84f4_2e5f);
    assert_eq!(digest(Func::ExpF32, 1 << 24, spaced(-1.0)), 0x88b7_5684_494d_b8d3);
}

/// Words that are often special as a float, a half float, half a double or an integer.
fn word() -> impl Strategy<Value = u32> {
    let masks =
        [0, 0x1f, 0x8000_7c00, 0x8000_83ff, 0x801f_ffff, 0x807f_ffff, 0x80ff_ffff, 0xff80_0000, 0xcf80_0001, u32::MAX];
    let fills = [0, 0, 0, 0x7c00, 0x3f00_0000, 0x7f00_0000, 0x7f80_0000, 0x7ff0_0000, 0x7fff_ffff];
    (any::<u32>(), 0..masks.len(), 0..fills.len()).prop_map(move |(word, mask, fill)| word & masks[mask] | fills[fill])
}

fn chunk() -> impl Strategy<Value = Chunk> {
    prop::array::uniform(word()).prop_map(Chunk)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: Some(Box::new(FileFailurePersistence::Direct("proptest-regressions/alu.txt"))),
        max_shrink_iters: 256,
        ..ProptestConfig::default()
    })]

    #[test]
    fn columns_agree_with_single_values(
        args in prop::array::uniform3([chunk(), chunk()]),
        mode: u32,
        nearest in prop::bool::weighted(0.8),
        min_max_flush: bool,
    ) {
        let rounding = if nearest { Mode::ROUND_32 | Mode::ROUND_16 } else { Mode::empty() };
        let env = FloatEnv::new(Mode::from_bits_retain(mode) - rounding, min_max_flush);
        for simd in SimdLevel::available() {
            for &func in Func::ALL {
                let (mut results, signature) = ([Chunk::ZERO; 3], func.signature());
                func.apply(simd, env, &mut Columns {
                    chunks: 1,
                    args: args.each_ref().map(|pair| pair.each_ref().map(std::slice::from_ref)),
                    results: results.each_mut().map(std::slice::from_mut),
                });
                for lane in 0..CHUNK {
                    let operands = args.each_ref().map(|pair| pair.each_ref().map(|chunk| chunk.0[lane]));
                    let output = func.evaluate(&operands, &mut { env });
                    let expected = [output.words[0], output.words[1], if signature.own_flag { output.flag } else { 0 }];
                    let actual = results.each_ref().map(|chunk| chunk.0[lane]);
                    prop_assert_eq!(actual, expected, "{:?} of {:x?} on {}", func, operands, simd.name());
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4096, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Random arguments almost never leave the FMA on a tie between two denormals, so these are built around one.
    #[test]
    fn the_host_scales_a_double_down_with_one_rounding(
        half_steps in (any::<i64>(), 11..64u32).prop_map(|(steps, shift)| steps >> shift | 1),
        [a, b] in prop::array::uniform2((any::<i64>(), 0..63u32, -1000..0i32)
            .prop_map(|(bits, zeros, power)| (bits >> zeros << zeros) as f64 * 2f64.powi(-63) * 2f64.powi(power))),
        lift in 0..1000,
        cancels: bool,
    ) {
        let (a, tie) = (-(a * 2f64.powi(lift)).abs(), half_steps as f64 * 2f64.powi(-947));
        let args = [a, b, if cancels { tie - a * b } else { tie }].map(F64::nearest);
        let env = FloatEnv::new(Mode::DENORM_16, true);
        let [host, exact] = [env.on_host(), env].map(|mut env| division::fmas(&mut env, args[0], args[1], args[2]).0);
        prop_assert_eq!(host, exact);
    }
}
