#!/usr/bin/env bash
# Builds miti for Windows, and runs the command's tests on it under Wine. It needs apt and micromamba.
#
# usage: .ci/wine.sh [TEST_FILTER]
#
# The tests themselves run on Linux, and find a script called miti that starts miti.exe.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/tools.sh
target=x86_64-pc-windows-gnu
work=$PWD/target/wine
gcc=x86_64-w64-mingw32-gcc-posix

need $gcc gcc-mingw-w64-x86-64-posix
need wine wine wine64
need tmux tmux
cross_toolchain

# conda-forge has no standard library for this target, so it is built from source.
export RUSTC_BOOTSTRAP=1
libraries=$toolchain/lib/rustlib/$target/lib
mkdir -p "$libraries" "$work/bin"
for part in rsbegin rsend; do
    "$toolchain/bin/rustc" --target $target --emit obj -o "$libraries/$part.o" \
        "$toolchain/lib/rustlib/src/rust/library/rtstartup/$part.rs"
done
RUSTC=$toolchain/bin/rustc CC_x86_64_pc_windows_gnu=$gcc CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=$gcc \
    "$toolchain/bin/cargo" build --locked --release -Zbuild-std --target $target --target-dir "$work"
unset RUSTC_BOOTSTRAP
cp "$work/$target/release/miti.exe" "$work/bin"

# Wine 8 lacks the library from which Rust takes its random numbers.
$gcc -shared -x c -o "$work/bin/bcryptprimitives.dll" - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
C

# Wine's debugger would end a crash with status 0.
export WINEPREFIX=$work/prefix WINEDEBUG=-all
cat >"$work/bin/miti" <<SH
#!/bin/sh
WINEPREFIX='$WINEPREFIX' WINEDEBUG=-all WINEDLLOVERRIDES=winedbg.exe=d exec wine '$work/bin/miti.exe' "\$@"
SH
chmod +x "$work/bin/miti"
mkdir -p "$WINEPREFIX"
wineserver --kill || true
wineserver --wait
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >/dev/null 2>&1

python3 tests/programs/windows.py "$work/bin/miti"
mapfile -t skipped < <(sed -n 's/^[^#].*/--skip=&/p' tests/programs/not-under-wine.txt)
MITI_TEST_BINARY=$work/bin/miti cargo test --locked --workspace --test cli -- "${skipped[@]}" "$@"
