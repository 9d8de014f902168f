# shellcheck shell=bash
# How the scripts get their tools. It is sourced, in the project's root.

install_packages() {
    local as_root
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# need COMMAND PACKAGE...: installs Debian's packages unless the command is there.
need() {
    command -v "$1" >/dev/null || install_packages "${@:2}"
}

# Sets `toolchain` to a compiler from conda-forge that has WebAssembly's standard library, and the source of any other.
cross_toolchain() {
    local version=1.96.0
    toolchain=$PWD/target/ci/rust-cross
    [ -d "$toolchain/lib/rustlib/src" ] ||
        micromamba create --yes --quiet --no-deps --prefix "$toolchain" --override-channels -c conda-forge \
            {rust,rust-src,rust-std-wasm32-unknown-unknown,"rust-std-$(rustc --print host-tuple)"}=$version
}
