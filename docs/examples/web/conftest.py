import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def app_url():
    """Stands in for your development server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=Path(__file__).parent)) as app:
        threading.Thread(target=app.serve_forever).start()
        yield f"http://127.0.0.1:{app.server_port}/"
        app.shutdown()
