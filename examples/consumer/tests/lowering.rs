use gcn_emu::{Fuzz, Program, Result};
use gcn_emu_consumer::lower_sdiv_by_power_of_two;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn program(shift: u32) -> Result<Program> {
    Program::from_asm(&lower_sdiv_by_power_of_two(shift), "gfx1010")
}

#[test]
fn rounds_toward_zero() -> Result<()> {
    program(1)?.set("s0", -7)?.expect("s0", -3)?.run()?.assert_pass();
    Ok(())
}

#[test]
fn divides_by_eight_on_a_million_aimed_inputs() -> Result<()> {
    Fuzz::new(program(3)?.expect("s0", "sdiv(s0, 8)")?).cases(1_000_000).assert_pass();
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn agrees_with_rust(dividend: i32, shift in 1..=30u32) {
        let outcome = program(shift)?.set("s0", dividend)?.run()?;
        prop_assert_eq!(outcome.get("s0")?.signed(), Some((dividend / (1 << shift)).into()));
    }
}
