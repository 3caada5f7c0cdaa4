# A garrison leaves by the bridge over its own yard. Scouts take the ladder and the drop, and porters
# the ramp. docs/guides/levels.md describes the keys.
amble: 1
name: The fort

level: {file: fort.obj, up: y}

places:
  yard: {box: [1, 5, 11, 15]}
  far-yard: {box: [21, 5, 27, 15]}
  tower: {box: [14, 17, 18, 20], z: 3}
  pond: {circle: [24, 10, 2], kind: water, cost: 3}

links:
  ladder:
    from: {point: [13.4, 13], z: 0}
    to: {point: [14.5, 13], z: 3}
    time: 3
    kind: ladder
  drop:
    from: {point: [17.5, 7], z: 3}
    to: {point: [19, 7], z: 0}
    one-way: true
    kind: jump

crowds:
  - name: scouts
    count: 10
    in: yard
    plan: [{go: tower}, {go: far-yard}, {leave: tower}]
  - name: porters
    count: 25
    radius: {uniform: [0.25, 0.35]}
    in: far-yard
    avoids: [ladder, jump, water]
    plan: [{leave: tower}]
