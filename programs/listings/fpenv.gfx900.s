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
	.globl	add_in_environment              ; -- Begin function add_in_environment
	.p2align	2
	.type	add_in_environment,@function
add_in_environment:                     ; @add_in_environment
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_readfirstlane_b32 s5, v0
	s_getreg_b32 s4, hwreg(HW_REG_TRAPSTS, 0, 5)
	s_getreg_b32 s6, hwreg(HW_REG_MODE, 0, 23)
	s_setreg_b32 hwreg(HW_REG_MODE, 0, 23), s5
	v_readfirstlane_b32 s5, v1
	s_setreg_b32 hwreg(HW_REG_TRAPSTS, 0, 5), s5
	v_add_f32_e32 v0, v2, v3
	s_nop 0
	s_getreg_b32 s5, hwreg(HW_REG_TRAPSTS, 0, 5)
	s_getreg_b32 s7, hwreg(HW_REG_MODE, 0, 23)
	s_setreg_b32 hwreg(HW_REG_MODE, 0, 23), s6
	s_setreg_b32 hwreg(HW_REG_TRAPSTS, 0, 5), s4
	v_mov_b32_e32 v1, s7
	v_mov_b32_e32 v2, s5
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	add_in_environment, .Lfunc_end0-add_in_environment
                                        ; -- End function
	.set add_in_environment.num_vgpr, 4
	.set add_in_environment.num_agpr, 0
	.set add_in_environment.numbered_sgpr, 32
	.set add_in_environment.num_named_barrier, 0
	.set add_in_environment.private_seg_size, 0
	.set add_in_environment.uses_vcc, 0
	.set add_in_environment.uses_flat_scratch, 0
	.set add_in_environment.has_dyn_sized_stack, 0
	.set add_in_environment.has_recursion, 0
	.set add_in_environment.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 64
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
