#!/usr/bin/env bash
# Runs the hash kernels' tests on an emulated processor with AVX-512, which qemu lacks. Needs apt, on x86-64.
#
# usage: .ci/avx512.sh SCRATCH_FOLDER
set -euo pipefail
mkdir -p "${1:?give a scratch folder for the build and the boot disk}/avx512/disk"
scratch=$(cd "$1/avx512" && pwd)
cd "$(dirname "$0")/.."
source .ci/tools.sh
need bochs bochs bochs-term seabios vgabios isolinux syslinux-common xorriso cpio

# Bochs emulates a whole machine, so the tests are the first process of a Linux that has no libraries.
tests=$(RUSTFLAGS="-C target-feature=+crt-static -C opt-level=3" cargo test --locked --no-run --message-format json \
    --manifest-path tests/kernels/Cargo.toml --target x86_64-unknown-linux-gnu --target-dir "$scratch/build" |
    grep -oP '"executable":"\K[^"]+')
cd "$scratch"
cp "$tests" init
echo init | cpio --quiet --create --format newc >disk/initrd

if [ ! -e disk/linux ]; then
    apt-get download -qq "$(apt-cache depends linux-image-cloud-amd64 | grep -oP 'Depends: \K.+')"
    dpkg-deb --fsys-tarfile linux-image-*.deb | tar --extract --to-stdout --wildcards './boot/vmlinuz*' >linux
    mv linux disk
fi
cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 disk
# Bochs gives the wrong size for the compact way of saving registers. The end of the tests is a panic, which stops it.
echo "default linux initrd=initrd console=ttyS0,115200 clearcpuid=xsaves,xsavec cryptomgr.notests panic=-1 reboot=t" >disk/isolinux.cfg
xorriso -as mkisofs -quiet -o disk.iso -b isolinux.bin -no-emul-boot -boot-info-table disk

cat >bochsrc <<END
cpu: model=corei7_skylake_x, ips=200000000, reset_on_triple_fault=0
megs: 256
romimage: file=/usr/share/seabios/bios.bin
ata0-master: type=cdrom, path=disk.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=console.txt
display_library: term
sound: driver=dummy
panic: action=fatal
log: bochs.log
END
echo continue >debugger.txt
: >console.txt
TERM=xterm timeout 30m script --quiet --command "bochs -q -f bochsrc -rc debugger.txt" /dev/null </dev/null >screen.txt || true

grep -av '^\[' console.txt
# Without AVX-512, the tests would have passed over its kernels.
grep -aq "Supporting XSAVE feature.*AVX-512 Hi256" console.txt
grep -aq "^running [1-9]" console.txt
grep -aq "Attempted to kill init! exitcode=0x00000000" console.txt
