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
; %bb.0:                                ; %_udiv-special-cases
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_ffbh_u32_e32 v4, v2
	v_ffbh_u32_e32 v5, v0
	v_ffbh_u32_e32 v6, v3
	v_ffbh_u32_e32 v7, v1
	v_cmp_eq_u64_e32 vcc_lo, 0, v[2:3]
	v_add_nc_u32_e32 v4, 32, v4
	v_add_nc_u32_e32 v5, 32, v5
	v_min_u32_e32 v11, v4, v6
	v_min_u32_e32 v12, v5, v7
	v_sub_co_u32 v9, s4, v11, v12
	v_sub_co_ci_u32_e64 v10, s4, 0, 0, s4
	v_cmp_eq_u64_e64 s4, 0, v[0:1]
	v_cmp_lt_u64_e64 s5, 63, v[9:10]
	s_or_b32 s4, vcc_lo, s4
	v_cmp_ne_u64_e32 vcc_lo, 63, v[9:10]
	s_or_b32 s4, s4, s5
	v_cndmask_b32_e64 v4, v1, 0, s4
	v_cndmask_b32_e64 v5, v0, 0, s4
	s_xor_b32 s4, s4, -1
	s_and_b32 s4, s4, vcc_lo
	s_and_saveexec_b32 s5, s4
	s_cbranch_execz .LBB0_6
; %bb.1:                                ; %udiv-bb1
	v_sub_nc_u32_e32 v4, 63, v9
	v_mov_b32_e32 v5, 0
	v_mov_b32_e32 v6, 0
	v_lshlrev_b64 v[7:8], v4, v[0:1]
	v_add_co_u32 v4, vcc_lo, v9, 1
	v_add_co_ci_u32_e32 v9, vcc_lo, 0, v10, vcc_lo
	s_xor_b32 s4, vcc_lo, -1
	s_and_saveexec_b32 s6, s4
	s_xor_b32 s6, exec_lo, s6
	s_cbranch_execz .LBB0_5
; %bb.2:                                ; %udiv-preheader
	v_lshrrev_b64 v[9:10], v4, v[0:1]
	v_not_b32_e32 v0, v11
	v_add_co_u32 v4, vcc_lo, v2, -1
	v_add_co_ci_u32_e32 v11, vcc_lo, -1, v3, vcc_lo
	v_add_co_u32 v12, s4, v0, v12
	v_mov_b32_e32 v0, 0
	v_add_co_ci_u32_e64 v13, s4, -1, 0, s4
	v_mov_b32_e32 v1, 0
	v_mov_b32_e32 v6, 0
	s_mov_b32 s7, 0
.LBB0_3:                                ; %udiv-do-while
                                        ; =>This Inner Loop Header: Depth=1
	v_lshlrev_b64 v[9:10], 1, v[9:10]
	v_lshrrev_b32_e32 v5, 31, v8
	v_lshlrev_b64 v[7:8], 1, v[7:8]
	v_or_b32_e32 v9, v9, v5
	v_or_b32_e32 v8, v1, v8
	v_or_b32_e32 v7, v0, v7
	v_sub_co_u32 v5, vcc_lo, v4, v9
	v_sub_co_ci_u32_e32 v5, vcc_lo, v11, v10, vcc_lo
	v_add_co_u32 v12, vcc_lo, v12, 1
	v_add_co_ci_u32_e32 v13, vcc_lo, 0, v13, vcc_lo
	v_ashrrev_i32_e32 v5, 31, v5
	s_or_b32 s7, vcc_lo, s7
	v_and_b32_e32 v1, v5, v2
	v_and_b32_e32 v0, v5, v3
	v_and_b32_e32 v5, 1, v5
	v_sub_co_u32 v9, s4, v9, v1
	v_sub_co_ci_u32_e64 v10, s4, v10, v0, s4
	v_mov_b32_e32 v0, v5
	v_mov_b32_e32 v1, v6
	s_andn2_b32 exec_lo, exec_lo, s7
	s_cbranch_execnz .LBB0_3
; %bb.4:                                ; %Flow
	s_or_b32 exec_lo, exec_lo, s7
.LBB0_5:                                ; %Flow4
	s_or_b32 exec_lo, exec_lo, s6
	v_lshlrev_b64 v[0:1], 1, v[7:8]
	v_or_b32_e32 v4, v6, v1
	v_or_b32_e32 v5, v5, v0
.LBB0_6:                                ; %Flow5
	s_or_b32 exec_lo, exec_lo, s5
	v_mov_b32_e32 v0, v5
	v_mov_b32_e32 v1, v4
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	quotient, .Lfunc_end0-quotient
                                        ; -- End function
	.set quotient.num_vgpr, 14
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
; codeLenInByte = 380
; TotalNumSgprs: 34
; NumVgprs: 14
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
; %bb.0:                                ; %_udiv-special-cases
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_ffbh_u32_e32 v4, v2
	v_ffbh_u32_e32 v5, v0
	v_ffbh_u32_e32 v6, v3
	v_ffbh_u32_e32 v7, v1
	v_cmp_eq_u64_e32 vcc_lo, 0, v[2:3]
	v_add_nc_u32_e32 v4, 32, v4
	v_add_nc_u32_e32 v5, 32, v5
	v_min_u32_e32 v12, v4, v6
	v_min_u32_e32 v14, v5, v7
	v_sub_co_u32 v8, s4, v12, v14
	v_sub_co_ci_u32_e64 v9, s4, 0, 0, s4
	v_cmp_eq_u64_e64 s4, 0, v[0:1]
	v_cmp_lt_u64_e64 s5, 63, v[8:9]
	s_or_b32 s4, vcc_lo, s4
	v_cmp_ne_u64_e32 vcc_lo, 63, v[8:9]
	s_or_b32 s4, s4, s5
	v_cndmask_b32_e64 v5, v1, 0, s4
	v_cndmask_b32_e64 v4, v0, 0, s4
	s_xor_b32 s4, s4, -1
	s_and_b32 s4, s4, vcc_lo
	s_and_saveexec_b32 s5, s4
	s_cbranch_execz .LBB1_6
; %bb.1:                                ; %udiv-bb1
	v_sub_nc_u32_e32 v6, 63, v8
	v_mov_b32_e32 v4, 0
	v_add_co_u32 v8, vcc_lo, v8, 1
	v_mov_b32_e32 v5, 0
	v_lshlrev_b64 v[6:7], v6, v[0:1]
	v_add_co_ci_u32_e32 v9, vcc_lo, 0, v9, vcc_lo
	s_xor_b32 s4, vcc_lo, -1
	s_and_saveexec_b32 s6, s4
	s_xor_b32 s6, exec_lo, s6
	s_cbranch_execz .LBB1_5
; %bb.2:                                ; %udiv-preheader
	v_not_b32_e32 v4, v12
	v_add_co_u32 v12, vcc_lo, v2, -1
	v_lshrrev_b64 v[10:11], v8, v[0:1]
	v_mov_b32_e32 v8, 0
	v_add_co_u32 v14, s4, v4, v14
	v_add_co_ci_u32_e32 v13, vcc_lo, -1, v3, vcc_lo
	v_add_co_ci_u32_e64 v15, s4, -1, 0, s4
	v_mov_b32_e32 v9, 0
	v_mov_b32_e32 v5, 0
	s_mov_b32 s7, 0
.LBB1_3:                                ; %udiv-do-while
                                        ; =>This Inner Loop Header: Depth=1
	v_lshlrev_b64 v[10:11], 1, v[10:11]
	v_lshrrev_b32_e32 v4, 31, v7
	v_lshlrev_b64 v[6:7], 1, v[6:7]
	v_or_b32_e32 v10, v10, v4
	v_or_b32_e32 v7, v9, v7
	v_or_b32_e32 v6, v8, v6
	v_sub_co_u32 v4, vcc_lo, v12, v10
	v_sub_co_ci_u32_e32 v4, vcc_lo, v13, v11, vcc_lo
	v_add_co_u32 v14, vcc_lo, v14, 1
	v_add_co_ci_u32_e32 v15, vcc_lo, 0, v15, vcc_lo
	v_ashrrev_i32_e32 v4, 31, v4
	s_or_b32 s7, vcc_lo, s7
	v_and_b32_e32 v9, v4, v2
	v_and_b32_e32 v8, v4, v3
	v_and_b32_e32 v4, 1, v4
	v_sub_co_u32 v10, s4, v10, v9
	v_sub_co_ci_u32_e64 v11, s4, v11, v8, s4
	v_mov_b32_e32 v9, v5
	v_mov_b32_e32 v8, v4
	s_andn2_b32 exec_lo, exec_lo, s7
	s_cbranch_execnz .LBB1_3
; %bb.4:                                ; %Flow
	s_or_b32 exec_lo, exec_lo, s7
.LBB1_5:                                ; %Flow4
	s_or_b32 exec_lo, exec_lo, s6
	v_lshlrev_b64 v[6:7], 1, v[6:7]
	v_or_b32_e32 v5, v5, v7
	v_or_b32_e32 v4, v4, v6
.LBB1_6:                                ; %Flow5
	s_or_b32 exec_lo, exec_lo, s5
	v_mul_lo_u32 v6, v3, v4
	v_mul_lo_u32 v5, v2, v5
	v_mad_u64_u32 v[2:3], s4, v2, v4, 0
	v_add3_u32 v3, v3, v5, v6
	v_sub_co_u32 v0, vcc_lo, v0, v2
	v_sub_co_ci_u32_e32 v1, vcc_lo, v1, v3, vcc_lo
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
; codeLenInByte = 416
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
