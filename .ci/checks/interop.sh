#!/usr/bin/env bash
# `dialogue serve` against the official clients, the official conformance suite and its own API.
set -euo pipefail
source .ci/tools.sh

need_packages contract/interop
cd contract/interop

environment=$TOOLS/python-client
need_python_packages "$environment" clients/requirements.txt

node_modules/.bin/tsc
PYTHON=$environment/bin/python node --test --test-concurrency=1 \
  ./*.test.ts clients/official.test.ts conformance/suite.test.ts
