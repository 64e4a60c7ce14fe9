; Two lowerings of these are compared in docs/comparing.md.

define i64 @quotient(i64 %a, i64 %b) {
  %q = udiv i64 %a, %b
  ret i64 %q
}

define i64 @remainder(i64 %a, i64 %b) {
  %r = urem i64 %a, %b
  ret i64 %r
}
