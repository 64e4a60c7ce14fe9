use proptest::prelude::*;
use proptest::test_runner::{FileFailurePersistence, RngSeed};

use super::*;
use crate::simd::SimdLevel;

#[test]
fn the_reciprocal_gives_its_published_digest() {
    let mut env = FloatEnv::new(Mode::empty(), true);
    let digest = (0x3f80_0000..=0x3fff_ffff).fold(0xcbf2_9ce4_8422_2325u64, |digest, bits| {
        (digest ^ u64::from(reciprocal::rcp(&mut env, F32(bits)).0)).wrapping_mul(0x100_0000_01b3)
    });
    assert_eq!(digest, 0xd54e_c249_9257_2df9);
}

/// Words that are often special as a float, a half float or an integer.
fn word() -> impl Strategy<Value = u32> {
    let masks = [0, 0x1f, 0x8000_7c00, 0x8000_83ff, 0x807f_ffff, 0x80ff_ffff, 0xff80_0000, 0xcf80_0001, u32::MAX];
    let fills = [0, 0, 0, 0x7c00, 0x3f00_0000, 0x7f00_0000, 0x7f80_0000, 0x7fff_ffff];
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
        let rounding = if nearest { Mode::ROUND_32 } else { Mode::empty() };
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
