"""Where the server listens, and the names by which it may be reached."""

import errno
import ipaddress
import os
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from playbench.engine.errors import InputError

DEFAULT_PORT = 8000


def _ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _network_address() -> str | None:
    """This machine's likeliest address on a home or school network. Nothing is sent to find it."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(("docker", "br-", "veth", "vmnet", "vbox")), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not each.address.startswith(("127.", "169.254."))
    ]
    found.sort(key=lambda each: (each[0], not each[1].startswith("192.168.")))
    return found[0][1] if found else None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@dataclass(frozen=True)
class Address:
    own: str  # for a browser on this machine
    shared: str | None  # for friends, if they can reach it at all
    names: frozenset[str]
    loopback: bool

    @classmethod
    def of(cls, listener: socket.socket, host: str, public_url: str | None = None) -> "Address":
        bound, port = listener.getsockname()[:2]
        ip, names = ipaddress.ip_address(bound), {"localhost", host.lower()}
        own = _url(
            ("::1" if ip.version == 6 else "127.0.0.1") if ip.is_unspecified else bound, port
        )
        shared = None
        if not ip.is_loopback:
            machine = socket.gethostname().lower()
            names |= {machine, f"{machine}.local"}
            shared = _url((_network_address() or machine) if ip.is_unspecified else bound, port)
        if public_url is not None:
            try:
                parts = urlsplit(public_url)
            except ValueError:
                parts = urlsplit("")
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
                raise InputError(
                    f"--public-url takes an address like https://games.example, not {public_url!r}."
                )
            shared = f"{parts.scheme}://{parts.netloc.lower()}"
            names.add(parts.hostname)
        return cls(own, shared, frozenset(names), ip.is_loopback)

    def knows_host(self, header: str) -> bool:
        """A strange name may be a web page that has pointed its own name at this machine."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        ip = _ip(name)
        return name in self.names or (ip is not None and (ip.is_loopback or not self.loopback))

    def knows_origin(self, origin: str | None, host: str) -> bool:
        """Programs send no origin. A browser's must be our own pages."""
        return origin is None or origin.lower() in (
            f"http://{host.lower()}",
            f"https://{host.lower()}",
            self.shared,
        )


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the first free one from 8000, so that links tend to outlive a restart."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in range(DEFAULT_PORT, DEFAULT_PORT + 50) if port is None else [port]:
        try:
            return socket.create_server((host, each), family=family, backlog=1024)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
                known = error.errno is not None and error.errno > 0
                why = os.strerror(error.errno or 0) if known else "no such address"
                raise InputError(f"Cannot listen on {host}, port {each}: {why}.") from None
    raise InputError(f"Port {port or DEFAULT_PORT} is in use. Choose another with --port.")
