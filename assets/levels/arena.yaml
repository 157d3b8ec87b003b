# A MOBA map.
version: 1
name: arena
dt: 0.066
player: {position: [-30, -30], radius: 0.5, speed: 3.5}
colliders:
  - {type: box, center: [0, 37], size: [76, 2]}
  - {type: box, center: [0, -37], size: [76, 2]}
  - {type: box, center: [-37, 0], size: [2, 72]}
  - {type: box, center: [37, 0], size: [2, 72]}
  - {name: blue core, type: cylinder, center: [-26, -26], radius: 2}
  - {name: red core, type: cylinder, center: [26, 26], radius: 2}
