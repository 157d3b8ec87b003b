#!/usr/bin/env bash
# Builds release archives, and their checksums, in dist/. Needs Go, tar and zip, and no C compiler.
#
#   scripts/release.sh                      every target, with the version from git describe
#   scripts/release.sh v1.2.0 linux/amd64   that version, and only the targets named
set -euo pipefail
cd "$(dirname "$0")/.."

version=${1:-$(git describe --tags --always --dirty)}
targets=("${@:2}")
if [[ ${#targets[@]} -eq 0 ]]; then
	targets=({linux,windows,darwin}/{amd64,arm64})
fi
if [[ ! $version =~ ^[A-Za-z0-9][A-Za-z0-9.+_-]*$ ]]; then
	echo "usage: scripts/release.sh [VERSION [OS/ARCH...]], where VERSION is like v1.2.0" >&2
	exit 2
fi

module=$(go list -m)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
export CGO_ENABLED=0

# copy_licenses NAME FROM INTO copies the licence files of the code in the folder FROM.
copy_licenses() {
	local file found=
	mkdir -p "$3/$1"
	for file in "$2"/{LICEN[CS]E,COPYING,NOTICE,PATENTS}*; do
		if [[ -f $file ]]; then
			cat "$file" >"$3/$1/${file##*/}"
			found=yes
		fi
	done
	if [[ -z $found ]]; then
		echo "release.sh: $1 has no licence file in $2" >&2
		exit 1
	fi
}

mkdir -p dist
archives=()
for target in "${targets[@]}"; do
	export GOOS=${target%/*} GOARCH=${target#*/}
	name=contactlens-$version-${GOOS/darwin/macos}-$GOARCH
	folder=$stage/$name

	# On Windows this is a console program, so that commands print and the shell waits for their exit
	# status, which -H windowsgui would break. Ebitengine closes the console that a double-click opens.
	go build -trimpath -ldflags "-s -w -X $module/internal/cli.version=$version" -o "$folder/contactlens$(go env GOEXE)" .

	cp -R README*.md CHANGELOG.md LICENSE THIRD_PARTY.md docs csharp "$folder"
	rm -r "$folder/csharp/Tests~" # they need the project's test data
	copy_licenses go "$(go env GOROOT)" "$folder/licenses"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . | sort -u |
		while read -r path dir; do
			copy_licenses "$path" "$dir" "$folder/licenses"
		done

	if [[ $GOOS == windows ]]; then
		archive=$name.zip
		(cd "$stage" && zip -qrX "$archive" "$name")
	else
		archive=$name.tar.gz
		tar -czf "$stage/$archive" -C "$stage" "$name"
	fi
	mv "$stage/$archive" dist/
	archives+=("$archive")
	echo "dist/$archive"
done

cd dist
if command -v sha256sum >/dev/null; then
	sha256sum "${archives[@]}"
else
	shasum -a 256 "${archives[@]}"
fi >"contactlens-$version.sha256"
