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
	.globl	udiv24                          ; -- Begin function udiv24
	.p2align	2
	.type	udiv24,@function
udiv24:                                 ; @udiv24
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_and_b32_e32 v1, 0xffffff, v1
	v_cvt_f32_u32_e32 v1, v1
	v_and_b32_e32 v0, 0xffffff, v0
	v_cvt_f32_u32_e32 v0, v0
	v_rcp_iflag_f32_e32 v2, v1
	v_mul_f32_e32 v2, v0, v2
	v_trunc_f32_e32 v2, v2
	v_cvt_u32_f32_e32 v3, v2
	v_mad_f32 v0, -v2, v1, v0
	v_cmp_ge_f32_e64 vcc, |v0|, v1
	v_addc_co_u32_e32 v0, vcc, 0, v3, vcc
	v_and_b32_e32 v0, 0xffffff, v0
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	udiv24, .Lfunc_end0-udiv24
                                        ; -- End function
	.set udiv24.num_vgpr, 4
	.set udiv24.num_agpr, 0
	.set udiv24.numbered_sgpr, 32
	.set udiv24.num_named_barrier, 0
	.set udiv24.private_seg_size, 0
	.set udiv24.uses_vcc, 1
	.set udiv24.uses_flat_scratch, 0
	.set udiv24.has_dyn_sized_stack, 0
	.set udiv24.has_recursion, 0
	.set udiv24.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 76
; TotalNumSgprs: 36
; NumVgprs: 4
; ScratchSize: 0
; MemoryBound: 0
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 4
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 32
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.amd_amdgpu_isa "amdgcn----gfx900"
