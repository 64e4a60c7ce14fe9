//! Scalar arithmetic and logic.

use super::build::*;

#[rustfmt::skip]
pub(super) const INTEGER: &[Row] = &[
    // Moves.
    row(Sop1, "s_mov_b32", [3, 0, 3, 0, 0], B32, [B32], calls(Mov32)),
    row(Sop1, "s_mov_b64", [4, 1, 4, 1, 1], B64, [B64], calls(Mov64)),
    row(Sopk, "s_movk_i32", [0; 5], B32, [], calls(Mov32)).args(&[Simm]),
    row(Sop1, "s_cmov_b32", [5, 2, 5, 2, 2], B32, [B32], calls(Select32)).args(&[S0, Dst, Scc]),
    row(Sop1, "s_cmov_b64", [6, 3, 6, 3, 3], B64, [B64], calls(Select64)).args(&[S0, Dst, Scc]),
    row(Sopk, "s_cmovk_i32", [2, 1, 2, 2, 2], B32, [], calls(Select32)).args(&[Simm, Dst, Scc]),
    row(Sop2, "s_cselect_b32", [10, 10, 10, 48, 48], B32, [B32; 2], calls(Select32)).args(&[S0, S1, Scc]),
    row(Sop2, "s_cselect_b64", [11, 11, 11, 49, 49], B64, [B64; 2], calls(Select64)).args(&[S0, S1, Scc]),

    // Arithmetic.
    row(Sop2, "s_add_u32", [0; 5], B32, [B32; 2], scc(AddCarryOut)).renamed(Gfx12, "s_add_co_u32"),
    row(Sop2, "s_sub_u32", [1; 5], B32, [B32; 2], scc(SubBorrowOut)).renamed(Gfx12, "s_sub_co_u32"),
    row(Sop2, "s_add_i32", [2; 5], B32, [B32; 2], scc(AddOverflow)).renamed(Gfx12, "s_add_co_i32"),
    row(Sop2, "s_sub_i32", [3; 5], B32, [B32; 2], scc(SubOverflow)).renamed(Gfx12, "s_sub_co_i32"),
    row(Sop2, "s_addc_u32", [4; 5], B32, [B32; 2], scc(AddCarry))
        .args(&[S0, S1, Scc]).renamed(Gfx12, "s_add_co_ci_u32"),
    row(Sop2, "s_subb_u32", [5; 5], B32, [B32; 2], scc(SubBorrow))
        .args(&[S0, S1, Scc]).renamed(Gfx12, "s_sub_co_ci_u32"),
    row(Sopk, "s_addk_i32", [15, 14, 15, 15, 15], B32, [], scc(AddOverflow))
        .args(&[Dst, Simm]).renamed(Gfx12, "s_addk_co_i32"),
    row(Sop2, "s_add_nc_u64", [NO, NO, NO, NO, 83], B64, [B64; 2], calls(Add64)).alias(Gfx12, Gfx12, "s_add_u64"),
    row(Sop2, "s_sub_nc_u64", [NO, NO, NO, NO, 84], B64, [B64; 2], calls(Sub64)).alias(Gfx12, Gfx12, "s_sub_u64"),
    row(Sop2, "s_lshl1_add_u32", [NO, 46, 46, 14, 14], B32, [B32; 2], scc(LshlAdd32))
        .since(Gfx9).args(&[S0, Const(1), S1]),
    row(Sop2, "s_lshl2_add_u32", [NO, 47, 47, 15, 15], B32, [B32; 2], scc(LshlAdd32))
        .since(Gfx9).args(&[S0, Const(2), S1]),
    row(Sop2, "s_lshl3_add_u32", [NO, 48, 48, 16, 16], B32, [B32; 2], scc(LshlAdd32))
        .since(Gfx9).args(&[S0, Const(3), S1]),
    row(Sop2, "s_lshl4_add_u32", [NO, 49, 49, 17, 17], B32, [B32; 2], scc(LshlAdd32))
        .since(Gfx9).args(&[S0, Const(4), S1]),
    row(Sop1, "s_abs_i32", [52, 48, 52, 21, 21], B32, [B32], scc(Abs)),
    row(Sop2, "s_absdiff_i32", [44, 42, 44, 6, 6], B32, [B32; 2], scc(AbsDiff)),
    row(Sop2, "s_min_i32", [6, 6, 6, 18, 18], B32, [B32; 2], scc(MinI32)),
    row(Sop2, "s_min_u32", [7, 7, 7, 19, 19], B32, [B32; 2], scc(MinU32)),
    row(Sop2, "s_max_i32", [8, 8, 8, 20, 20], B32, [B32; 2], scc(MaxI32)),
    row(Sop2, "s_max_u32", [9, 9, 9, 21, 21], B32, [B32; 2], scc(MaxU32)),
    row(Sop2, "s_mul_i32", [38, 36, 38, 44, 44], B32, [B32; 2], calls(Mul32)).class(Class::SaluMul),
    row(Sopk, "s_mulk_i32", [16, 15, 16, 16, 16], B32, [], calls(Mul32)).args(&[Dst, Simm]).class(Class::SaluMul),
    row(Sop2, "s_mul_hi_u32", [NO, 44, 53, 45, 45], B32, [B32; 2], calls(MulHiU32)).since(Gfx9).class(Class::SaluMul),
    row(Sop2, "s_mul_hi_i32", [NO, 45, 54, 46, 46], B32, [B32; 2], calls(MulHiI32)).since(Gfx9).class(Class::SaluMul),
    row(Sop2, "s_mul_u64", [NO, NO, NO, NO, 85], B64, [B64; 2], calls(Mul64)).class(Class::SaluMul64),

    // Logic and shifts.
    row(Sop1, "s_not_b32", [7, 4, 7, 30, 30], B32, [B32], scc(Not32)),
    row(Sop1, "s_not_b64", [8, 5, 8, 31, 31], B64, [B64], scc(Not64)),
    row(Sop2, "s_and_b32", [14, 12, 14, 22, 22], B32, [B32; 2], scc(And32)),
    row(Sop2, "s_and_b64", [15, 13, 15, 23, 23], B64, [B64; 2], scc(And64)),
    row(Sop2, "s_or_b32", [16, 14, 16, 24, 24], B32, [B32; 2], scc(Or32)),
    row(Sop2, "s_or_b64", [17, 15, 17, 25, 25], B64, [B64; 2], scc(Or64)),
    row(Sop2, "s_xor_b32", [18, 16, 18, 26, 26], B32, [B32; 2], scc(Xor32)),
    row(Sop2, "s_xor_b64", [19, 17, 19, 27, 27], B64, [B64; 2], scc(Xor64)),
    row(Sop2, "s_nand_b32", [24, 22, 24, 28, 28], B32, [B32; 2], scc(Nand32)),
    row(Sop2, "s_nand_b64", [25, 23, 25, 29, 29], B64, [B64; 2], scc(Nand64)),
    row(Sop2, "s_nor_b32", [26, 24, 26, 30, 30], B32, [B32; 2], scc(Nor32)),
    row(Sop2, "s_nor_b64", [27, 25, 27, 31, 31], B64, [B64; 2], scc(Nor64)),
    row(Sop2, "s_xnor_b32", [28, 26, 28, 32, 32], B32, [B32; 2], scc(Xnor32)),
    row(Sop2, "s_xnor_b64", [29, 27, 29, 33, 33], B64, [B64; 2], scc(Xnor64)),
    row(Sop2, "s_andn2_b32", [20, 18, 20, 34, 34], B32, [B32; 2], scc(AndNot32)).renamed(Gfx11, "s_and_not1_b32"),
    row(Sop2, "s_andn2_b64", [21, 19, 21, 35, 35], B64, [B64; 2], scc(AndNot64)).renamed(Gfx11, "s_and_not1_b64"),
    row(Sop2, "s_orn2_b32", [22, 20, 22, 36, 36], B32, [B32; 2], scc(OrNot32)).renamed(Gfx11, "s_or_not1_b32"),
    row(Sop2, "s_orn2_b64", [23, 21, 23, 37, 37], B64, [B64; 2], scc(OrNot64)).renamed(Gfx11, "s_or_not1_b64"),
    row(Sop2, "s_lshl_b32", [30, 28, 30, 8, 8], B32, [B32; 2], scc(Lshl32)),
    row(Sop2, "s_lshl_b64", [31, 29, 31, 9, 9], B64, [B64, B32], scc(Lshl64)),
    row(Sop2, "s_lshr_b32", [32, 30, 32, 10, 10], B32, [B32; 2], scc(Lshr32)),
    row(Sop2, "s_lshr_b64", [33, 31, 33, 11, 11], B64, [B64, B32], scc(Lshr64)),
    row(Sop2, "s_ashr_i32", [34, 32, 34, 12, 12], B32, [B32; 2], scc(Ashr32)),
    row(Sop2, "s_ashr_i64", [35, 33, 35, 13, 13], I64, [I64, B32], scc(Ashr64)),

    // Bit fields.
    row(Sop2, "s_bfe_u32", [39, 37, 39, 38, 38], B32, [B32; 2], scc(ScalarBfeU32)),
    row(Sop2, "s_bfe_u64", [41, 39, 41, 40, 40], B64, [B64, B32], scc(ScalarBfeU64)),
    row(Sop2, "s_bfe_i32", [40, 38, 40, 39, 39], B32, [B32; 2], scc(ScalarBfeI32)),
    row(Sop2, "s_bfe_i64", [42, 40, 42, 41, 41], I64, [I64, B32], scc(ScalarBfeI64)),
    row(Sop2, "s_bfm_b32", [36, 34, 36, 42, 42], B32, [B32; 2], calls(Bfm32)),
    row(Sop2, "s_bfm_b64", [37, 35, 37, 43, 43], B64, [B32; 2], calls(Bfm64)),
    row(Sop1, "s_bitset0_b32", [27, 24, 27, 16, 16], B32, [B32], calls(BitSet32)).args(&[Dst, S0, Const(0)]),
    row(Sop1, "s_bitset0_b64", [28, 25, 28, 17, 17], B64, [B32], calls(BitSet64)).args(&[Dst, S0, Const(0)]),
    row(Sop1, "s_bitset1_b32", [29, 26, 29, 18, 18], B32, [B32], calls(BitSet32)).args(&[Dst, S0, Const(1)]),
    row(Sop1, "s_bitset1_b64", [30, 27, 30, 19, 19], B64, [B32], calls(BitSet64)).args(&[Dst, S0, Const(1)]),
    row(Sopc, "s_bitcmp0_b32", [12; 5], VOID, [B32; 2], scc(BitCmp32)).args(&[S0, S1, Const(0)]),
    row(Sopc, "s_bitcmp0_b64", [14; 5], VOID, [B64, B32], scc(BitCmp64)).args(&[S0, S1, Const(0)]),
    row(Sopc, "s_bitcmp1_b32", [13; 5], VOID, [B32; 2], scc(BitCmp32)).args(&[S0, S1, Const(1)]),
    row(Sopc, "s_bitcmp1_b64", [15; 5], VOID, [B64, B32], scc(BitCmp64)).args(&[S0, S1, Const(1)]),
    row(Sop1, "s_sext_i32_i8", [25, 22, 25, 14, 14], B32, [B32], calls(BfeI32)).args(&[S0, Const(0), Const(8)]),
    row(Sop1, "s_sext_i32_i16", [26, 23, 26, 15, 15], B32, [B32], calls(BfeI32)).args(&[S0, Const(0), Const(16)]),
    row(Sop2, "s_pack_ll_b32_b16", [NO, 50, 50, 50, 50], B32, [B32; 2], calls(Pack))
        .since(Gfx9).args(&[S0, S1, Const(0)]),
    row(Sop2, "s_pack_hl_b32_b16", [NO, NO, NO, 53, 53], B32, [B32; 2], calls(Pack)).args(&[S0, S1, Const(1)]),
    row(Sop2, "s_pack_lh_b32_b16", [NO, 51, 51, 51, 51], B32, [B32; 2], calls(Pack))
        .since(Gfx9).args(&[S0, S1, Const(2)]),
    row(Sop2, "s_pack_hh_b32_b16", [NO, 52, 52, 52, 52], B32, [B32; 2], calls(Pack))
        .since(Gfx9).args(&[S0, S1, Const(3)]),

    // Counts and rearrangements.
    row(Sop1, "s_bcnt0_i32_b32", [13, 10, 13, 22, 22], B32, [B32], scc(CountZeros32)),
    row(Sop1, "s_bcnt0_i32_b64", [14, 11, 14, 23, 23], B32, [B64], scc(CountZeros64)),
    row(Sop1, "s_bcnt1_i32_b32", [15, 12, 15, 24, 24], B32, [B32], scc(CountOnes32)),
    row(Sop1, "s_bcnt1_i32_b64", [16, 13, 16, 25, 25], B32, [B64], scc(CountOnes64)),
    row(Sop1, "s_ff0_i32_b32", [17, 14, 17, NO, NO], B32, [B32], calls(FirstZero32)),
    row(Sop1, "s_ff0_i32_b64", [18, 15, 18, NO, NO], B32, [B64], calls(FirstZero64)),
    row(Sop1, "s_ff1_i32_b32", [19, 16, 19, 8, 8], B32, [B32], calls(FirstOne32)).renamed(Gfx11, "s_ctz_i32_b32"),
    row(Sop1, "s_ff1_i32_b64", [20, 17, 20, 9, 9], B32, [B64], calls(FirstOne64)).renamed(Gfx11, "s_ctz_i32_b64"),
    row(Sop1, "s_flbit_i32_b32", [21, 18, 21, 10, 10], B32, [B32], calls(LeadingZeros32))
        .renamed(Gfx11, "s_clz_i32_u32"),
    row(Sop1, "s_flbit_i32_b64", [22, 19, 22, 11, 11], B32, [B64], calls(LeadingZeros64))
        .renamed(Gfx11, "s_clz_i32_u64"),
    row(Sop1, "s_flbit_i32", [23, 20, 23, 12, 12], B32, [B32], calls(LeadingSigns32)).renamed(Gfx11, "s_cls_i32"),
    row(Sop1, "s_flbit_i32_i64", [24, 21, 24, 13, 13], B32, [I64], calls(LeadingSigns64))
        .renamed(Gfx11, "s_cls_i32_i64"),
    row(Sop1, "s_brev_b32", [11, 8, 11, 4, 4], B32, [B32], calls(Brev32)),
    row(Sop1, "s_brev_b64", [12, 9, 12, 5, 5], B64, [B64], calls(Brev64)),
    row(Sop1, "s_wqm_b32", [9, 6, 9, 28, 28], B32, [B32], scc(Wqm32)),
    row(Sop1, "s_wqm_b64", [10, 7, 10, 29, 29], B64, [B64], scc(Wqm64)),
    row(Sop1, "s_quadmask_b32", [44, 40, 44, 26, 26], B32, [B32], scc(Quadmask32)),
    row(Sop1, "s_quadmask_b64", [45, 41, 45, 27, 27], B64, [B64], scc(Quadmask64)),
    row(Sop1, "s_bitreplicate_b64_b32", [NO, 55, 59, 20, 20], B64, [B32], calls(BitReplicate)).since(Gfx9),
];

#[rustfmt::skip]
pub(super) const FLOAT: &[Row] = &[
    row(Sop2, "s_add_f32", [NO, NO, NO, 64, 64], F32, [F32; 2], calls(AddF32)).scalar_float(),
    row(Sop2, "s_sub_f32", [NO, NO, NO, 65, 65], F32, [F32; 2], calls(SubF32)).scalar_float(),
    row(Sop2, "s_mul_f32", [NO, NO, NO, 68, 68], F32, [F32; 2], calls(MulF32)).scalar_float(),
    row(Sop2, "s_fmac_f32", [NO, NO, NO, 71, 71], F32, [F32; 2], calls(FmaF32)).args(&[S0, S1, Dst]).scalar_float(),
    row(Sop2, "s_min_f32", [NO, NO, NO, 66, 66], F32, [F32; 2], calls(MinF32))
        .scalar_float().renamed(Gfx12, "s_min_num_f32"),
    row(Sop2, "s_max_f32", [NO, NO, NO, 67, 67], F32, [F32; 2], calls(MaxF32))
        .scalar_float().renamed(Gfx12, "s_max_num_f32"),
    row(Sop2, "s_minimum_f32", [NO, NO, NO, NO, 79], F32, [F32; 2], calls(MinimumF32)).scalar_float(),
    row(Sop2, "s_maximum_f32", [NO, NO, NO, NO, 80], F32, [F32; 2], calls(MaximumF32)).scalar_float(),
    row(Sop1, "s_ceil_f32", [NO, NO, NO, 96, 96], F32, [F32], calls(CeilF32)).scalar_float(),
    row(Sop1, "s_floor_f32", [NO, NO, NO, 97, 97], F32, [F32], calls(FloorF32)).scalar_float(),
    row(Sop1, "s_trunc_f32", [NO, NO, NO, 98, 98], F32, [F32], calls(TruncF32)).scalar_float(),
    row(Sop1, "s_rndne_f32", [NO, NO, NO, 99, 99], F32, [F32], calls(RndneF32)).scalar_float(),
    row(Sop2, "s_add_f16", [NO, NO, NO, 73, 73], F16, [F16; 2], calls(AddF16)).scalar_float(),
    row(Sop2, "s_sub_f16", [NO, NO, NO, 74, 74], F16, [F16; 2], calls(SubF16)).scalar_float(),
    row(Sop2, "s_mul_f16", [NO, NO, NO, 77, 77], F16, [F16; 2], calls(MulF16)).scalar_float(),
    row(Sop2, "s_fmac_f16", [NO, NO, NO, 78, 78], F16, [F16; 2], calls(FmaF16)).args(&[S0, S1, Dst]).scalar_float(),
    row(Sop2, "s_min_f16", [NO, NO, NO, 75, 75], F16, [F16; 2], calls(MinF16))
        .scalar_float().renamed(Gfx12, "s_min_num_f16"),
    row(Sop2, "s_max_f16", [NO, NO, NO, 76, 76], F16, [F16; 2], calls(MaxF16))
        .scalar_float().renamed(Gfx12, "s_max_num_f16"),
    row(Sop2, "s_minimum_f16", [NO, NO, NO, NO, 81], F16, [F16; 2], calls(MinimumF16)).scalar_float(),
    row(Sop2, "s_maximum_f16", [NO, NO, NO, NO, 82], F16, [F16; 2], calls(MaximumF16)).scalar_float(),
    row(Sop1, "s_ceil_f16", [NO, NO, NO, 107, 107], F16, [F16], calls(CeilF16)).scalar_float(),
    row(Sop1, "s_floor_f16", [NO, NO, NO, 108, 108], F16, [F16], calls(FloorF16)).scalar_float(),
    row(Sop1, "s_trunc_f16", [NO, NO, NO, 109, 109], F16, [F16], calls(TruncF16)).scalar_float(),
    row(Sop1, "s_rndne_f16", [NO, NO, NO, 110, 110], F16, [F16], calls(RndneF16)).scalar_float(),
    row(Sop2, "s_fmaak_f32", [NO, NO, NO, 69, 69], F32, [F32; 3], calls(FmaF32)).constant(2).scalar_float(),
    row(Sop2, "s_fmamk_f32", [NO, NO, NO, 70, 70], F32, [F32; 3], calls(FmaF32)).constant(1).scalar_float(),
    row(Sop1, "s_cvt_f32_i32", [NO, NO, NO, 100, 100], F32, [B32], calls(CvtF32I32)).scalar_float(),
    row(Sop1, "s_cvt_f32_u32", [NO, NO, NO, 101, 101], F32, [B32], calls(CvtF32U32)).scalar_float(),
    row(Sop1, "s_cvt_i32_f32", [NO, NO, NO, 102, 102], B32, [F32], calls(CvtI32F32)).scalar_float(),
    row(Sop1, "s_cvt_u32_f32", [NO, NO, NO, 103, 103], B32, [F32], calls(CvtU32F32)).scalar_float(),
    row(Sop1, "s_cvt_f16_f32", [NO, NO, NO, 104, 104], F16, [F32], calls(CvtF16F32)).scalar_float(),
    row(Sop1, "s_cvt_f32_f16", [NO, NO, NO, 105, 105], F32, [F16], calls(CvtF32F16)).scalar_float(),
    row(Sop1, "s_cvt_hi_f32_f16", [NO, NO, NO, 106, 106], F32, [B32], calls(CvtHiF32F16)).scalar_float(),
    row(Sop2, "s_cvt_pk_rtz_f16_f32", [NO, NO, NO, 72, 72], PackedF16, [F32; 2], calls(CvtPkRtzF16F32)).scalar_float(),
];
