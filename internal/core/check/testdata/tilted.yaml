# Must report: breach. The slab lies on its side, so its right axis points up.
player: {position: [0, -2]}
colliders:
  - {type: box, center: [0, 5], size: [12, 2]}
  - {type: box, center: [0, -5], size: [12, 2]}
  - {type: box, center: [5, 0], size: [2, 12]}
  - {type: box, center: [-5, 0], size: [2, 12]}
  - {name: slab, type: box, center: [0, 0], size: [3, 1], right: {x: 0, y: 1, z: 0}, forward: [0, 1]}
