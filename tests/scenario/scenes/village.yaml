# The keys that station.yaml and terrace.yaml lack, each used once.
amble: 1
name: Village
step: 0.25
duration: 30
method: {name: orca, horizon: 2}
details: true

floors:
  ground:
    elevation: 0
    walkable: [{wkt: "POLYGON ((0 0, 9 0, 9 5, 0 5, 0 0), (4 2, 4.5 2, 4 2.5, 4 2))"}, {box: [17, 0, 21, 2]}]
    obstacles: {file: village.geojson}
  first: {elevation: 3, walkable: {box: [17, 0, 21, 2]}}
places:
  gate: {union: [{polygon: [[8, 0], [9, 0], [9, 1]]}]}
  stile: [{box: [8, 4, 9, 5]}, {box: [7.5, 4, 8, 5]}]
  well: {point: [5, 4]}
rooms: {porch: {box: [0, 3, 2, 5]}, island: {box: [17, 0, 19, 2]}}
parts:
  shed:
    walkable: {wkt: "POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0), (0.2 2.5, 0.4 2.5, 0.2 2.7, 0.2 2.5))"}
    obstacles: [{box: [1.9, 1, 2.1, 3]}]
    floors: {first: {walkable: {polygon: [[2, 0], [4, 0], [4, 4], [2, 4]]}}}
    stairs:
      steps: {bottom: {edge: [[3, 1], [4, 1]]}, top: {floor: first, edge: [[3, 3], [4, 3]]}}
    doors: {inner: {line: [[2, 0], [2, 1]], closed: [[1, 2]]}}
    rooms: {store: {box: [0, 0, 1.9, 3]}}
    residents: [{name: keeper, count: 1, in: [store], plan: [{go: {room: any}}]}]
buildings: [{part: shed, at: [13, 5], turn: 180, residents: [1]}]
lifts:
  hoist: {stops: [{floor: ground, at: [18.5, 1], car: [20.2, 1]}, {floor: first, at: [18.5, 1], car: [20.2, 1]}]}
spots:
  desk: {seat: true, owner: clerk, at: [{at: [1, 4], facing: [1, 0]}]}
walkways:
  waypoints: {west: {at: [2, 1], region: {box: [0, 0, 3, 2]}}, east: [7, 1]}
  links: [[west, east]]
profiles: {dreamer: {speed: 0.8}}
mix: 20/60/20

crowds:
  - &strollers
    name: strollers
    count: 2
    in: {circle: [1.5, 1.2, 1.2]}
    group: {uniform: [1, 2]}
    mix: {neutral: 1, dreamer: 1}
    plan:
      - choose: [{plan: [{via: well}]}, {plan: [{go: {any: [[2, 2], well], weights: [1, 2]}}]}]
      - wait: 1
      - leave: {known: {gate: 1, stile: 0.5}}
  - <<: *strollers
    name: visitors
    rate: 2
    routing: walkways
    plan: [{repeat: [{go: {room: any}}], times: 2}, {leave: [gate, stile]}]
  - {name: clerk, at: [[1, 3]], delay: 0.5, plan: [{use: desk, for: 1}]}
  - {name: players, count: 1, ring: [5, 1, 0.5], start: 0.5, every: 1, times: 2, plan: [{go: [7, 2]}]}
  - {name: lost, at: [[3, 4]], plan: [{go: {point: [18, 1]}}]}
  - {name: leavers, at: [[7.7, 3.8], [8.7, 3.8]], plan: [{leave: stile}]}
  - {name: stranger, at: [[6.2, 0.5]], plan: [{leave: {box: [5, 0, 6, 1]}}]}
measures: {yard: {area: {box: [0, 0, 2, 2]}, floor: ground}}
batch: {seeds: 4, mixes: [100/0/0]}
