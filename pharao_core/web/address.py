"""What to type into a browser to reach the pages, and from where they may be reached."""

import fcntl
import socket
import struct
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, IPv6Interface, ip_address, ip_network
from math import inf
from pathlib import Path

from pharao_core.settings.config import WebConfig
from pharao_core.web.host_names import whole_names

# Linux's netdevice(7). Each request answers after the interface's name of 16 bytes.
_GET_FLAGS, _GET_ADDRESS, _GET_MASK = 0x8913, 0x8915, 0x891B
_RUNNING = 0x40
_ROUTES = Path("/proc/net/route")
_IPV6_ADDRESSES = Path("/proc/net/if_inet6")
# Those that the internet does not route. Tailscale uses 100.64.0.0/10 and a part of fc00::/7.
_PRIVATE = tuple(
    map(
        ip_network,
        (
            "127.0.0.0/8",
            "10.0.0.0/8",
            "172.16.0.0/12",
            "192.168.0.0/16",
            "169.254.0.0/16",
            "100.64.0.0/10",
            "::1/128",
            "fc00::/7",
            "fe80::/10",
        ),
    )
)


def is_nearby(peer: str) -> bool:
    """Whether that address is a private one, or lies on one of this machine's own links."""
    address = ip_address(peer.partition("%")[0])
    address = getattr(address, "ipv4_mapped", None) or address
    if any(address in network for network in _PRIVATE):
        return True
    own = _ipv4_interfaces() if address.version == 4 else _ipv6_interfaces()
    return any(address in interface.network for interface in own)


def address_of(listener: socket.socket, config: WebConfig) -> str:
    """The address for another machine, without the scheme."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        # Many Android phones can't resolve a name in .local, so that comes last.
        own = (str(ip) for ip in interface_addresses() if not (ip.is_loopback or ip.is_link_local))
        by_mdns = f"{socket.gethostname().partition('.')[0]}.local"
        host = [*whole_names(config.names), *own, by_mdns][0]
    return _written(host, port)


def local_address_of(listener: socket.socket) -> str:
    """The address for this machine, where a browser needs no pairing."""
    host, port = listener.getsockname()[:2]
    return _written("127.0.0.1" if ip_address(host).is_unspecified else host, port)


def interface_addresses() -> list[IPv4Address]:
    """The connected interfaces' addresses, the default route's first. Nothing is sent."""
    return [interface.ip for interface in _ipv4_interfaces()]


def _ipv6_interfaces() -> list[IPv6Interface]:
    """An address from DHCPv6 comes as a /128, though its link is a /64."""
    try:
        lines = [line.split() for line in _IPV6_ADDRESSES.read_text().splitlines()]
    except OSError:
        return []
    return [
        IPv6Interface((IPv6Address(int(address, 16)), min(64, int(prefix, 16))))
        for address, _, prefix, *_ in lines
    ]


def _ipv4_interfaces() -> list[IPv4Interface]:
    found, metrics = [], _default_routes()
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as kernel:
        for _, name in sorted(socket.if_nameindex(), key=lambda each: metrics.get(each[1], inf)):
            request = struct.pack("16s24x", name.encode())
            with suppress(OSError):  # it has no address yet
                (flags,) = struct.unpack_from("H", fcntl.ioctl(kernel, _GET_FLAGS, request), 16)
                if flags & _RUNNING:
                    address, mask = (
                        IPv4Address(fcntl.ioctl(kernel, asked, request)[20:24])
                        for asked in (_GET_ADDRESS, _GET_MASK)
                    )
                    found.append(IPv4Interface(f"{address}/{mask}"))
    return found


def _default_routes() -> dict[str, int]:
    """The interfaces that have a default route, with its metric. The lowest is the one in use."""
    metrics: dict[str, int] = {}
    with suppress(OSError, ValueError):
        for line in _ROUTES.read_text().splitlines()[1:]:
            name, destination, _, _, _, _, metric, mask, *_ = line.split()
            if int(destination, 16) == int(mask, 16) == 0:
                metrics[name] = min(int(metric), metrics.get(name, int(metric)))
    return metrics


def _written(host: str, port: int) -> str:
    host = f"[{host}]" if ":" in host else host
    return host if port == 80 else f"{host}:{port}"
