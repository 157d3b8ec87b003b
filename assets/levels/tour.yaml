# A walk past each case that the classic solver meets.
version: 1
name: tour
dt: 0.066
player: {position: [-15, 3], radius: 0.5, speed: 4}
colliders:
  - {type: box, center: [0, 12.5], size: [40, 1]}
  - {type: box, center: [0, -12.5], size: [40, 1]}
  - {type: box, center: [-19.5, 0], size: [1, 24]}
  - {type: box, center: [19.5, 0], size: [1, 24]}
  - {name: 1 · Wall, type: box, center: [-15, 7], size: [5, 1]}
  - {name: 2 · Pillar, type: cylinder, center: [-7, 6], radius: 1.5}
  - {name: 3 · Right corner, type: box, center: [1, 8], size: [5, 1]}
  - {type: box, center: [3, 5.5], size: [1, 4]}
  - {name: 6 · Seams, type: box, center: [8, -8], size: [3, 1]}
  - {type: box, center: [11, -8], size: [3, 1]}
  - {name: 7 · Corridor, type: box, center: [0, -5], size: [5, 1]}
  - {type: box, center: [0, -7], size: [5, 1]}
