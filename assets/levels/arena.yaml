# A three-lane MOBA map. Blue starts in the south-west and red in the north-east. The middle lane
# runs between them and the river crosses it, and the map is mirrored in both.
#
# `contactlens check` proves it safe. It keeps three rules: colliders either overlap well or stand more than
# the body's width and a step apart, no two meet at an acute angle, and no two share a face.
version: 1
name: arena
dt: 0.066
player: {position: [-34.5, -34.5], radius: 0.5, speed: 4.5}
colliders:
  # The blue base and its half of the middle lane
  - {name: blue core, type: cylinder, center: [-30.5, -30.5], radius: 2.2}
  - {name: inhibitor, type: box, center: [-24.5, -24.5], size: [2, 2], yaw: -45}
  - {name: blue tower, type: cylinder, center: [-20.5, -20.5], radius: 1}
  - {name: blue tower, type: cylinder, center: [-13.5, -13.5], radius: 1}
  - {name: blue tower, type: cylinder, center: [-6.5, -6.5], radius: 1}

  # The blue half of the bottom lane, and the base's wall beside it
  - {name: inhibitor, type: box, center: [-23, -35], size: [2, 2], yaw: -45}
  - {name: blue tower, type: cylinder, center: [-17, -35], radius: 1}
  - {name: blue tower, type: cylinder, center: [1, -35], radius: 1}
  - {name: blue tower, type: cylinder, center: [20, -35], radius: 1}
  - {type: box, center: [-16.75, -28.75], size: [3.54, 1.2], yaw: 81.9}
  - {type: box, center: [-17.75, -25.5], size: [3.35, 1.2], yaw: 63.4}
  - {type: cylinder, center: [-16.5, -30.5], radius: 1}
  - {type: cylinder, center: [-17, -27], radius: 1}
  - {type: cylinder, center: [-18.5, -24], radius: 1}

  # The blue bottom jungle: its walls on the bottom lane, the middle lane and the river
  - {type: box, center: [-6, -30], size: [10, 1.4]}
  - {type: cylinder, center: [-11, -30], radius: 1.1}
  - {type: cylinder, center: [-1, -30], radius: 1.1}
  - {type: box, center: [10.5, -30], size: [11, 1.4]}
  - {type: cylinder, center: [5, -30], radius: 1.1}
  - {type: cylinder, center: [16, -30], radius: 1.1}
  - {type: box, center: [-11.5, -18], size: [5.66, 1.4], yaw: -45}
  - {type: cylinder, center: [-13.5, -20], radius: 1.1}
  - {type: cylinder, center: [-9.5, -16], radius: 1.1}
  - {type: box, center: [-3, -9.5], size: [7.07, 1.4], yaw: -45}
  - {type: box, center: [2.25, -9.75], size: [7.78, 1.4], yaw: 45}
  - {type: cylinder, center: [-5.5, -12], radius: 1.1}
  - {type: cylinder, center: [-0.5, -7], radius: 1.1}
  - {type: cylinder, center: [5, -12.5], radius: 1.1}
  - {type: box, center: [11.5, -19], size: [5.66, 1.4], yaw: 45}
  - {type: cylinder, center: [9.5, -17], radius: 1.1}
  - {type: cylinder, center: [13.5, -21], radius: 1.1}
  # Two camps under trees, and a rock
  - {name: camp, type: cylinder, center: [-6, -23.5], radius: 0.7}
  - {type: cylinder, center: [-8.5, -21], radius: 1}
  - {type: cylinder, center: [-9.3, -22.4], radius: 1.2}
  - {type: cylinder, center: [-9.5, -23.9], radius: 1.1}
  - {type: cylinder, center: [-8.9, -25.4], radius: 1.3}
  - {type: cylinder, center: [-7.8, -26.5], radius: 1.1}
  - {type: cylinder, center: [-6.3, -27], radius: 1}
  - {name: camp, type: cylinder, center: [4.5, -22], radius: 0.7}
  - {type: cylinder, center: [4.4, -25.5], radius: 1}
  - {type: cylinder, center: [5.9, -25.2], radius: 1.2}
  - {type: cylinder, center: [7.2, -24.2], radius: 1.3}
  - {type: cylinder, center: [7.9, -22.8], radius: 1.1}
  - {type: cylinder, center: [7.9, -21.3], radius: 1}
  - {type: cylinder, center: [-0.5, -14.5], radius: 1.7}
  - {type: cylinder, center: [-1, -16.7], radius: 1.3}

  # The blue half of the top lane, and the base's wall beside it
  - {name: inhibitor, type: box, center: [-35, -23], size: [2, 2], yaw: -45}
  - {name: blue tower, type: cylinder, center: [-35, -17], radius: 1}
  - {name: blue tower, type: cylinder, center: [-35, 1], radius: 1}
  - {name: blue tower, type: cylinder, center: [-35, 20], radius: 1}
  - {type: box, center: [-28.75, -16.75], size: [3.54, 1.2], yaw: 8.1}
  - {type: box, center: [-25.5, -17.75], size: [3.35, 1.2], yaw: 26.6}
  - {type: cylinder, center: [-30.5, -16.5], radius: 1}
  - {type: cylinder, center: [-27, -17], radius: 1}
  - {type: cylinder, center: [-24, -18.5], radius: 1}

  # The blue top jungle: its walls on the top lane, the middle lane and the river
  - {type: box, center: [-30, -6], size: [1.4, 10]}
  - {type: cylinder, center: [-30, -11], radius: 1.1}
  - {type: cylinder, center: [-30, -1], radius: 1.1}
  - {type: box, center: [-30, 10.5], size: [1.4, 11]}
  - {type: cylinder, center: [-30, 5], radius: 1.1}
  - {type: cylinder, center: [-30, 16], radius: 1.1}
  - {type: box, center: [-18, -11.5], size: [5.66, 1.4], yaw: -45}
  - {type: cylinder, center: [-20, -13.5], radius: 1.1}
  - {type: cylinder, center: [-16, -9.5], radius: 1.1}
  - {type: box, center: [-9.5, -3], size: [7.07, 1.4], yaw: -45}
  - {type: box, center: [-9.75, 2.25], size: [7.78, 1.4], yaw: 45}
  - {type: cylinder, center: [-12, -5.5], radius: 1.1}
  - {type: cylinder, center: [-7, -0.5], radius: 1.1}
  - {type: cylinder, center: [-12.5, 5], radius: 1.1}
  - {type: box, center: [-19, 11.5], size: [5.66, 1.4], yaw: 45}
  - {type: cylinder, center: [-17, 9.5], radius: 1.1}
  - {type: cylinder, center: [-21, 13.5], radius: 1.1}
  # Two camps under trees, and a rock
  - {name: camp, type: cylinder, center: [-23.5, -6], radius: 0.7}
  - {type: cylinder, center: [-21, -8.5], radius: 1}
  - {type: cylinder, center: [-22.4, -9.3], radius: 1.2}
  - {type: cylinder, center: [-23.9, -9.5], radius: 1.1}
  - {type: cylinder, center: [-25.4, -8.9], radius: 1.3}
  - {type: cylinder, center: [-26.5, -7.8], radius: 1.1}
  - {type: cylinder, center: [-27, -6.3], radius: 1}
  - {name: camp, type: cylinder, center: [-22, 4.5], radius: 0.7}
  - {type: cylinder, center: [-25.5, 4.4], radius: 1}
  - {type: cylinder, center: [-25.2, 5.9], radius: 1.2}
  - {type: cylinder, center: [-24.2, 7.2], radius: 1.3}
  - {type: cylinder, center: [-22.8, 7.9], radius: 1.1}
  - {type: cylinder, center: [-21.3, 7.9], radius: 1}
  - {type: cylinder, center: [-14.5, -0.5], radius: 1.7}
  - {type: cylinder, center: [-16.7, -1], radius: 1.3}

  # The red base and its half of the middle lane
  - {name: red core, type: cylinder, center: [30.5, 30.5], radius: 2.2}
  - {name: inhibitor, type: box, center: [24.5, 24.5], size: [2, 2], yaw: -45}
  - {name: red tower, type: cylinder, center: [20.5, 20.5], radius: 1}
  - {name: red tower, type: cylinder, center: [13.5, 13.5], radius: 1}
  - {name: red tower, type: cylinder, center: [6.5, 6.5], radius: 1}

  # The red half of the top lane, and the base's wall beside it
  - {name: inhibitor, type: box, center: [23, 35], size: [2, 2], yaw: -45}
  - {name: red tower, type: cylinder, center: [17, 35], radius: 1}
  - {name: red tower, type: cylinder, center: [-1, 35], radius: 1}
  - {name: red tower, type: cylinder, center: [-20, 35], radius: 1}
  - {type: box, center: [16.75, 28.75], size: [3.54, 1.2], yaw: 81.9}
  - {type: box, center: [17.75, 25.5], size: [3.35, 1.2], yaw: 63.4}
  - {type: cylinder, center: [16.5, 30.5], radius: 1}
  - {type: cylinder, center: [17, 27], radius: 1}
  - {type: cylinder, center: [18.5, 24], radius: 1}

  # The red top jungle: its walls on the top lane, the middle lane and the river
  - {type: box, center: [6, 30], size: [10, 1.4]}
  - {type: cylinder, center: [11, 30], radius: 1.1}
  - {type: cylinder, center: [1, 30], radius: 1.1}
  - {type: box, center: [-10.5, 30], size: [11, 1.4]}
  - {type: cylinder, center: [-5, 30], radius: 1.1}
  - {type: cylinder, center: [-16, 30], radius: 1.1}
  - {type: box, center: [11.5, 18], size: [5.66, 1.4], yaw: -45}
  - {type: cylinder, center: [13.5, 20], radius: 1.1}
  - {type: cylinder, center: [9.5, 16], radius: 1.1}
  - {type: box, center: [3, 9.5], size: [7.07, 1.4], yaw: -45}
  - {type: box, center: [-2.25, 9.75], size: [7.78, 1.4], yaw: 45}
  - {type: cylinder, center: [5.5, 12], radius: 1.1}
  - {type: cylinder, center: [0.5, 7], radius: 1.1}
  - {type: cylinder, center: [-5, 12.5], radius: 1.1}
  - {type: box, center: [-11.5, 19], size: [5.66, 1.4], yaw: 45}
  - {type: cylinder, center: [-9.5, 17], radius: 1.1}
  - {type: cylinder, center: [-13.5, 21], radius: 1.1}
  # Two camps under trees, and a rock
  - {name: camp, type: cylinder, center: [6, 23.5], radius: 0.7}
  - {type: cylinder, center: [8.5, 21], radius: 1}
  - {type: cylinder, center: [9.3, 22.4], radius: 1.2}
  - {type: cylinder, center: [9.5, 23.9], radius: 1.1}
  - {type: cylinder, center: [8.9, 25.4], radius: 1.3}
  - {type: cylinder, center: [7.8, 26.5], radius: 1.1}
  - {type: cylinder, center: [6.3, 27], radius: 1}
  - {name: camp, type: cylinder, center: [-4.5, 22], radius: 0.7}
  - {type: cylinder, center: [-4.4, 25.5], radius: 1}
  - {type: cylinder, center: [-5.9, 25.2], radius: 1.2}
  - {type: cylinder, center: [-7.2, 24.2], radius: 1.3}
  - {type: cylinder, center: [-7.9, 22.8], radius: 1.1}
  - {type: cylinder, center: [-7.9, 21.3], radius: 1}
  - {type: cylinder, center: [0.5, 14.5], radius: 1.7}
  - {type: cylinder, center: [1, 16.7], radius: 1.3}

  # The red half of the bottom lane, and the base's wall beside it
  - {name: inhibitor, type: box, center: [35, 23], size: [2, 2], yaw: -45}
  - {name: red tower, type: cylinder, center: [35, 17], radius: 1}
  - {name: red tower, type: cylinder, center: [35, -1], radius: 1}
  - {name: red tower, type: cylinder, center: [35, -20], radius: 1}
  - {type: box, center: [28.75, 16.75], size: [3.54, 1.2], yaw: 8.1}
  - {type: box, center: [25.5, 17.75], size: [3.35, 1.2], yaw: 26.6}
  - {type: cylinder, center: [30.5, 16.5], radius: 1}
  - {type: cylinder, center: [27, 17], radius: 1}
  - {type: cylinder, center: [24, 18.5], radius: 1}

  # The red bottom jungle: its walls on the bottom lane, the middle lane and the river
  - {type: box, center: [30, 6], size: [1.4, 10]}
  - {type: cylinder, center: [30, 11], radius: 1.1}
  - {type: cylinder, center: [30, 1], radius: 1.1}
  - {type: box, center: [30, -10.5], size: [1.4, 11]}
  - {type: cylinder, center: [30, -5], radius: 1.1}
  - {type: cylinder, center: [30, -16], radius: 1.1}
  - {type: box, center: [18, 11.5], size: [5.66, 1.4], yaw: -45}
  - {type: cylinder, center: [20, 13.5], radius: 1.1}
  - {type: cylinder, center: [16, 9.5], radius: 1.1}
  - {type: box, center: [9.5, 3], size: [7.07, 1.4], yaw: -45}
  - {type: box, center: [9.75, -2.25], size: [7.78, 1.4], yaw: 45}
  - {type: cylinder, center: [12, 5.5], radius: 1.1}
  - {type: cylinder, center: [7, 0.5], radius: 1.1}
  - {type: cylinder, center: [12.5, -5], radius: 1.1}
  - {type: box, center: [19, -11.5], size: [5.66, 1.4], yaw: 45}
  - {type: cylinder, center: [17, -9.5], radius: 1.1}
  - {type: cylinder, center: [21, -13.5], radius: 1.1}
  # Two camps under trees, and a rock
  - {name: camp, type: cylinder, center: [23.5, 6], radius: 0.7}
  - {type: cylinder, center: [21, 8.5], radius: 1}
  - {type: cylinder, center: [22.4, 9.3], radius: 1.2}
  - {type: cylinder, center: [23.9, 9.5], radius: 1.1}
  - {type: cylinder, center: [25.4, 8.9], radius: 1.3}
  - {type: cylinder, center: [26.5, 7.8], radius: 1.1}
  - {type: cylinder, center: [27, 6.3], radius: 1}
  - {name: camp, type: cylinder, center: [22, -4.5], radius: 0.7}
  - {type: cylinder, center: [25.5, -4.4], radius: 1}
  - {type: cylinder, center: [25.2, -5.9], radius: 1.2}
  - {type: cylinder, center: [24.2, -7.2], radius: 1.3}
  - {type: cylinder, center: [22.8, -7.9], radius: 1.1}
  - {type: cylinder, center: [21.3, -7.9], radius: 1}
  - {type: cylinder, center: [14.5, 0.5], radius: 1.7}
  - {type: cylinder, center: [16.7, 1], radius: 1.3}

  # The river's bottom end: a stone, and a pit that opens toward the middle
  - {name: river, type: box, center: [11, -11], size: [1.4, 1.4], yaw: -45}
  - {name: dragon pit, type: cylinder, center: [24, -24], radius: 1.3}
  - {type: cylinder, center: [20.4, -26.2], radius: 1}
  - {type: cylinder, center: [21.7, -27.5], radius: 1.2}
  - {type: cylinder, center: [23.5, -28.2], radius: 1.3}
  - {type: cylinder, center: [25.4, -28], radius: 1.3}
  - {type: cylinder, center: [27, -27], radius: 1.4}
  - {type: cylinder, center: [28, -25.4], radius: 1.3}
  - {type: cylinder, center: [28.2, -23.5], radius: 1.3}
  - {type: cylinder, center: [27.5, -21.7], radius: 1.2}
  - {type: cylinder, center: [26.2, -20.4], radius: 1}

  # The river's top end: a stone, and a pit that opens toward the middle
  - {name: river, type: box, center: [-11, 11], size: [1.4, 1.4], yaw: -45}
  - {name: giant pit, type: cylinder, center: [-24, 24], radius: 1.3}
  - {type: cylinder, center: [-20.4, 26.2], radius: 1}
  - {type: cylinder, center: [-21.7, 27.5], radius: 1.2}
  - {type: cylinder, center: [-23.5, 28.2], radius: 1.3}
  - {type: cylinder, center: [-25.4, 28], radius: 1.3}
  - {type: cylinder, center: [-27, 27], radius: 1.4}
  - {type: cylinder, center: [-28, 25.4], radius: 1.3}
  - {type: cylinder, center: [-28.2, 23.5], radius: 1.3}
  - {type: cylinder, center: [-27.5, 21.7], radius: 1.2}
  - {type: cylinder, center: [-26.2, 20.4], radius: 1}

  # The outer wall, and a post on each of its corners
  - {type: box, center: [-2.5, -40], size: [65, 1.6]}
  - {type: box, center: [35, -35], size: [14.14, 1.6], yaw: -45}
  - {type: box, center: [40, 2.5], size: [1.6, 65]}
  - {type: box, center: [37.5, 37.5], size: [7.07, 1.6], yaw: 45}
  - {type: box, center: [2.5, 40], size: [65, 1.6]}
  - {type: box, center: [-35, 35], size: [14.14, 1.6], yaw: -45}
  - {type: box, center: [-40, -2.5], size: [1.6, 65]}
  - {type: box, center: [-37.5, -37.5], size: [7.07, 1.6], yaw: 45}
  - {type: cylinder, center: [-35, -40], radius: 1.2}
  - {type: cylinder, center: [30, -40], radius: 1.2}
  - {type: cylinder, center: [40, -30], radius: 1.2}
  - {type: cylinder, center: [40, 35], radius: 1.2}
  - {type: cylinder, center: [35, 40], radius: 1.2}
  - {type: cylinder, center: [-30, 40], radius: 1.2}
  - {type: cylinder, center: [-40, 30], radius: 1.2}
  - {type: cylinder, center: [-40, -35], radius: 1.2}
