; llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -O2
declare i16 @f.e3(i16, i32 inreg, i8 signext) memory(none) nounwind willreturn
define i16 @f(i16 %a0) {
  %v0 = call i16 @f.e3(i16 %a0, i32 inreg 16777215, i8 signext 126)
  ret i16 %v0
}
