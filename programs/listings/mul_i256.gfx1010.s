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
	.globl	mul_i256                        ; -- Begin function mul_i256
	.p2align	8
	.type	mul_i256,@function
mul_i256:                               ; @mul_i256
; %bb.0:
	s_mul_i32 s17, s0, s10
	s_mul_i32 s19, s1, s9
	s_mul_hi_u32 s18, s0, s10
	s_mul_hi_u32 s20, s1, s9
	s_add_u32 s17, s19, s17
	s_addc_u32 s18, s20, s18
	s_mul_i32 s20, s2, s8
	s_mul_hi_u32 s21, s2, s8
	s_cselect_b32 s19, 1, 0
	s_add_u32 s17, s20, s17
	s_mul_hi_u32 s16, s0, s8
	s_addc_u32 s18, s21, s18
	s_mul_i32 s21, s0, s9
	s_mul_hi_u32 s22, s0, s9
	s_cselect_b32 s20, 1, 0
	s_add_u32 s16, s21, s16
	s_addc_u32 s17, s22, s17
	s_mul_i32 s22, s1, s8
	s_mul_hi_u32 s23, s1, s8
	s_cselect_b32 s21, 1, 0
	s_add_u32 s16, s22, s16
	s_addc_u32 s17, s23, s17
	s_mul_i32 s23, s0, s12
	s_mul_i32 s25, s1, s11
	s_mul_hi_u32 s24, s0, s12
	s_mul_hi_u32 s26, s1, s11
	s_cselect_b32 s22, 1, 0
	s_add_u32 s23, s25, s23
	s_addc_u32 s24, s26, s24
	s_mul_i32 s26, s2, s10
	s_mul_hi_u32 s27, s2, s10
	s_cselect_b32 s25, 1, 0
	s_add_u32 s23, s26, s23
	s_addc_u32 s24, s27, s24
	s_mul_i32 s27, s3, s9
	s_mul_hi_u32 s28, s3, s9
	s_cselect_b32 s26, 1, 0
	s_add_u32 s23, s27, s23
	s_addc_u32 s24, s28, s24
	s_mul_i32 s28, s4, s8
	s_mul_hi_u32 s29, s4, s8
	s_cselect_b32 s27, 1, 0
	s_add_u32 s23, s28, s23
	s_addc_u32 s24, s29, s24
	s_mul_i32 s29, s0, s11
	s_mul_hi_u32 s30, s0, s11
	s_cselect_b32 s28, 1, 0
	s_add_u32 s18, s29, s18
	s_addc_u32 s23, s30, s23
	s_mul_i32 s30, s1, s10
	s_mul_hi_u32 s31, s1, s10
	s_cselect_b32 s29, 1, 0
	s_add_u32 s18, s30, s18
	s_addc_u32 s23, s31, s23
	s_mul_i32 s31, s2, s9
	s_mul_hi_u32 s33, s2, s9
	s_cselect_b32 s30, 1, 0
	s_add_u32 s18, s31, s18
	s_addc_u32 s23, s33, s23
	s_mul_i32 s33, s3, s8
	s_mul_hi_u32 s34, s3, s8
	s_cselect_b32 s31, 1, 0
	s_add_u32 s18, s33, s18
	s_addc_u32 s23, s34, s23
	s_cselect_b32 s33, 1, 0
	s_cmp_lg_u32 s22, 0
	s_mul_hi_u32 s22, s0, s14
	s_addc_u32 s18, s21, s18
	s_cselect_b32 s21, 1, 0
	s_cmp_lg_u32 s20, 0
	s_mul_hi_u32 s34, s1, s13
	s_addc_u32 s19, s19, 0
	s_cmp_lg_u32 s21, 0
	s_mul_i32 s21, s0, s14
	s_addc_u32 s19, s19, s23
	s_mul_i32 s23, s1, s13
	s_cselect_b32 s20, 1, 0
	s_add_u32 s21, s23, s21
	s_mul_i32 s23, s2, s12
	s_addc_u32 s22, s34, s22
	s_mul_hi_u32 s34, s2, s12
	s_add_u32 s21, s23, s21
	s_mul_i32 s23, s3, s11
	s_addc_u32 s22, s34, s22
	s_mul_hi_u32 s34, s3, s11
	s_add_u32 s21, s23, s21
	s_mul_i32 s23, s4, s10
	s_addc_u32 s22, s34, s22
	s_mul_hi_u32 s34, s4, s10
	s_add_u32 s21, s23, s21
	s_mul_i32 s23, s5, s9
	s_addc_u32 s22, s34, s22
	s_mul_hi_u32 s34, s5, s9
	s_add_u32 s21, s23, s21
	s_mul_i32 s23, s6, s8
	s_addc_u32 s22, s34, s22
	s_mul_hi_u32 s34, s6, s8
	s_add_u32 s21, s23, s21
	s_mul_i32 s23, s0, s13
	s_addc_u32 s22, s34, s22
	s_mul_hi_u32 s34, s0, s13
	s_add_u32 s23, s23, s24
	s_addc_u32 s21, s34, s21
	s_mul_i32 s34, s1, s12
	s_mul_hi_u32 s35, s1, s12
	s_cselect_b32 s24, 1, 0
	s_add_u32 s23, s34, s23
	s_addc_u32 s21, s35, s21
	s_mul_i32 s35, s2, s11
	s_mul_hi_u32 s36, s2, s11
	s_cselect_b32 s34, 1, 0
	s_add_u32 s23, s35, s23
	s_addc_u32 s21, s36, s21
	s_mul_i32 s36, s3, s10
	s_mul_hi_u32 s37, s3, s10
	s_cselect_b32 s35, 1, 0
	s_add_u32 s23, s36, s23
	s_addc_u32 s21, s37, s21
	s_mul_i32 s37, s4, s9
	s_mul_hi_u32 s38, s4, s9
	s_cselect_b32 s36, 1, 0
	s_add_u32 s23, s37, s23
	s_addc_u32 s21, s38, s21
	s_mul_i32 s38, s5, s8
	s_mul_hi_u32 s39, s5, s8
	s_cselect_b32 s37, 1, 0
	s_add_u32 s23, s38, s23
	s_addc_u32 s21, s39, s21
	s_cselect_b32 s38, 1, 0
	s_cmp_lg_u32 s30, 0
	s_mul_i32 s1, s1, s14
	s_addc_u32 s29, s29, 0
	s_cmp_lg_u32 s31, 0
	s_mul_i32 s2, s2, s13
	s_addc_u32 s29, s29, 0
	s_cmp_lg_u32 s33, 0
	s_mul_i32 s3, s3, s12
	s_addc_u32 s29, s29, 0
	s_cmp_lg_u32 s20, 0
	s_mul_i32 s4, s4, s11
	s_addc_u32 s20, s29, s23
	s_cselect_b32 s23, 1, 0
	s_cmp_lg_u32 s26, 0
	s_mul_i32 s26, s0, s15
	s_addc_u32 s25, s25, 0
	s_cmp_lg_u32 s27, 0
	s_mul_i32 s5, s5, s10
	s_addc_u32 s25, s25, 0
	s_cmp_lg_u32 s28, 0
	s_mul_i32 s6, s6, s9
	s_addc_u32 s25, s25, 0
	s_cmp_lg_u32 s23, 0
	s_mul_i32 s7, s7, s8
	s_addc_u32 s15, s25, s21
	s_addc_u32 s21, s22, s26
	s_cmp_lg_u32 s38, 0
	s_mul_i32 s0, s0, s8
	s_addc_u32 s1, s21, s1
	s_cmp_lg_u32 s37, 0
	s_addc_u32 s1, s1, s2
	s_cmp_lg_u32 s36, 0
	s_mov_b32 s2, s17
	s_addc_u32 s1, s1, s3
	s_cmp_lg_u32 s35, 0
	s_mov_b32 s3, s18
	s_addc_u32 s1, s1, s4
	s_cmp_lg_u32 s34, 0
	s_mov_b32 s4, s19
	s_addc_u32 s1, s1, s5
	s_cmp_lg_u32 s24, 0
	s_mov_b32 s5, s20
	s_addc_u32 s1, s1, s6
	s_mov_b32 s6, s15
	s_add_i32 s7, s1, s7
	s_mov_b32 s1, s16
	; return to shader part epilog
.Lfunc_end0:
	.size	mul_i256, .Lfunc_end0-mul_i256
                                        ; -- End function
	.set mul_i256.num_vgpr, 0
	.set mul_i256.num_agpr, 0
	.set mul_i256.numbered_sgpr, 40
	.set mul_i256.num_named_barrier, 0
	.set mul_i256.private_seg_size, 0
	.set mul_i256.uses_vcc, 0
	.set mul_i256.uses_flat_scratch, 0
	.set mul_i256.has_dyn_sized_stack, 0
	.set mul_i256.has_recursion, 0
	.set mul_i256.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Kernel info:
; codeLenInByte = 700
; TotalNumSgprs: 40
; NumVgprs: 2
; ScratchSize: 0
; MemoryBound: 0
; FloatMode: 240
; IeeeMode: 0
; LDSByteSize: 0 bytes/workgroup (compile time only)
; SGPRBlocks: 0
; VGPRBlocks: 0
; NumSGPRsForWavesPerEU: 40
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
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 0
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 0
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.amd_amdgpu_isa "amdgcn----gfx1010"
