; llc -mtriple=amdgcn -mcpu=gfx1100 -O2
define double @f(double %a0) {
  %v0 = call double @llvm.floor.f64(double %a0)
  %v1 = fsub double %a0, %v0
  %v2 = call double @llvm.minnum.f64(double %v1, double 0x3FEFFFFFFFFFFFFF)
  %v3 = fcmp uno double %a0, zeroinitializer
  %v4 = select i1 %v3, double %a0, double %v2
  ret double %v4
}
declare double @llvm.floor.f64(double)
declare double @llvm.minnum.f64(double, double)
