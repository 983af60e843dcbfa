# Builds and tests the commands on each system, and drafts a release for a version tag.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  commands:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch_64 }
          - { runner: macos-15, platform: osx-aarch_64 }
          - { runner: macos-15-intel, platform: osx-x86_64 }
          - { runner: windows-2025, platform: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: |
            25
            21
            17
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.platform == 'linux-x86_64'
      - name: Tell the tests where the JDKs are
        run: |
          for version in 17 21 25; do
            variable=JAVA_HOME_${version}_$RUNNER_ARCH
            echo "JAVA${version}_HOME=${!variable}" >>"$GITHUB_ENV"
          done
      - name: Add the targets of the pacing agents for images
        run: rustup target add x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu
      - name: Build
        run: scripts/dist-commands ${{ matrix.platform }}
      - name: Test the crates, and the samples on the binaries that will ship
        env:
          NESTJAR_TEST_COMMANDS: ${{ github.workspace }}/target/commands/${{ matrix.platform }}
        run: cargo test --locked --workspace --exclude nestjar-bench --lib --bins --test samples
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/commands/${{ matrix.platform }}

  release:
    needs: commands
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - name: Run every test and linter
        run: .ci/run
      - uses: actions/download-artifact@v5
        with:
          path: target/commands
      - name: Assemble the release
        run: scripts/dist-assemble
      - name: Use it as its users would
        run: |
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
          make --old-file=dist test-dist
      - name: Draft it
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd target/dist
          gh release create "$GITHUB_REF_NAME" --draft --notes-file ../../CHANGELOG.md nestjar-* SHA256SUMS
