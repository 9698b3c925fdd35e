#!/usr/bin/env bash
# `dialogue serve` against the official clients, the official conformance suite and its own API.
set -euo pipefail
source .ci/tools.sh

need_packages contract/interop
cd contract/interop

environment=$TOOLS/python-client
if ! cmp -s clients/requirements.txt "$environment/installed"; then
  say "Installing the Python client into $environment"
  python3 -m venv --clear "$environment"
  "$environment/bin/pip" install --quiet --disable-pip-version-check -r clients/requirements.txt
  cp clients/requirements.txt "$environment/installed"
fi

node_modules/.bin/tsc
PYTHON=$environment/bin/python node --test --test-concurrency=1 \
  playground-api.test.ts clients/official.test.ts conformance/suite.test.ts
