# What .ci/run and .ci/platforms share. Both source it from the root of the checkout.
export CI=1 # a test whose program is missing fails instead of skipping
export PRISM_STACK_PYODIDE_CDN="off in CI" # not an address, so Pyodide can only come from npm

UV_VERSION=0.13.15
# Downloads that later runs use again. Delete the folder to start afresh.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/prism-stack-ci

step() { printf '\n== %s\n' "$1"; }

install_packages() {
    local package status missing=()
    for package in "$@"; do
        status=$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null || true)
        [[ $status == installed ]] || missing+=("$package")
    done
    if ((${#missing[@]})); then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
    fi
}

# A private X desktop, and the libraries that SDL loads as it opens a window.
install_desktop() {
    install_packages xvfb xauth openbox xdotool x11-utils x11-xkb-utils xkb-data \
        libxcursor1 libxext6 libxfixes3 libxi6 libxrandr2 libxss1
}

install_npm() {
    command -v npm >/dev/null || install_packages npm # Node.js from elsewhere brings its own
}

install_python_packages() {
    local folder=$cache/uv-$UV_VERSION
    [[ -x $folder/bin/uv ]] || python3 -m pip install --quiet --root-user-action ignore \
        --upgrade --target "$folder" "uv==$UV_VERSION"
    export PATH="$folder/bin:$PATH"
    uv sync --quiet
}
