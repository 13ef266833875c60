# shellcheck shell=bash
# Creates the conda-forge environments of `./run` under $cache, from the files beside this one.

fail() {
    echo "$*" >&2
    exit 1
}

# Prints the path of micromamba, mamba or conda, fetching micromamba if there is none.
package_manager() {
    local own=$cache/bin/micromamba
    command -v micromamba || command -v mamba || command -v conda || {
        if [[ ! -x $own ]]; then
            echo "Fetching micromamba into $own" >&2
            local url=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
            mkdir -p "$cache/bin"
            curl -fsSL "$url" -o "$own.part" || wget -q "$url" -O "$own.part" ||
                fail "Could not fetch micromamba. Install micromamba, mamba or conda and try again."
            chmod +x "$own.part" && mv "$own.part" "$own"
        fi
        echo "$own"
    }
}

# environment NAME FILE...: prints the prefix that holds the files' packages, creating it if need be.
environment() {
    local name=$1 packages prefix manager
    shift
    mapfile -t packages < <(cd "$root/packaging" && sed -n 's/^  - \([^ ]*\).*/\1/p' "$@")
    prefix=$cache/$name-$(printf '%s\n' "${packages[@]}" | sha256sum | cut -c1-10)
    mkdir -p "$cache"
    (
        flock 9
        [[ -e $prefix/.complete ]] && exit
        manager=$(package_manager) || exit
        echo "Installing the $name environment into $prefix. This happens once." >&2
        rm -rf "$prefix"
        MAMBA_ROOT_PREFIX=${MAMBA_ROOT_PREFIX:-$cache/mamba} "$manager" create --yes --prefix "$prefix" \
            --override-channels --channel conda-forge "${packages[@]}" >"$prefix.log" 2>&1 ||
            fail "$(tail -n 20 "$prefix.log")"$'\n'"The installation failed; its log is $prefix.log."
        touch "$prefix/.complete"
    ) 9>"$prefix.lock" || return
    echo "$prefix"
}

# The programs that the benchmarks compare with. Corrfunc is built here, so that it uses this CPU's SIMD.
peer_environment() {
    local prefix requirements=$root/tests/bench/peers.txt
    prefix=$(environment peers environment-peers.yml) || return
    if ! cmp -s "$requirements" "$prefix/peers.txt"; then
        PATH=$prefix/bin:$PATH "$prefix/bin/python" -m pip install --quiet --no-build-isolation \
            --requirement "$requirements" >&2 && cp "$requirements" "$prefix/peers.txt"
    fi
    echo "$prefix"
}
