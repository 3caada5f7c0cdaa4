# One who waits at a shut door for long enough to count as stalled.
amble: 1
step: 1
method: orca
walkable: {box: [0, 0, 4, 1]}
doors: {gate: {line: [[2, 0], [2, 1]], closed: [[0, 60]]}}
crowds: [{at: [[1.6, 0.5]], plan: [{go: [3, 0.5]}]}]
