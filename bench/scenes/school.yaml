# Eight classrooms empty into a corridor with pillars, and out of its two ends.
amble: 1
duration: 300
walkable:
  - {box: [-3, 8.2, 43, 11.8]}
  - {box: [0, 0, 9.8, 8]}
  - {box: [10, 0, 19.8, 8]}
  - {box: [20, 0, 29.8, 8]}
  - {box: [30, 0, 39.8, 8]}
  - {box: [0, 12, 9.8, 20]}
  - {box: [10, 12, 19.8, 20]}
  - {box: [20, 12, 29.8, 20]}
  - {box: [30, 12, 39.8, 20]}
  - {box: [1, 7, 2.2, 13]} # each of these makes two doors
  - {box: [11, 7, 12.2, 13]}
  - {box: [27.6, 7, 28.8, 13]}
  - {box: [37.6, 7, 38.8, 13]}
obstacles:
  - {box: [6, 9.8, 6.4, 10.2]}
  - {box: [16, 9.8, 16.4, 10.2]}
  - {box: [23.4, 9.8, 23.8, 10.2]}
  - {box: [33.4, 9.8, 33.8, 10.2]}
crowds:
  - count: 240
    in: [{box: [0, 0, 40, 8]}, {box: [0, 12, 40, 20]}]
    plan: [{leave: [{box: [-3, 8.2, -2, 11.8]}, {box: [42, 8.2, 43, 11.8]}]}]
