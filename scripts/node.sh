#!/bin/sh
# `node`, after whatever set-up this clone still needs. This is a shell script for the sake of `exec`, which leaves
# nothing between the caller and the program to lose a signal or change an exit status.
#
# Usage: node.sh [--needs kubernetes,schemas,descriptions,crossplane] ARGUMENT...
set -eu

needs=kubernetes
if [ "${1-}" = --needs ]; then
  needs=$2
  shift 2
fi

environment=$(node "$(dirname "$0")/setup.js" "$needs")
eval "$environment"
exec node "$@"
