# The crosswalk of Josh Auriemma's study (github.com/phalladar/crowd-simulator), on the study's own
# model, in which bodies overlap. docs/explanation/crosswalk-study.md sets its results beside the published ones.
#
#   amble batch examples/crosswalk-study.yaml --seeds 10 --out study.csv
#   amble stats study.csv
amble: 1
name: The crosswalk study
stepper: study
step: 0.016666666666666666 # 1/60
duration: 120
signal: 1
method: {name: orca, neighbours: 12, range: 5, horizon: 2, padding: 0.04}
guard: false

# The street lies between y = -9 and y = 9, with 8 m of pavement on each side.
walkable: {box: [-8, -17, 8, 17]}

mix: neutral

# The study's clock stops 4.4 m past the far curb.
crowds:
  - &crowd
    name: northbound
    count: 50
    in: {box: [-3.5, -17, 3.5, -9.8]}
    radius: {uniform: [0.2944, 0.3456]} # 0.32, give or take 8%
    speed: {uniform: [1.05, 1.55]}
    delay: {uniform: [0, 1.2]}
    keep-left: 0.2
    gait: {sideways: 0.35, backwards: 0}
    plan:
      - leave: {box: [-8, 13.4, 8, 17]}
  - <<: *crowd
    name: southbound
    in: {box: [-3.5, 9.8, 3.5, 17]}
    plan:
      - leave: {box: [-8, -17, 8, -13.4]}

# The seeds and mixes of the study's runner, and the timeout of its published results.
batch:
  seeds: 100
  timeout: 75
  mixes: [0/100/0, 100/0/0, 0/0/100, 50/50/0, 50/0/50, 0/50/50, 33/34/33]
