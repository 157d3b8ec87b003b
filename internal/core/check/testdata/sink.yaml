# Must report: sink.
# The wedge is sharp enough to sink into, and too blunt for a breach.
player: {speed: 4}
colliders:
  - {type: box, center: [0, 5], size: [12, 2]}
  - {type: box, center: [0, -5], size: [12, 2]}
  - {type: box, center: [5, 0], size: [2, 12]}
  - {type: box, center: [-5, 0], size: [2, 12]}
  - {name: plank, type: box, center: [1, 3], size: [4, 1], yaw: -60}
