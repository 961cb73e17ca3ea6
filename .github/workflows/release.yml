# A tag such as v0.2.0 builds and tries the app on each system, and drafts a release with every download.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # An app runs on the Linux that built it and on later ones, so this is the oldest on offer.
        os: [windows-latest, macos-latest, macos-15-intel, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install ".[release]"
      - name: Build
        run: python .ci/release/build.py --tag "$GITHUB_REF_NAME" --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Share a folder for the backup test
        if: runner.os == 'Windows'
        shell: pwsh
        run: New-SmbShare -Name games -Path $env:RUNNER_TEMP -FullAccess Everyone
      - name: Try what was built
        run: python -m pytest tests/installed
        env:
          MOMENTUM_DIST: dist
          MOMENTUM_SHARE: \\localhost\games
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          # Every system builds the wheel and the shims, and the release takes Linux's.
          path: ${{ runner.os == 'Linux' && 'dist/*' || format('dist/*-{0}-*', runner.os == 'macOS' && 'macos' || 'windows') }}
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        run: >-
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
          --title "Momentum Bridge $GITHUB_REF_NAME"
          --notes "[How to install]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/docs/install.md) ·
          [What is new]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME/CHANGELOG.md)"
        env:
          GH_TOKEN: ${{ github.token }}
