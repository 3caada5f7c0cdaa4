# What `pedestrian` is fitted to and tested against. docs/explanation/validation.md says where each figure is
# from, and how to calibrate to your own.

# Where the search starts, and its first step.
settings:
  stride-area: {start: 0.8, step: 0.08}
  jam-density: {start: 4.5, step: 0.4}
  shuffle: {start: 0.2, step: 0.04}
  caution: {start: 0.5, step: 0.1}
  file-gap: {start: 0.9, step: 0.1}

# `column` is one of `amble batch`, whose mean over the seeds should be `value`, give or take
# `tolerance`. Only those with `fit` steer the search. `group` and `at` place a figure in the plots,
# and `seeds` asks for more runs of one that varies much.
experiments:
  - {name: "Corridor, 0.69 per m²", group: corridor, at: 0.69, fit: true,
     scene: scenes/corridor.yaml, set: {crowds.0.count: 174},
     column: middle.speed, value: 1.35, tolerance: 0.15}
  - {name: "Corridor, 1.26 per m²", group: corridor, at: 1.26, fit: true,
     scene: scenes/corridor.yaml, set: {crowds.0.count: 318},
     column: middle.speed, value: 1.12, tolerance: 0.15}
  - {name: "Corridor, 1.81 per m²", group: corridor, at: 1.81, fit: true,
     scene: scenes/corridor.yaml, set: {crowds.0.count: 456},
     column: middle.speed, value: 0.85, tolerance: 0.15}
  - {name: "Corridor, 2.22 per m²", group: corridor, at: 2.22,
     scene: scenes/corridor.yaml, set: {crowds.0.count: 559},
     column: middle.speed, value: 0.58, tolerance: 0.15}
  - {name: "Corridor, 2.63 per m²", group: corridor, at: 2.63, fit: true,
     scene: scenes/corridor.yaml, set: {crowds.0.count: 663},
     column: middle.speed, value: 0.41, tolerance: 0.15}
  - {name: "Corridor, 3.16 per m²", group: corridor, at: 3.16, fit: true,
     scene: scenes/corridor.yaml, set: {crowds.0.count: 796},
     column: middle.speed, value: 0.33, tolerance: 0.15}
  - {name: "Corridor, 3.68 per m²", group: corridor, at: 3.68,
     scene: scenes/corridor.yaml, set: {crowds.0.count: 927},
     column: middle.speed, value: 0.3, tolerance: 0.15}

  - {name: "Counterflow, 1 per m²", group: counterflow, at: 1, fit: true,
     scene: scenes/counterflow.yaml, column: middle.speed, value: 1.02, tolerance: 0.15}

  - {name: "Single file, 0.5 per m", group: file, at: 0.5, seeds: 200,
     scene: scenes/single-file.yaml, set: {crowds.0.count: 70},
     column: middle.speed, value: 1.09, tolerance: 0.1}
  - {name: "Single file, 0.9 per m", group: file, at: 0.9, fit: true,
     scene: scenes/single-file.yaml, set: {crowds.0.count: 126},
     column: middle.speed, value: 0.75, tolerance: 0.1}
  - {name: "Single file, 1.3 per m", group: file, at: 1.3, fit: true,
     scene: scenes/single-file.yaml, set: {crowds.0.count: 182},
     column: middle.speed, value: 0.39, tolerance: 0.1}
  - {name: "Single file, 1.7 per m", group: file, at: 1.7,
     scene: scenes/single-file.yaml, set: {crowds.0.count: 238},
     column: middle.speed, value: 0.2, tolerance: 0.1}
  - {name: "Single file, 2.1 per m", group: file, at: 2.1,
     scene: scenes/single-file.yaml, set: {crowds.0.count: 294},
     column: middle.speed, value: 0.13, tolerance: 0.1}

  - {name: "Gate, 0.5 m", group: door, at: 0.5, fit: true,
     scene: scenes/gate.yaml, column: door.flow, value: 1.15, tolerance: 0.17}
  - {name: "Door, 0.8 m", group: door, at: 0.8, fit: true,
     scene: scenes/door.yaml, set: {walkable.1.box: [0, -0.4, 1, 0.4]},
     column: door.flow, value: 1.52, tolerance: 0.23}
  - {name: "Door, 1 m", group: door, at: 1,
     scene: scenes/door.yaml, set: {walkable.1.box: [0, -0.5, 1, 0.5]},
     column: door.flow, value: 1.9, tolerance: 0.28}
  - {name: "Door, 1.2 m", group: door, at: 1.2, fit: true,
     scene: scenes/door.yaml, set: {walkable.1.box: [0, -0.6, 1, 0.6]},
     column: door.flow, value: 2.28, tolerance: 0.34}
  - {name: "Door, 1.6 m", group: door, at: 1.6,
     scene: scenes/door.yaml, set: {walkable.1.box: [0, -0.8, 1, 0.8]},
     column: door.flow, value: 3.04, tolerance: 0.46}
  - {name: "Door, 2 m", group: door, at: 2, fit: true,
     scene: scenes/door.yaml, set: {walkable.1.box: [0, -1.0, 1, 1.0]},
     column: door.flow, value: 3.8, tolerance: 0.57}
  - {name: "Door, 3 m", group: door, at: 3,
     scene: scenes/door.yaml, set: {walkable.1.box: [0, -1.5, 1, 1.5]},
     column: door.flow, value: 5.7, tolerance: 0.85}

  - {name: "Down alone, m/s", group: stairs,
     scene: scenes/stairs.yaml, set: {crowds.0.count: 40, crowds.0.rate: 0.1},
     column: steps.speed, value: 0.69, tolerance: 0.1}
  - {name: "Up alone, m/s", group: stairs,
     scene: scenes/stairs.yaml,
     set: {crowds.0.count: 40, crowds.0.rate: 0.1, crowds.0.in: below, crowds.0.plan.0.leave: above},
     column: steps.speed, value: 0.61, tolerance: 0.1}
  - {name: "Down 2 m wide, per s", group: stairs,
     scene: scenes/stairs.yaml, column: middle.flow, value: 2.2, tolerance: 0.33}
  - {name: "Up 2 m wide, per s", group: stairs,
     scene: scenes/stairs.yaml, set: {crowds.0.in: below, crowds.0.plan.0.leave: above},
     column: middle.flow, value: 1.76, tolerance: 0.26}
