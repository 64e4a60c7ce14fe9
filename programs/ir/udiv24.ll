; LLVM 22 compiles this wrongly for about one pair of operands in 16 million.
define i32 @udiv24(i32 %a, i32 %b) {
  %n = and i32 %a, 16777215
  %d = and i32 %b, 16777215
  %q = udiv i32 %n, %d
  ret i32 %q
}
