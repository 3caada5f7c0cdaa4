# Three pairs, and two who stand about. The first of each pair has arrived, and waits for the second
# before they go on to a room that nobody has been sent to yet.
amble: 1
step: 0.25
details: true
walkable: {box: [0, 0, 9, 4]}
rooms: {a: {box: [0, 0, 2, 1]}, b: {box: [0, 1, 2, 2]}, c: {box: [0, 2, 2, 3]}}
crowds:
  - {at: [[4, 0.5], [8, 0.5]], group: 2, plan: [{go: {box: [3, 0, 4.5, 1]}}, {go: {room: a}}]}
  - {at: [[4, 2], [8, 2]], group: 2, plan: [{go: {box: [3, 1.5, 4.5, 2.5]}}, {go: {room: b}}]}
  - {at: [[4, 3.5], [8, 3.5]], group: 2, plan: [{go: {box: [3, 3, 4.5, 4]}}, {go: {room: c}}]}
  - {at: [[6, 1.2], [7, 2.7]], plan: [{wait: 9}]}
