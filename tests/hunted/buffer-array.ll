; llc -mtriple=amdgcn -mcpu=gfx900 -O2
define <5 x i32> @f(ptr addrspace(7) inreg %a0) {
  %v0 = load [2 x <5 x i32>], ptr addrspace(7) %a0
  %v1 = extractvalue [2 x <5 x i32>] %v0, 1
  ret <5 x i32> %v1
}
