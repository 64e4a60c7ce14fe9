#!/bin/sh
# The test for llvm-reduce: a module is interesting while gcn-emu finds it miscompiled.
gcn-emu fuzz "$1" --mcpu=gfx900 --llc "${LLC:-llc}" --no-timing --cases 2e4 >/dev/null 2>&1
test $? -eq 1
