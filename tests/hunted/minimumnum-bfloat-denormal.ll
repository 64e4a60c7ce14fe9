; llc -mtriple=amdgcn -mcpu=gfx1100 -O2
define bfloat @f(bfloat %a0) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %v0 = call bfloat @llvm.minimumnum.bf16(bfloat %a0, bfloat 0xR0000)
  ret bfloat %v0
}
declare bfloat @llvm.minimumnum.bf16(bfloat, bfloat)
