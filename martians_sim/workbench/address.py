"""Where the workbench listens, and whom it answers."""

import secrets
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from martians_sim.errors import InputError

_LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Address:
    """A listening socket, and the secret token that starts every path.

    The token is not a cookie, because a browser sends cookies to every port of a host.
    """

    socket: socket.socket
    token: str

    @classmethod
    def listening_on(cls, port: int) -> "Address":
        try:
            return cls(socket.create_server((_LOOPBACK, port)), secrets.token_hex(16))
        except OSError as error:
            cause = (error.strerror or "").partition(" (")[0]
            raise InputError(f"--port {port} cannot be used: {cause}. Try another.") from None

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    def url(self, file: str | None = None) -> str:
        query = f"?{urlencode({'file': file})}" if file else ""
        return f"http://{_LOOPBACK}:{self.port}/{self.token}/{query}"

    def admits(self, path: str, headers: Mapping[str, str], *, only_reads: bool) -> bool:
        """Whether to answer. Checking Host stops DNS rebinding, and Origin cross-site requests.

        A browser sends no Origin with a same-origin GET or HEAD.
        """
        host, origin = headers.get("host"), headers.get("origin")
        port = f":{self.port}" * (self.port != 80)
        token = path.removeprefix("/").partition("/")[0]
        return (
            secrets.compare_digest(token.encode(errors="replace"), self.token.encode())
            and host in (_LOOPBACK + port, f"localhost{port}")
            and (origin == f"http://{host}" or (origin is None and only_reads))
        )
