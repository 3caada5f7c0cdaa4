# Two crowds wait for the walk signal, then cross a street in opposite directions. It is the street
# of crosswalk-study.yaml on the default method, with bodies of the default size that never overlap.
#
#   amble run examples/crosswalk.yaml --set mix=50/0/50
#   amble batch examples/crosswalk.yaml --seeds 10 --out crosswalk.csv
amble: 1
name: Crosswalk
duration: 120
signal: 1

# The street lies between y = -9 and y = 9, with 8 m of pavement on each side.
walkable: {box: [-8, -17, 8, 17]}

mix: neutral

crowds:
  - &crowd
    name: northbound
    count: 50
    in: {box: [-3.5, -15.5, 3.5, -9.8]}
    speed: {uniform: [1.05, 1.55]}
    delay: {uniform: [0, 1.2]}
    keep-left: 0.2
    plan:
      - leave: {box: [-3.5, 13.4, 3.5, 17]}
  - <<: *crowd
    name: southbound
    in: {box: [-3.5, 9.8, 3.5, 15.5]}
    plan:
      - leave: {box: [-3.5, -17, 3.5, -13.4]}

# The seeds and mixes of the study's runner, and the timeout of its published results.
batch:
  seeds: 100
  timeout: 75
  mixes: [0/100/0, 100/0/0, 0/0/100, 50/50/0, 50/0/50, 0/50/50, 33/34/33]
