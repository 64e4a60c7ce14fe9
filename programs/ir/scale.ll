; clang-22 -target amdgcn-amd-amdhsa -mcpu=gfx1010 -nogpulib -O2 -gline-tables-only -fdebug-compilation-dir=. -fno-ident -fno-discard-value-names -S -emit-llvm scale.cl
; ModuleID = 'scale.cl'
source_filename = "scale.cl"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected amdgpu_kernel void @scale(ptr addrspace(1) noundef readonly align 8 captures(none) %in, ptr addrspace(1) noundef readonly align 8 captures(none) %gain, ptr addrspace(1) noundef align 8 captures(none) %sums) local_unnamed_addr #0 !dbg !12 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
entry:
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !19
  %idxprom.i = zext nneg i32 %0 to i64, !dbg !22
  %arrayidx.i = getelementptr inbounds nuw i64, ptr addrspace(1) %in, i64 %idxprom.i, !dbg !22
  %1 = load i64, ptr addrspace(1) %arrayidx.i, align 8, !dbg !22, !tbaa !23, !amdgpu.noclobber !14
  %and.i = and i64 %1, 16777215, !dbg !25
  %arrayidx2.i = getelementptr inbounds nuw i64, ptr addrspace(1) %gain, i64 %idxprom.i, !dbg !26
  %2 = load i64, ptr addrspace(1) %arrayidx2.i, align 8, !dbg !26, !tbaa !23, !amdgpu.noclobber !14
  %and3.i = and i64 %2, 16777215, !dbg !27
  %mul.i = mul nuw nsw i64 %and3.i, %and.i, !dbg !28
  %arrayidx5.i = getelementptr inbounds nuw i64, ptr addrspace(1) %sums, i64 %idxprom.i, !dbg !29
  %3 = load i64, ptr addrspace(1) %arrayidx5.i, align 8, !dbg !30, !tbaa !23, !amdgpu.noclobber !14
  %add.i = add i64 %mul.i, %3, !dbg !30
  store i64 %add.i, ptr addrspace(1) %arrayidx5.i, align 8, !dbg !30, !tbaa !23
  ret void, !dbg !31
}

; Function Attrs: alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite)
define protected void @__clang_ocl_kern_imp_scale(ptr addrspace(1) noundef readonly align 8 captures(none) %in, ptr addrspace(1) noundef readonly align 8 captures(none) %gain, ptr addrspace(1) noundef align 8 captures(none) %sums) local_unnamed_addr #1 !dbg !20 !kernel_arg_addr_space !15 !kernel_arg_access_qual !16 !kernel_arg_type !17 !kernel_arg_base_type !17 !kernel_arg_type_qual !18 {
entry:
  %0 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !32
  %idxprom = zext nneg i32 %0 to i64, !dbg !33
  %arrayidx = getelementptr inbounds nuw i64, ptr addrspace(1) %in, i64 %idxprom, !dbg !33
  %1 = load i64, ptr addrspace(1) %arrayidx, align 8, !dbg !33, !tbaa !23
  %and = and i64 %1, 16777215, !dbg !34
  %arrayidx2 = getelementptr inbounds nuw i64, ptr addrspace(1) %gain, i64 %idxprom, !dbg !35
  %2 = load i64, ptr addrspace(1) %arrayidx2, align 8, !dbg !35, !tbaa !23
  %and3 = and i64 %2, 16777215, !dbg !36
  %mul = mul nuw nsw i64 %and3, %and, !dbg !37
  %arrayidx5 = getelementptr inbounds nuw i64, ptr addrspace(1) %sums, i64 %idxprom, !dbg !38
  %3 = load i64, ptr addrspace(1) %arrayidx5, align 8, !dbg !39, !tbaa !23
  %add = add i64 %mul, %3, !dbg !39
  store i64 %add, ptr addrspace(1) %arrayidx5, align 8, !dbg !39, !tbaa !23
  ret void, !dbg !40
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #2

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx1010" "target-features"="+16-bit-insts,+atomic-fmin-fmax-global-f32,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dpp,+gfx10-insts,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize32" "uniform-work-group-size"="true" }
attributes #1 = { alwaysinline mustprogress nofree norecurse nosync nounwind willreturn memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" "amdgpu-no-cluster-id-x" "amdgpu-no-cluster-id-y" "amdgpu-no-cluster-id-z" "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id" "amdgpu-no-dispatch-ptr" "amdgpu-no-flat-scratch-init" "amdgpu-no-heap-ptr" "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" "amdgpu-no-lds-kernel-id" "amdgpu-no-multigrid-sync-arg" "amdgpu-no-queue-ptr" "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="gfx1010" "target-features"="+16-bit-insts,+atomic-fmin-fmax-global-f32,+atomic-fmin-fmax-global-f64,+ci-insts,+cube-insts,+cvt-pknorm-vop2-insts,+dl-insts,+dpp,+gfx10-insts,+gfx8-insts,+gfx9-insts,+lerp-inst,+qsad-insts,+s-memrealtime,+s-memtime-inst,+sad-insts,+wavefrontsize32" "uniform-work-group-size"="false" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!opencl.ocl.version = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "scale.cl", directory: ".", checksumkind: CSK_MD5, checksum: "26f753e70df293d3fdaff9f0fc5a4892")
!2 = !{i32 1, !"amdhsa_code_object_version", i32 600}
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 1, !"wchar_size", i32 4}
!6 = !{i32 8, !"PIC Level", i32 2}
!7 = !{i32 1, i32 2}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 2, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!13 = !DISubroutineType(types: !14)
!14 = !{}
!15 = !{i32 1, i32 1, i32 1}
!16 = !{!"none", !"none", !"none"}
!17 = !{!"ulong*", !"ulong*", !"ulong*"}
!18 = !{!"const", !"const", !""}
!19 = !DILocation(line: 3, column: 12, scope: !20, inlinedAt: !21)
!20 = distinct !DISubprogram(name: "scale", scope: !1, file: !1, line: 2, type: !13, scopeLine: 2, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!21 = distinct !DILocation(line: 2, column: 89, scope: !12)
!22 = !DILocation(line: 4, column: 13, scope: !20, inlinedAt: !21)
!23 = !{!24, !24, i64 0}
!24 = !{!"long", !10, i64 0}
!25 = !DILocation(line: 4, column: 19, scope: !20, inlinedAt: !21)
!26 = !DILocation(line: 5, column: 13, scope: !20, inlinedAt: !21)
!27 = !DILocation(line: 5, column: 21, scope: !20, inlinedAt: !21)
!28 = !DILocation(line: 6, column: 16, scope: !20, inlinedAt: !21)
!29 = !DILocation(line: 6, column: 3, scope: !20, inlinedAt: !21)
!30 = !DILocation(line: 6, column: 11, scope: !20, inlinedAt: !21)
!31 = !DILocation(line: 7, column: 1, scope: !12)
!32 = !DILocation(line: 3, column: 12, scope: !20)
!33 = !DILocation(line: 4, column: 13, scope: !20)
!34 = !DILocation(line: 4, column: 19, scope: !20)
!35 = !DILocation(line: 5, column: 13, scope: !20)
!36 = !DILocation(line: 5, column: 21, scope: !20)
!37 = !DILocation(line: 6, column: 16, scope: !20)
!38 = !DILocation(line: 6, column: 3, scope: !20)
!39 = !DILocation(line: 6, column: 11, scope: !20)
!40 = !DILocation(line: 7, column: 1, scope: !20)
