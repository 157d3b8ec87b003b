#!/usr/bin/env bash
# Builds all of csharp/ as C# 7.2, with every warning as an error, and runs its tests. Needs Mono.
#
#   scripts/csharp.sh                 every test
#   scripts/csharp.sh test Recorder   those with that in their name
#   scripts/csharp.sh bench [NAME]    the benchmarks
set -euo pipefail
cd "$(dirname "$0")/.."

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

# build OUTPUT FOLDER... compiles the C# files in the folders into a library or a program.
build() {
	local output=$1 target=exe files
	shift
	[[ $output == *.exe ]] || target=library
	mapfile -t files < <(find "$@" -name '*.cs' | sort)
	mcs -langversion:7.2 -warn:4 -warnaserror+ -optimize+ -target:$target -out:"$out/$output" "${files[@]}"
}

build ContactLens.dll csharp/Runtime
build tests.exe csharp/Runtime csharp/Tests~
mono "$out/tests.exe" "${@:-test}"
