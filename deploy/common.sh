# shellcheck shell=bash
# What install.sh and uninstall.sh share. Every path they touch begins with $root.

set -euo pipefail
umask 022

root=
BLOCK_BEGIN='# BEGIN pharao (its installer rewrites this block)'
BLOCK_END='# END pharao'
ALSA_FILE=/etc/alsa/conf.d/zz-pharao.conf
# Each file of this folder that is installed as it is, and where to.
declare -A SYSTEM_FILES=(
    [pharao.service]=/etc/systemd/system/pharao.service
    [sysusers.conf]=/etc/sysusers.d/pharao.conf
    [modules.conf]=/etc/modules-load.d/pharao.conf
    [udev.rules]=/etc/udev/rules.d/70-pharao.rules
    [polkit.rules]=/etc/polkit-1/rules.d/50-pharao.rules
    [pharao]=/usr/local/bin/pharao
)
ENABLED_LINK=/etc/systemd/system/multi-user.target.wants/pharao.service

fail() {
    echo "${0##*/}: $1" >&2
    exit "${2:-1}"
}

bad_usage() {
    fail "$1 (see --help)" 2
}

set_root() {
    [[ -d $1 ]] || bad_usage "--root needs a folder that exists, not '$1'"
    root=$(realpath -- "$1")
    root=${root%/}
}

require_rights() {
    [[ -n $root || $EUID == 0 ]] || fail "run this with sudo" 2
}

# Runs a command that acts on the running system. With --root it is only shown.
live() {
    if [[ -z $root ]]; then "$@"; else echo "Not run under --root: $*"; fi
}

# Replaces a file by standard input, so that a power cut leaves the old one or the new.
put() {
    mkdir -p "${1%/*}"
    rm -f "$1.new"
    (set -o noclobber && cat >"$1.new") # It follows no link that the service may have left.
    sync "$1.new"
    mv -f "$1.new" "$1"
}

# Sets $boot. Where /boot/firmware is in use, /boot/config.txt is only a note that says so.
find_boot() {
    for boot in "$root/boot/firmware" "$root/boot"; do
        [[ -f $boot/config.txt && -f $boot/cmdline.txt ]] && return
    done
    return 1
}

# Prints config.txt with our block replaced by $1, or with $1 added at the end.
with_block() {
    BLOCK=$1 awk -v begin="$BLOCK_BEGIN" -v end="$BLOCK_END" '
        function emit() { if (!done++ && ENVIRON["BLOCK"] != "") print ENVIRON["BLOCK"] }
        index($0, begin) == 1 { inside = 1; emit() }
        !inside { print }
        index($0, end) == 1 { inside = 0 }
        END { if (inside) exit 1; emit() }
    ' "$boot/config.txt" ||
        fail "$boot/config.txt has lost the line '$BLOCK_END': put it back, or remove the block"
}
