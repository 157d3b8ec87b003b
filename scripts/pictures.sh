#!/usr/bin/env bash
# Makes the pictures in docs/images again.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/contactlens" .
PATH=$work:$PATH
images=docs/images
mkdir -p $images

# A wall, the pillar, and the right corner's cone.
contactlens shot tour --input 'W*18 WD*10 D*5 SD*6 D*22 WD*4 D*12 WD*15' --size 1180x720 --zoom 27 --center=-4.5,3 -o $images/walk.gif
contactlens shot tour --input 'WD*10 D*78 S*36 SD' --zoom 34 -o $images/window.png
contactlens shot viewer/testdata/desync.jsonl --level viewer/testdata/yard.yaml --tick 1207 -o $images/divergence.png
contactlens shot tour --input 'S*46' --both --zoom 40 -o $images/solvers.png
contactlens shot match --tick 21 --unit Luna --zoom 40 -o $images/match.png
contactlens shot match --tick 21 --unit Luna --zoom 40 --lang zh -o $images/match.zh.png

contactlens check tour --out "$work/check" >/dev/null || [ $? = 1 ] # it is built to have an error
cp "$work/check/tour-map.png" $images/check.png

go test ./viewer -run TheGuidesPictures -guide "$PWD/$images" \
  -guide-font "${FONT:-/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc}"
