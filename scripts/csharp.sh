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

# build OUTPUT FOLDERS [LIBRARY...] compiles the C# files in those folders of csharp/ into a library or a program.
build() {
	local output=$1 folders=$2 target=exe files library references=()
	[[ $output == *.exe ]] || target=library
	for library in "${@:3}"; do references+=(-r:"$out/$library"); done
	mapfile -t files < <(for folder in $folders; do find "csharp/$folder" -name '*.cs'; done | sort)
	mcs -langversion:7.2 -warn:4 -warnaserror+ -optimize+ -target:$target -out:"$out/$output" "${references[@]}" "${files[@]}"
}

# The package stands alone, and the glue sees only what is public in it and in the stand-ins for PEMath and PEPhysx.
build ContactLens.dll Runtime
build StandIns.dll StandIns~
build Glue.dll Samples~/PEPhysx ContactLens.dll StandIns.dll
build tests.exe 'Runtime Samples~ Tests~' StandIns.dll
mono "$out/tests.exe" "${@:-test}"
