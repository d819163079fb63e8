"""Chooses the address to listen on, and lists the host names that refer to it."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address

import ifaddr
from pydantic import HttpUrl, ValidationError

from knobel import InputError

Address = IPv4Address | IPv6Address

LOOPBACK = IPv4Address("127.0.0.1")

# Private networks, ordered by how common they are in homes.
_LOCAL_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]

# Adapters of containers, virtual machines, VPNs and hotspots, which a phone in the Wi-Fi cannot
# reach. Linux and macOS give them short names with these prefixes.
_VIRTUAL_PREFIXES = (
    "ap0", "ap1", "br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "tap", "tun", "utun",
    "vboxnet", "veth", "virbr", "vmnet", "wg", "zt",
)  # fmt: skip
# Windows describes them with these words, as in "Microsoft Wi-Fi Direct Virtual Adapter".
_VIRTUAL_WORDS = (
    "bluetooth", "hosted network", "hyper-v", "loopback", "tunnel", "virtual", "virtuell", "vmware",
    "vpn", "wi-fi direct", "wintun", "wireguard", "zerotier",
)  # fmt: skip
_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class PublicUrl:
    """The URL of a reverse proxy that passes requests on to this server."""

    scheme: str
    host: str  # As browsers write it in the Host header.
    path: str  # Without a trailing slash, so it is empty for the root.

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}"


def parse_public_url(text: str) -> PublicUrl:
    refusal = InputError(
        f'"{text}" cannot be the public address; write it like https://puzzles.example.org/, '
        'without a user name, "?" or "#".'
    )
    try:
        url = HttpUrl(text)  # This normalises the URL as a browser does.
    except ValidationError:
        raise refusal from None
    if url.username or url.password or url.query or url.fragment:
        raise refusal
    is_default_port = url.port == _DEFAULT_PORTS[url.scheme]
    host = str(url.host) if is_default_port else f"{url.host}:{url.port}"
    return PublicUrl(url.scheme, host, (url.path or "").rstrip("/"))


def parse_address(text: str) -> Address:
    try:
        address = LOOPBACK if text.lower() == "localhost" else ip_address(text)
    except ValueError:
        raise InputError(
            f'"{text}" is not an IP address; give an address of this machine, or use --phone.'
        ) from None
    if address.is_unspecified:
        raise InputError(f"{address} would listen on every network; name one, or use --phone.")
    return address


def local_addresses() -> list[IPv4Address]:
    """This machine's addresses in local networks. The first is the likeliest to reach a phone."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        addresses = [IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4]
        for address in addresses:
            for network_rank, network in enumerate(_LOCAL_NETWORKS):
                if address in network:
                    # False sorts first, so virtual adapters and routers come last.
                    rank = (_is_virtual(adapter), _is_router(address), network_rank)
                    ranked.append((rank, address))
    if not ranked:
        raise InputError(
            "this machine is in no local network; join the phone's Wi-Fi, or give --host."
        )
    return list(dict.fromkeys(address for _, address in sorted(ranked)))


def _is_virtual(adapter: ifaddr.Adapter) -> bool:
    name = adapter.nice_name.lower()
    return name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)


def _is_router(address: IPv4Address) -> bool:
    """An address that ends in .1 suggests a network that this machine runs, such as a hotspot."""
    return address.packed[-1] == 1


def hosts(address: Address, port: int) -> list[str]:
    """The values of the Host header that refer to this server. The first is the one to print."""
    names = [f"[{address}]" if address.version == 6 else str(address)]
    if address.is_loopback:
        names.append("localhost")
    return names if port == _DEFAULT_PORTS["http"] else [f"{name}:{port}" for name in names]
