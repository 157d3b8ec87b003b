# A walk past each case that the classic solver meets, clockwise from the spawn point. The flaws at
# stations 4 to 8 are there on purpose: `contactlens check tour` finds them.
version: 1
name: tour
dt: 0.066
player: {position: [-13, 1], radius: 0.5, speed: 4.5}
colliders:
  # Hold W. One contact: the borderAdjust undoes the step, and the body stops. Add D, and it slides.
  - {name: 1 · Wall, type: box, center: [-13, 7.5], size: [5, 1]}

  # The normal turns as the body goes round, so a hit off centre slides past.
  - {name: 2 · Pillar, type: cylinder, center: [-5, 7], radius: 1.5}

  # Hold W and D. Two contacts: the reversed input lies inside their cone, and the move is undone.
  - {name: 3 · Right corner, type: box, center: [3.375, 8.5], size: [5.75, 1]}
  - {type: box, center: [5, 6.25], size: [1, 3.5]}

  # The walls are 64° apart, so their cone is 116° wide and blocks most keys. Press sideways at the
  # tip, and each wall pushes the body a little way into the other.
  - {name: 4 · Acute corner, type: box, center: [11.308, 6.692], size: [4.5, 1], yaw: -58}
  - {type: box, center: [13.692, 6.692], size: [4.5, 1], yaw: 58}
  - {type: cylinder, center: [12.5, 8.6], radius: 0.7}

  # The walls are 130° apart, so their cone is only 50° wide. S is blocked, and a diagonal slides on.
  - {name: 5 · Obtuse corner, type: box, center: [11.08, -7.537], size: [3.6, 1], yaw: 25}
  - {type: box, center: [13.92, -7.537], size: [3.6, 1], yaw: -25}

  # Hold S and A. At each joint two boxes undo the same overlap, and the body hops off the wall, or
  # stops dead if the reversed input falls inside their cone.
  - {type: box, center: [1.25, -7.5], size: [1.5, 1]}
  - {name: 6 · Seams, type: box, center: [2.75, -7.5], size: [1.5, 1]}
  - {type: box, center: [4.25, -7.5], size: [1.5, 1]}
  - {type: box, center: [5.75, -7.5], size: [1.5, 1]}

  # The gap is exactly as wide as the body. Hold S to slide in along the long wall, then add A: the
  # two normals cancel, and the body is blocked in a corridor that it fits.
  - {name: 7 · Corridor, type: box, center: [-6.414, -6.336], size: [2.8, 1], yaw: -45}
  - {type: box, center: [-4.4, -7.15], size: [4.5, 1], yaw: -45}

  # Hold S. The ramp is three boxes with one face, and each pushes the body out in full. That throws
  # its centre into the wall opposite, where the normal is zero and nothing pushes back.
  - {name: "8 · Leak: hold S here", type: box, center: [-15.86, -5.9], size: [3, 1], yaw: 50}
  - {type: box, center: [-12.915, -7.728], size: [4.6, 1], yaw: -25}
  - {type: box, center: [-12.979, -7.592], size: [4.6, 0.7], yaw: -25}
  - {type: box, center: [-13.042, -7.456], size: [4.6, 0.4], yaw: -25}

  # The island that the walk goes round.
  - {type: box, center: [0, 0], size: [13, 1]}
  - {type: cylinder, center: [-6.5, 0], radius: 0.9}
  - {type: cylinder, center: [6.5, 0], radius: 0.9}
  - {type: box, center: [0, 0], size: [2.6, 2.6], yaw: 45}

  # The outer wall, and a post on each of its corners.
  - {type: box, center: [0, 12.5], size: [33, 1]}
  - {type: box, center: [0, -12.5], size: [33, 1]}
  - {type: box, center: [-19.5, 0], size: [1, 19]}
  - {type: box, center: [19.5, 0], size: [1, 19]}
  - {type: box, center: [-18, 11], size: [4.2, 1], yaw: -45}
  - {type: box, center: [18, 11], size: [4.2, 1], yaw: 45}
  - {type: box, center: [18, -11], size: [4.2, 1], yaw: -45}
  - {type: box, center: [-18, -11], size: [4.2, 1], yaw: 45}
  - {type: cylinder, center: [-16.5, 12.5], radius: 0.7}
  - {type: cylinder, center: [-19.5, 9.5], radius: 0.7}
  - {type: cylinder, center: [16.5, 12.5], radius: 0.7}
  - {type: cylinder, center: [19.5, 9.5], radius: 0.7}
  - {type: cylinder, center: [16.5, -12.5], radius: 0.7}
  - {type: cylinder, center: [19.5, -9.5], radius: 0.7}
  - {type: cylinder, center: [-16.5, -12.5], radius: 0.7}
  - {type: cylinder, center: [-19.5, -9.5], radius: 0.7}
