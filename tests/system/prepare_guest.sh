#!/bin/bash
# Runs inside the emulated machine before the first installation. /mnt is the host's share.

set -euo pipefail
echo 'deb [trusted=yes] copy:/mnt/debs ./' >/etc/apt/sources.list
printf '[global]\nno-index = true\nfind-links = /mnt/wheels\n' >/etc/pip.conf
tar -xf /mnt/release.tar -C /home/pi
cp /mnt/pharao.zip /home/pi/pharao-new.zip

# The emulator has no header, so the stand-in kernel gives the service its pins and display.
cp /mnt/stand_in_kernel.so /usr/local/lib/
mkdir -p /var/lib/stand-in /etc/systemd/system/pharao.service.d /etc/pharao
cat >/etc/systemd/system/pharao.service.d/stand-in.conf <<'END'
[Service]
ExecStartPre=+env -i -C /srv/pharao /usr/bin/python3 -m tests.system.guest boot
Environment=LD_PRELOAD=/usr/local/lib/stand_in_kernel.so STAND_IN_KERNEL=/var/lib/stand-in/kernel
ReadWritePaths=/var/lib/stand-in
TimeoutStartSec=15min
END

# The first game begins without the menus. The test removes this before the upgrade.
cat >/etc/systemd/system/pharao.service.d/start.conf <<'END'
[Service]
ExecStart=
ExecStart=/opt/pharao/venv/bin/pharao run --config /etc/pharao/config.toml \
    --data-dir /var/lib/pharao --start /srv/pharao/tests/system/start.jsonl
END

port=$(basename /sys/bus/pci/drivers/serial/*/tty/*)
printf '[board]\nport = "/dev/%s"\n\n[web]\nhost = "0.0.0.0"\n' "$port" >/etc/pharao/config.toml
# The release's silent buzzer would keep an emulated core busy. This goes before the upgrade too.
printf '\n[sound]\ndriver = "speaker"\n' >>/etc/pharao/config.toml
