# amble 0.2 made the files beside this one from it, so it is never changed.
amble: 1
step: 0.25
duration: 90
details: true

level: {file: terrace.obj, up: z, baked: true}
places:
  top: {box: [6.5, 3, 8, 4], z: 2.2}
  pond: {wkt: "POLYGON ((1.5 2, 3 2, 3 4, 1.5 2), (2.5 2.3, 2.8 2.3, 2.8 2.8, 2.5 2.3))", z: 0, kind: water, cost: 3}
doors:
  wicket: {line: [[1, 0], [1, 4]], z: 0, closed: [[1, 2]]}
links:
  ladder: {from: {point: [5.4, 3], z: 0}, to: {point: [6.5, 3], z: 2.2}, time: 3, kind: ladder}
  drop: {from: {point: [7.5, 2], z: 2.2}, to: {point: [7.5, 3], z: 0}, one-way: true, closed: [[0, 1]]}

crowds:
  - {name: scouts, at: [[4.8, 3], [4, 3.4]], z: 0, plan: [{leave: top}]}
  - {name: porters, at: [[0.5, 2], [0.5, 2.6]], z: 0, group: 2, avoids: [ladder], plan: [{leave: top}]}
  - {name: guard, at: [[7, 1.5]], z: 2.2, plan: [{go: {point: [7, 3.5], z: 0}}]}

variants:
  to-be-baked: {level.baked: false, level.cell: 0.25}
