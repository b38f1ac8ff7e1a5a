#!/bin/sh
# `node`, after whatever set-up this clone still needs. This is a shell script for the sake of `exec`, which leaves
# nothing between the caller and the program to lose a signal or change an exit status.
set -eu

environment=$(node "$(dirname "$0")/setup.js")
eval "$environment"
exec node "$@"
