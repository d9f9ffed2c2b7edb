#!/usr/bin/env bash
# Installs a JDK and the .NET SDK under .tools/, unless they are on the PATH. `make setup` runs it,
# with the folders under .tools/ at the end of the PATH. Given `pypy`, it installs that too.
set -euo pipefail
cd "$(dirname "$0")/.."

install() {
    local folder=$1 package=$2 advice=$3 installer
    if ! installer=$(command -v micromamba || command -v conda); then
        echo "$advice, or install micromamba or conda and run this again." >&2
        exit 1
    fi
    echo "Installing $package from conda-forge into .tools/$folder"
    # Half an installation would pass for a whole one on the next run.
    trap "rm -rf .tools/$folder" EXIT
    "$installer" create --yes --quiet --prefix "$PWD/.tools/$folder" \
        --override-channels --channel conda-forge "$package"
    trap - EXIT
}

if ! { command -v java && command -v javac; } > /dev/null; then
    install jdk openjdk=17 "No JDK was found. Get version 17 or later from https://adoptium.net"
fi
if ! command -v dotnet > /dev/null; then
    install dotnet dotnet-sdk=10 "No dotnet was found. Get the .NET 10 SDK from https://dot.net"
fi
if [[ ${1-} == pypy && ! -x .tools/pypy/bin/pypy3 ]]; then
    install pypy pypy3.9 "The benchmarks run beside PyPy. Unpack it from https://pypy.org as .tools/pypy"
fi
