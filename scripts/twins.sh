#!/usr/bin/env bash
# Compares the C# mover with Go's swept solver and landings, on vectors that Go writes afresh. Needs Go and Mono.
#
#   scripts/twins.sh [TICKS]        every result, on the known-answer cases, so many random ticks (default: 500,000)
#                                   and a fifth as many landings
#   scripts/twins.sh bench          the time of a tick, on the first million of Go's benchmark
#   scripts/twins.sh skills LEVEL   the times of landings in a level file
set -euo pipefail
level=$(realpath "${2:-.}")
cd "$(dirname "$0")/.."

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
go test -c -o "$out/physics.test" ./physics
physics() { (cd physics && "$out/physics.test" "$@"); }

if [ "${1:-}" = bench ]; then
	physics -test.run WriteWorkload -vectors "$out/workload" -ticks 1000000
	physics -test.run '^$' -test.bench 'Tick/swept/1000$' -test.benchtime 1000000x -test.count 3
	scripts/csharp.sh bench MoverBenchmarks.Tick "$out/workload"
elif [ "${1:-}" = skills ]; then
	physics -test.run WriteFlashes -vectors "$out/flashes" -level "$level" -ticks 10000
	scripts/csharp.sh bench MoverBenchmarks.Skills "$out/flashes"
else
	# Ten million ticks are a gigabyte, so they go through a pipe.
	physics -test.run WriteVectors -vectors /dev/fd/3 -ticks "${1:-500000}" 3>&1 >&2 | scripts/csharp.sh test MoverVector /dev/stdin
fi
