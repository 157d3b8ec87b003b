# Every key and spelling of version 1. Every later release must open this file, with the same
# result: never edit it. A new version gets a file of its own.
version: 1
name: Version one
dt: 0.05
solver: swept
player: {position: {x: -1.5, y: 0.25, z: -3}, radius: &small 0.35, speed: 045}
colliders:
  - &wall {name: north wall, path: Map/Walls/North, type: box, center: [0, 5], size: [10, 1], yaw: 30}
  - {<<: *wall, name: south wall, center: [0, -5]}
  - *wall
  - Name: 防御塔
    TYPE: Cylinder
    Center: {x: 2, y: +.5, z: "3"}
    Radius: *small
  - {type: box, center: {x: 1e2, z: 4}, size: {x: 2.001, y: 7, z: 1}, right: [0.707, 0.707], forward: {x: 0.6, y: 0.5, z: -0.6}}
  - {type: box, center: [-100000, 100000], size: [100000, 0.002]}
