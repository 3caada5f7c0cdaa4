"""A contest: libraries take turns to advance their own crowds, and each turn is timed."""

import statistics
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bench.table import print_cells, print_headings

# A turn with less than this share of the first turn's work is left out of a ratio's spread.
STRAGGLERS = 0.1


@dataclass(frozen=True)
class Turn:
    seconds: float
    steps: int  # fewer than were asked for, once the player has stopped
    agent_steps: int
    slowest: float  # the seconds of one step
    stages: Mapping[str, float] = field(default_factory=dict)  # their seconds, where known


@dataclass(frozen=True)
class Result:
    """What became of a crowd."""

    arrived: int
    overlap: float  # the deepest, in metres
    peak_bytes: int | None = None  # where the player has a process of its own


class Player(Protocol):
    def advance(self, steps: int) -> Turn: ...

    def finish(self) -> Result: ...


@dataclass(frozen=True)
class Schedule:
    rounds: int  # each starts the scene afresh
    turns: int  # in a round
    steps: int  # in a turn


def nanoseconds(turns: Sequence[Turn]) -> float:
    """The cost of one agent's step."""
    return 1e9 * sum(turn.seconds for turn in turns) / sum(turn.agent_steps for turn in turns)


@dataclass(frozen=True)
class Score:
    rounds: list[list[Turn]]
    result: Result  # of the last round

    @property
    def turns(self) -> list[Turn]:
        return [turn for turns in self.rounds for turn in turns]

    @property
    def steps(self) -> int:
        """Of the last round."""
        return sum(turn.steps for turn in self.rounds[-1])

    @property
    def cost(self) -> float:
        return statistics.median(map(nanoseconds, self.rounds))


@dataclass(frozen=True)
class Ratio:
    value: float  # the median over the rounds
    least: float  # in any turn
    most: float

    def __str__(self) -> str:
        decimals = 2 if self.value < 3 else 1
        return f"{self.value:.{decimals}f} ({self.least:.{decimals}f} to {self.most:.{decimals}f})"


def cost_ratio(dearer: Score, cheaper: Score) -> Ratio:
    by_round = [
        nanoseconds(a) / nanoseconds(b) for a, b in zip(dearer.rounds, cheaper.rounds, strict=True)
    ]
    busy = STRAGGLERS * min(dearer.turns[0].agent_steps, cheaper.turns[0].agent_steps)
    by_turn = [
        nanoseconds([a]) / nanoseconds([b])
        for a, b in zip(dearer.turns, cheaper.turns, strict=True)
        if min(a.agent_steps, b.agent_steps) >= busy
    ]
    return Ratio(statistics.median(by_round), min(by_turn), max(by_turn))


def play(entries: Mapping[str, Callable[[], Player]], schedule: Schedule) -> dict[str, Score]:
    rounds: dict[str, list[list[Turn]]] = {name: [] for name in entries}
    for _ in range(schedule.rounds):
        players = {name: enter() for name, enter in entries.items()}
        for name, player in players.items():
            player.advance(0)  # so that nobody is timed while another still loads
            rounds[name].append([])
        for _ in range(schedule.turns):
            for name, player in players.items():
                rounds[name][-1].append(player.advance(schedule.steps))
        results = {name: player.finish() for name, player in players.items()}
    return {name: Score(rounds[name], results[name]) for name in entries}


def print_stages(name: str, score: Score) -> None:
    seconds: Counter[str] = Counter()
    for turn in score.turns:
        seconds.update(turn.stages)
    agent_steps = sum(turn.agent_steps for turn in score.turns)
    if seconds:
        costs = (f"{stage} {1e9 * spent / agent_steps:.1f}" for stage, spent in seconds.items())
        print(f"- {name}, ns by stage: {', '.join(costs)}")


def print_scores(scores: Mapping[str, Score]) -> None:
    """The ratios are to the first."""
    first = next(iter(scores))
    print_headings(
        ["Library"],
        [
            "ns per agent-step",
            f"Times the cost of {first}",
            "Deepest overlap, cm",
            "Arrived",
            "Steps",
        ],
    )
    for name, score in scores.items():
        ratio = "" if name == first else str(cost_ratio(score, scores[first]))
        overlap = f"{100 * score.result.overlap:.1f}" if score.result.overlap else "0"
        counts = f"{score.result.arrived:,}", f"{score.steps:,}"
        print_cells([name, f"{score.cost:,.0f}", ratio, overlap, *counts])
    print()
    for name, score in scores.items():
        print_stages(name, score)


def hold(
    title: str, entries: Mapping[str, Callable[[], Player]], schedule: Schedule
) -> dict[str, Score]:
    """Says what is to be run, plays it, and prints how everyone did."""
    print(f"\n## {title}\n")
    print(
        f"Rounds: {schedule.rounds}. Turns in a round: up to {schedule.turns}. "
        f"Steps in a turn: {schedule.steps}.\n",
        flush=True,
    )
    scores = play(entries, schedule)
    print_scores(scores)
    return scores
