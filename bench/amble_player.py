"""amble as a player in a contest, through amble_driver.c in a process of its own."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

from bench.contest import Result, Turn
from bench.program import Document


def peak_bytes(process: int) -> int:
    """The most memory that the process has had resident."""
    status = Path(f"/proc/{process}/status").read_text()
    return 1024 * int(status.split("VmHWM:")[1].split()[0])


class AmblePlayer:
    """It loads the scenario while the caller carries on."""

    def __init__(self, command: Sequence[str | Path]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.last: Document = {}
        self.ask(0)

    def ask(self, steps: int) -> None:
        print(steps, file=self.process.stdin, flush=True)

    def answer(self) -> Document:
        line = self.process.stdout.readline() if self.process.stdout else ""
        if not line:
            raise SystemExit(f"amble_driver ended with status {self.process.wait()}")
        answer: Document = json.loads(line)
        return answer

    def advance(self, steps: int) -> Turn:
        before = self.last or self.answer()
        self.ask(steps)
        self.last = now = self.answer()
        stages = {name: total - before["stages"][name] for name, total in now["stages"].items()}
        return Turn(now["seconds"], now["steps"], now["agent_steps"], now["slowest"], stages)

    def finish(self) -> Result:
        peak = peak_bytes(self.process.pid)
        end = json.loads(self.process.communicate()[0])
        return Result(end["arrived"], end["deepest_overlap"], peak)
