//! A very small compiler back end, whose tests use gcn-emu.

/// Code that divides the signed `s0` by `2^shift`, for a shift from 1 to 30, rounding toward zero.
pub fn lower_sdiv_by_power_of_two(shift: u32) -> String {
    let rest = 32 - shift;
    format!(
        "s_ashr_i32 s1, s0, 31
         s_lshr_b32 s1, s1, {rest}
         s_add_i32 s0, s0, s1
         s_ashr_i32 s0, s0, {shift}"
    )
}
