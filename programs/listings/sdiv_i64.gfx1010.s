	.amdgcn_target "amdgcn-amd-amdhsa--gfx1010"
	.amdhsa_code_object_version 6
	.text
	.globl	sdiv_i64                        ; -- Begin function sdiv_i64
	.p2align	8
	.type	sdiv_i64,@function
sdiv_i64:                               ; @sdiv_i64
; %bb.0:
	s_load_dwordx8 s[12:19], s[8:9], 0x0
	s_waitcnt lgkmcnt(0)
	s_ashr_i32 s2, s17, 31
	s_ashr_i32 s4, s19, 31
	s_add_u32 s0, s16, s2
	s_addc_u32 s1, s17, s2
	s_add_u32 s6, s18, s4
	s_mov_b32 s5, s4
	s_addc_u32 s7, s19, s4
	s_mov_b32 s3, s2
	s_xor_b64 s[6:7], s[6:7], s[4:5]
	s_xor_b64 s[0:1], s[0:1], s[2:3]
	v_cvt_f32_u32_e32 v0, s7
	v_cvt_f32_u32_e32 v1, s6
	s_sub_u32 s8, 0, s6
	v_mul_f32_e32 v0, 0x4f800000, v0
	v_add_f32_e32 v0, v0, v1
	v_rcp_iflag_f32_e32 v0, v0
	v_mul_f32_e32 v0, 0x5f7ffffc, v0
	v_mul_f32_e32 v1, 0x2f800000, v0
	v_trunc_f32_e32 v2, v1
	v_mul_f32_e32 v1, 0xcf800000, v2
	v_cvt_u32_f32_e32 v4, v2
	v_add_f32_e32 v0, v1, v0
	v_cvt_u32_f32_e32 v3, v0
	v_mad_u64_u32 v[0:1], s9, s8, v3, 0
	v_mad_u64_u32 v[1:2], s9, s8, v4, v[1:2]
	s_subb_u32 s9, 0, s7
	v_mul_hi_u32 v6, v4, v0
	s_xor_b64 s[4:5], s[2:3], s[4:5]
	v_mad_u64_u32 v[1:2], s10, s9, v3, v[1:2]
	v_mul_lo_u32 v2, v4, v0
	v_mul_hi_u32 v0, v3, v0
	v_mul_lo_u32 v5, v3, v1
	v_mul_lo_u32 v7, v4, v1
	v_mul_hi_u32 v8, v3, v1
	v_mul_hi_u32 v1, v4, v1
	v_add_co_u32 v2, s10, v2, v5
	v_cndmask_b32_e64 v5, 0, 1, s10
	v_add_co_u32 v6, s10, v7, v6
	v_cndmask_b32_e64 v7, 0, 1, s10
	v_add_co_u32 v0, s10, v2, v0
	v_cndmask_b32_e64 v0, 0, 1, s10
	v_add_co_u32 v2, s10, v6, v8
	v_cndmask_b32_e64 v6, 0, 1, s10
	v_add_nc_u32_e32 v0, v5, v0
	v_add_nc_u32_e32 v5, v7, v6
	v_add_co_u32 v0, s10, v2, v0
	v_cndmask_b32_e64 v2, 0, 1, s10
	v_add_co_u32 v3, vcc_lo, v3, v0
	v_add3_u32 v1, v5, v2, v1
	v_add_co_ci_u32_e32 v4, vcc_lo, v4, v1, vcc_lo
	v_mad_u64_u32 v[0:1], s10, s8, v3, 0
	v_mad_u64_u32 v[1:2], s8, s8, v4, v[1:2]
	v_mul_hi_u32 v6, v4, v0
	v_mad_u64_u32 v[1:2], s8, s9, v3, v[1:2]
	v_mul_lo_u32 v2, v4, v0
	v_mul_hi_u32 v0, v3, v0
	v_mul_lo_u32 v5, v3, v1
	v_mul_lo_u32 v7, v4, v1
	v_mul_hi_u32 v8, v3, v1
	v_mul_hi_u32 v1, v4, v1
	v_add_co_u32 v2, s8, v2, v5
	v_cndmask_b32_e64 v5, 0, 1, s8
	v_add_co_u32 v6, s8, v7, v6
	v_cndmask_b32_e64 v7, 0, 1, s8
	v_add_co_u32 v0, s8, v2, v0
	v_cndmask_b32_e64 v0, 0, 1, s8
	v_add_co_u32 v2, s8, v6, v8
	v_cndmask_b32_e64 v6, 0, 1, s8
	v_add_nc_u32_e32 v0, v5, v0
	v_add_nc_u32_e32 v5, v7, v6
	v_add_co_u32 v0, s8, v2, v0
	v_cndmask_b32_e64 v2, 0, 1, s8
	v_add_co_u32 v0, vcc_lo, v3, v0
	v_add3_u32 v1, v5, v2, v1
	v_mul_lo_u32 v2, s1, v0
	v_add_co_ci_u32_e32 v1, vcc_lo, v4, v1, vcc_lo
	v_mul_hi_u32 v4, s0, v0
	v_mul_hi_u32 v0, s1, v0
	v_mul_lo_u32 v3, s0, v1
	v_mul_lo_u32 v5, s1, v1
	v_add_co_u32 v2, s8, v2, v3
	v_mul_hi_u32 v3, s0, v1
	v_cndmask_b32_e64 v6, 0, 1, s8
	v_add_co_u32 v2, s8, v2, v4
	v_cndmask_b32_e64 v2, 0, 1, s8
	v_add_co_u32 v0, s8, v5, v0
	v_cndmask_b32_e64 v4, 0, 1, s8
	v_mul_hi_u32 v5, s1, v1
	v_add_nc_u32_e32 v2, v6, v2
	v_add_co_u32 v0, s8, v0, v3
	v_cndmask_b32_e64 v3, 0, 1, s8
	v_add_co_u32 v6, s8, v0, v2
	v_add_nc_u32_e32 v2, v4, v3
	v_cndmask_b32_e64 v3, 0, 1, s8
	v_mad_u64_u32 v[0:1], s8, s6, v6, 0
	v_add3_u32 v3, v2, v3, v5
	v_mad_u64_u32 v[1:2], s8, s6, v3, v[1:2]
	v_mad_u64_u32 v[1:2], s8, s7, v6, v[1:2]
	v_add_co_u32 v2, vcc_lo, v6, 1
	v_add_co_ci_u32_e32 v4, vcc_lo, 0, v3, vcc_lo
	v_sub_co_u32 v0, vcc_lo, s0, v0
	v_sub_nc_u32_e32 v5, s1, v1
	v_sub_co_ci_u32_e64 v1, s0, s1, v1, vcc_lo
	v_subrev_co_ci_u32_e32 v5, vcc_lo, s7, v5, vcc_lo
	v_cmp_le_u32_e32 vcc_lo, s6, v0
	v_cndmask_b32_e64 v7, 0, -1, vcc_lo
	v_sub_co_u32 v8, vcc_lo, v0, s6
	v_subrev_co_ci_u32_e64 v9, s0, 0, v5, vcc_lo
	v_cmp_le_u32_e64 s0, s7, v1
	v_subrev_co_ci_u32_e32 v5, vcc_lo, s7, v5, vcc_lo
	v_cndmask_b32_e64 v10, 0, -1, s0
	v_cmp_le_u32_e64 s0, s6, v8
	v_cndmask_b32_e64 v11, 0, -1, s0
	v_cmp_le_u32_e64 s0, s7, v9
	v_cndmask_b32_e64 v12, 0, -1, s0
	v_add_co_u32 v13, s0, v2, 1
	v_add_co_ci_u32_e64 v14, s0, 0, v4, s0
	v_cmp_eq_u32_e64 s0, s7, v9
	v_cndmask_b32_e64 v11, v12, v11, s0
	v_cmp_eq_u32_e64 s0, s7, v1
	v_cmp_ne_u32_e32 vcc_lo, 0, v11
	v_cndmask_b32_e64 v7, v10, v7, s0
	v_sub_co_u32 v10, s0, v8, s6
	v_subrev_co_ci_u32_e64 v5, s0, 0, v5, s0
	v_cndmask_b32_e32 v2, v2, v13, vcc_lo
	v_cmp_ne_u32_e64 s0, 0, v7
	v_cndmask_b32_e32 v4, v4, v14, vcc_lo
	v_cndmask_b32_e32 v7, v8, v10, vcc_lo
	v_cndmask_b32_e32 v5, v9, v5, vcc_lo
	v_cndmask_b32_e64 v2, v6, v2, s0
	v_cndmask_b32_e64 v3, v3, v4, s0
	v_cndmask_b32_e64 v0, v0, v7, s0
	v_cndmask_b32_e64 v1, v1, v5, s0
	v_mov_b32_e32 v4, 0
	v_xor_b32_e32 v2, s4, v2
	v_xor_b32_e32 v3, s5, v3
	v_xor_b32_e32 v5, s2, v0
	v_xor_b32_e32 v6, s2, v1
	v_sub_co_u32 v0, vcc_lo, v2, s4
	v_subrev_co_ci_u32_e32 v1, vcc_lo, s5, v3, vcc_lo
	v_sub_co_u32 v2, vcc_lo, v5, s2
	v_subrev_co_ci_u32_e32 v3, vcc_lo, s2, v6, vcc_lo
	global_store_dwordx2 v4, v[0:1], s[12:13]
	global_store_dwordx2 v4, v[2:3], s[14:15]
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
		.amdhsa_wavefront_size32 1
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
		.amdhsa_workgroup_processor_mode 1
		.amdhsa_memory_ordered 1
		.amdhsa_forward_progress 1
		.amdhsa_shared_vgpr_count 0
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
; codeLenInByte = 984
; TotalNumSgprs: 22
; NumVgprs: 15
; ScratchSize: 0
; MemoryBound: 1
; FloatMode: 240
; IeeeMode: 1
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 1
; NumSGPRsForWavesPerEU: 22
; NumVGPRsForWavesPerEU: 15
; Occupancy: 20
; WaveLimiterHint : 1
; COMPUTE_PGM_RSRC2:SCRATCH_EN: 0
; COMPUTE_PGM_RSRC2:USER_SGPR: 14
; COMPUTE_PGM_RSRC2:TRAP_HANDLER: 0
; COMPUTE_PGM_RSRC2:TGID_X_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Y_EN: 1
; COMPUTE_PGM_RSRC2:TGID_Z_EN: 1
; COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: 2
	.text
	.p2alignl 6, 3214868480
	.fill 48, 4, 3214868480
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.text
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
    .sgpr_count:     22
    .sgpr_spill_count: 0
    .symbol:         sdiv_i64.kd
    .uses_dynamic_stack: false
    .vgpr_count:     15
    .vgpr_spill_count: 0
    .wavefront_size: 32
    .workgroup_processor_mode: 1
amdhsa.target:   amdgcn-amd-amdhsa--gfx1010
amdhsa.version:
  - 1
  - 2
...

	.end_amdgpu_metadata
