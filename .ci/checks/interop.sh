#!/usr/bin/env bash
# `dialogue serve` against the official clients, the official conformance suite and its own API.
set -euo pipefail
source .ci/tools.sh

# A new server must not pay for the Redis ledger or telemetry.
packages=$(cargo tree --locked --package dialogue-server --edges normal --prefix none)
if grep -E '^(redis|opentelemetry|reqwest|rustls) ' <<<"$packages"; then
  die "dialogue-server depends on these without its features"
fi

need_packages contract/interop
cd contract/interop

environment=$TOOLS/python-client
need_python_packages "$environment" clients/requirements.txt

node_modules/.bin/tsc
PYTHON=$environment/bin/python node --test --test-concurrency=1 \
  ./*.test.ts clients/official.test.ts conformance/suite.test.ts
