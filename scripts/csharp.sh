#!/usr/bin/env bash
# Builds all of csharp/ as C# 7.2, with every warning as an error, and runs its tests. Needs Mono and Go.
#
#   scripts/csharp.sh                       every test
#   scripts/csharp.sh test Recorder         those with that in their name
#   scripts/csharp.sh bench [NAME]          the benchmarks
#   scripts/csharp.sh sample LOG [FLAG...]  the sample game
#   scripts/csharp.sh tanks FOLDER [FAULT]  the sample of a desync among ten clients
#
# With DOTNET_SDK set to the folder of a .NET SDK, such as /usr/lib/dotnet/sdk/8.0.408, it uses that in place of Mono,
# and builds the libraries for netstandard2.0.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT

if [[ -z ${DOTNET_SDK:-} ]]; then
	runtime=mono
	compile() { mcs "${@:2}"; }
else
	runtime=$DOTNET_SDK/../../dotnet
	# The compiler is called directly, since a project file would need NuGet.
	compile() {
		local frameworks=("$DOTNET_SDK"/../../shared/Microsoft.NETCore.App/*) libraries=("$DOTNET_SDK/ref/netstandard.dll")
		local framework=${frameworks[-1]##*/}
		if [[ $1 == *.exe ]]; then
			libraries=("$DOTNET_SDK/../../packs/Microsoft.NETCore.App.Ref/$framework"/ref/*/*.dll)
			echo '{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":"'"$framework"'"}}}' >"$out/${1%.exe}.runtimeconfig.json"
		fi
		"$runtime" "$DOTNET_SDK/Roslyn/bincore/csc.dll" -nologo "${libraries[@]/#/-r:}" "${@:2}"
	}
fi

# build OUTPUT FOLDERS [OPTION...] compiles the C# files that lie directly in those folders of csharp/ into a library or a program.
build() {
	local output=$1 folders=$2 target=exe files
	[[ $output == *.exe ]] || target=library
	mapfile -t files < <(for folder in $folders; do printf '%s\n' "$root/csharp/$folder"/*.cs; done)
	compile "$output" -langversion:7.2 -warn:4 -warnaserror+ -optimize+ -target:$target -out:"$out/$output" -lib:"$out" "${@:3}" "${files[@]}"
}

# The package stands alone, and the glue sees only what is public in it and in the stand-ins for PEMath and PEPhysx.
build ContactLens.dll Runtime
build StandIns.dll StandIns~
build Glue.dll Samples~/PEPhysx -r:ContactLens.dll -r:StandIns.dll
build game.exe Samples~/ConsoleGame -r:ContactLens.dll -r:StandIns.dll -r:Glue.dll
build tanks.exe DesyncSample~ -r:ContactLens.dll

if [[ ${1:-} == sample ]]; then
	"$runtime" "$out/game.exe" "${@:2}"
elif [[ ${1:-} == tanks ]]; then
	"$runtime" "$out/tanks.exe" "${@:2}"
else
	build tests.exe 'Runtime Samples~/PEPhysx Samples~/ConsoleGame DesyncSample~ Tests~' -r:StandIns.dll -main:ContactLens.Tests.Runner
	cd "$root"
	"$runtime" "$out/tests.exe" "${@:-test}"
fi
