# Must report: jitter.
# At this speed the push from any wall overshoots.
player: {speed: 6.5}
colliders:
  - {type: box, center: [0, 5], size: [12, 2]}
  - {type: box, center: [0, -5], size: [12, 2]}
  - {type: box, center: [5, 0], size: [2, 12]}
  - {type: box, center: [-5, 0], size: [2, 12]}
