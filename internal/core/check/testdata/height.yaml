# Must report: breach.
# The solver takes the tower for a sphere overhead.
player: {speed: 3}
colliders:
  - {type: box, center: [0, 5], size: [12, 2]}
  - {type: box, center: [0, -5], size: [12, 2]}
  - {type: box, center: [5, 0], size: [2, 12]}
  - {type: box, center: [-5, 0], size: [2, 12]}
  - {name: tower, type: cylinder, center: {x: 2, y: 3, z: 0}, radius: 0.5}
