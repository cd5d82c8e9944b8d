#!/bin/sh
# Runs Caddy on the Caddyfile beside this script. Caddy takes a trailing slash for the only path to
# serve, and refuses "a,b" and repeats, so PYRAMID_ORIGINS is first put as the site itself reads it.
set -eu
PYRAMID_ORIGINS=$(
    printf '%s\n' "${PYRAMID_ORIGINS:?set it, such as https://pyramid.example.org}" |
        tr -s ',[:space:]' '\n' | tr '[:upper:]' '[:lower:]' |
        sed -e 's|/$||' -e 's|^\(https://.*\):443$|\1|' -e 's|^\(http://.*\):80$|\1|' |
        sort -u | tr '\n' ' '
)
export PYRAMID_ORIGINS
exec caddy run --config "$(dirname "$0")/Caddyfile"
