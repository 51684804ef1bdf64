#!/bin/sh
# memkit build @BUILD_ID@
#
# A zip archive made by shiv follows this script. Starting Python on the archive costs three times
# as much as starting it on the folder that an earlier run unpacked, so that is tried first, with
# shell built-ins alone. Variables are prefixed so as not to overwrite exported ones.

memkit_home=${HOME-}
case $memkit_home in /*) ;; *)
    memkit_user=$(command -p id -un 2>/dev/null)
    case $memkit_user in
        '' | *[!A-Za-z0-9._-]*) memkit_home=/nonexistent ;;
        *) eval "memkit_home=~$memkit_user" ;;
    esac
    case $memkit_home in /*) ;; *) memkit_home=/nonexistent ;; esac
esac
case ${XDG_CACHE_HOME-} in
    /*) memkit_cache=$XDG_CACHE_HOME/memkit ;;
    *) memkit_cache=$memkit_home/.cache/memkit ;;
esac
memkit_folder=$memkit_cache/@BUILD_ID@
memkit_start=$memkit_folder/site-packages/_memkit_start.py

memkit_python=${MEMKIT_PYTHON-}
if [ -O "$memkit_cache" ] && [ ! -L "$memkit_cache" ] && [ -O "$memkit_start" ]; then
    if [ -z "$memkit_python" ] && [ -r "$memkit_folder/python" ]; then
        IFS= read -r memkit_python <"$memkit_folder/python"
    fi
    case $memkit_python in /*)
        [ -x "$memkit_python" ] && exec "$memkit_python" -I -S "$memkit_start" "$0" "$@"
    esac
fi

# Exits 0 for the Python that the compiled wheels fit, and 3 for another that runs the core.
memkit_probe() {
    "$1" -I -S -c 'import sqlite3, sys, zlib
version = "%d.%d" % sys.version_info[:2]
sys.exit(0 if version == "@PYTHON@" else 3 if sys.version_info >= (3, 11) else 1)
' </dev/null >/dev/null 2>&1
}

# Sets memkit_python to the best Python in the given folders.
memkit_search() {
    for memkit_bin; do
        case $memkit_bin in /*) ;; *) continue ;; esac
        for memkit_candidate in "$memkit_bin"/python@PYTHON@ "$memkit_bin"/python3 \
            "$memkit_bin"/python3.[1-9][0-9]; do
            [ -x "$memkit_candidate" ] || continue
            memkit_probe "$memkit_candidate"
            case $? in
                0) memkit_python=$memkit_candidate && return ;;
                3) memkit_python=${memkit_python:-$memkit_candidate} ;;
            esac
        done
    done
}

memkit_search_path() {
    set -f
    IFS=:
    set -- ${PATH-}
    unset IFS
    set +f
    memkit_search "$@"
}

if [ -n "${MEMKIT_PYTHON-}" ]; then
    memkit_probe "$MEMKIT_PYTHON"
    case $? in 0 | 3) exec "$MEMKIT_PYTHON" -I -S "$0" "$@" ;; esac
    printf 'Error: MEMKIT_PYTHON is %s, which is not Python 3.11 or newer with sqlite3.\n' \
        "$MEMKIT_PYTHON" >&2
    exit 1
fi

memkit_python=
memkit_search_path
[ -n "$memkit_python" ] || memkit_search /usr/local/bin /opt/homebrew/bin /usr/bin \
    "$memkit_home"/.local/bin "$memkit_home"/.pyenv/versions/*/bin
[ -n "$memkit_python" ] && exec "$memkit_python" -I -S -X remember_python "$0" "$@"
echo 'Error: memkit needs Python 3.11 or newer: install it, or set MEMKIT_PYTHON to its path.' >&2
exit 1
