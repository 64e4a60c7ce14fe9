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
	.globl	quotient                        ; -- Begin function quotient
	.p2align	2
	.type	quotient,@function
quotient:                               ; @quotient
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_or_b32_e32 v5, v1, v3
	v_mov_b32_e32 v4, 0
	v_cmp_ne_u64_e32 vcc_lo, 0, v[4:5]
                                        ; implicit-def: $vgpr4_vgpr5
	s_and_saveexec_b32 s4, vcc_lo
	s_xor_b32 s5, exec_lo, s4
	s_cbranch_execz .LBB0_2
; %bb.1:
	v_cvt_f32_u32_e32 v4, v2
	v_cvt_f32_u32_e32 v5, v3
	v_sub_co_u32 v11, vcc_lo, 0, v2
	v_sub_co_ci_u32_e32 v12, vcc_lo, 0, v3, vcc_lo
	v_madmk_f32 v4, v5, 0x4f800000, v4
	v_rcp_f32_e32 v4, v4
	v_mul_f32_e32 v4, 0x5f7ffffc, v4
	v_mul_f32_e32 v5, 0x2f800000, v4
	v_trunc_f32_e32 v5, v5
	v_madmk_f32 v4, v5, 0xcf800000, v4
	v_cvt_u32_f32_e32 v13, v5
	v_cvt_u32_f32_e32 v14, v4
	v_mul_lo_u32 v6, v11, v13
	v_mul_lo_u32 v7, v12, v14
	v_mad_u64_u32 v[4:5], s4, v11, v14, 0
	v_add3_u32 v9, v5, v6, v7
	v_mul_hi_u32 v15, v14, v4
	v_mad_u64_u32 v[7:8], s4, v13, v4, 0
	v_mad_u64_u32 v[5:6], s4, v14, v9, 0
	v_mad_u64_u32 v[9:10], s4, v13, v9, 0
	v_add_co_u32 v4, vcc_lo, v15, v5
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v6, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v7
	v_add_co_ci_u32_e32 v4, vcc_lo, v5, v8, vcc_lo
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v10, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v9
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v5, vcc_lo
	v_add_co_u32 v14, vcc_lo, v14, v4
	v_add_co_ci_u32_e32 v13, vcc_lo, v13, v5, vcc_lo
	v_mul_lo_u32 v6, v12, v14
	v_mad_u64_u32 v[4:5], s4, v11, v14, 0
	v_mul_lo_u32 v7, v11, v13
	v_mul_hi_u32 v11, v14, v4
	v_add3_u32 v9, v5, v7, v6
	v_mad_u64_u32 v[7:8], s4, v13, v4, 0
	v_mad_u64_u32 v[5:6], s4, v14, v9, 0
	v_mad_u64_u32 v[9:10], s4, v13, v9, 0
	v_add_co_u32 v4, vcc_lo, v11, v5
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v6, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v7
	v_add_co_ci_u32_e32 v4, vcc_lo, v5, v8, vcc_lo
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v10, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v9
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v5, vcc_lo
	v_add_co_u32 v6, vcc_lo, v14, v4
	v_add_co_ci_u32_e32 v8, vcc_lo, v13, v5, vcc_lo
	v_mul_hi_u32 v10, v0, v6
	v_mad_u64_u32 v[6:7], s4, v1, v6, 0
	v_mad_u64_u32 v[4:5], s4, v0, v8, 0
	v_mad_u64_u32 v[8:9], s4, v1, v8, 0
	v_add_co_u32 v4, vcc_lo, v10, v4
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v5, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v6
	v_add_co_ci_u32_e32 v4, vcc_lo, v5, v7, vcc_lo
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v9, vcc_lo
	v_add_co_u32 v6, vcc_lo, v4, v8
	v_add_co_ci_u32_e32 v7, vcc_lo, 0, v5, vcc_lo
	v_mul_lo_u32 v8, v3, v6
	v_mad_u64_u32 v[4:5], s4, v2, v6, 0
	v_mul_lo_u32 v9, v2, v7
	v_sub_co_u32 v0, vcc_lo, v0, v4
	v_add3_u32 v5, v5, v9, v8
	v_sub_nc_u32_e32 v8, v1, v5
	v_sub_co_ci_u32_e64 v4, s4, v8, v3, vcc_lo
	v_add_co_u32 v8, s4, v6, 2
	v_add_co_ci_u32_e64 v9, s4, 0, v7, s4
	v_sub_co_u32 v10, s4, v0, v2
	v_sub_co_ci_u32_e32 v1, vcc_lo, v1, v5, vcc_lo
	v_subrev_co_ci_u32_e64 v4, s4, 0, v4, s4
	v_cmp_ge_u32_e32 vcc_lo, v10, v2
	v_cmp_eq_u32_e64 s4, v1, v3
	v_cndmask_b32_e64 v5, 0, -1, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v4, v3
	v_cndmask_b32_e64 v10, 0, -1, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v0, v2
	v_cndmask_b32_e64 v0, 0, -1, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v1, v3
	v_cndmask_b32_e64 v2, 0, -1, vcc_lo
	v_cmp_eq_u32_e32 vcc_lo, v4, v3
	v_cndmask_b32_e64 v0, v2, v0, s4
	v_cndmask_b32_e32 v4, v10, v5, vcc_lo
	v_add_co_u32 v5, vcc_lo, v6, 1
	v_add_co_ci_u32_e32 v10, vcc_lo, 0, v7, vcc_lo
	v_cmp_ne_u32_e32 vcc_lo, 0, v4
	v_cndmask_b32_e32 v1, v10, v9, vcc_lo
	v_cndmask_b32_e32 v2, v5, v8, vcc_lo
	v_cmp_ne_u32_e32 vcc_lo, 0, v0
	v_cndmask_b32_e32 v5, v7, v1, vcc_lo
	v_cndmask_b32_e32 v4, v6, v2, vcc_lo
                                        ; implicit-def: $vgpr2_vgpr3
                                        ; implicit-def: $vgpr0_vgpr1
.LBB0_2:                                ; %Flow
	s_andn2_saveexec_b32 s4, s5
	s_cbranch_execz .LBB0_4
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
.LBB0_4:
	s_or_b32 exec_lo, exec_lo, s4
	v_mov_b32_e32 v0, v4
	v_mov_b32_e32 v1, v5
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	quotient, .Lfunc_end0-quotient
                                        ; -- End function
	.set quotient.num_vgpr, 16
	.set quotient.num_agpr, 0
	.set quotient.numbered_sgpr, 32
	.set quotient.num_named_barrier, 0
	.set quotient.private_seg_size, 0
	.set quotient.uses_vcc, 1
	.set quotient.uses_flat_scratch, 0
	.set quotient.has_dyn_sized_stack, 0
	.set quotient.has_recursion, 0
	.set quotient.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 736
; TotalNumSgprs: 34
; NumVgprs: 16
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
	.globl	remainder                       ; -- Begin function remainder
	.p2align	2
	.type	remainder,@function
remainder:                              ; @remainder
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_or_b32_e32 v5, v1, v3
	v_mov_b32_e32 v4, 0
	v_cmp_ne_u64_e32 vcc_lo, 0, v[4:5]
                                        ; implicit-def: $vgpr4_vgpr5
	s_and_saveexec_b32 s4, vcc_lo
	s_xor_b32 s5, exec_lo, s4
	s_cbranch_execz .LBB1_2
; %bb.1:
	v_cvt_f32_u32_e32 v4, v2
	v_cvt_f32_u32_e32 v5, v3
	v_sub_co_u32 v11, vcc_lo, 0, v2
	v_sub_co_ci_u32_e32 v12, vcc_lo, 0, v3, vcc_lo
	v_madmk_f32 v4, v5, 0x4f800000, v4
	v_rcp_f32_e32 v4, v4
	v_mul_f32_e32 v4, 0x5f7ffffc, v4
	v_mul_f32_e32 v5, 0x2f800000, v4
	v_trunc_f32_e32 v5, v5
	v_madmk_f32 v4, v5, 0xcf800000, v4
	v_cvt_u32_f32_e32 v13, v5
	v_cvt_u32_f32_e32 v14, v4
	v_mul_lo_u32 v6, v11, v13
	v_mul_lo_u32 v7, v12, v14
	v_mad_u64_u32 v[4:5], s4, v11, v14, 0
	v_add3_u32 v9, v5, v6, v7
	v_mul_hi_u32 v15, v14, v4
	v_mad_u64_u32 v[7:8], s4, v13, v4, 0
	v_mad_u64_u32 v[5:6], s4, v14, v9, 0
	v_mad_u64_u32 v[9:10], s4, v13, v9, 0
	v_add_co_u32 v4, vcc_lo, v15, v5
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v6, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v7
	v_add_co_ci_u32_e32 v4, vcc_lo, v5, v8, vcc_lo
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v10, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v9
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v5, vcc_lo
	v_add_co_u32 v14, vcc_lo, v14, v4
	v_add_co_ci_u32_e32 v13, vcc_lo, v13, v5, vcc_lo
	v_mul_lo_u32 v6, v12, v14
	v_mad_u64_u32 v[4:5], s4, v11, v14, 0
	v_mul_lo_u32 v7, v11, v13
	v_mul_hi_u32 v11, v14, v4
	v_add3_u32 v9, v5, v7, v6
	v_mad_u64_u32 v[7:8], s4, v13, v4, 0
	v_mad_u64_u32 v[5:6], s4, v14, v9, 0
	v_mad_u64_u32 v[9:10], s4, v13, v9, 0
	v_add_co_u32 v4, vcc_lo, v11, v5
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v6, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v7
	v_add_co_ci_u32_e32 v4, vcc_lo, v5, v8, vcc_lo
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v10, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v9
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v5, vcc_lo
	v_add_co_u32 v6, vcc_lo, v14, v4
	v_add_co_ci_u32_e32 v8, vcc_lo, v13, v5, vcc_lo
	v_mul_hi_u32 v10, v0, v6
	v_mad_u64_u32 v[6:7], s4, v1, v6, 0
	v_mad_u64_u32 v[4:5], s4, v0, v8, 0
	v_mad_u64_u32 v[8:9], s4, v1, v8, 0
	v_add_co_u32 v4, vcc_lo, v10, v4
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v5, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v6
	v_add_co_ci_u32_e32 v4, vcc_lo, v5, v7, vcc_lo
	v_add_co_ci_u32_e32 v5, vcc_lo, 0, v9, vcc_lo
	v_add_co_u32 v4, vcc_lo, v4, v8
	v_add_co_ci_u32_e32 v6, vcc_lo, 0, v5, vcc_lo
	v_mul_lo_u32 v7, v3, v4
	v_mad_u64_u32 v[4:5], s4, v2, v4, 0
	v_mul_lo_u32 v6, v2, v6
	v_sub_co_u32 v0, vcc_lo, v0, v4
	v_add3_u32 v5, v5, v6, v7
	v_sub_nc_u32_e32 v6, v1, v5
	v_sub_co_ci_u32_e64 v4, s4, v6, v3, vcc_lo
	v_sub_co_ci_u32_e32 v1, vcc_lo, v1, v5, vcc_lo
	v_sub_co_u32 v5, vcc_lo, v0, v2
	v_subrev_co_ci_u32_e64 v6, s4, 0, v4, vcc_lo
	v_cmp_ge_u32_e64 s4, v0, v2
	v_sub_co_ci_u32_e32 v4, vcc_lo, v4, v3, vcc_lo
	v_cmp_ge_u32_e32 vcc_lo, v1, v3
	v_cndmask_b32_e64 v7, 0, -1, s4
	v_cmp_ge_u32_e64 s4, v5, v2
	v_cndmask_b32_e64 v10, 0, -1, vcc_lo
	v_cmp_eq_u32_e32 vcc_lo, v6, v3
	v_cndmask_b32_e64 v8, 0, -1, s4
	v_cmp_ge_u32_e64 s4, v6, v3
	v_cndmask_b32_e64 v9, 0, -1, s4
	v_cmp_eq_u32_e64 s4, v1, v3
	v_cndmask_b32_e32 v8, v9, v8, vcc_lo
	v_sub_co_u32 v2, vcc_lo, v5, v2
	v_subrev_co_ci_u32_e32 v4, vcc_lo, 0, v4, vcc_lo
	v_cmp_ne_u32_e32 vcc_lo, 0, v8
	v_cndmask_b32_e64 v3, v10, v7, s4
	v_cndmask_b32_e32 v4, v6, v4, vcc_lo
	v_cndmask_b32_e32 v2, v5, v2, vcc_lo
	v_cmp_ne_u32_e32 vcc_lo, 0, v3
	v_cndmask_b32_e32 v5, v1, v4, vcc_lo
	v_cndmask_b32_e32 v4, v0, v2, vcc_lo
                                        ; implicit-def: $vgpr2_vgpr3
                                        ; implicit-def: $vgpr0_vgpr1
.LBB1_2:                                ; %Flow
	s_andn2_saveexec_b32 s4, s5
	s_cbranch_execz .LBB1_4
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
	v_mul_lo_u32 v1, v1, v2
	v_sub_nc_u32_e32 v0, v0, v1
	v_sub_nc_u32_e32 v1, v0, v2
	v_cmp_ge_u32_e32 vcc_lo, v0, v2
	v_cndmask_b32_e32 v0, v0, v1, vcc_lo
	v_sub_nc_u32_e32 v1, v0, v2
	v_cmp_ge_u32_e32 vcc_lo, v0, v2
	v_cndmask_b32_e32 v4, v0, v1, vcc_lo
.LBB1_4:
	s_or_b32 exec_lo, exec_lo, s4
	v_mov_b32_e32 v0, v4
	v_mov_b32_e32 v1, v5
	s_setpc_b64 s[30:31]
.Lfunc_end1:
	.size	remainder, .Lfunc_end1-remainder
                                        ; -- End function
	.set remainder.num_vgpr, 16
	.set remainder.num_agpr, 0
	.set remainder.numbered_sgpr, 32
	.set remainder.num_named_barrier, 0
	.set remainder.private_seg_size, 0
	.set remainder.uses_vcc, 1
	.set remainder.uses_flat_scratch, 0
	.set remainder.has_dyn_sized_stack, 0
	.set remainder.has_recursion, 0
	.set remainder.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 728
; TotalNumSgprs: 34
; NumVgprs: 16
; ScratchSize: 0
; MemoryBound: 0
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 16
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 32
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.amd_amdgpu_isa "amdgcn----gfx1010"
