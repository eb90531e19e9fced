import asyncio
import errno
import socket

import pytest

from gradarium.server.listening import accept_for_ever, allow_more_open_files
from gradarium.store.database import Database
from gradarium.store.directory import DirectoryError


def test_accepting_outlives_a_dropped_client_and_a_shortage_of_files(caplog):
    dropped = OSError(errno.EINVAL, "The specified network name is no longer available")
    errors = [dropped, *[OSError(errno.EMFILE, "Too many open files")] * 3]

    class Greeter(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hello")
            transport.close()

    async def work(listener):
        loop = asyncio.get_running_loop()
        accept = loop.sock_accept

        async def failing_at_first(sock):
            if errors:
                raise errors.pop()
            return await accept(sock)

        loop.sock_accept = failing_at_first
        accepting = asyncio.create_task(accept_for_ever(listener, Greeter))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        assert await asyncio.wait_for(reader.read(), 30) == b"hello"
        writer.close()
        accepting.cancel()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        asyncio.run(work(listener))
    assert (errors, caplog.text.count("Too many open files")) == ([], 1)


def test_the_limit_on_open_files_that_macos_sets_is_raised():
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
        allow_more_open_files()
        assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= 1024
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_a_binary_format_file_is_a_clear_error_and_its_advice_works(tmp_path):
    Database(tmp_path).close()
    (tmp_path / "format").write_bytes(b"\xff\x00\x9c")
    with pytest.raises(DirectoryError, match="delete that file"):
        Database(tmp_path)
    (tmp_path / "format").unlink()
    Database(tmp_path).close()
