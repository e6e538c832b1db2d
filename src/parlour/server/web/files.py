"""Answers plain HTTP requests: the files of the page, and a guest's download."""

from functools import cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import quote

from websockets.datastructures import Headers
from websockets.http11 import Response

from parlour.server.web.downloads import Download
from parlour.tui import browser

_FOLDERS = (Path(__file__).parent / "page", browser.FOLDER)
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/manifest+json",
    ".png": "image/png",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)


@cache
def page_files() -> dict[str, bytes]:
    """Every file of the page, by name. Nothing else on the disk can be asked for."""
    return {
        path.name: path.read_bytes()
        for folder in _FOLDERS
        for path in folder.iterdir()
        if path.suffix in _CONTENT_TYPES
    }


def page_file(name: str) -> Response:
    name = name or "index.html"
    if name not in page_files():
        return refusal(HTTPStatus.NOT_FOUND)
    return _response(HTTPStatus.OK, _CONTENT_TYPES[Path(name).suffix], page_files()[name])


def attachment(download: Download) -> Response:
    response = _response(HTTPStatus.OK, _CONTENT_TYPES[".html"], download.content)
    response.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(download.name)}"
    return response


def refusal(status: HTTPStatus) -> Response:
    return _response(status, "text/plain; charset=utf-8", f"{status.phrase}\n".encode())


def _response(status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
