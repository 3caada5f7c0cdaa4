"""What the tests of `amble stats` share: files of results, and a reader of its report."""

import json
from html.parser import HTMLParser

import numpy as np

HEADER = "aggressive,neutral,passive,seed,agents,cross_time,arrived,timed_out,wall_msec"
MIXES = ["100/0/0", "0/100/0", "0/0/100", "50/50/0", "50/0/50", "0/50/50"]


def table(samples: dict, overlaps: dict | None = None) -> str:
    """Results with these times for each mix. None stands for a run that timed out."""
    lines = [HEADER + (",overlap" if overlaps else "")]
    for mix, times in samples.items():
        for seed, time in enumerate(times, 1):
            result = "75.0000,90,true" if time is None else f"{time:.4f},100,false"
            extra = f",{overlaps[mix]}" if overlaps else ""
            lines.append(f"{mix.replace('/', ',')},{seed},100,{result},12{extra}")
    return "\n".join(lines) + "\n"


def call(amble, text: str | bytes, *arguments):
    (amble.folder / "r.csv").write_bytes(text.encode() if isinstance(text, str) else text)
    return amble.call("stats", "r.csv", *arguments)


def analyse(amble, text, *arguments) -> dict:
    done = call(amble, text, "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def draw(seed: int, sizes: list[int], grain: float) -> dict:
    """A coarse grain makes many ties."""
    dice = np.random.default_rng(seed)
    return {
        mix: np.round(dice.normal(40 + 0.7 * i, 2, size) / grain) * grain
        for i, (mix, size) in enumerate(zip(MIXES, sizes, strict=False))
    }


WALK = {
    "method": "none",
    "crowds": [{"at": [[1, 5]], "plan": [{"leave": {"box": [11, 0, 12, 10]}}]}],
}


def batch(amble, out: str, *options, scene: dict = WALK) -> None:
    done = amble.call("batch", amble.save(scene), "--seeds", 2, "--out", out, *options)
    assert done.returncode == 0, done.stderr


class Page(HTMLParser):
    """The elements of a report, each with its attributes and the text that follows its tag."""

    def __init__(self, path) -> None:
        super().__init__()
        self.elements: list[dict] = []
        self.text = ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs) -> None:
        self.elements.append({"tag": tag, "text": ""} | dict(attrs))

    def handle_data(self, data) -> None:
        self.text += data
        if self.elements:
            self.elements[-1]["text"] += data.strip()

    def tipped(self, tag: str) -> list[tuple[str, dict]]:
        """Those with a tip, by the configuration that it names."""
        pairs = zip(self.elements, self.elements[1:], strict=False)
        return [
            (b["text"].split(":")[0], a) for a, b in pairs if (a["tag"], b["tag"]) == (tag, "title")
        ]
