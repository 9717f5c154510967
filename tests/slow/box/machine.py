"""A card in QEMU, with no network to the outside, and a phone on a second simulated radio."""

import hashlib
import json
import lzma
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

from support.checks import Failure, check

BOOT_SECONDS = 600
# What a Zero 2 W has left once its graphics have theirs.
MEMORY_MB = 448
# Only these differ from a Pi's: a root shell on the serial port, and the radios.
FOR_THE_CHECK = (
    "quiet systemd.debug_shell=ttyAMA0 systemd.mask=serial-getty@ttyAMA0.service "
    "systemd.mask=serial-getty@ttyS1.service modules_load=mac80211_hwsim mac80211_hwsim.radios=2"
)


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, **options)
    check(done.returncode == 0, f"{command}: {done.stderr}")
    return done.stdout


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return SimpleNamespace(host="127.0.0.1", port=listener.getsockname()[1])


def until(found, what, seconds=300):
    deadline = time.monotonic() + seconds
    while not (result := found()):
        check(time.monotonic() < deadline, f"no {what} in {seconds} s")
        time.sleep(2)
    return result


class Card:
    """The image, as Raspberry Pi Imager would write it to 4 GB."""

    def __init__(self, image, file):
        self.file, self.is_edited = file, False
        with lzma.open(image) as packed, open(file, "wb") as card:
            shutil.copyfileobj(packed, card, 1 << 20)
            card.truncate(4 << 30)
        table = json.loads(call("sfdisk", "--json", file))["partitiontable"]
        self.label, self.partitions = table["label"], table["partitions"]
        self.boot = f"{file}@@{self.partitions[0]['start'] * 512}"
        self.root = f"{file}?offset={self.partitions[1]['start'] * 512}"

    def names(self):
        return {line[3:] for line in call("mdir", "-b", "-i", self.boot, "::").decode().split("\n")}

    def read(self, name):
        return call("mtype", "-i", self.boot, f"::{name}")

    def files_to_boot(self):
        config = self.read("config.txt").decode()
        return dict(re.findall(r"(?m)^(kernel|initramfs)[= ](\S+)", config))

    def ask_root(self, request):
        """debugfs's answer, which is empty for a file that is not there."""
        return call("debugfs", "-R", request, self.root).decode()

    def has(self, file):
        return bool(self.ask_root(f"stat {file}"))

    def fill_in(self, **answers):
        """As Notepad saves "Unicode"."""
        text = self.read("battisi.txt").decode("utf-16" if self.is_edited else "utf-8")
        for setting, answer in answers.items():
            text = re.sub(rf"(?m)^{setting} =[^\r]*", lambda _: f"{setting} = {answer}", text)
        call("mcopy", "-o", "-i", self.boot, "-", "::battisi.txt", input=text.encode("utf-16"))
        self.is_edited = True


class Machine:
    """`hotspot` and `cable` are ports of the host, which lead to the box's port 80."""

    def __init__(self, card, busybox, *sticks):
        folder = Path(card.file).parent
        for part, name in card.files_to_boot().items():
            (folder / part).write_bytes(card.read(name))
        self.hotspot, self.cable = free_port(), free_port()
        serial, monitor = socket.socketpair(), socket.socketpair()
        forward = "user,restrict=on,ipv6=off,id={},net={}.0/24,hostfwd=tcp:127.0.0.1:{}-:80"
        self.process = subprocess.Popen(
            [
                *("qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53", "-smp", "2"),
                *("-m", str(MEMORY_MB), "-display", "none", "-nodefaults", "-no-reboot"),
                *("-rtc", "base=2020-01-01", "-kernel", folder / "kernel"),
                *("-initrd", folder / "initramfs"),
                *("-append", f"{card.read('cmdline.txt').decode().strip()} {FOR_THE_CHECK}"),
                *("-drive", f"if=virtio,format=raw,file={card.file},id=card"),
                *("-drive", f"if=virtio,format=raw,file={busybox},readonly=on"),
                *("-netdev", forward.format("phone", "10.0.2", self.hotspot.port)),
                *("-device", "virtio-net-pci,netdev=phone,mac=52:54:00:00:00:01,romfile="),
                *("-netdev", forward.format("cable", "10.0.3", self.cable.port)),
                *("-device", "virtio-net-pci,netdev=cable,romfile="),
                *("-device", "qemu-xhci", "-device", "virtio-rng-pci"),
                *("-chardev", f"socket,id=serial,fd={serial[1].fileno()}"),
                *("-chardev", f"socket,id=monitor,fd={monitor[1].fileno()}"),
                *("-serial", "chardev:serial", "-mon", "monitor,mode=control"),
            ],
            pass_fds=[serial[1].fileno(), monitor[1].fileno()],
        )
        self.serial, self.monitor, self.commands = serial[0], monitor[0].makefile("rw"), 0
        self.monitor.readline()
        self.ask_qemu("qmp_capabilities")
        for stick in sticks:
            self.plug(stick)
        serial[1].close()
        monitor[1].close()

    def __enter__(self):
        try:
            self._read_until(rb"# $", BOOT_SECONDS)
            self.shell("stty -echo; PS1=; set +o emacs +H")
            self.shell("export SYSTEMD_PAGER= SYSTEMD_COLORS=0 TERM=dumb")
            self.shell("systemctl is-system-running --wait; :", BOOT_SECONDS)
        except BaseException:
            self.pull_the_plug()
            raise
        return self

    def __exit__(self, kind, *_):
        try:
            if kind and self.process.poll() is None:
                print(self.shell("journalctl -b -p notice -n 80 -o cat; systemctl --failed"))
        finally:
            self.pull_the_plug()

    def pull_the_plug(self):
        self.process.kill()
        self.process.wait()

    def _read_until(self, pattern, seconds):
        heard, deadline = b"", time.monotonic() + seconds
        while not (found := re.search(pattern, heard)):
            self.serial.settimeout(max(deadline - time.monotonic(), 0.01))
            try:
                more = self.serial.recv(65536)
            except TimeoutError:
                raise Failure(f"the console stopped at {heard[-2000:]!r}") from None
            check(more, f"the machine went off after {heard[-2000:]!r}")
            heard += more
        return heard[: found.start()].decode(errors="replace").replace("\r", ""), found

    def shell(self, command, seconds=300):
        """What it prints, as root. It must succeed."""
        self.commands += 1
        self.serial.sendall(f"{command}\necho status-{self.commands}-$?\n".encode())
        output, found = self._read_until(rb"status-%d-(\d+)\r?\n" % self.commands, seconds)
        check(found[1] == b"0", f"{command}: {output}")
        return output.strip()

    def ask_qemu(self, command, **arguments):
        request = {"execute": command, "arguments": arguments}
        print(json.dumps(request), file=self.monitor, flush=True)
        while "event" in (reply := json.loads(self.monitor.readline())):
            pass
        check("return" in reply, reply)
        return reply["return"]

    def bytes_written(self):
        drives = self.ask_qemu("query-blockstats")
        return next(each["stats"]["wr_bytes"] for each in drives if each["device"] == "card")

    def plug(self, stick):
        drive = f"drive_add 0 if=none,format=raw,id={stick.stem},file={stick}"
        self.ask_qemu("human-monitor-command", **{"command-line": drive})
        names = dict.fromkeys(["drive", "id", "serial"], stick.stem)
        self.ask_qemu("device_add", driver="usb-storage", **names)

    def pull(self, stick):
        self.ask_qemu("device_del", id=stick.stem)

    def on_phone(self, command):
        return self.shell(f"nsenter --net=/run/phone {command}")

    def make_phone(self):
        """A network namespace, with the radio that the box does not use and the host's way in."""
        self.shell("cp /dev/vdb /tmp/busybox && chmod +x /tmp/busybox")
        self.shell("touch /run/phone && unshare --net=/run/phone true")
        self.shell("nsenter --net=/run/phone sleep 7200 & phone=$!; sleep 1")
        used = "$(nmcli -g DEVICE,CONNECTION device | sed -n 's/:battisi$//p')"
        self.radio = self.shell(f"ls /sys/class/net | grep wlan | grep -vx \"{used}\" | tail -n 1")
        self.shell(f"iw phy $(cat /sys/class/net/{self.radio}/phy80211/name) set netns $phone")
        link = self.shell("grep -l :01$ /sys/class/net/e*/address | cut -d/ -f5")
        self.shell(f"/tmp/busybox ip link set {link} netns $phone")
        self.on_phone(f"/tmp/busybox ifconfig {link} 10.0.2.15 netmask 255.255.255.0")

    def supplicant(self, name, password, more=""):
        """The name and password pass in hexadecimal, so no shell sees them."""
        key = hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32)
        network = f"network={{\\nssid={name.encode().hex()}\\npsk={key.hex()}\\n{more}\\n}}"
        self.shell(f"printf '{network}\\n' >/tmp/network")
        self.on_phone(f"wpa_supplicant -B -i {self.radio} -c /tmp/network")

    def join_hotspot(self, name, password):
        active = "nmcli -g NAME,STATE connection show --active"
        until(lambda: "battisi:activated" in self.shell(active), "hotspot")
        self.make_phone()
        self.supplicant(name, password)
        lease = "/tmp/busybox ip address add $ip/24 dev $interface; "
        lease += "/tmp/busybox ip route add default via $router"
        script = f"#!/bin/sh\\n[ $1 != bound ] || {{ {lease}; echo $dns >/tmp/dns; }}"
        self.shell(f"printf '{script}' >/tmp/lease")
        self.shell("chmod +x /tmp/lease")
        self.on_phone(f"/tmp/busybox udhcpc -i {self.radio} -s /tmp/lease -t 40 -n -q")
        self.on_phone("sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'")
        self.on_phone(
            "nft 'table ip relay { chain in { type nat hook prerouting priority -100; "
            "ip daddr 10.0.2.15 dnat to 10.42.0.1; }; "
            "chain out { type nat hook postrouting priority 100; masquerade; }; }'"
        )
