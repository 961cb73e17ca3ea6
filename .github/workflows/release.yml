# A tag such as v0.2.0 builds and tries the app on each system, and drafts a release with every download.
# Run by hand on a branch, it drafts nothing, and the downloads are the run's artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash -el {0} # a login shell has the environment below
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: .ci/release/environment.yml
      - run: python -m pip install ".[release]"
      - name: Build
        run: python .ci/release/build.py ${TAG:+--tag "$TAG"} --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
      - name: Check its SQLite, its licences and the glibc that it needs
        run: python .ci/release/check.py dist
      - name: Share a folder for the backup test
        if: runner.os == 'Windows'
        shell: pwsh
        run: New-SmbShare -Name games -Path $env:RUNNER_TEMP -FullAccess Everyone
      - name: Try what was built
        run: python -m pytest tests/installed
        env:
          MOMENTUM_DIST: dist
          MOMENTUM_SHARE: \\localhost\games
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          # Every system builds the wheel and the shims, and the release takes Linux's.
          path: ${{ runner.os == 'Linux' && 'dist/*' || format('dist/*-{0}-*', runner.os == 'macOS' && 'macos' || 'windows') }}
          if-no-files-found: error

  release:
    needs: build
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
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
