# amble 0.2 made the files beside this one from it, so it is never changed.
amble: 1
step: 0.25
duration: 90

places:
  west: {box: [0, 0, 1, 4]}
  hall: {box: [4, 0, 6, 4]}
  east: {box: [11, 0, 12, 4], floor: high}
  puddle: {box: [1, 3, 2, 4], kind: water, cost: 2}
floors:
  low:
    elevation: 0
    walkable: {box: [0, 0, 9, 4]}
    obstacles: [{box: [2.9, 0, 3.1, 0.5]}, {box: [2.9, 1.3, 3.1, 2.5]}, {box: [2.9, 3.3, 3.1, 4]}]
  high: {elevation: 2.5, walkable: {box: [8.5, 0, 12, 4]}}
stairs:
  belt:
    bottom: {floor: low, edge: [[5.5, 0], [5.5, 1]]}
    top: {floor: high, edge: [[8.5, 0], [8.5, 1]]}
    escalator: up
    walking: 0.5
doors:
  gate: {line: [[3, 0.5], [3, 1.3]], service: 1, one-way: right}
  side: {line: [[3, 2.5], [3, 3.3]], flow: 1, open: {start: 3, for: 3, every: 5, times: 12}}
lifts:
  lift:
    capacity: 2
    speed: 2
    door-time: 0.5
    transfer: 0.5
    stops: [{floor: low, at: [8.5, 3.5], car: [8.5, 5]}, {floor: high, at: [9, 3.5], car: [8.5, 5]}]
links:
  chute: {from: {point: [11, 2], floor: high}, to: [7, 2], time: 2, one-way: true, capacity: 1}
spots:
  kiosk: {at: [[4, 3.6]], queue: [[4.8, 3.6], [6, 3.6]]}

crowds:
  - {name: family, at: [[2.2, 0.6], [2.2, 1.2]], group: 2, plan: [{leave: east}]}
  - {name: rider, at: [[5, 0.5]], plan: [{leave: east}]}
  - {name: wheelchair, at: [[7.8, 3.4]], avoids: [escalators], plan: [{leave: east}]}
  - name: sliders
    floor: high
    at: [[10.5, 2], [11.5, 2.5]]
    costs: {water: 3}
    plan: [{go: {point: [6.5, 2.5], floor: low}}, {await: side}, {leave: west}]
  - {name: buyers, at: [[4.2, 3], [5, 2.8]], plan: [{use: kiosk, for: 2}, {leave: hall}]}
  - {name: train, arrivals: arrivals.csv}

measures:
  barrier: {line: [[3.5, 0], [3.5, 4]]}
  crush: {area: hall}
