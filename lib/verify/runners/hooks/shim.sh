#!/bin/bash
# Stands in front of a program on the PATH, as bin/PROGRAM/PROGRAM.
here=${0%/*} program=${0##*/} hooks=${0%/bin/*}
real=$(PATH=${PATH##*"$here":} type -P "$program")
# A runner takes the shims off the PATH of its tests.
[[ $PATH == *"$here":* ]] || exec "$real" "$@"

case "$program: $* " in
  go:*' test '* | cargo:*' test '* | cargo:*' t '*)
    # The project's options are not meant for this Node.
    HEADCOUNT_NODE_OPTIONS=$NODE_OPTIONS NODE_OPTIONS='' exec "$hooks/own-node" "$hooks/$program.cjs" "$real" "$@" ;;
  node:*' --permission '* | node:*' --experimental-permission '*)
    # It would be refused the hook, and stop.
    NODE_OPTIONS=${NODE_OPTIONS/"--require \"$hooks/preload.cjs\""/} ;;
  *)
    # A script such as `NODE_OPTIONS=--experimental-vm-modules jest` has dropped them.
    . "$hooks/variables.sh" "$hooks" ;;
esac
exec "$real" "$@"
