"""Putting messages together from JSON that a worker has already encoded."""

from gradarium.spec.frame import RunState


def joined(*objects: bytes) -> bytes:
    """Several JSON objects as one, without parsing any of them."""
    return b"{" + b",".join(each[1:-1] for each in objects) + b"}"


def frame_json(measurements: bytes, state: RunState) -> bytes:
    return joined(b'{"type":"frame","state":"%s"}' % state.encode(), measurements)
