#!/bin/sh
# Compiles ir/*.ll to listings/*.s. Usage: regenerate.sh [OUTPUT FOLDER]
set -eu
here=$(dirname "$0")
out=${1:-$here/listings}

compile() {
    name=$1 mcpu=$2
    shift 2
    "${LLC:-llc-22}" -mcpu="$mcpu" "$@" <"$here/ir/$name.ll" >"$out/$name.$mcpu.s"
}

for mcpu in gfx803 gfx900 gfx1010; do
    for name in sdiv_i32 sdiv_i64; do
        compile $name $mcpu -mtriple=amdgcn-amd-amdhsa -global-isel \
            -amdgpu-codegenprepare-disable-idiv-expansion=1 -amdgpu-bypass-slow-div=0
    done
done
for mcpu in gfx803 gfx942 gfx1100 gfx1200; do
    compile grid $mcpu
done
compile division gfx1010 -mtriple=amdgcn
compile mul_i256 gfx1010 -mtriple=amdgcn -global-isel
compile float gfx1010 -mtriple=amdgcn
compile fpenv gfx900 -mtriple=amdgcn
compile packed_undef gfx900 -mtriple=amdgcn
compile udiv24 gfx900 -mtriple=amdgcn
compile memory gfx1010
"${LLC:-llc-22}" -mcpu=gfx1010 -mtriple=amdgcn -amdgpu-codegenprepare-expand-div64 -amdgpu-bypass-slow-div=0 \
    <"$here/ir/quotients.ll" >"$out/quotients-loop.gfx1010.s"
compile quotients gfx1010 -mtriple=amdgcn
