# Sourced by the checks. It gives them $root, the checkout, and $work, a folder to throw away.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Most modules of the libraries are never imported. The rest are compiled once, on first use.
export PIP_COMPILE=false
unset PYTHONDONTWRITEBYTECODE PYTHONPATH

stage() { # its name, then its command, whose output is printed whole when it ends
  local started=$SECONDS outcome=passed
  "${@:2}" >"$work/$1.log" 2>&1 </dev/null || { outcome=FAILED; echo "$1" >>"$work/failures"; }
  # Some machines give pip a local index, and it warns of every package that is not there.
  printf '\n==== %s: %s in %d s\n%s\n' "$1" "$outcome" $((SECONDS - started)) \
    "$(grep -av '^WARNING: Location .* is ignored' "$work/$1.log")"
}

report() {
  if [ -e "$work/failures" ]; then
    printf '\nThese stages failed:\n%s\n' "$(cat "$work/failures")"
    exit 1
  fi
  printf '\nEvery stage passed, in %d s.\n' "$SECONDS"
}

from_conda_forge() { # a folder, then what to put in it
  local conda
  conda=$(command -v micromamba || command -v conda) || {
    echo "This check needs micromamba or conda, to fetch ${*:2}." >&2
    return 1
  }
  "$conda" create --quiet --yes --override-channels -c conda-forge --prefix "$@" >&2
}

find_python() { # a version, such as 3.10 or 3.14t; prints the interpreter
  local found package=python=$1
  [[ $1 == *t ]] && package=python-freethreading=${1%t}
  if "python$1" -V &>/dev/null; then
    command -v "python$1"
  elif found=$(pyenv prefix "$1" 2>/dev/null); then
    echo "$found/bin/python"
  else
    from_conda_forge "$work/python$1" "$package" && echo "$work/python$1/bin/python"
  fi
}

# Runs a program, given by its full path, as on a machine that has git but no compiler or Node.
with_no_compiler() {
  mkdir -p "$work/bare"
  ln -sf "$(command -v git)" "$(command -v uname)" "$work/bare"
  env -u CC PATH="$work/bare" "$@"
}

play() { # a Python that has the package, then the arguments of play_installed.py
  with_no_compiler "$1" -W error::RuntimeWarning "$root/.ci/play_installed.py" "${@:2}"
}
