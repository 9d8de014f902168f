#!/usr/bin/env bash
# Builds miti for this machine, tries it, and packs it with its licences as target/dist/miti-VERSION-TARGET.tar.gz, or .zip.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$(rustc --print host-tuple)
name=miti-$(cargo pkgid | sed 's/.*[#@]//')-$target
folder=target/dist/$name

# So that miti.exe runs without the Visual C++ Redistributable.
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS='-C target-feature=+crt-static'
cargo build --locked --release
rm -rf "$folder" "$folder".*
mkdir -p "$folder"
cp README*.md CHANGELOG.md python/LICENSES.txt "$folder"
cp -r docs "$folder"
case $target in
*windows*) cp target/release/miti.exe "$folder" && format=zip ;;
*) cp target/release/miti "$folder" && format=gztar ;;
esac
"$folder/miti" --db "$folder.db" hand search e5054cebdfc9b0e67be3c9515e65e033
"$(command -v python python3 | head -n 1)" -c 'import shutil, sys; print(shutil.make_archive(*sys.argv[1:]))' \
    "$folder" "$format" target/dist "$name"
rm -r "$folder" "$folder".db*
