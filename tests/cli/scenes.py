"""Small scenes that the tests of measures and of reports share."""

import csv

WALKER = {"at": [[1, 5]], "speed": 1, "plan": [{"leave": {"box": [19, 0, 20, 10]}}]}
ACROSS = {"line": [[10, 0], [10, 10]]}

# The eastern door is a third as wide as the western, and as many make for it.
TWO_DOORS = {
    "walkable": [{"box": [0, 0, 20, 10]}, {"box": [-2, 4, 0, 6.4]}, {"box": [20, 5, 22, 5.8]}],
    "places": {"west": {"box": [-2, 4, -1, 6.4]}, "east": {"box": [21, 5, 22, 5.8]}},
    "crowds": [
        {"count": 40, "in": {"box": [0, 0, 6, 10]}, "plan": [{"leave": "west"}]},
        {"count": 41, "in": {"box": [14, 0, 20, 10]}, "plan": [{"leave": "east"}]},
    ],
}

# Twice as many come as the door can pass, so the room fills, and the rest wait outside.
BACKLOG = {
    "walkable": [{"box": [0, 0, 4, 4]}, {"box": [4, 1.5, 6, 2.5]}],
    "crowds": [
        {
            "count": 200,
            "rate": 4,
            "in": {"box": [0, 0, 1, 4]},
            "plan": [{"leave": {"box": [5.5, 1.5, 6, 2.5]}}],
        }
    ],
}


def times(amble, scene, *arguments, status=0):
    amble.results(scene, "--times", "times.csv", *arguments, status=status)
    return list(csv.DictReader((amble.folder / "times.csv").read_text().splitlines()))
