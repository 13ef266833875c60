#!/usr/bin/env bash
# Runs four examples in the window and saves their pictures in docs/images. They show the time
# that the runs took, so use an idle machine. Arguments name pictures; the default is all.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
declare -A example=([correlate]=cosmic-web [simulate]=small-universe [scatter]=pyramids [binning-lab]=binning-lab)
declare -A theme=([correlate]=dark [simulate]=dark [scatter]=light [binning-lab]=dark)
(($#)) || set -- "${!example[@]}"

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
mkdir -p "$home/.config/trigon"
for name in "$@"; do
    job=$home/${example[$name]}.toml
    cp "$root/resources/examples/${example[$name]}.toml" "$job"
    printf '[General]\ntheme=%s\n' "${theme[$name]}" >"$home/.config/trigon/trigon.conf"
    env -u XDG_CONFIG_HOME -u XDG_DATA_HOME HOME="$home" xvfb-run -a -s "-screen 0 1600x1000x24" \
        "$root/build/bin/trigon" "$job" --run --screenshot "$root/docs/images/$name.png"
done
