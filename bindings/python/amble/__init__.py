"""amble, a crowd simulator.

    result = amble.run("room.yaml")           # one run, as tables
    table = amble.batch("room.yaml")          # many seeds
    simulation = amble.Simulation("room.yaml")  # step by step, under your control

Units are metres and seconds. docs/guides/python.md is the guide.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from amble.errors import AmbleError, AmbleWarning, InputError, NoRoomError, StaleIdError

if TYPE_CHECKING:
    from amble._native import __version__ as __version__
    from amble.agents import Agent
    from amble.batches import batch
    from amble.result import Result
    from amble.running import run
    from amble.scenario import Scenario
    from amble.simulation import Simulation, Snapshot

__all__ = [
    "Agent",
    "AmbleError",
    "AmbleWarning",
    "InputError",
    "NoRoomError",
    "Result",
    "Scenario",
    "Simulation",
    "Snapshot",
    "StaleIdError",
    "batch",
    "run",
]

# These are imported when first used, so that the `amble` command does not wait for pandas.
_MODULES = {
    "Agent": "agents",
    "Result": "result",
    "Scenario": "scenario",
    "Simulation": "simulation",
    "Snapshot": "simulation",
    "__version__": "_native",
    "batch": "batches",
    "run": "running",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'amble' has no attribute {name!r}")
        return getattr(import_module(f"amble.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
