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
	.globl	high_half_plus_99               ; -- Begin function high_half_plus_99
	.p2align	2
	.type	high_half_plus_99,@function
high_half_plus_99:                      ; @high_half_plus_99
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_lshlrev_b32_e32 v0, 16, v0
	s_movk_i32 s4, 0x63
	v_pk_add_u16 v0, v0, s4 op_sel_hi:[1,0]
	s_setpc_b64 s[30:31]
.Lfunc_end0:
	.size	high_half_plus_99, .Lfunc_end0-high_half_plus_99
                                        ; -- End function
	.set high_half_plus_99.num_vgpr, 1
	.set high_half_plus_99.num_agpr, 0
	.set high_half_plus_99.numbered_sgpr, 32
	.set high_half_plus_99.num_named_barrier, 0
	.set high_half_plus_99.private_seg_size, 0
	.set high_half_plus_99.uses_vcc, 0
	.set high_half_plus_99.uses_flat_scratch, 0
	.set high_half_plus_99.has_dyn_sized_stack, 0
	.set high_half_plus_99.has_recursion, 0
	.set high_half_plus_99.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 24
; TotalNumSgprs: 36
; NumVgprs: 1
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
	.globl	low_half_plus_1                 ; -- Begin function low_half_plus_1
	.p2align	2
	.type	low_half_plus_1,@function
low_half_plus_1:                        ; @low_half_plus_1
; %bb.0:
	s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)
	v_pk_add_f16 v0, v0, 1.0 op_sel_hi:[1,0]
	s_setpc_b64 s[30:31]
.Lfunc_end1:
	.size	low_half_plus_1, .Lfunc_end1-low_half_plus_1
                                        ; -- End function
	.set low_half_plus_1.num_vgpr, 1
	.set low_half_plus_1.num_agpr, 0
	.set low_half_plus_1.numbered_sgpr, 32
	.set low_half_plus_1.num_named_barrier, 0
	.set low_half_plus_1.private_seg_size, 0
	.set low_half_plus_1.uses_vcc, 0
	.set low_half_plus_1.uses_flat_scratch, 0
	.set low_half_plus_1.has_dyn_sized_stack, 0
	.set low_half_plus_1.has_recursion, 0
	.set low_half_plus_1.has_indirect_call, 0
	.section	.AMDGPU.csdata,"",@progbits
; Function info:
; codeLenInByte = 16
; TotalNumSgprs: 36
; NumVgprs: 1
; ScratchSize: 0
; MemoryBound: 0
	.section	.AMDGPU.gpr_maximums,"",@progbits
	.set amdgpu.max_num_vgpr, 1
	.set amdgpu.max_num_agpr, 0
	.set amdgpu.max_num_sgpr, 32
	.set amdgpu.max_num_named_barrier, 0
	.section	.AMDGPU.csdata,"",@progbits
	.section	".note.GNU-stack","",@progbits
	.amd_amdgpu_isa "amdgcn----gfx900"
