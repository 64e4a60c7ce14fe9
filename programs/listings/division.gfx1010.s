	.section	.AMDGPU.config,"",@progbits
	.long	45096
	.long	0
	.long	165608
	.long	0
	.long	45100
	.long	0
	.long	165580
	.long	1
	.long	165584
	.long	1
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	sdiv_i32                        ; -- Begin function sdiv_i32
	.p2align	8
	.type	sdiv_i32,@function
sdiv_i32:                               ; @sdiv_i32
; %bb.0:
	s_abs_i32 s2, s1
	s_abs_i32 s5, s0
	v_cvt_f32_u32_e32 v0, s2
	s_sub_i32 s4, 0, s2
	s_xor_b32 s0, s0, s1
	s_ashr_i32 s0, s0, 31
	v_rcp_iflag_f32_e32 v0, v0
	v_mul_f32_e32 v0, 0x4f7ffffe, v0
	v_cvt_u32_f32_e32 v0, v0
	v_readfirstlane_b32 s3, v0
	s_mul_i32 s4, s4, s3
	s_mul_hi_u32 s4, s3, s4
	s_add_i32 s3, s3, s4
	s_mul_hi_u32 s3, s5, s3
	s_mul_i32 s1, s3, s2
	s_add_i32 s4, s3, 1
	s_sub_i32 s1, s5, s1
	s_sub_i32 s5, s1, s2
	s_cmp_ge_u32 s1, s2
	s_cselect_b32 s3, s4, s3
	s_cselect_b32 s1, s5, s1
	s_add_i32 s4, s3, 1
	s_cmp_ge_u32 s1, s2
	s_cselect_b32 s1, s4, s3
	s_xor_b32 s1, s1, s0
	s_sub_i32 s0, s1, s0
	; return to shader part epilog
.Lfunc_end0:
	.size	sdiv_i32, .Lfunc_end0-sdiv_i32
                                        ; -- End function
	.set sdiv_i32.num_vgpr, 1
	.set sdiv_i32.num_agpr, 0
	.set sdiv_i32.numbered_sgpr, 6
	.set sdiv_i32.num_named_barrier, 0
	.set sdiv_i32.private_seg_size, 0
	.set sdiv_i32.uses_vcc, 0
	.set sdiv_i32.uses_flat_scratch, 0
	.set sdiv_i32.has_dyn_sized_stack, 0
	.set sdiv_i32.has_recursion, 0
	.set sdiv_i32.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 108
; TotalNumSgprs: 6
; NumVgprs: 2
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 6
; NumVGPRsForWavesPerEU: 2
; Occupancy: 20
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 0
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.section	.AMDGPU.config,"",@progbits
	.long	45096
	.long	0
	.long	165608
	.long	0
	.long	45100
	.long	0
	.long	165580
	.long	1
	.long	165584
	.long	1
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	udiv_i32                        ; -- Begin function udiv_i32
	.p2align	8
	.type	udiv_i32,@function
udiv_i32:                               ; @udiv_i32
; %bb.0:
	v_cvt_f32_u32_e32 v0, s1
	s_sub_i32 s3, 0, s1
	v_rcp_iflag_f32_e32 v0, v0
	v_mul_f32_e32 v0, 0x4f7ffffe, v0
	v_cvt_u32_f32_e32 v0, v0
	v_readfirstlane_b32 s2, v0
	s_mul_i32 s3, s3, s2
	s_mul_hi_u32 s3, s2, s3
	s_add_i32 s2, s2, s3
	s_mul_hi_u32 s2, s0, s2
	s_mul_i32 s3, s2, s1
	s_sub_i32 s0, s0, s3
	s_add_i32 s3, s2, 1
	s_sub_i32 s4, s0, s1
	s_cmp_ge_u32 s0, s1
	s_cselect_b32 s2, s3, s2
	s_cselect_b32 s0, s4, s0
	s_add_i32 s3, s2, 1
	s_cmp_ge_u32 s0, s1
	s_cselect_b32 s0, s3, s2
	; return to shader part epilog
.Lfunc_end1:
	.size	udiv_i32, .Lfunc_end1-udiv_i32
                                        ; -- End function
	.set udiv_i32.num_vgpr, 1
	.set udiv_i32.num_agpr, 0
	.set udiv_i32.numbered_sgpr, 5
	.set udiv_i32.num_named_barrier, 0
	.set udiv_i32.private_seg_size, 0
	.set udiv_i32.uses_vcc, 0
	.set udiv_i32.uses_flat_scratch, 0
	.set udiv_i32.has_dyn_sized_stack, 0
	.set udiv_i32.has_recursion, 0
	.set udiv_i32.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 84
; TotalNumSgprs: 5
; NumVgprs: 2
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 5
; NumVGPRsForWavesPerEU: 2
; Occupancy: 20
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 0
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.section	.AMDGPU.config,"",@progbits
	.long	45096
	.long	0
	.long	165608
	.long	0
	.long	45100
	.long	0
	.long	165580
	.long	1
	.long	165584
	.long	1
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	sdiv_i64                        ; -- Begin function sdiv_i64
	.p2align	8
	.type	sdiv_i64,@function
sdiv_i64:                               ; @sdiv_i64
; %bb.0:
	s_or_b64 s[6:7], s[0:1], s[2:3]
	s_mov_b32 s6, 0
	s_cmp_lg_u64 s[6:7], 0
	s_cbranch_scc0 .LBB2_4
; %bb.1:
	s_ashr_i32 s4, s3, 31
	s_add_u32 s8, s2, s4
	s_mov_b32 s5, s4
	s_addc_u32 s9, s3, s4
	s_xor_b64 s[8:9], s[8:9], s[4:5]
	v_cvt_f32_u32_e32 v0, s8
	v_cvt_f32_u32_e32 v1, s9
	s_sub_u32 s10, 0, s8
	s_subb_u32 s11, 0, s9
	v_madmk_f32 v0, v1, 0x4f800000, v0
	v_rcp_f32_e32 v0, v0
	v_mul_f32_e32 v0, 0x5f7ffffc, v0
	v_mul_f32_e32 v1, 0x2f800000, v0
	v_trunc_f32_e32 v1, v1
	v_madmk_f32 v0, v1, 0xcf800000, v0
	v_cvt_u32_f32_e32 v1, v1
	v_cvt_u32_f32_e32 v0, v0
	v_readfirstlane_b32 s3, v1
	v_readfirstlane_b32 s7, v0
	s_mul_i32 s12, s10, s3
	s_mul_hi_u32 s14, s10, s7
	s_mul_i32 s13, s11, s7
	s_add_i32 s12, s14, s12
	s_mul_i32 s15, s10, s7
	s_add_i32 s12, s12, s13
	s_mul_hi_u32 s14, s7, s15
	s_mul_i32 s17, s7, s12
	s_mul_hi_u32 s16, s3, s15
	s_mul_i32 s13, s3, s15
	s_mul_hi_u32 s15, s7, s12
	s_add_u32 s14, s14, s17
	s_addc_u32 s15, 0, s15
	s_mul_hi_u32 s18, s3, s12
	s_add_u32 s13, s14, s13
	s_mul_i32 s12, s3, s12
	s_addc_u32 s13, s15, s16
	s_addc_u32 s14, s18, 0
	s_add_u32 s12, s13, s12
	s_addc_u32 s13, 0, s14
	s_add_u32 s7, s7, s12
	s_addc_u32 s3, s3, s13
	s_mul_hi_u32 s12, s10, s7
	s_mul_i32 s13, s10, s7
	s_mul_i32 s10, s10, s3
	s_mul_i32 s11, s11, s7
	s_add_i32 s10, s12, s10
	s_mul_i32 s12, s3, s13
	s_add_i32 s10, s10, s11
	s_mul_hi_u32 s11, s7, s13
	s_mul_i32 s16, s7, s10
	s_mul_hi_u32 s15, s7, s10
	s_add_u32 s11, s11, s16
	s_mul_hi_u32 s14, s3, s13
	s_addc_u32 s15, 0, s15
	s_mul_hi_u32 s13, s3, s10
	s_add_u32 s11, s11, s12
	s_mul_i32 s10, s3, s10
	s_addc_u32 s11, s15, s14
	s_addc_u32 s12, s13, 0
	s_add_u32 s10, s11, s10
	s_addc_u32 s11, 0, s12
	s_add_u32 s7, s7, s10
	s_addc_u32 s3, s3, s11
	s_ashr_i32 s10, s1, 31
	s_add_u32 s12, s0, s10
	s_mov_b32 s11, s10
	s_addc_u32 s13, s1, s10
	s_xor_b64 s[12:13], s[12:13], s[10:11]
	s_mul_i32 s14, s12, s3
	s_mul_hi_u32 s15, s12, s7
	s_mul_hi_u32 s1, s12, s3
	s_mul_hi_u32 s17, s13, s7
	s_mul_i32 s7, s13, s7
	s_add_u32 s14, s15, s14
	s_addc_u32 s1, 0, s1
	s_mul_hi_u32 s16, s13, s3
	s_add_u32 s7, s14, s7
	s_mul_i32 s3, s13, s3
	s_addc_u32 s1, s1, s17
	s_addc_u32 s7, s16, 0
	s_add_u32 s1, s1, s3
	s_addc_u32 s3, 0, s7
	s_mul_hi_u32 s7, s8, s1
	s_mul_i32 s14, s8, s3
	s_mul_i32 s15, s9, s1
	s_add_i32 s7, s7, s14
	s_mul_i32 s14, s8, s1
	s_add_i32 s7, s7, s15
	s_sub_i32 s15, s13, s7
	s_sub_u32 s12, s12, s14
	s_cselect_b32 s14, -1, 0
	s_subb_u32 s15, s15, s9
	s_sub_u32 s16, s12, s8
	s_subb_u32 s15, s15, 0
	s_cmp_ge_u32 s15, s9
	s_cselect_b32 s17, -1, 0
	s_cmp_ge_u32 s16, s8
	s_cselect_b32 s16, -1, 0
	s_cmp_eq_u32 s15, s9
	s_cselect_b32 s15, s16, s17
	s_add_u32 s16, s1, 1
	s_addc_u32 s17, s3, 0
	s_add_u32 s18, s1, 2
	s_addc_u32 s19, s3, 0
	s_cmp_lg_u32 s15, 0
	s_cselect_b32 s15, s18, s16
	s_cselect_b32 s16, s19, s17
	s_cmp_lg_u32 s14, 0
	s_subb_u32 s7, s13, s7
	s_cmp_ge_u32 s7, s9
	s_cselect_b32 s13, -1, 0
	s_cmp_ge_u32 s12, s8
	s_cselect_b32 s8, -1, 0
	s_cmp_eq_u32 s7, s9
	s_cselect_b32 s7, s8, s13
	s_cmp_lg_u32 s7, 0
	s_cselect_b32 s9, s16, s3
	s_cselect_b32 s8, s15, s1
	s_xor_b64 s[4:5], s[10:11], s[4:5]
	s_xor_b64 s[8:9], s[8:9], s[4:5]
	s_sub_u32 s4, s8, s4
	s_subb_u32 s5, s9, s5
	s_andn2_b32 vcc_lo, exec_lo, s6
	s_cbranch_vccnz .LBB2_3
.LBB2_2:
	v_cvt_f32_u32_e32 v0, s2
	s_sub_i32 s3, 0, s2
	s_mov_b32 s5, 0
	v_rcp_iflag_f32_e32 v0, v0
	v_mul_f32_e32 v0, 0x4f7ffffe, v0
	v_cvt_u32_f32_e32 v0, v0
	v_readfirstlane_b32 s1, v0
	s_mul_i32 s3, s3, s1
	s_mul_hi_u32 s3, s1, s3
	s_add_i32 s1, s1, s3
	s_mul_hi_u32 s1, s0, s1
	s_mul_i32 s3, s1, s2
	s_sub_i32 s0, s0, s3
	s_add_i32 s3, s1, 1
	s_sub_i32 s4, s0, s2
	s_cmp_ge_u32 s0, s2
	s_cselect_b32 s1, s3, s1
	s_cselect_b32 s0, s4, s0
	s_add_i32 s3, s1, 1
	s_cmp_ge_u32 s0, s2
	s_cselect_b32 s4, s3, s1
.LBB2_3:
	s_mov_b32 s0, s4
	s_mov_b32 s1, s5
	s_branch .LBB2_5
.LBB2_4:
                                        ; implicit-def: $sgpr4_sgpr5
	s_branch .LBB2_2
.LBB2_5:
.Lfunc_end2:
	.size	sdiv_i64, .Lfunc_end2-sdiv_i64
                                        ; -- End function
	.set sdiv_i64.num_vgpr, 2
	.set sdiv_i64.num_agpr, 0
	.set sdiv_i64.numbered_sgpr, 20
	.set sdiv_i64.num_named_barrier, 0
	.set sdiv_i64.private_seg_size, 0
	.set sdiv_i64.uses_vcc, 1
	.set sdiv_i64.uses_flat_scratch, 0
	.set sdiv_i64.has_dyn_sized_stack, 0
	.set sdiv_i64.has_recursion, 0
	.set sdiv_i64.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 656
; TotalNumSgprs: 22
; NumVgprs: 2
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 22
; NumVGPRsForWavesPerEU: 2
; Occupancy: 20
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 0
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 0
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 0
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 0
	.section	.AMDGPU.config,"",@progbits
	.long	47176
	.long	0
	.long	47180
	.long	0
	.long	47200
	.long	0
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	sdiv_i16_lanes                  ; -- Begin function sdiv_i16_lanes
	.p2align	2
	.type	sdiv_i16_lanes,@function
sdiv_i16_lanes:                         ; @sdiv_i16_lanes
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_cvt_f32_i32_sdwa v2, sext(v1) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0
	v_cvt_f32_i32_sdwa v4, sext(v0) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0
	v_xor_b32_sdwa v0, sext(v0), sext(v1) dst_sel:DWORD dst_unused:UNUSED_PAD src0_sel:WORD_0 src1_sel:WORD_0
	v_rcp_iflag_f32_e32 v3, v2
	v_ashrrev_i32_e32 v0, 30, v0
	v_or_b32_e32 v0, 1, v0
	v_mul_f32_e32 v3, v4, v3
	v_trunc_f32_e32 v1, v3
	v_mad_f32 v3, -v1, v2, v4
	v_cvt_i32_f32_e32 v1, v1
	v_cmp_ge_f32_e64 vcc_lo, |v3|, |v2|
	v_cndmask_b32_e32 v0, 0, v0, vcc_lo
	v_add_nc_u32_e32 v0, v1, v0
	s_setpc_b64 s[30:31]
.Lfunc_end3:
	.size	sdiv_i16_lanes, .Lfunc_end3-sdiv_i16_lanes
                                        ; -- End function
	.set sdiv_i16_lanes.num_vgpr, 5
	.set sdiv_i16_lanes.num_agpr, 0
	.set sdiv_i16_lanes.numbered_sgpr, 32
	.set sdiv_i16_lanes.num_named_barrier, 0
	.set sdiv_i16_lanes.private_seg_size, 0
	.set sdiv_i16_lanes.uses_vcc, 1
	.set sdiv_i16_lanes.uses_flat_scratch, 0
	.set sdiv_i16_lanes.has_dyn_sized_stack, 0
	.set sdiv_i16_lanes.has_recursion, 0
	.set sdiv_i16_lanes.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 80
; TotalNumSgprs: 34
; NumVgprs: 5
; ScratchSize: 0
; MemoryBound: 0
	.section	.AMDGPU.config,"",@progbits
	.long	47176
	.long	0
	.long	47180
	.long	0
	.long	47200
	.long	0
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	sdiv_i32_lanes                  ; -- Begin function sdiv_i32_lanes
	.p2align	2
	.type	sdiv_i32_lanes,@function
sdiv_i32_lanes:                         ; @sdiv_i32_lanes
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_sub_nc_u32_e32 v2, 0, v1
	v_sub_nc_u32_e32 v5, 0, v0
	v_max_i32_e32 v2, v2, v1
	v_max_i32_e32 v5, v5, v0
	v_xor_b32_e32 v0, v0, v1
	v_cvt_f32_u32_e32 v3, v2
	v_sub_nc_u32_e32 v4, 0, v2
	v_ashrrev_i32_e32 v0, 31, v0
	v_rcp_iflag_f32_e32 v3, v3
	v_mul_f32_e32 v3, 0x4f7ffffe, v3
	v_cvt_u32_f32_e32 v3, v3
	v_mul_lo_u32 v4, v4, v3
	v_mul_hi_u32 v4, v3, v4
	v_add_nc_u32_e32 v3, v3, v4
	v_mul_hi_u32 v3, v5, v3
	v_mul_lo_u32 v4, v3, v2
	v_sub_nc_u32_e32 v4, v5, v4
	v_add_nc_u32_e32 v5, 1, v3
	v_sub_nc_u32_e32 v6, v4, v2
	v_cmp_ge_u32_e32 vcc_lo, v4, v2
	v_cndmask_b32_e32 v3, v3, v5, vcc_lo
	v_cndmask_b32_e32 v1, v4, v6, vcc_lo
	v_add_nc_u32_e32 v4, 1, v3
	v_cmp_ge_u32_e32 vcc_lo, v1, v2
	v_cndmask_b32_e32 v1, v3, v4, vcc_lo
	v_xor_b32_e32 v1, v1, v0
	v_sub_nc_u32_e32 v0, v1, v0
	s_setpc_b64 s[30:31]
.Lfunc_end4:
	.size	sdiv_i32_lanes, .Lfunc_end4-sdiv_i32_lanes
                                        ; -- End function
	.set sdiv_i32_lanes.num_vgpr, 7
	.set sdiv_i32_lanes.num_agpr, 0
	.set sdiv_i32_lanes.numbered_sgpr, 32
	.set sdiv_i32_lanes.num_named_barrier, 0
	.set sdiv_i32_lanes.private_seg_size, 0
	.set sdiv_i32_lanes.uses_vcc, 1
	.set sdiv_i32_lanes.uses_flat_scratch, 0
	.set sdiv_i32_lanes.has_dyn_sized_stack, 0
	.set sdiv_i32_lanes.has_recursion, 0
	.set sdiv_i32_lanes.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 136
; TotalNumSgprs: 34
; NumVgprs: 7
; ScratchSize: 0
; MemoryBound: 0
	.section	.AMDGPU.config,"",@progbits
	.long	47176
	.long	0
	.long	47180
	.long	0
	.long	47200
	.long	0
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	sdiv_i64_lanes                  ; -- Begin function sdiv_i64_lanes
	.p2align	2
	.type	sdiv_i64_lanes,@function
sdiv_i64_lanes:                         ; @sdiv_i64_lanes
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_or_b32_e32 v5, v1, v3
	v_mov_b32_e32 v4, 0
	v_cmp_ne_u64_e32 vcc_lo, 0, v[4:5]
                                        ; implicit-def: $vgpr4_vgpr5
	s_and_saveexec_b32 s4, vcc_lo
	s_xor_b32 s5, exec_lo, s4
	s_cbranch_execz .LBB5_2
; %bb.1:
	v_ashrrev_i32_e32 v9, 31, v3
	v_add_co_u32 v2, vcc_lo, v2, v9
	v_add_co_ci_u32_e32 v3, vcc_lo, v3, v9, vcc_lo
	v_xor_b32_e32 v10, v2, v9
	v_xor_b32_e32 v11, v3, v9
	v_cvt_f32_u32_e32 v2, v10
	v_sub_co_u32 v12, vcc_lo, 0, v10
	v_cvt_f32_u32_e32 v3, v11
	v_sub_co_ci_u32_e32 v13, vcc_lo, 0, v11, vcc_lo
	v_madmk_f32 v2, v3, 0x4f800000, v2
	v_rcp_f32_e32 v2, v2
	v_mul_f32_e32 v2, 0x5f7ffffc, v2
	v_mul_f32_e32 v3, 0x2f800000, v2
	v_trunc_f32_e32 v3, v3
	v_madmk_f32 v2, v3, 0xcf800000, v2
	v_cvt_u32_f32_e32 v14, v3
	v_cvt_u32_f32_e32 v15, v2
	v_mul_lo_u32 v4, v12, v14
	v_mul_lo_u32 v5, v13, v15
	v_mad_u64_u32 v[2:3], s4, v12, v15, 0
	v_add3_u32 v7, v3, v4, v5
	v_mul_hi_u32 v16, v15, v2
	v_mad_u64_u32 v[5:6], s4, v14, v2, 0
	v_mad_u64_u32 v[3:4], s4, v15, v7, 0
	v_mad_u64_u32 v[7:8], s4, v14, v7, 0
	v_add_co_u32 v2, vcc_lo, v16, v3
	v_add_co_ci_u32_e32 v3, vcc_lo, 0, v4, vcc_lo
	v_add_co_u32 v2, vcc_lo, v2, v5
	v_add_co_ci_u32_e32 v2, vcc_lo, v3, v6, vcc_lo
	v_add_co_ci_u32_e32 v3, vcc_lo, 0, v8, vcc_lo
	v_add_co_u32 v2, vcc_lo, v2, v7
	v_add_co_ci_u32_e32 v3, vcc_lo, 0, v3, vcc_lo
	v_add_co_u32 v15, vcc_lo, v15, v2
	v_add_co_ci_u32_e32 v14, vcc_lo, v14, v3, vcc_lo
	v_mul_lo_u32 v4, v13, v15
	v_mad_u64_u32 v[2:3], s4, v12, v15, 0
	v_mul_lo_u32 v5, v12, v14
	v_mul_hi_u32 v12, v15, v2
	v_add3_u32 v7, v3, v5, v4
	v_mad_u64_u32 v[5:6], s4, v14, v2, 0
	v_mad_u64_u32 v[3:4], s4, v15, v7, 0
	v_mad_u64_u32 v[7:8], s4, v14, v7, 0
	v_add_co_u32 v2, vcc_lo, v12, v3
	v_add_co_ci_u32_e32 v3, vcc_lo, 0, v4, vcc_lo
	v_ashrrev_i32_e32 v12, 31, v1
	v_add_co_u32 v2, vcc_lo, v2, v5
	v_add_co_ci_u32_e32 v2, vcc_lo, v3, v6, vcc_lo
	v_add_co_ci_u32_e32 v3, vcc_lo, 0, v8, vcc_lo
	v_add_co_u32 v0, vcc_lo, v0, v12
	v_add_co_ci_u32_e32 v1, vcc_lo, v1, v12, vcc_lo
	v_add_co_u32 v2, vcc_lo, v2, v7
	v_add_co_ci_u32_e32 v3, vcc_lo, 0, v3, vcc_lo
	v_xor_b32_e32 v6, v0, v12
	v_add_co_u32 v2, vcc_lo, v15, v2
	v_add_co_ci_u32_e32 v4, vcc_lo, v14, v3, vcc_lo
	v_xor_b32_e32 v7, v1, v12
	v_mul_hi_u32 v8, v6, v2
	v_mad_u64_u32 v[0:1], s4, v6, v4, 0
	v_mad_u64_u32 v[2:3], s4, v7, v2, 0
	v_mad_u64_u32 v[4:5], s4, v7, v4, 0
	v_add_co_u32 v0, vcc_lo, v8, v0
	v_add_co_ci_u32_e32 v1, vcc_lo, 0, v1, vcc_lo
	v_add_co_u32 v0, vcc_lo, v0, v2
	v_add_co_ci_u32_e32 v0, vcc_lo, v1, v3, vcc_lo
	v_add_co_ci_u32_e32 v1, vcc_lo, 0, v5, vcc_lo
	v_add_co_u32 v2, vcc_lo, v0, v4
	v_add_co_ci_u32_e32 v3, vcc_lo, 0, v1, vcc_lo
	v_mul_lo_u32 v4, v11, v2
	v_mad_u64_u32 v[0:1], s4, v10, v2, 0
	v_mul_lo_u32 v5, v10, v3
	v_sub_co_u32 v0, vcc_lo, v6, v0
	v_add3_u32 v1, v1, v5, v4
	v_sub_nc_u32_e32 v4, v7, v1
	v_sub_co_ci_u32_e64 v4, s4, v4, v11, vcc_lo
	v_add_co_u32 v5, s4, v2, 2
	v_add_co_ci_u32_e64 v6, s4, 0, v3, s4
	v_sub_co_u32 v8, s4, v0, v10
	v_sub_co_ci_u32_e32 v1, vcc_lo, v7, v1, vcc_lo
	v_subrev_co_ci_u32_e64 v4, s4, 0, v4, s4
	v_cmp_ge_u32_e32 vcc_lo, v8, v10
	v_cndmask_b32_e64 v7, 0, -1, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v4, v11
	v_cndmask_b32_e64 v8, 0, -1, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v0, v10
	v_cndmask_b32_e64 v0, 0, -1, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v1, v11
	v_cndmask_b32_e64 v10, 0, -1, vcc_lo
	v_cmp_eq_u32_e32 vcc_lo, v4, v11
	v_cndmask_b32_e32 v4, v8, v7, vcc_lo
	v_add_co_u32 v7, vcc_lo, v2, 1
	v_add_co_ci_u32_e32 v8, vcc_lo, 0, v3, vcc_lo
	v_cmp_eq_u32_e32 vcc_lo, v1, v11
	v_cndmask_b32_e32 v0, v10, v0, vcc_lo
	v_cmp_ne_u32_e32 vcc_lo, 0, v4
	v_cmp_ne_u32_e64 s4, 0, v0
	v_cndmask_b32_e32 v0, v7, v5, vcc_lo
	v_cndmask_b32_e32 v1, v8, v6, vcc_lo
	v_xor_b32_e32 v5, v12, v9
	v_cndmask_b32_e64 v0, v2, v0, s4
	v_cndmask_b32_e64 v1, v3, v1, s4
                                        ; implicit-def: $vgpr2_vgpr3
	v_xor_b32_e32 v0, v0, v5
	v_xor_b32_e32 v1, v1, v5
	v_sub_co_u32 v4, vcc_lo, v0, v5
	v_sub_co_ci_u32_e32 v5, vcc_lo, v1, v5, vcc_lo
                                        ; implicit-def: $vgpr0_vgpr1
.LBB5_2:                                ; %Flow
	s_andn2_saveexec_b32 s4, s5
	s_cbranch_execz .LBB5_4
; %bb.3:
	v_cvt_f32_u32_e32 v1, v2
	v_sub_nc_u32_e32 v3, 0, v2
	v_mov_b32_e32 v5, 0
	v_rcp_iflag_f32_e32 v1, v1
	v_mul_f32_e32 v1, 0x4f7ffffe, v1
	v_cvt_u32_f32_e32 v1, v1
	v_mul_lo_u32 v3, v3, v1
	v_mul_hi_u32 v3, v1, v3
	v_add_nc_u32_e32 v1, v1, v3
	v_mul_hi_u32 v1, v0, v1
	v_mul_lo_u32 v3, v1, v2
	v_sub_nc_u32_e32 v0, v0, v3
	v_add_nc_u32_e32 v3, 1, v1
	v_sub_nc_u32_e32 v4, v0, v2
	v_cmp_ge_u32_e32 vcc_lo, v0, v2
	v_cndmask_b32_e32 v0, v0, v4, vcc_lo
	v_cndmask_b32_e32 v1, v1, v3, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v0, v2
	v_add_nc_u32_e32 v3, 1, v1
	v_cndmask_b32_e32 v4, v1, v3, vcc_lo
.LBB5_4:
	s_or_b32 exec_lo, exec_lo, s4
	v_mov_b32_e32 v0, v4
	v_mov_b32_e32 v1, v5
	s_setpc_b64 s[30:31]
.Lfunc_end5:
	.size	sdiv_i64_lanes, .Lfunc_end5-sdiv_i64_lanes
                                        ; -- End function
	.set sdiv_i64_lanes.num_vgpr, 17
	.set sdiv_i64_lanes.num_agpr, 0
	.set sdiv_i64_lanes.numbered_sgpr, 32
	.set sdiv_i64_lanes.num_named_barrier, 0
	.set sdiv_i64_lanes.private_seg_size, 0
	.set sdiv_i64_lanes.uses_vcc, 1
	.set sdiv_i64_lanes.uses_flat_scratch, 0
	.set sdiv_i64_lanes.has_dyn_sized_stack, 0
	.set sdiv_i64_lanes.has_recursion, 0
	.set sdiv_i64_lanes.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 812
; TotalNumSgprs: 34
; NumVgprs: 17
; ScratchSize: 0
; MemoryBound: 0
	.section	.AMDGPU.config,"",@progbits
	.long	47176
	.long	0
	.long	47180
	.long	0
	.long	47200
	.long	0
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	sdiv_i128_lanes                 ; -- Begin function sdiv_i128_lanes
	.p2align	2
	.type	sdiv_i128_lanes,@function
sdiv_i128_lanes:                        ; @sdiv_i128_lanes
; %bb.0:                                ; %_udiv-special-cases
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_sub_co_u32 v8, vcc_lo, 0, v0
	v_sub_co_ci_u32_e32 v9, vcc_lo, 0, v1, vcc_lo
	v_sub_co_ci_u32_e32 v10, vcc_lo, 0, v2, vcc_lo
	v_sub_co_ci_u32_e32 v11, vcc_lo, 0, v3, vcc_lo
	v_cmp_gt_i64_e64 s4, 0, v[6:7]
	v_sub_co_u32 v12, vcc_lo, 0, v4
	v_cmp_gt_i64_e64 s5, 0, v[2:3]
	v_sub_co_ci_u32_e32 v13, vcc_lo, 0, v5, vcc_lo
	v_sub_co_ci_u32_e32 v14, vcc_lo, 0, v6, vcc_lo
	v_cndmask_b32_e64 v17, v4, v12, s4
	v_cndmask_b32_e64 v0, v0, v8, s5
	v_cndmask_b32_e64 v16, v5, v13, s4
	v_cndmask_b32_e64 v4, v6, v14, s4
	v_sub_co_ci_u32_e32 v5, vcc_lo, 0, v7, vcc_lo
	v_ffbh_u32_e32 v6, v17
	v_cndmask_b32_e64 v1, v1, v9, s5
	v_cndmask_b32_e64 v8, v2, v10, s5
	v_ffbh_u32_e32 v2, v0
	v_ffbh_u32_e32 v12, v16
	v_add_nc_u32_e32 v6, 32, v6
	v_cndmask_b32_e64 v9, v3, v11, s5
	v_cndmask_b32_e64 v5, v7, v5, s4
	v_ffbh_u32_e32 v11, v4
	v_add_nc_u32_e32 v2, 32, v2
	v_ffbh_u32_e32 v13, v1
	v_min_u32_e32 v6, v6, v12
	v_ffbh_u32_e32 v12, v8
	v_add_nc_u32_e32 v10, 32, v11
	v_ffbh_u32_e32 v11, v5
	v_min_u32_e32 v2, v2, v13
	v_add_co_u32 v6, s4, v6, 64
	v_add_co_ci_u32_e64 v14, s4, 0, 0, s4
	v_min_u32_e32 v10, v10, v11
	v_add_nc_u32_e32 v11, 32, v12
	v_ffbh_u32_e32 v12, v9
	v_add_co_u32 v2, s4, v2, 64
	v_add_co_ci_u32_e64 v13, s4, 0, 0, s4
	v_cmp_ne_u64_e32 vcc_lo, 0, v[4:5]
	v_cmp_ne_u64_e64 s4, 0, v[8:9]
	v_min_u32_e32 v11, v11, v12
	v_ashrrev_i32_e32 v18, 31, v3
	v_or_b32_e32 v3, v16, v5
	v_or_b32_e32 v15, v1, v9
	v_cndmask_b32_e32 v6, v6, v10, vcc_lo
	v_cndmask_b32_e64 v2, v2, v11, s4
	v_cndmask_b32_e64 v14, v14, 0, vcc_lo
	v_cndmask_b32_e64 v10, v13, 0, s4
	v_mov_b32_e32 v11, 0
	v_ashrrev_i32_e32 v19, 31, v7
	v_sub_co_u32 v12, vcc_lo, v6, v2
	v_sub_co_ci_u32_e32 v13, vcc_lo, v14, v10, vcc_lo
	v_sub_co_ci_u32_e32 v10, vcc_lo, 0, v11, vcc_lo
	v_sub_co_ci_u32_e32 v11, vcc_lo, 0, v11, vcc_lo
	v_cmp_lt_u64_e32 vcc_lo, 0x7f, v[12:13]
	v_or_b32_e32 v2, v17, v4
	v_xor_b32_e32 v7, 0x7f, v12
	v_mov_b32_e32 v20, v18
	v_mov_b32_e32 v21, v19
	v_cndmask_b32_e64 v6, 0, 1, vcc_lo
	v_cmp_ne_u64_e32 vcc_lo, 0, v[10:11]
	v_cndmask_b32_e64 v14, 0, 1, vcc_lo
	v_cmp_eq_u64_e32 vcc_lo, 0, v[10:11]
	v_cndmask_b32_e32 v6, v14, v6, vcc_lo
	v_or_b32_e32 v14, v0, v8
	v_cmp_eq_u64_e32 vcc_lo, 0, v[2:3]
	v_or_b32_e32 v3, v13, v11
	v_or_b32_e32 v2, v7, v10
	v_and_b32_e32 v6, 1, v6
	v_cmp_eq_u64_e64 s4, 0, v[14:15]
	v_cmp_eq_u32_e64 s5, 1, v6
	s_or_b32 s4, vcc_lo, s4
	v_cmp_ne_u64_e32 vcc_lo, 0, v[2:3]
	s_or_b32 s4, s4, s5
	v_cndmask_b32_e64 v7, v9, 0, s4
	v_cndmask_b32_e64 v6, v8, 0, s4
	v_cndmask_b32_e64 v2, v1, 0, s4
	v_cndmask_b32_e64 v3, v0, 0, s4
	s_xor_b32 s4, s4, -1
	s_and_b32 s4, s4, vcc_lo
	s_and_saveexec_b32 s6, s4
	s_cbranch_execz .LBB6_6
; %bb.1:                                ; %udiv-bb1
	v_sub_nc_u32_e32 v26, 0x7f, v12
	v_add_co_u32 v22, vcc_lo, v12, 1
	v_sub_nc_u32_e32 v12, 63, v12
	v_add_co_ci_u32_e32 v23, vcc_lo, 0, v13, vcc_lo
	v_sub_nc_u32_e32 v6, 64, v26
	v_lshlrev_b64 v[2:3], v26, v[8:9]
	v_add_co_ci_u32_e32 v24, vcc_lo, 0, v10, vcc_lo
	v_lshlrev_b64 v[12:13], v12, v[0:1]
	v_lshrrev_b64 v[6:7], v6, v[0:1]
	v_add_co_ci_u32_e32 v25, vcc_lo, 0, v11, vcc_lo
	v_cmp_gt_u32_e32 vcc_lo, 64, v26
	v_lshlrev_b64 v[14:15], v26, v[0:1]
	v_cmp_eq_u32_e64 s4, 0, v26
	v_or_b32_e32 v7, v3, v7
	v_or_b32_e32 v6, v2, v6
	v_or_b32_e32 v2, v22, v24
	v_or_b32_e32 v3, v23, v25
	v_mov_b32_e32 v10, 0
	v_cndmask_b32_e32 v7, v13, v7, vcc_lo
	v_cndmask_b32_e32 v6, v12, v6, vcc_lo
	v_mov_b32_e32 v11, 0
	v_cmp_ne_u64_e64 s5, 0, v[2:3]
	v_cndmask_b32_e32 v3, 0, v15, vcc_lo
	v_cndmask_b32_e64 v7, v7, v9, s4
	v_cndmask_b32_e64 v6, v6, v8, s4
	v_cndmask_b32_e32 v2, 0, v14, vcc_lo
	s_and_saveexec_b32 s4, s5
	s_xor_b32 s7, exec_lo, s4
	s_cbranch_execz .LBB6_5
; %bb.2:                                ; %udiv-preheader
	v_sub_nc_u32_e32 v12, 64, v22
	v_lshrrev_b64 v[10:11], v22, v[0:1]
	v_subrev_nc_u32_e32 v27, 64, v22
	v_lshrrev_b64 v[14:15], v22, v[8:9]
	v_cmp_gt_u32_e64 s4, 64, v22
	v_lshlrev_b64 v[12:13], v12, v[8:9]
	v_add_co_u32 v26, vcc_lo, v17, -1
	v_lshrrev_b64 v[8:9], v27, v[8:9]
	v_cmp_eq_u32_e64 s5, 0, v22
	v_add_co_ci_u32_e32 v27, vcc_lo, -1, v16, vcc_lo
	v_or_b32_e32 v11, v11, v13
	v_or_b32_e32 v10, v10, v12
	v_add_co_ci_u32_e32 v28, vcc_lo, -1, v4, vcc_lo
	v_cndmask_b32_e64 v15, 0, v15, s4
	v_cndmask_b32_e64 v9, v9, v11, s4
	v_cndmask_b32_e64 v8, v8, v10, s4
	v_cndmask_b32_e64 v14, 0, v14, s4
	v_add_co_ci_u32_e32 v29, vcc_lo, -1, v5, vcc_lo
	v_cndmask_b32_e64 v13, v9, v1, s5
	v_cndmask_b32_e64 v12, v8, v0, s5
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v9, 0
	v_mov_b32_e32 v11, 0
	s_mov_b32 s4, 0
.LBB6_3:                                ; %udiv-do-while
                                        ; =>This Inner Loop Header: Depth=1
	v_lshlrev_b64 v[30:31], 1, v[12:13]
	v_lshrrev_b32_e32 v10, 31, v7
	v_lshlrev_b64 v[14:15], 1, v[14:15]
	v_lshrrev_b32_e32 v12, 31, v13
	v_lshlrev_b64 v[6:7], 1, v[6:7]
	v_or_b32_e32 v10, v30, v10
	v_or_b32_e32 v14, v14, v12
	v_or3_b32 v7, v7, 0, v1
	v_sub_co_u32 v12, vcc_lo, v26, v10
	v_sub_co_ci_u32_e32 v12, vcc_lo, v27, v31, vcc_lo
	v_sub_co_ci_u32_e32 v12, vcc_lo, v28, v14, vcc_lo
	v_sub_co_ci_u32_e32 v12, vcc_lo, v29, v15, vcc_lo
	v_ashrrev_i32_e32 v34, 31, v12
	v_and_b32_e32 v12, v34, v17
	v_and_b32_e32 v13, v34, v16
	v_and_b32_e32 v32, v34, v4
	v_and_b32_e32 v30, v34, v5
	v_sub_co_u32 v12, vcc_lo, v10, v12
	v_sub_co_ci_u32_e32 v13, vcc_lo, v31, v13, vcc_lo
	v_sub_co_ci_u32_e32 v14, vcc_lo, v14, v32, vcc_lo
	v_sub_co_ci_u32_e32 v15, vcc_lo, v15, v30, vcc_lo
	v_add_co_u32 v22, vcc_lo, v22, -1
	v_add_co_ci_u32_e32 v23, vcc_lo, -1, v23, vcc_lo
	v_add_co_ci_u32_e32 v24, vcc_lo, -1, v24, vcc_lo
	v_add_co_ci_u32_e32 v25, vcc_lo, -1, v25, vcc_lo
	v_lshlrev_b64 v[30:31], 1, v[2:3]
	v_or_b32_e32 v32, v22, v24
	v_lshrrev_b32_e32 v2, 31, v3
	v_or_b32_e32 v33, v23, v25
	v_and_b32_e32 v10, 1, v34
	v_or_b32_e32 v3, v9, v31
	v_or3_b32 v6, v6, v2, v0
	v_cmp_eq_u64_e32 vcc_lo, 0, v[32:33]
	v_or_b32_e32 v2, v8, v30
	v_mov_b32_e32 v8, v10
	v_mov_b32_e32 v9, v11
	s_or_b32 s4, vcc_lo, s4
	s_andn2_b32 exec_lo, exec_lo, s4
	s_cbranch_execnz .LBB6_3
; %bb.4:                                ; %Flow
	s_or_b32 exec_lo, exec_lo, s4
.LBB6_5:                                ; %Flow2
	s_or_b32 exec_lo, exec_lo, s7
	v_lshlrev_b64 v[6:7], 1, v[6:7]
	v_lshlrev_b64 v[0:1], 1, v[2:3]
	v_lshrrev_b32_e32 v2, 31, v3
	v_or_b32_e32 v6, v6, v2
	v_or_b32_e32 v2, v11, v1
	v_or_b32_e32 v3, v10, v0
.LBB6_6:                                ; %Flow3
	s_or_b32 exec_lo, exec_lo, s6
	v_xor_b32_e32 v4, v19, v18
	v_xor_b32_e32 v5, v21, v20
	v_xor_b32_e32 v0, v3, v4
	v_xor_b32_e32 v1, v2, v5
	v_xor_b32_e32 v2, v6, v4
	v_xor_b32_e32 v3, v7, v5
	v_sub_co_u32 v0, vcc_lo, v0, v4
	v_sub_co_ci_u32_e32 v1, vcc_lo, v1, v5, vcc_lo
	v_sub_co_ci_u32_e32 v2, vcc_lo, v2, v4, vcc_lo
	v_sub_co_ci_u32_e32 v3, vcc_lo, v3, v5, vcc_lo
	s_setpc_b64 s[30:31]
.Lfunc_end6:
	.size	sdiv_i128_lanes, .Lfunc_end6-sdiv_i128_lanes
                                        ; -- End function
	.set sdiv_i128_lanes.num_vgpr, 35
	.set sdiv_i128_lanes.num_agpr, 0
	.set sdiv_i128_lanes.numbered_sgpr, 32
	.set sdiv_i128_lanes.num_named_barrier, 0
	.set sdiv_i128_lanes.private_seg_size, 0
	.set sdiv_i128_lanes.uses_vcc, 1
	.set sdiv_i128_lanes.uses_flat_scratch, 0
	.set sdiv_i128_lanes.has_dyn_sized_stack, 0
	.set sdiv_i128_lanes.has_recursion, 0
	.set sdiv_i128_lanes.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 1060
; TotalNumSgprs: 34
; NumVgprs: 35
; ScratchSize: 0
; MemoryBound: 0
	.section	.AMDGPU.config,"",@progbits
	.long	47176
	.long	3769565184
	.long	47180
	.long	5008
	.long	47200
	.long	0
	.long	4
	.long	0
	.long	8
	.long	0
	.text
	.globl	sdiv_i32_arrays                 ; -- Begin function sdiv_i32_arrays
	.p2align	8
	.type	sdiv_i32_arrays,@function
sdiv_i32_arrays:                        ; @sdiv_i32_arrays
; %bb.0:
	s_load_dwordx2 s[0:1], s[4:5], 0x34
	v_lshlrev_b32_e32 v0, 2, v0
	s_waitcnt lgkmcnt(0)
	global_load_dword v1, v0, s[0:1]
	s_waitcnt_depctr depctr_vm_vsrc(0)
	s_load_dwordx4 s[0:3], s[4:5], 0x24
	s_waitcnt lgkmcnt(0)
	global_load_dword v2, v0, s[2:3]
	s_waitcnt vmcnt(1)
	v_sub_nc_u32_e32 v3, 0, v1
	v_max_i32_e32 v3, v3, v1
	v_cvt_f32_u32_e32 v4, v3
	v_sub_nc_u32_e32 v5, 0, v3
	v_rcp_iflag_f32_e32 v4, v4
	s_waitcnt vmcnt(0)
	v_sub_nc_u32_e32 v6, 0, v2
	v_xor_b32_e32 v1, v2, v1
	v_mul_f32_e32 v4, 0x4f7ffffe, v4
	v_max_i32_e32 v6, v6, v2
	v_ashrrev_i32_e32 v1, 31, v1
	v_cvt_u32_f32_e32 v4, v4
	v_mul_lo_u32 v5, v5, v4
	v_mul_hi_u32 v5, v4, v5
	v_add_nc_u32_e32 v4, v4, v5
	v_mul_hi_u32 v4, v6, v4
	v_mul_lo_u32 v5, v4, v3
	v_sub_nc_u32_e32 v5, v6, v5
	v_add_nc_u32_e32 v6, 1, v4
	v_sub_nc_u32_e32 v7, v5, v3
	v_cmp_ge_u32_e32 vcc_lo, v5, v3
	v_cndmask_b32_e32 v4, v4, v6, vcc_lo
	v_cndmask_b32_e32 v2, v5, v7, vcc_lo
	v_add_nc_u32_e32 v5, 1, v4
	v_cmp_ge_u32_e32 vcc_lo, v2, v3
	v_cndmask_b32_e32 v2, v4, v5, vcc_lo
	v_xor_b32_e32 v2, v2, v1
	v_sub_nc_u32_e32 v1, v2, v1
	global_store_dword v0, v1, s[0:1]
	s_endpgm
.Lfunc_end7:
	.size	sdiv_i32_arrays, .Lfunc_end7-sdiv_i32_arrays
                                        ; -- End function
	.set sdiv_i32_arrays.num_vgpr, 8
	.set sdiv_i32_arrays.num_agpr, 0
	.set sdiv_i32_arrays.numbered_sgpr, 6
	.set sdiv_i32_arrays.num_named_barrier, 0
	.set sdiv_i32_arrays.private_seg_size, 0
	.set sdiv_i32_arrays.uses_vcc, 1
	.set sdiv_i32_arrays.uses_flat_scratch, 0
	.set sdiv_i32_arrays.has_dyn_sized_stack, 0
	.set sdiv_i32_arrays.has_recursion, 0
	.set sdiv_i32_arrays.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 196
; TotalNumSgprs: 8
; NumVgprs: 8
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 8
; NumVGPRsForWavesPerEU: 8
; Occupancy: 20
; WaveLimiterHint : 0
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 8
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 1
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 2
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 35
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 32
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.amd_amdgpu_isa "amdgcn----gfx1010"
