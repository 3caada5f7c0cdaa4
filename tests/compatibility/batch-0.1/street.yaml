# amble 0.1 made the results beside this file from it, so it is never changed.
amble: 1
walkable: [{box: [0, 0, 20, 10]}, {box: [30, 0, 34, 4]}]
places: {near: {box: [6, 4, 8, 6]}, far: {box: [18, 4, 20, 6]}, island: {box: [31, 1, 33, 3]}}
crowds:
  - {name: walkers, count: 3, in: {box: [1, 4, 4, 6]}, plan: [{leave: near}]}
batch: {timeout: 8}
