#!/usr/bin/env bash
# The Dart and TypeScript clients and the schemas, judged by their own tools and real servers.
set -euo pipefail
# shellcheck source=.ci/tools.sh
source .ci/tools.sh

DIALOGUE=$(realpath "$DIALOGUE")
export DIALOGUE
need_packages contract/clients
cd contract/clients

rm -rf generated
for contract in ../samples/*.dialogue ../samples/real/*.dialogue ../awkward/*.dialogue; do
  # Awkward contracts have warnings on purpose.
  said=$("$DIALOGUE" generate "$contract" --out generated --target dart,typescript,schema 2>&1) ||
    die "$said"
done

node --test --test-concurrency=1 ./*.test.ts
