; Only the high element is defined.
define <2 x i16> @high_half_plus_99(i16 %a) {
  %vector = insertelement <2 x i16> poison, i16 %a, i32 1
  %sum = add <2 x i16> %vector, <i16 99, i16 99>
  ret <2 x i16> %sum
}

; Only the low element is defined.
define <2 x half> @low_half_plus_1(half %a) {
  %vector = insertelement <2 x half> poison, half %a, i32 0
  %sum = fadd <2 x half> %vector, <half 1.0, half 1.0>
  ret <2 x half> %sum
}
