#!/usr/bin/env bash
# Takes the pictures in docs/images from the real window. They show the time that the runs took, so
# use an idle machine. Arguments name pictures; the default is all.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
(($#)) || set -- correlate simulate scatter tracks binning-lab queries selection
# The build's environment has ffmpeg.
PATH+=:$(dirname "$(sed -n 's/^CMAKE_COMMAND:INTERNAL=//p' "$root/build/CMakeCache.txt")")

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
mkdir -p "$home/.config/trigon"
cp "$root"/resources/examples/* "$home"

# picture THEME FILE [OPTION]
picture() {
    printf '[General]\ntheme=%s\n' "$1" >"$home/.config/trigon/trigon.conf"
    env -u XDG_CONFIG_HOME -u XDG_DATA_HOME HOME="$home" xvfb-run -a -s "-screen 0 1600x1000x24" \
        "$root/build/bin/trigon" "$home/$2" "${@:3}" --screenshot "$home/picture.png"
    # 256 colours take less than half the room.
    ffmpeg -nostdin -loglevel error -y -i "$home/picture.png" \
        -vf 'split[a][b]; [a]palettegen=reserve_transparent=0[p]; [b][p]paletteuse=dither=none' \
        "$root/docs/images/$name.png"
}

# session JOB CHOICE...: saves JOB.toml with these choices of display as JOB.trigon.
session() {
    local job=$home/$1.toml
    {
        printf 'trigon_session = 1\n[[workspace]]\ncurrent = true\ntitle = "%s"\n' "$1"
        grep '^kind' "$job"
        printf '%s\n' 'directory = "."' '[workspace.display]' "${@:2}" '[workspace.job]'
        sed '/^kind/d; s/^\[/[workspace.job./' "$job"
    } >"$home/$1.trigon"
}

for name in "$@"; do
    case $name in
    correlate) picture dark cosmic-web.toml --run ;;
    simulate) picture dark small-universe.toml --run ;;
    scatter) picture light pyramids.toml --run ;;
    binning-lab) picture dark binning-lab.toml --run ;;
    queries) picture light spiral.toml --run ;;
    tracks)
        session collisions 'picked_hit = 5833'
        picture dark collisions.trigon
        ;;
    selection)
        printf '%s\n' 'kind = "pairs"' 'mode = "r"' 'box = 160.0' \
            'data = { generate = "cosmic_web", count = 40000 }' \
            'bins.r = { min = 0.5, max = 16.0, count = 14, scale = "log" }' >"$home/web.toml"
        session web 'selection = { centre = [80, 80, 80], radius = 45 }' 'neighbour_radius = 6'
        picture light web.trigon
        ;;
    *)
        echo "There is no picture \"$name\"." >&2
        exit 2
        ;;
    esac
done
