# The scenario of fuzz_batch.c. Its second crowd is stuck, so that rows have a quoted cell.
amble: 1
step: 0.25
duration: 30
details: true
walkable: {box: [0, 0, 6, 2]}
doors: {gate: {line: [[3, 0], [3, 2]], closed: true}}
profiles: {slow: {speed: 0.5}}
crowds:
  - {name: near, count: 2, in: {box: [0, 0, 2, 2]}, plan: [{wait: 1}]}
  - {name: far, at: [[4, 1]], plan: [{go: [1, 1]}]}
measures: {middle: {line: [[2, 0], [2, 2]]}}
variants: {as-built: {}}
