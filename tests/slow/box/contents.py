"""What the image holds before its first boot."""

import re

from machine import call
from support.checks import check, same

# From "The boot folder" and "config.txt" in the Raspberry Pi documentation.
FIRMWARE = {"bootcode.bin", "start.elf", "fixup.dat", "start4.elf", "fixup4.dat", "cmdline.txt"}
TREES = {f"bcm2837-rpi-{board}.dtb" for board in ("3-b", "3-b-plus", "3-a-plus", "zero-2-w")}
TREES |= {"bcm2711-rpi-4-b.dtb", "bcm2711-rpi-400.dtb"}
# QEMU's disk needs none of these, and a Pi's card does.
CARD_DRIVERS = "bcm2835", "sdhci-iproc", "mmc_block"
# Each board's radio. It needs a firmware, and a tuning for that board or for any.
RADIOS = {
    "3-model-b": "43430",
    "3-model-b-plus": "43455",
    "3-model-a-plus": "43455",
    "4-model-b": "43455",
    "400": "43456",
    "model-zero-2-w": "43430",
}


def check_boot_partition(card):
    same((card.label, card.partitions[0]["type"]), ("dos", "c"))
    config, to_boot = card.read("config.txt").decode(), card.files_to_boot()
    same(set(to_boot), {"kernel", "initramfs"})
    same((FIRMWARE | TREES | set(to_boot.values())) - card.names(), set())
    for line in "arm_64bit=1", "upstream_kernel=1":
        check(line in config.split(), f"config.txt lacks {line}")
    check(max(map(len, config.splitlines())) <= 98, "the firmware reads 98 letters of a line")
    same(card.read(to_boot["kernel"])[56:60], b"ARMd")  # A plain arm64 kernel.
    (line,) = card.read("cmdline.txt").decode().splitlines()
    check({"root=LABEL=battisi-root", "rootwait"} <= set(line.split()), line)
    check("cma=" not in line, line)


def check_drivers(card):
    initramfs = card.file.with_name("initramfs")
    initramfs.write_bytes(card.read(card.files_to_boot()["initramfs"]))
    version = card.files_to_boot()["kernel"].removeprefix("vmlinuz-")
    early = call("lsinitramfs", initramfs).decode()
    drivers = early + card.ask_root(f"cat /usr/lib/modules/{version}/modules.builtin")
    for driver in CARD_DRIVERS:
        check(f"/{driver}.ko" in drivers, f"no {driver} at boot")
    check("fsck.ext4" in early, "the root is never checked")
    for board, chip in RADIOS.items():
        stem = f"/usr/lib/firmware/brcm/brcmfmac{chip}-sdio"
        check(card.has(f"{stem}.bin"), f"no firmware for {board}")
        check(card.has(f"{stem}.raspberrypi,{board}.txt") or card.has(f"{stem}.txt"), board)


def check_no_secrets(card):
    check("Size: 0" in card.ask_root("stat /etc/machine-id").split("Fragment")[0], "a machine id")
    users = card.ask_root("cat /etc/shadow").split()
    check(users and all(re.match(r"[^:]+:[!*]+:", user) for user in users), users)
    for file in [
        "/usr/sbin/sshd",
        "/root/.ssh/authorized_keys",
        "/var/lib/dbus/machine-id",
        "/var/lib/systemd/random-seed",
        "/var/lib/systemd/credential.secret",
        "/var/lib/NetworkManager/secret_key",
        "/var/lib/battisi",
    ]:
        check(not card.has(file), f"the image has {file}")
    answers = re.findall(r"(?m)^\w+ =(.*)\r$", card.read("battisi.txt").decode())
    same(answers, [""] * 6)
