name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  # Each is built on a machine of its own kind, and so can be tried there.
  build:
    strategy:
      matrix:
        include:
          # A binary needs a glibc as new as its builder's, hence the old one of manylinux.
          - { os: ubuntu-latest, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { os: ubuntu-24.04-arm, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { os: windows-latest }
          - { os: macos-latest }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: echo /opt/python/cp311-cp311/bin >> "$GITHUB_PATH"
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
      - run: .ci/release.sh
      - name: Build the wheel, and try it
        run: |
          python -m pip install maturin
          python -m maturin build --release --locked --manifest-path python/Cargo.toml --out target/dist
          python -m pip install target/dist/*-abi3-*.whl
          python -m miti --db target/wheel.db hand search e5054cebdfc9b0e67be3c9515e65e033
      - if: matrix.os == 'ubuntu-latest'
        run: python -m maturin sdist --manifest-path python/Cargo.toml --out target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist
          if-no-files-found: error

  attach:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Attach the files to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum miti-* > SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" miti-* SHA256SUMS --clobber
