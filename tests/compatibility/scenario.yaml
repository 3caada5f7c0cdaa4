# Every key of format 1. This file stands for those that users have, so it is never changed.
amble: 1
name: A small school
seed: 7
step: 0.05
duration: 200
signal: 1
stepper: world
method: {name: pedestrian}
guard: true
routing: shortest

floors:
  ground:
    elevation: 0
    walkable: [outline, {polygon: [[20, 0], [30, 0], [30, 8], [20, 8]]}]
    obstacles:
      - {circle: [25, 4, 0.5]}
      - {wkt: "POLYGON ((3.9 1, 4.1 1, 4.1 8, 3.9 8, 3.9 1))"}
  first: {elevation: 3, walkable: outline, obstacles: {file: bench.wkt, units: mm}}
stairs:
  east:
    bottom: {floor: ground, edge: [[8, 0], [8, 2]]}
    top: {floor: first, edge: [[14, 0], [14, 2]]}
doors:
  side: {line: [[4, 0], [4, 1]], floor: ground, closed: [[2, 4], [150]], leaf: left}

places:
  outline: {box: [0, 0, 20, 8]}
  lawn: {union: [{box: [21, 5, 24, 8]}], cost: 5}
  gate: {box: [29, 0, 30, 2]}
  back-gate: {box: [29, 6, 30, 8]}
  clock: {point: [10, 6], floor: first}
rooms:
  office: {box: [0, 0, 3.9, 8]}
  hall: {box: [15, 3, 20, 8]}

parts:
  shed:
    walkable: {box: [0, 0, 6, 4]}
    obstacles: [{box: [2.9, 0, 3.1, 0.1]}, {box: [2.9, 1, 3.1, 4]}]
    floors: {first: {walkable: {box: [0, 0, 6, 4]}, obstacles: {circle: [1, 1, 0.2]}}}
    stairs:
      ladder:
        bottom: {floor: ground, edge: [[5, 1], [6, 1]]}
        top: {floor: first, edge: [[5, 3], [6, 3]]}
    doors: {inner: {line: [[3, 0], [3, 1]]}}
    rooms: {store: {box: [0, 0, 2.9, 4]}, bench: {box: [3.1, 0, 5, 4]}}
    residents: [{name: caretaker, count: 1, in: [store], plan: [{go: {room: bench}}]}]
buildings:
  - {part: shed, name: garden-shed, at: [22, 0], turn: 180, mirror: true, residents: [1]}

spots:
  fountain:
    at: [[17, 7], {at: [18.5, 7], towards: [18.5, 8], floor: ground}]
    facing: [0, 1]
    queue: [[17.5, 6], [17.5, 3]]
    spacing: 0.9
    clearance: 0.6
  desks: {seat: true, owner: teacher, at: [{at: [2, 6], seat: true, owner: teacher, facing: [1, 0]}]}
  window: {floor: first, towards: [0, 8], at: [[1, 7]]}
walkways:
  waypoints:
    porch: {at: [19, 4], region: {box: [15, 3, 20, 8]}, floor: ground}
    yard: [23, 2]
  links: [[porch, yard]]

profiles:
  dreamer: {compliance: 0.9, horizon: 0.8, padding: 1.2, lateral: 1, speed: 0.8, tint: 0.5}
mix: 20/60/20

crowds:
  - name: pupils
    count: 6
    floor: first
    in: {box: [15, 3, 19, 7]}
    radius: {uniform: [0.16, 0.2]}
    speed: {normal: [1.3, 0.2], min: 0.9, max: 1.8}
    upstairs: 0.5
    downstairs: 0.6
    delay: {lognormal: [2, 1], max: 5}
    mix: {neutral: 3, dreamer: 1}
    keep-left: 0.1
    gait: {sideways: 0.8, backwards: 0.4}
    plan:
      - choose:
          - {weight: 2, plan: [{via: clock}]}
          - {plan: [{use: fountain, for: 1}]}
      - leave: {known: {gate: 1, back-gate: 0.5}}
  - name: teacher
    at: [[2, 3]]
    priority: 1
    plan:
      - {use: desks, for: {uniform: [1, 2]}}
      - go: {room: any, building: same}
  - name: visitors
    count: 2
    rate: 0.5
    in: gate
    routing: walkways
    plan:
      - repeat: [{go: {any: [[18, 4], [16, 4]], weights: [1, 2]}}, {wait: 1}]
        times: 2
      - leave: [gate, back-gate]
  - {name: players, count: 2, ring: [11, 5, 1.5], plan: [{go: {mirror: [11, 5]}}, {go: {shift: [0, 1]}}]}
  - {name: statue, at: [[27, 4]], fixed: true}

measures:
  porch: {line: [[20, 0], [20, 8]], floor: ground}
  playground: {area: {box: [20, 0, 30, 8]}, during: [0, 60]}
batch: {seeds: 4, timeout: 150, mixes: [100/0/0, 0/50/50]}
