; llc -mtriple=amdgcn -mcpu=gfx600 -O2
define double @f(double %a0) {
  %v0 = call double @llvm.ceil.f64(double %a0)
  ret double %v0
}
declare double @llvm.ceil.f64(double)
