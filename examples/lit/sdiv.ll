; One known answer:
; RUN: %llc -mtriple=amdgcn -mcpu=gfx900 < %s | gcn-emu run - --set v0=-7 --set v1=2 --expect v0=-3

; And a search, with this file as the specification:
; RUN: %llc -mtriple=amdgcn -mcpu=gfx1100 -global-isel < %s | gcn-emu fuzz %s --code - --cases 1e6

define i32 @sdiv(i32 %a, i32 %b) {
  %q = sdiv i32 %a, %b
  ret i32 %q
}
