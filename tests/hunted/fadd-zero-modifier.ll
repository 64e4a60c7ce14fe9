; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -O2
define half @f(half %a0, half %a1) {
  %v0 = fneg half %a0
  %v1 = fadd half %v0, 0xH0000
  %v2 = call half @llvm.maxnum.f16(half %v1, half %a1)
  ret half %v2
}
declare half @llvm.maxnum.f16(half, half)
