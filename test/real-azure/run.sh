#!/bin/sh
# Checks for the opt-in first, since setting up a fresh clone takes minutes and downloads programs.
set -eu

case " $* " in
  *' --emulated '* | *' --help '*) ;;
  *)
    if [ -z "${ARMATURE_AZURE_CREDENTIALS-}" ]; then
      cat >&2 <<'MESSAGE'
error: this test creates resources in a real Azure subscription, so it runs only when ARMATURE_AZURE_CREDENTIALS names a
service principal's credentials file. It never uses AZURE_* variables or `az login`. See CONTRIBUTING.md.
To run it without Azure: npm run test:azure -- --emulated
MESSAGE
      exit 1
    fi
    ;;
esac

exec scripts/node.sh test/real-azure/main.ts "$@"
