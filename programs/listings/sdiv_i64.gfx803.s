	.amdgcn_target "amdgcn-amd-amdhsa--gfx803"
	.amdhsa_code_object_version 6
	.text
	.globl	sdiv_i64                        ; -- Begin function sdiv_i64
	.p2align	8
	.type	sdiv_i64,@function
sdiv_i64:                               ; @sdiv_i64
; %bb.0:
	s_load_dwordx8 s[4:11], s[8:9], 0x0
	s_add_i32 s12, s12, s17
	s_lshr_b32 flat_scratch_hi, s12, 8
	s_mov_b32 flat_scratch_lo, s13
	s_waitcnt lgkmcnt(0)
	s_ashr_i32 s2, s9, 31
	s_ashr_i32 s12, s11, 31
	s_add_u32 s0, s8, s2
	s_addc_u32 s1, s9, s2
	s_add_u32 s8, s10, s12
	s_mov_b32 s13, s12
	s_addc_u32 s9, s11, s12
	s_xor_b64 s[8:9], s[8:9], s[12:13]
	v_cvt_f32_u32_e32 v0, s9
	v_cvt_f32_u32_e32 v1, s8
	s_mov_b32 s3, s2
	s_xor_b64 s[10:11], s[0:1], s[2:3]
	v_mul_f32_e32 v0, 0x4f800000, v0
	v_add_f32_e32 v0, v0, v1
	v_rcp_iflag_f32_e32 v0, v0
	s_sub_u32 s14, 0, s8
	s_subb_u32 s15, 0, s9
	v_mul_f32_e32 v0, 0x5f7ffffc, v0
	v_mul_f32_e32 v1, 0x2f800000, v0
	v_trunc_f32_e32 v1, v1
	v_mul_f32_e32 v2, 0xcf800000, v1
	v_add_f32_e32 v0, v2, v0
	v_cvt_u32_f32_e32 v6, v0
	v_cvt_u32_f32_e32 v7, v1
	v_mad_u64_u32 v[0:1], s[0:1], s14, v6, 0
	v_mad_u64_u32 v[2:3], s[0:1], s14, v7, v[1:2]
	v_mul_lo_u32 v1, v7, v0
	v_mad_u64_u32 v[4:5], s[0:1], s15, v6, v[2:3]
	v_mul_hi_u32 v2, v6, v0
	v_mul_hi_u32 v0, v7, v0
	v_mul_lo_u32 v3, v6, v4
	v_mul_lo_u32 v5, v7, v4
	v_mul_hi_u32 v8, v6, v4
	v_add_u32_e32 v1, vcc, v1, v3
	v_cndmask_b32_e64 v3, 0, 1, vcc
	v_add_u32_e32 v0, vcc, v5, v0
	v_cndmask_b32_e64 v5, 0, 1, vcc
	v_add_u32_e32 v1, vcc, v1, v2
	v_cndmask_b32_e64 v1, 0, 1, vcc
	v_add_u32_e32 v1, vcc, v3, v1
	v_add_u32_e32 v0, vcc, v0, v8
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_add_u32_e32 v2, vcc, v5, v2
	v_mul_hi_u32 v3, v7, v4
	v_add_u32_e32 v0, vcc, v0, v1
	v_cndmask_b32_e64 v1, 0, 1, vcc
	v_add_u32_e32 v1, vcc, v2, v1
	v_add_u32_e32 v1, vcc, v3, v1
	v_add_u32_e32 v6, vcc, v6, v0
	v_addc_u32_e32 v7, vcc, v7, v1, vcc
	v_mad_u64_u32 v[0:1], s[0:1], s14, v6, 0
	v_mov_b32_e32 v8, s11
	v_mad_u64_u32 v[2:3], s[0:1], s14, v7, v[1:2]
	v_mul_lo_u32 v1, v7, v0
	v_mad_u64_u32 v[4:5], s[0:1], s15, v6, v[2:3]
	v_mul_hi_u32 v3, v6, v0
	v_mul_hi_u32 v0, v7, v0
	v_mul_lo_u32 v2, v6, v4
	v_add_u32_e32 v1, vcc, v1, v2
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_add_u32_e32 v1, vcc, v1, v3
	v_cndmask_b32_e64 v1, 0, 1, vcc
	v_mul_lo_u32 v3, v7, v4
	v_add_u32_e32 v1, vcc, v2, v1
	v_mul_hi_u32 v2, v6, v4
	v_add_u32_e32 v0, vcc, v3, v0
	v_cndmask_b32_e64 v3, 0, 1, vcc
	v_add_u32_e32 v0, vcc, v0, v2
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_add_u32_e32 v2, vcc, v3, v2
	v_mul_hi_u32 v3, v7, v4
	v_add_u32_e32 v0, vcc, v0, v1
	v_cndmask_b32_e64 v1, 0, 1, vcc
	v_add_u32_e32 v1, vcc, v2, v1
	v_add_u32_e32 v1, vcc, v3, v1
	v_add_u32_e32 v0, vcc, v6, v0
	v_addc_u32_e32 v1, vcc, v7, v1, vcc
	v_mul_lo_u32 v2, s11, v0
	v_mul_lo_u32 v3, s10, v1
	v_mul_hi_u32 v4, s10, v0
	v_mul_hi_u32 v0, s11, v0
	v_add_u32_e32 v2, vcc, v2, v3
	v_cndmask_b32_e64 v3, 0, 1, vcc
	v_add_u32_e32 v2, vcc, v2, v4
	v_cndmask_b32_e64 v2, 0, 1, vcc
	v_mul_lo_u32 v4, s11, v1
	v_add_u32_e32 v2, vcc, v3, v2
	v_mul_hi_u32 v3, s10, v1
	v_add_u32_e32 v0, vcc, v4, v0
	v_cndmask_b32_e64 v4, 0, 1, vcc
	v_add_u32_e32 v0, vcc, v0, v3
	v_cndmask_b32_e64 v3, 0, 1, vcc
	v_add_u32_e32 v3, vcc, v4, v3
	v_add_u32_e32 v6, vcc, v0, v2
	v_cndmask_b32_e64 v0, 0, 1, vcc
	v_add_u32_e32 v2, vcc, v3, v0
	v_mul_hi_u32 v3, s11, v1
	v_mad_u64_u32 v[0:1], s[0:1], s8, v6, 0
	v_add_u32_e32 v7, vcc, v3, v2
	v_mad_u64_u32 v[2:3], s[0:1], s8, v7, v[1:2]
	v_sub_u32_e32 v0, vcc, s10, v0
	v_mad_u64_u32 v[4:5], s[0:1], s9, v6, v[2:3]
	v_mov_b32_e32 v1, s9
	v_subb_u32_e64 v2, s[0:1], v8, v4, vcc
	v_sub_u32_e64 v3, s[0:1], s11, v4
	v_cmp_le_u32_e64 s[0:1], s9, v2
	v_cndmask_b32_e64 v4, 0, -1, s[0:1]
	v_cmp_le_u32_e64 s[0:1], s8, v0
	v_cndmask_b32_e64 v5, 0, -1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], s9, v2
	v_subb_u32_e32 v3, vcc, v3, v1, vcc
	v_cndmask_b32_e64 v4, v4, v5, s[0:1]
	v_subrev_u32_e32 v5, vcc, s8, v0
	v_subbrev_u32_e64 v8, s[0:1], 0, v3, vcc
	v_add_u32_e64 v9, s[0:1], 1, v6
	v_addc_u32_e64 v10, s[0:1], 0, v7, s[0:1]
	v_cmp_le_u32_e64 s[0:1], s9, v8
	v_cndmask_b32_e64 v11, 0, -1, s[0:1]
	v_cmp_le_u32_e64 s[0:1], s8, v5
	v_subb_u32_e32 v1, vcc, v3, v1, vcc
	v_cndmask_b32_e64 v12, 0, -1, s[0:1]
	v_cmp_eq_u32_e64 s[0:1], s9, v8
	v_subrev_u32_e32 v3, vcc, s8, v5
	v_cndmask_b32_e64 v11, v11, v12, s[0:1]
	v_add_u32_e64 v12, s[0:1], 1, v9
	v_subbrev_u32_e32 v1, vcc, 0, v1, vcc
	v_addc_u32_e64 v13, s[0:1], 0, v10, s[0:1]
	v_cmp_ne_u32_e32 vcc, 0, v11
	v_cndmask_b32_e32 v9, v9, v12, vcc
	v_cndmask_b32_e32 v10, v10, v13, vcc
	v_cmp_ne_u32_e64 s[0:1], 0, v4
	v_cndmask_b32_e32 v3, v5, v3, vcc
	v_cndmask_b32_e32 v1, v8, v1, vcc
	v_cndmask_b32_e64 v4, v6, v9, s[0:1]
	v_cndmask_b32_e64 v6, v7, v10, s[0:1]
	v_cndmask_b32_e64 v3, v0, v3, s[0:1]
	v_cndmask_b32_e64 v2, v2, v1, s[0:1]
	s_xor_b64 s[0:1], s[2:3], s[12:13]
	v_xor_b32_e32 v0, s0, v4
	v_xor_b32_e32 v1, s1, v6
	v_mov_b32_e32 v4, s1
	v_subrev_u32_e32 v0, vcc, s0, v0
	v_subb_u32_e32 v1, vcc, v1, v4, vcc
	v_xor_b32_e32 v3, s2, v3
	v_xor_b32_e32 v4, s2, v2
	v_mov_b32_e32 v5, s2
	v_subrev_u32_e32 v2, vcc, s2, v3
	v_subb_u32_e32 v3, vcc, v4, v5, vcc
	v_mov_b32_e32 v4, s4
	v_mov_b32_e32 v5, s5
	flat_store_dwordx2 v[4:5], v[0:1]
	v_mov_b32_e32 v0, s6
	v_mov_b32_e32 v1, s7
	flat_store_dwordx2 v[0:1], v[2:3]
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
		.amdhsa_next_free_vgpr 14
		.amdhsa_next_free_sgpr 18
		.amdhsa_reserve_vcc 1
		.amdhsa_reserve_flat_scratch 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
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
	.set sdiv_i64.num_vgpr, 14
	.set sdiv_i64.num_agpr, 0
	.set sdiv_i64.numbered_sgpr, 18
	.set sdiv_i64.num_named_barrier, 0
	.set sdiv_i64.private_seg_size, 0
	.set sdiv_i64.uses_vcc, 1
	.set sdiv_i64.uses_flat_scratch, 1
	.set sdiv_i64.has_dyn_sized_stack, 0
	.set sdiv_i64.has_recursion, 0
	.set sdiv_i64.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 944
; TotalNumSgprs: 24
; NumVgprs: 14
; ScratchSize: 0
; MemoryBound: 1
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 2
; VGPRBlocks: 3
; NumSGPRsForWavesPerEU: 24
; NumVGPRsForWavesPerEU: 14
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
    .sgpr_count:     24
    .sgpr_spill_count: 0
    .symbol:         sdiv_i64.kd
    .uses_dynamic_stack: false
    .vgpr_count:     14
    .vgpr_spill_count: 0
    .wavefront_size: 64
amdhsa.target:   amdgcn-amd-amdhsa--gfx803
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
