; Somewhere in here LLVM 22 makes wrong code.

define i32 @brighten(i32 %pixel, i32 %amount) {
  %sum = call i32 @llvm.uadd.sat.i32(i32 %pixel, i32 %amount)
  %scaled = mul i32 %sum, 5
  ret i32 %scaled
}

define i32 @average(i32 %total, i32 %count, i32 %bias) {
  %colour = and i32 %total, 16777215
  %samples = and i32 %count, 16777215
  %mean = udiv i32 %colour, %samples
  %shifted = shl i32 %bias, 3
  %biased = add i32 %mean, %shifted
  %swapped = call i32 @llvm.bswap.i32(i32 %biased)
  %result = xor i32 %swapped, 255
  ret i32 %result
}

declare i32 @llvm.uadd.sat.i32(i32, i32)
declare i32 @llvm.bswap.i32(i32)
