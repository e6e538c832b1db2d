"""A notification service of the test's own, on the loopback address."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

from tests.server.hosting import LOOPBACK

SECRET = "a-secret-topic"


class Service:
    def __init__(self):
        self.url = ""
        self.received = []
        self.status = 200
        self.may_answer = asyncio.Event()
        self.may_answer.set()

    async def handle(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(re.search(rb"(?i)content-length: (\d+)", head)[1])
        self.received.append(json.loads(await reader.readexactly(length)))
        await self.may_answer.wait()
        writer.write(f"HTTP/1.1 {self.status} -\r\nContent-Length: 0\r\n\r\n".encode())
        writer.close()


@asynccontextmanager
async def running_service():
    service = Service()
    async with await asyncio.start_server(service.handle, LOOPBACK, 0) as server:
        service.url = f"json://{LOOPBACK}:{server.sockets[0].getsockname()[1]}/{SECRET}"
        yield service
        service.may_answer.set()
