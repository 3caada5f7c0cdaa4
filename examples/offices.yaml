# A fire drill in three storeys of offices. Their galleries look over a lobby, and one stair leads
# down from each.
amble: 1
name: Fire drill
duration: 400

places:
  lobby: {box: [0, 0, 26, 11.8]}
  canteen: {box: [0, 12, 12.9, 17]}
  library: {box: [13.1, 12, 26, 17]}
  street: {box: [15, -4, 25, -3]}

  terrace: {box: [0, 3, 6, 9.4], floor: first}
  gallery: {box: [0, 9.4, 26, 11.8], floor: first}
  west-office: {box: [0, 12, 12.9, 17], floor: first}
  east-office: {box: [13.1, 12, 26, 17], floor: first}

  corridor: {box: [0, 9.8, 26, 11.8], floor: second}
  office: {box: [0, 12, 9.9, 17], floor: second}
  meeting: {box: [10.1, 12, 17.9, 17], floor: second}
  lounge: {box: [18.1, 12, 26, 17], floor: second}

floors:
  ground:
    elevation: 0
    walkable:
      - [lobby, canteen, library, {box: [8, 11.8, 10, 12]}, {box: [16, 11.8, 18, 12]}]
      - [{box: [18.5, -0.2, 21.5, 0]}, {box: [15, -4, 25, -0.2]}] # the way out
    obstacles:
      - [{circle: [3, 14.5, 0.6]}, {circle: [6, 14.5, 0.6]}, {circle: [11, 14.5, 0.6]}]
      - [{box: [14, 16.6, 25, 17]}, {box: [19, 13.6, 24, 14.8]}]
      - [{circle: [1, 1, 0.45]}, {circle: [14, 0.8, 0.45]}, {circle: [23.5, 0.8, 0.45]}]
      - {box: [25.1, 1.5, 26, 5]}
  first:
    elevation: 3.2
    walkable:
      - [terrace, gallery, west-office, east-office, {box: [22, 6.4, 26, 9.4]}]
      - [{box: [7, 11.8, 8.2, 12]}, {box: [18, 11.8, 19.2, 12]}]
    obstacles:
      - [{box: [1, 16.2, 12, 17]}, {box: [14, 16.2, 25, 17]}]
      - [{circle: [0.8, 3.8, 0.45]}, {circle: [1.6, 6.6, 0.6]}]
  second:
    elevation: 6.4
    walkable:
      - [corridor, office, meeting, lounge, {box: [13, 6.4, 16, 9.8]}]
      - [{box: [7.5, 11.8, 8.7, 12]}, {box: [11, 11.8, 12.2, 12]}, {box: [19, 11.8, 20.2, 12]}]
    obstacles:
      - [{box: [1, 16.2, 9, 17]}, {box: [0, 12.6, 0.8, 15.4]}, {box: [3, 13.4, 6, 14.6]}]
      - {box: [12, 14, 16.5, 15.3]}
      - [{box: [20, 16.1, 24, 17]}, {circle: [22, 14.6, 0.6]}, {circle: [25.2, 16.2, 0.45]}]

stairs:
  main:
    bottom: {floor: ground, edge: [[12, 3.4], [12, 5.6]]}
    top: {floor: first, edge: [[6, 3.4], [6, 5.6]]}
  upper:
    bottom: {floor: first, edge: [[22, 6.8], [22, 8.6]]}
    top: {floor: second, edge: [[16, 6.8], [16, 8.6]]}

crowds:
  - &drill
    name: ground floor
    count: 40
    in: [canteen, library]
    delay: {uniform: [2, 35]}
    plan: [{leave: street}]
  - {<<: *drill, name: first floor, count: 60, in: [west-office, east-office]}
  - {<<: *drill, name: second floor, count: 60, in: [office, meeting, lounge]}
