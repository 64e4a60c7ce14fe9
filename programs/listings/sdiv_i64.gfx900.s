	.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
	.amdhsa_code_object_version 6
	.text
	.globl	sdiv_i64                        ; -- Begin function sdiv_i64
	.p2align	8
	.type	sdiv_i64,@function
sdiv_i64:                               ; @sdiv_i64
; %bb.0:
	s_load_dwordx8 s[12:19], s[8:9], 0x0
	v_mov_b32_e32 v9, 0
	s_waitcnt lgkmcnt(0)
	s_ashr_i32 s2, s17, 31
	s_ashr_i32 s4, s19, 31
	s_add_u32 s0, s16, s2
	s_addc_u32 s1, s17, s2
	s_add_u32 s6, s18, s4
	s_mov_b32 s5, s4
	s_addc_u32 s7, s19, s4
	s_xor_b64 s[6:7], s[6:7], s[4:5]
	v_cvt_f32_u32_e32 v0, s7
	v_cvt_f32_u32_e32 v1, s6
	s_mov_b32 s3, s2
	s_xor_b64 s[8:9], s[0:1], s[2:3]
	v_mul_f32_e32 v0, 0x4f800000, v0
	v_add_f32_e32 v0, v0, v1
	v_rcp_iflag_f32_e32 v0, v0
	s_sub_u32 s10, 0, s6
	s_subb_u32 s11, 0, s7
	v_mul_f32_e32 v0, 0x5f7ffffc, v0
	v_mul_f32_e32 v1, 0x2f800000, v0
	v_trunc_f32_e32 v1, v1
	v_mul_f32_e32 v2, 0xcf800000, v1
	v_add_f32_e32 v0, v2, v0
	v_cvt_u32_f32_e32 v6, v0
	v_cvt_u32_f32_e32 v7, v1
	v_mad_u64_u32 v[0:1], s[0:1], s10, v6, 0
	v_mad_u64_u32 v[2:3], s[0:1], s10, v7, v[1:2]
	v_mul_lo_u32 v1, v7, v0
	v_mad_u64_u32 v[4:5], s[0:1], s11, v6, v[2:3]
	v_mul_hi_u32 v2, v6, v0
	v_mul_hi_u32 v0, v7, v0
	v_mul_lo_u32 v3, v6, v4
	v_mul_lo_u32 v5, v7, v4
	v_mul_hi_u32 v8, v6, v4
	v_add_co_u32_e32 v1, vcc, v1, v3
	v_cndmask_b32_e64 v3, 0, 1, vcc
	v_add_co_u32_e32 v0, vcc, v5, v0
	v_cndmask_b32_e64 v5, 0, 1, vcc
	v_add_co_u32_e32 v1, vcc, v1, v2
	v_cndmask_b32_e64 v1, 0, 1, vcc
	v_add_u32_e32 v1, v3, v1
	v_mul_hi_u32 v3, v7, v4
	v_add_co_u32_e32 v0, vcc, v0, v8
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_add_co_u32_e32 v0, vcc, v0, v1
	v_add_u32_e32 v2, v5, v2
	v_cndmask_b32_e64 v1, 0, 1, vcc
	v_add3_u32 v1, v2, v1, v3
	v_add_co_u32_e32 v6, vcc, v6, v0
	v_addc_co_u32_e32 v7, vcc, v7, v1, vcc
	v_mad_u64_u32 v[0:1], s[0:1], s10, v6, 0
	v_mad_u64_u32 v[2:3], s[0:1], s10, v7, v[1:2]
	v_mul_lo_u32 v1, v7, v0
	v_mad_u64_u32 v[4:5], s[0:1], s11, v6, v[2:3]
	v_mul_hi_u32 v3, v6, v0
	v_mul_hi_u32 v0, v7, v0
	v_mul_lo_u32 v2, v6, v4
	v_add_co_u32_e32 v1, vcc, v1, v2
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_add_co_u32_e32 v1, vcc, v1, v3
	v_cndmask_b32_e64 v1, 0, 1, vcc
	v_mul_lo_u32 v3, v7, v4
	v_add_u32_e32 v1, v2, v1
	v_mul_hi_u32 v2, v6, v4
	v_add_co_u32_e32 v0, vcc, v3, v0
	v_cndmask_b32_e64 v3, 0, 1, vcc
	v_add_co_u32_e32 v0, vcc, v0, v2
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_add_u32_e32 v2, v3, v2
	v_mul_hi_u32 v3, v7, v4
	v_add_co_u32_e32 v0, vcc, v0, v1
	v_cndmask_b32_e64 v1, 0, 1, vcc
	v_add3_u32 v1, v2, v1, v3
	v_add_co_u32_e32 v0, vcc, v6, v0
	v_addc_co_u32_e32 v1, vcc, v7, v1, vcc
	v_mul_lo_u32 v2, s9, v0
	v_mul_lo_u32 v3, s8, v1
	v_mul_hi_u32 v4, s8, v0
	v_mul_hi_u32 v0, s9, v0
	v_mul_hi_u32 v5, s9, v1
	v_add_co_u32_e32 v2, vcc, v2, v3
	v_cndmask_b32_e64 v3, 0, 1, vcc
	v_add_co_u32_e32 v2, vcc, v2, v4
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_mul_lo_u32 v4, s9, v1
	v_add_u32_e32 v2, v3, v2
	v_mul_hi_u32 v3, s8, v1
	v_mov_b32_e32 v6, s7
	v_add_co_u32_e32 v0, vcc, v4, v0
	v_cndmask_b32_e64 v4, 0, 1, vcc
	v_add_co_u32_e32 v0, vcc, v0, v3
	v_cndmask_b32_e64 v3, 0, 1, vcc
	v_add_co_u32_e32 v7, vcc, v0, v2
	v_mad_u64_u32 v[0:1], s[0:1], s6, v7, 0
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_add_u32_e32 v3, v4, v3
	v_add3_u32 v8, v3, v2, v5
	v_mad_u64_u32 v[2:3], s[0:1], s6, v8, v[1:2]
	v_mov_b32_e32 v1, s9
	v_sub_co_u32_e32 v0, vcc, s8, v0
	v_mad_u64_u32 v[4:5], s[0:1], s7, v7, v[2:3]
	v_subb_co_u32_e64 v1, s[0:1], v1, v4, vcc
	v_cmp_le_u32_e64 s[0:1], s7, v1
	v_sub_u32_e32 v2, s9, v4
	v_cndmask_b32_e64 v3, 0, -1, s[0:1]
	v_cmp_le_u32_e64 s[0:1], s6, v0
	v_cndmask_b32_e64 v4, 0, -1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], s7, v1
	v_subb_co_u32_e32 v2, vcc, v2, v6, vcc
	v_cndmask_b32_e64 v3, v3, v4, s[0:1]
	v_subrev_co_u32_e32 v4, vcc, s6, v0
	v_subbrev_co_u32_e64 v5, s[0:1], 0, v2, vcc
	v_add_co_u32_e64 v10, s[0:1], 1, v7
	v_addc_co_u32_e64 v11, s[0:1], 0, v8, s[0:1]
	v_cmp_le_u32_e64 s[0:1], s7, v5
	v_cndmask_b32_e64 v12, 0, -1, s[0:1]
	v_cmp_le_u32_e64 s[0:1], s6, v4
	v_subb_co_u32_e32 v2, vcc, v2, v6, vcc
	v_cndmask_b32_e64 v13, 0, -1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], s7, v5
	v_subrev_co_u32_e32 v6, vcc, s6, v4
	v_cndmask_b32_e64 v12, v12, v13, s[0:1]
	v_add_co_u32_e64 v13, s[0:1], 1, v10
	v_subbrev_co_u32_e32 v2, vcc, 0, v2, vcc
	v_addc_co_u32_e64 v14, s[0:1], 0, v11, s[0:1]
	v_cmp_ne_u32_e32 vcc, 0, v12
	v_cndmask_b32_e32 v10, v10, v13, vcc
	v_cndmask_b32_e32 v11, v11, v14, vcc
	v_cmp_ne_u32_e64 s[0:1], 0, v3
	v_cndmask_b32_e32 v4, v4, v6, vcc
	v_cndmask_b32_e32 v2, v5, v2, vcc
	v_cndmask_b32_e64 v3, v7, v10, s[0:1]
	v_cndmask_b32_e64 v7, v8, v11, s[0:1]
	v_cndmask_b32_e64 v4, v0, v4, s[0:1]
	v_cndmask_b32_e64 v2, v1, v2, s[0:1]
	s_xor_b64 s[0:1], s[2:3], s[4:5]
	v_xor_b32_e32 v0, s0, v3
	v_xor_b32_e32 v1, s1, v7
	v_mov_b32_e32 v3, s1
	v_subrev_co_u32_e32 v0, vcc, s0, v0
	v_subb_co_u32_e32 v1, vcc, v1, v3, vcc
	v_xor_b32_e32 v3, s2, v4
	v_xor_b32_e32 v4, s2, v2
	v_mov_b32_e32 v5, s2
	v_subrev_co_u32_e32 v2, vcc, s2, v3
	v_subb_co_u32_e32 v3, vcc, v4, v5, vcc
	global_store_dwordx2 v9, v[0:1], s[12:13]
	global_store_dwordx2 v9, v[2:3], s[14:15]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel sdiv_i64
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 32
		.amdhsa_user_sgpr_count 14
		.amdhsa_user_sgpr_private_segment_buffer 1
		.amdhsa_user_sgpr_dispatch_ptr 1
		.amdhsa_user_sgpr_queue_ptr 1
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 1
		.amdhsa_user_sgpr_flat_scratch_init 1
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_system_sgpr_private_segment_wavefront_offset 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 1
		.amdhsa_system_sgpr_workgroup_id_z 1
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 2
		.amdhsa_next_free_vgpr 15
		.amdhsa_next_free_sgpr 20
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_exception_fp_ieee_invalid_op 0
		.amdhsa_exception_fp_denorm_src 0
		.amdhsa_exception_fp_ieee_div_zero 0
		.amdhsa_exception_fp_ieee_overflow 0
		.amdhsa_exception_fp_ieee_underflow 0
		.amdhsa_exception_fp_ieee_inexact 0
		.amdhsa_exception_int_div_zero 0
	.end_amdhsa_kernel
	.text
.Lfunc_end0:
	.size	sdiv_i64, .Lfunc_end0-sdiv_i64
                                        ; -- End function
	.set sdiv_i64.num_vgpr, 15
	.set sdiv_i64.num_agpr, 0
	.set sdiv_i64.numbered_sgpr, 20
	.set sdiv_i64.num_named_barrier, 0
	.set sdiv_i64.private_seg_size, 0
	.set sdiv_i64.uses_vcc, 1
	.set sdiv_i64.uses_flat_scratch, 1
	.set sdiv_i64.has_dyn_sized_stack, 0
	.set sdiv_i64.has_recursion, 0
	.set sdiv_i64.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 916
; TotalNumSgprs: 26
; NumVgprs: 15
; ScratchSize: 0
; MemoryBound: 1
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 3
; VGPRBlocks: 3
; NumSGPRsForWavesPerEU: 26
; NumVGPRsForWavesPerEU: 15
; Occupancy: 10
; WaveLimiterHint : 1
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 14
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 1
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 2
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.amdgpu_metadata
---
amdhsa.kernels:
  - .args:
      - .address_space:  global
        .name:           quotient
        .offset:         0
        .size:           8
        .value_kind:     global_buffer
      - .address_space:  global
        .name:           remainder
        .offset:         8
        .size:           8
        .value_kind:     global_buffer
      - .name:           a
        .offset:         16
        .size:           8
        .value_kind:     by_value
      - .name:           b
        .offset:         24
        .size:           8
        .value_kind:     by_value
    .group_segment_fixed_size: 0
    .kernarg_segment_align: 8
    .kernarg_segment_size: 32
    .max_flat_workgroup_size: 1024
    .name:           sdiv_i64
    .private_segment_fixed_size: 0
    .sgpr_count:     26
    .sgpr_spill_count: 0
    .symbol:         sdiv_i64.kd
    .uses_dynamic_stack: false
    .vgpr_count:     15
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx900
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
