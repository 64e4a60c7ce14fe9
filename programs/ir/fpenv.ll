declare i64 @llvm.get.fpenv.i64()
declare void @llvm.set.fpenv.i64(i64)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)

; Adds under the environment %during, then restores the caller's. Returns the sum and the environment that it left.
define { float, i64 } @add_in_environment(i64 %during, float %a, float %b) strictfp {
  %saved = call i64 @llvm.get.fpenv.i64() strictfp
  call void @llvm.set.fpenv.i64(i64 %during) strictfp
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %a, float %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %after = call i64 @llvm.get.fpenv.i64() strictfp
  call void @llvm.set.fpenv.i64(i64 %saved) strictfp
  %first = insertvalue { float, i64 } poison, float %sum, 0
  %both = insertvalue { float, i64 } %first, i64 %after, 1
  ret { float, i64 } %both
}
