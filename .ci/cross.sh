# shellcheck shell=bash
# What the scripts that build for another target share. It is sourced, in the project's root.

# need COMMAND PACKAGE...: installs Debian's packages unless the command is there.
need() {
    command -v "$1" >/dev/null && return
    local as_root
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}

# Sets `toolchain` to a compiler from conda-forge that has WebAssembly's standard library, and the source of any other.
cross_toolchain() {
    local version=1.96.0
    toolchain=$PWD/target/ci/rust-cross
    [ -d "$toolchain/lib/rustlib/src" ] ||
        micromamba create --yes --quiet --no-deps --prefix "$toolchain" --override-channels -c conda-forge \
            {rust,rust-src,rust-std-wasm32-unknown-unknown,"rust-std-$(rustc --print host-tuple)"}=$version
}
