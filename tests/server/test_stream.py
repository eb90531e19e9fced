import json
import socket as sockets

import pytest
from websockets.exceptions import ConnectionClosed

from gradarium.spec.run import Snapshot, StreamFrame
from tests.server.calls import (
    ENDLESS,
    ended,
    eventually,
    history,
    ok,
    receive,
    receive_until,
    start,
    watching,
)


def is_finished(message):
    return message.get("run", message)["state"] == "finished"


def gathered(messages):
    columns = messages[0]["history"]
    for message in messages[1:]:
        for name, values in message["history"].items():
            columns[name] += values
    return columns


def test_a_client_that_only_listens_gets_a_snapshot_frames_and_all_history(api):
    settings = {"model": {"dropout": 0.2}, "training": {"steps": 1510}}
    run, unwatched = start(api, settings, paused=True, pace=2000), start(api, settings)
    with watching(api, run) as socket:
        messages = [receive(socket)]
        api.post(f"{run}/resume")
        messages += receive_until(socket, is_finished)
    assert Snapshot.model_validate(messages[0]).run.frame.step == 0
    frames = [StreamFrame.model_validate(message) for message in messages[1:]]
    assert [frame.step for frame in frames] == sorted(frame.step for frame in frames)
    assert any(0 < frame.step < 1510 and frame.picture for frame in frames)
    ended(api, unwatched)
    assert gathered(messages) == history(api, run) == history(api, unwatched)


def test_an_edit_or_a_change_of_state_brings_a_frame_even_at_rate_0(api):
    run = start(api, paused=True, pace=0.01)
    with watching(api, run) as socket:
        receive(socket)
        socket.send(json.dumps({"type": "watch", "rate": 0, "parts": ["details"]}))
        before = receive(socket)
        api.patch(run, json={"model": {"dropout": 0.5}})
        after = receive(socket)
        api.post(f"{run}/resume")
        assert receive(socket)["state"] == "running"
    assert (before["status"], len(after["status"]["edits"])) == (None, 1)
    assert before["val_loss"] == after["val_loss"]
    assert before["details"][0]["activations"] != after["details"][0]["activations"]


def test_a_client_that_does_not_acknowledge_misses_frames_but_no_history(api):
    run = start(api, {"training": {"steps": 2000}}, paused=True, pace=4000)
    with watching(api, run) as socket:
        messages = [receive(socket)]
        socket.send(json.dumps({"type": "watch", "acknowledge": True}))
        messages.append(receive(socket))
        api.post(f"{run}/resume")
        ended(api, run)
        socket.send(json.dumps({"type": "ack"}))
        messages += receive_until(socket, is_finished)
    assert len(messages) == 4
    assert gathered(messages) == history(api, run)


def test_a_stalled_client_holds_up_no_one_and_loses_no_history(api):
    run = start(api, {"model": {"hidden": [8] * 50}, "training": {"steps": 90}}, paused=True)
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    narrow.connect((api.base_url.host, api.base_url.port))
    with watching(api, run, sock=narrow, max_queue=1) as stalled, watching(api, run) as healthy:
        stalled.send(json.dumps({"type": "watch", "parts": ["network", "details"]}))
        for step in range(1, 91):  # Frames of 130 KB: far more than the socket's buffers hold.
            api.post(f"{run}/advance")
            receive_until(healthy, lambda message, step=step: message.get("step") == step)
        messages = receive_until(stalled, is_finished)
    assert len(messages) < 80
    assert gathered(messages) == history(api, run)


def test_a_paced_run_rests_while_nobody_watches_and_resumes_on_reconnect(api):
    run = start(api, ENDLESS, pace=200)
    with watching(api, run) as socket:
        receive_until(socket, lambda message: message.get("step", 0) > 0)
    resting = eventually(lambda: (now := ok(api.get(run)))["state"] == "paused" and now)
    with watching(api, run) as socket:
        messages = receive_until(socket, lambda message: message.get("step", 0) > resting["step"])
    assert messages[0]["history"]["step"][0] == 0
    assert messages[-1]["state"] == "running"


def test_a_run_that_was_paused_on_purpose_stays_paused_on_reconnect(api):
    run = start(api, ENDLESS, pace=200)
    api.post(f"{run}/pause")
    with watching(api, run) as socket:
        receive(socket)
        socket.send(json.dumps({"type": "watch"}))
        assert receive(socket)["state"] == "paused"


@pytest.mark.parametrize(
    "message", ["", "{", "[]", '{"type": "watch", "rate": NaN}', '{"type": "\\ud800"}', b"\xff"]
)
def test_a_bad_message_is_answered_and_the_stream_goes_on(api, message):
    run = start(api, paused=True)
    with watching(api, run) as socket:
        receive(socket)
        socket.send(message)
        assert receive(socket)["type"] == "error"
        api.post(f"{run}/advance")
        assert receive(socket)["step"] == 1


def test_the_socket_of_a_deleted_or_unknown_run_closes_with_4404(api):
    run = start(api, paused=True)
    for _ in range(2):
        with watching(api, run) as socket:
            api.delete(run)
            with pytest.raises(ConnectionClosed) as closed:
                receive_until(socket, lambda message: False)
        assert closed.value.rcvd.code == 4404
