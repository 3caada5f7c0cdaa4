# The crosswalk study's stepper, which has no world.
amble: 1
stepper: study
method: orca
guard: false
walkable: {box: [0, 0, 4, 9]}
crowds: [{count: 2, in: {box: [0, 0, 4, 2]}, plan: [{leave: {box: [0, 8, 4, 9]}}]}]
