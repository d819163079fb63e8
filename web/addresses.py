"""Which address to listen on, and under which names it is reached."""

from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address

import ifaddr

from knobel import InputError

Address = IPv4Address | IPv6Address

LOOPBACK = IPv4Address("127.0.0.1")

# Those of a home's router come first.
_LOCAL_NETWORKS = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# How the interfaces of containers, virtual machines and VPNs begin. No phone reaches these.
_VIRTUAL = (
    "br-", "bridge", "cni", "docker", "hyper-v", "lxc", "lxd", "podman", "tap", "tun", "utun",
    "vboxnet", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "wireguard", "zt",
)  # fmt: skip
_HTTP_PORT = 80


def parse_address(text: str) -> Address:
    try:
        address = LOOPBACK if text.lower() == "localhost" else ip_address(text)
    except ValueError:
        raise InputError(
            f'"{text}" is no IP address; give one of this machine, or use --phone.'
        ) from None
    if address.is_unspecified:
        raise InputError(f"{address} would listen on every network; name one, or use --phone.")
    return address


def local_addresses() -> list[IPv4Address]:
    """This machine's addresses in local networks, the likeliest to reach a phone first."""
    ranked = sorted(
        (adapter.nice_name.lower().startswith(_VIRTUAL), rank, IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        for rank, network in enumerate(_LOCAL_NETWORKS)
        if entry.is_IPv4 and IPv4Address(entry.ip) in network
    )
    if not ranked:
        raise InputError(
            "this machine is in no local network; join the phone's Wi-Fi, or give --host."
        )
    return list(dict.fromkeys(address for _, _, address in ranked))


def hosts(address: Address, port: int) -> list[str]:
    """The Host headers that mean this server. The first is the one to print."""
    names = [f"[{address}]" if address.version == 6 else str(address)]
    if address.is_loopback:
        names.append("localhost")
    return names if port == _HTTP_PORT else [f"{name}:{port}" for name in names]
