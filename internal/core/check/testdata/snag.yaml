# Must report: snag.
# A diagonal key stops at the seam.
player: {speed: 4.5}
colliders:
  - {type: box, center: [0, 5], size: [12, 2]}
  - {type: box, center: [0, -5], size: [12, 2]}
  - {type: box, center: [5, 0], size: [2, 12]}
  - {type: box, center: [-5, 0], size: [2, 12]}
  - {name: left, type: box, center: [-2.5, 3.5], size: [5, 1]}
  - {name: right, type: box, center: [2.5, 3.5], size: [5, 1]}
