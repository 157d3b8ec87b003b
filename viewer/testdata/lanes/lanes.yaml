name: lanes
player: {position: [-26, 0], speed: 6}
colliders:
  - {type: box, center: [0, 19], size: [64, 2]}
  - {type: box, center: [0, -19], size: [64, 2]}
  - {type: box, center: [31, 0], size: [2, 40]}
  - {type: box, center: [-31, 0], size: [2, 40]}
  - {type: box, center: [-14, 11.5], size: [14, 1.5]}
  - {type: box, center: [14, -11.5], size: [14, 1.5]}
  - {type: box, center: [14, 11.5], size: [14, 1.5]}
  - {type: box, center: [-14, -11.5], size: [14, 1.5]}
  - {type: box, center: [-14, 6], size: [8, 4]}
  - {type: box, center: [14, -6], size: [8, 4]}
  - {type: box, center: [14, 5], size: [9, 1.5], yaw: 20}
  - {type: box, center: [-14, -5], size: [9, 1.5], yaw: 20}
  - {type: cylinder, center: [-8, 0], radius: 1}
  - {type: cylinder, center: [8, 0], radius: 1}
  - {type: cylinder, center: [-22, 15], radius: 1}
  - {type: cylinder, center: [22, -15], radius: 1}
  - {type: box, center: [0, 12], size: [9, 1.5]}
  - {type: box, center: [0, -12], size: [9, 1.5]}
  - {type: box, center: [-3.75, 8.5], size: [1.5, 8.5]}
  - {type: box, center: [3.75, -8.5], size: [1.5, 8.5]}
  - {type: box, center: [3.75, 8.5], size: [1.5, 8.5]}
  - {type: box, center: [-3.75, -8.5], size: [1.5, 8.5]}
  - {type: box, center: [-2.625, 5], size: [3.75, 1.5]}
  - {type: box, center: [2.625, -5], size: [3.75, 1.5]}
  - {type: box, center: [2.625, 5], size: [3.75, 1.5]}
  - {type: box, center: [-2.625, -5], size: [3.75, 1.5]}
