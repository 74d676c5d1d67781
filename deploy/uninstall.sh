#!/bin/bash
# Removes pharao. Games, settings and the user that owns them stay.

# shellcheck source=deploy/common.sh
source "$(dirname "$(realpath -- "$0")")/common.sh"

case $#:${1:-} in
0:) ;;
1:--root=*) set_root "${1#*=}" ;;
2:--root) set_root "$2" ;;
1:-h | 1:--help) echo "Usage: sudo bash deploy/uninstall.sh [--root DIR]" && exit ;;
*) bad_usage "unknown options '$*'" ;;
esac
require_rights

if find_boot && grep -qF "$BLOCK_BEGIN" "$boot/config.txt"; then
    text=$(with_block '')
    put "$boot/config.txt" <<<"$text"
fi
if [[ -e $root${SYSTEM_FILES[pharao.service]} ]]; then
    live systemctl stop pharao.service
fi
for path in "${SYSTEM_FILES[@]}" "$ENABLED_LINK" "$ALSA_FILE"; do
    rm -f "$root$path"
done
rm -rf "$root/opt/pharao"
live systemctl daemon-reload
live udevadm control --reload

echo "pharao is removed. Games stay in $root/var/lib/pharao, settings in $root/etc/pharao."
