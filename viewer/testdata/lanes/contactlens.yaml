heroes:
  - {name: Arthur, radius: 0.5, speed: 6, blink: 4}
  - {name: Ogre, radius: 0.9, speed: 5}
levels:
  - level: lanes.yaml
    places: {blue base: [-26, 0], red base: [26, 0], dragon: [0, 8.5], baron: [0, -8.5], top tower: [-22, 15]}
