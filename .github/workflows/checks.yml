# Runs on every pull request. For main, pages.yml runs it before it publishes the app.
name: Checks

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      # The tests drive Debian's Chromium and WebKit, which .ci/run installs. The image brings Node.js and git.
      image: node:22-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: apt-get update -q && apt-get install -y -q python3 python3-venv
      - run: .ci/run
