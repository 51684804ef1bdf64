#!/bin/sh
# What `make run` shows: the README's example, on a store that is thrown away afterwards.
set -eu

executable=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export MEMKIT_DB="$scratch/memkit.db"

memkit() { "$executable" "$@"; }

show() {
    printf '\n$ %s\n' "$1"
    eval "$1"
}

show 'memkit add "User works at Google"'
show 'memkit add "User works at OpenAI"'
show 'memkit search "where does the user work?"'
show 'printf "User lives in Lisbon\nUser is allergic to peanuts\n" | memkit add'
show 'memkit list'
show 'memkit consolidate'
show 'memkit timer install --dir "$scratch/units"'
printf '\nThat was a scratch store. `make install` puts memkit on your PATH.\n'
