"""What the interval of switching threads costs. Windows rounds it down to whole milliseconds.

python -m tests.benchmarks.switching
"""

import sys
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.probes import _opened
from tests.benchmarks.simulated import simulated

INTERVALS = (0.00005, 0.001, 0.005)


def spinning():
    """The waiting thread's processor time over the worker's, while one call holds the lock."""
    spent = []

    def hold():
        time.sleep(0.05)
        sum(range(30_000_000))
        spent.append(time.thread_time())

    worker, before = threading.Thread(target=hold), time.thread_time()
    worker.start()
    while not spent:
        time.sleep(0.02)
    return (time.thread_time() - before) / spent[0]


def repainting(window):
    """Seconds to paint a table, beside a worker that runs Python."""
    stop = threading.Event()

    def work():
        while not stop.is_set():
            pass

    worker, start = threading.Thread(target=work), time.perf_counter()
    worker.start()
    window.grab()
    stop.set()
    worker.join()
    return time.perf_counter() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        simulated(300_000, decimals=5).to_csv(path := Path(scratch, "s.csv"), index=False)
        with _opened(path) as (window, wait_for):
            print("interval, ms | spinning | repaint, s | opening, s | its processor time, s")
            for interval in INTERVALS * 3:
                sys.setswitchinterval(interval)
                wait_for(partial(window.workspace.show_page, "objects"))
                figures = [spinning(), repainting(window)]
                start, spent = time.perf_counter(), time.process_time()
                wait_for(partial(window.opener.open, [path]))
                figures += [time.perf_counter() - start, time.process_time() - spent]
                print(interval * 1000, *(f"{it:.2f}" for it in figures), sep=" | ")
