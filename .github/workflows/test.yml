name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests fetch their drivers from the Debian mirror that the machine's apt uses.
    container: debian:13
    timeout-minutes: 90
    steps:
      - name: Install Python, gcc, make and git
        run: |
          apt-get update
          apt-get install --yes ca-certificates gcc git libc6-dev make python3-dev python3-venv
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
        with:
          # Some tests read the specs of earlier releases from the history.
          fetch-depth: 0
      - run: make test
