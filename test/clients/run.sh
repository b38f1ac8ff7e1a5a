#!/bin/sh
# Installs the clients, then runs their tests in a network namespace that has only loopback, so that nothing can leave.
set -eu

environment=$(scripts/node.sh test/clients/install.js)
eval "$environment"
exec unshare --map-root-user --net sh -c 'ip link set lo up && exec scripts/jest.sh --only clients --testTimeout=600000 "$@"' sh "$@"
