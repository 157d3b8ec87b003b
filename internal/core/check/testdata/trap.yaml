# Must report: trap.
# The body can be pushed into the pocket between the crate and the north wall.
player: {speed: 3}
colliders:
  - {type: box, center: [0, 5], size: [12, 2]}
  - {type: box, center: [0, -5], size: [12, 2]}
  - {type: box, center: [5, 0], size: [2, 12]}
  - {type: box, center: [-5, 0], size: [2, 12]}
  - {name: crate, type: box, center: [-3.399, 2.3], size: [2, 1.2], yaw: 85}
