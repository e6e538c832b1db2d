"""What may stand between a browser and the server: an unreliable network, or a real nginx."""

import asyncio
import re
import socket
import subprocess
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.server.hosting import LOOPBACK, until

MANUAL = Path(__file__).parents[2] / "docs" / "browser.md"


class Network:
    """Relays a loopback port, and can hold back all that is sent, as a lost signal does."""

    def __init__(self, server_port):
        self._server_port = server_port
        self._writers = []
        self.bytes_relayed = 0
        self.is_up = asyncio.Event()
        self.is_up.set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, LOOPBACK, 0)
        self.address = f"http://{LOOPBACK}:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.is_up.set()
        self.drop()

    def drop(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _relay(self, from_page, to_page):
        with suppress(OSError):
            from_server, to_server = await asyncio.open_connection(LOOPBACK, self._server_port)
            self._writers += [to_page, to_server]
            await asyncio.gather(self._copy(from_page, to_server), self._copy(from_server, to_page))
        to_page.close()

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                await self.is_up.wait()
                writer.write(data)
                self.bytes_relayed += len(data)
        writer.close()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@asynccontextmanager
async def nginx(program, folder, server_port):
    """Runs the manual's own `location` block behind TLS, and yields the public address."""
    with socket.create_server((LOOPBACK, 0)) as placeholder:
        port = placeholder.getsockname()[1]
    location = re.search(r"^ *location /parlour/ \{.*?\}", MANUAL.read_text("utf-8"), re.M | re.S)
    _write_certificate(folder)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log access.log;
            {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen {LOOPBACK}:{port} ssl;
                ssl_certificate site.pem;
                ssl_certificate_key site.pem;
                {location[0].replace(":8222", f":{server_port}")}
            }}
        }}""")
    process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        await until(lambda: _is_listening(port) or process.poll() is not None)
        assert process.poll() is None, "nginx did not start"
        yield f"https://{LOOPBACK}:{port}/parlour/"
    finally:
        process.terminate()
        process.wait()


def _write_certificate(folder):
    from datetime import UTC, datetime, timedelta

    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=localhost")
    now = datetime.now(UTC)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (folder / "site.pem").write_bytes(
        unsigned.sign(key, hashes.SHA256()).public_bytes(pem) + secret
    )
