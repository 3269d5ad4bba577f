"""The work that a program does with a record. The variable WORK says how it goes."""

import asyncio
import os
import sys
import time

HOW = os.environ["WORK"]
calls = 0


def handle(_: object) -> None:
    global calls
    calls += 1
    print("started", flush=True)
    if HOW == "hang":
        time.sleep(600)
    if HOW == "fail-first" and calls == 1:
        raise ValueError("no such customer")
    if HOW == "watch-loop":
        since = time.monotonic()
        asyncio.get_running_loop().call_soon(lambda: print("stalled" if time.monotonic() - since > 0.9 else "free"))
    print("done", flush=True)


def run_job(name: str) -> None:
    """As a scheduler does, which finds a function by its name."""
    getattr(sys.modules["__main__"], name)()


async def handle_later(_: object) -> None:
    print("started", flush=True)
    await asyncio.sleep(600 if HOW == "hang" else 0)
    print("done", flush=True)
