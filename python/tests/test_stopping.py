"""The interpreter's lock, Ctrl-C and `Cancel`. Each search here would run for hours unless it were stopped."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import miti

NO_HANDS_DIGEST = "f" * 32
ENDLESS_QUERY = "with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n"
# Only so that a failure ends.
PATIENCE_SECONDS = 120


def test_other_threads_run_during_a_search_and_can_cancel_it(db: miti.Database) -> None:
    searching = Event()
    cancel = miti.Cancel()
    watched = db.with_cancel(cancel).with_listener(lambda _: searching.set())
    with ThreadPoolExecutor() as pool:
        search = pool.submit(watched.hand_search, [NO_HANDS_DIGEST], space="all")
        try:
            assert searching.wait(PATIENCE_SECONDS)
            assert db.solitaire_reply(["一心一意"], player="friendly").idiom
            assert not search.done()
        finally:
            cancel.cancel()
        assert search.result().status == "paused"
    with pytest.raises(miti.Error) as raised:
        watched.sql(ENDLESS_QUERY)
    assert raised.value.code == "cancelled"


def test_ctrl_c_saves_the_job_and_leaves_the_handle_usable(db: miti.Database) -> None:
    script = f"""
import miti, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
pending = [signal.SIGINT]
db = miti.Database().with_listener(lambda _: pending and signal.raise_signal(pending.pop()))
try:
    db.hand_search(["{NO_HANDS_DIGEST}"], space="all")
except KeyboardInterrupt:
    print(db.jobs("hand")[0].status, db.sql("select 1 as one")[0].one)
"""
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=True
    )
    assert ran.stdout == "paused 1\n"


def test_a_signal_whose_handler_returns_stops_nothing(db: miti.Database) -> None:
    heard = []
    earlier = signal.signal(signal.SIGINT, lambda *_: heard.append(True))
    try:
        watched = db.with_listener(lambda _: signal.raise_signal(signal.SIGINT))
        search = watched.hand_search([NO_HANDS_DIGEST], shard="1/20")
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert heard and search.status == "exhausted"
