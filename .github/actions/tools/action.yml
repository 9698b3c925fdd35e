name: Tools
description: Gives ./dev a conda client, and keeps what it installs and builds between runs.

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
    - uses: actions/cache@v4
      with:
        path: .tools
        key: tools-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ hashFiles('.ci/tools.sh') }}
    - uses: Swatinem/rust-cache@v2
