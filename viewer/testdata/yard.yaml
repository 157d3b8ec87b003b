# One of each thing that the viewer draws.
name: Yard
player: {position: [0, 0], radius: 0.5, speed: 5}
colliders:
  - {name: north wall, type: box, center: [0, 4.5], size: [14, 1]}
  - {name: south wall, type: box, center: [0, -4.5], size: [14, 1]}
  - {name: east wall, type: box, center: [6.5, 0], size: [1, 8]}
  - {name: west wall, type: box, center: [-6.5, 0], size: [1, 8]}
  - {name: 防御塔, type: cylinder, center: [-3, 1.5], radius: 1}
  - {name: ramp, type: box, center: [3.5, -3.2], size: [5, 0.6], yaw: -30}
