#!/usr/bin/env bash
# check-install.sh [FOLDER]: clones the last commit by its git URL, builds and packages it, moves the
# clone away, and runs examples with each kind of installation. It all happens in FOLDER, which must
# be new or empty. Needs xvfb-run; the archives are checked in namespaces, with unshare and ip.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${TRIGON_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/trigon}
# shellcheck source=packaging/environment.sh
source "$root/packaging/environment.sh"

# bare COMMAND...: as a user who has nothing of Trigon or conda in their environment.
bare() {
    env -i HOME="$PWD" PATH=/usr/bin:/bin LANG=C.UTF-8 "$@"
}

# check_engine PREFIX [MPIRUN]
check_engine() {
    local engine=$1/bin/trigon-engine examples=$1/share/trigon/examples
    bare "$engine" run "$examples/knot.toml" -o knot.h5
    bare "$engine" inspect knot.h5 | grep intensity >/dev/null
    if [[ -n ${2:-} ]]; then
        bare "$2" -np 2 --oversubscribe --bind-to none --allow-run-as-root \
            "$engine" run "$examples/pair-correlation.toml" -o pairs.h5 | tee ranks.log
        grep -q "2 ranks" ranks.log
    fi
}

# check_app PREFIX: the window runs an example that has 3D views, and saves its picture.
check_app() {
    cp "$1/share/trigon/examples/pyramids.toml" .
    bare xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" \
        "$1/bin/trigon" pyramids.toml --run --screenshot window.png
    test -s pyramids.h5 -a -s window.png -a -s "$1/share/applications/trigon.desktop"
}

# begin NAME: enters a folder for one check.
begin() {
    echo "== $1"
    mkdir -p "$work/$1" && cd "$work/$1"
}

# check_archives: to be run in namespaces of its own, where it hides the environments and the network.
check_archives() {
    mount -t tmpfs none "$cache"
    ip link set lo up
    begin "engine archive"
    tar -xf "$work"/packages/trigon-engine-*.tar.gz --strip-components=1 --no-same-owner
    check_engine "$PWD" "$PWD/bin/mpirun"
    begin "app archive"
    tar -xf "$work"/packages/trigon-[0-9]*.tar.gz --strip-components=1 --no-same-owner
    check_app "$PWD"
}

if [[ ${1:-} == --archives ]]; then
    work=$2
    check_archives
    exit
fi

work=$(realpath "${1:-$(mktemp -d)}")
mkdir -p "$work"
[[ -z $(ls -A "$work") ]] || fail "$work is not empty."

echo "== build from a git URL"
git clone --quiet "file://$root" "$work/tree"
"$work/tree/run" package
read -r tools _ <"$work/tree/build/environment"
"$tools/bin/cmake" --install "$work/tree/build" --prefix "$work/prefix" >/dev/null
mv "$work/tree/build/packages" "$work/packages"
mv "$work/tree" "$work/moved"

begin cmake-install
check_engine "$work/prefix"
check_app "$work/prefix"

isolate=(unshare --mount --net)
[[ $EUID == 0 ]] || isolate+=(--map-root-user)
"${isolate[@]}" "$root/packaging/check-install.sh" --archives "$work"

begin conda-package
MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$cache/mamba} "$(package_manager)" create --yes --quiet \
    --prefix "$PWD/env" --override-channels --channel "file://$work/packages/channel" \
    --channel conda-forge trigon
! ldd env/bin/trigon env/bin/trigon-engine | grep -F "$cache" || fail "It uses the build's libraries."
check_engine "$PWD/env" "$PWD/env/bin/mpirun"
check_app "$PWD/env"

echo "Every installation works. Their pictures are $work/*/window.png."
