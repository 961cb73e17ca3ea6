# The static checks and every test, on the oldest and the newest Python.
name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"]
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      # Debian, because Ubuntu's Chromium and Firefox are snaps, which cannot read the tests' folders.
      image: python:${{ matrix.python }}-trixie
      options: --init --shm-size 2g
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Firefox does not start as root in another user's home.
      - run: HOME=/root .ci/run
