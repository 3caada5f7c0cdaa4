amble: 1
walkable: {file: plan, units: cm}
MULTIPOLYGON (((0 0, 900 0, 0 900, 0 0), (100 100, 200 100, 100 200, 100 100)))
POINT (1 2)
