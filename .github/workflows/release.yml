# A tag such as v0.1.0 builds every package and drafts a release. Run by hand, it only builds.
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
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import engine; print(engine.__version__)')"

  linux:
    needs: version
    runs-on: ubuntu-24.04
    # The packages run on this C library and newer ones.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - name: Install the tools and Qt's libraries
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends dpkg-dev xz-utils xvfb fonts-dejavu-core \
            libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libgomp1 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-render-util0 \
            libxcb-shape0 libxcb-xkb1
          pip install uv
      - run: uv run --locked --isolated --no-dev --group build python -m build_spec
      - uses: actions/upload-artifact@v5
        with: { name: packages-linux, path: dist/, if-no-files-found: error }
      - uses: actions/upload-artifact@v5
        if: always()
        with: { name: screenshots-linux, path: build/linux/screenshots/ }

  windows:
    needs: version
    runs-on: windows-2025
    timeout-minutes: 45
    env:
      HAS_CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - name: Install the tools
        run: |
          pip install uv
          choco install nsis --yes --no-progress
      - name: Set up signing
        if: env.HAS_CERTIFICATE == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          TIMESTAMP_URL: ${{ vars.TIMESTAMP_URL }}
        run: |
          $file = "$env:RUNNER_TEMP\certificate.pfx"
          [IO.File]::WriteAllBytes($file, [Convert]::FromBase64String($env:CERTIFICATE))
          $password = ConvertTo-SecureString $env:PASSWORD -AsPlainText -Force
          $imported = Import-PfxCertificate -FilePath $file -CertStoreLocation Cert:\CurrentUser\My -Password $password
          Remove-Item $file
          $tool = Get-Item "${env:ProgramFiles(x86)}\Windows Kits\10\bin\*\x64\signtool.exe" |
            Select-Object -Last 1
          $stamp = if ($env:TIMESTAMP_URL) { "/tr $env:TIMESTAMP_URL /td sha256" }
          $tool.DirectoryName >> $env:GITHUB_PATH
          "DISCERN_SIGN_COMMAND=signtool sign /fd sha256 /sha1 $($imported.Thumbprint) $stamp" >> $env:GITHUB_ENV
      - run: uv run --locked --isolated --no-dev --group build python -m build_spec
      - name: Install, test and uninstall
        shell: pwsh
        run: |
          $setup = Start-Process (Get-Item dist\*-setup.exe) /S -Wait -PassThru
          if ($setup.ExitCode) { throw "Setup ended with status $($setup.ExitCode)." }
          $folder = "$env:LOCALAPPDATA\Programs\Discern"
          & "$folder\discern.exe" selftest
          if ($LASTEXITCODE) { throw "The installed app failed its self-test." }
          Start-Process "$folder\Uninstall Discern.exe" /S -Wait
          if (Test-Path $folder) { throw "The uninstaller left $folder." }
      - uses: actions/upload-artifact@v5
        with: { name: packages-windows, path: dist/, if-no-files-found: error }
      - uses: actions/upload-artifact@v5
        if: always()
        with: { name: screenshots-windows, path: build/windows/screenshots/ }

  macos:
    needs: version
    runs-on: macos-15
    timeout-minutes: 90
    env:
      HAS_CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with: { python-version: "3.11" }
      - name: Install the tools
        run: |
          pip install uv
          brew install libomp
      - name: Set up signing and notarising
        if: env.HAS_CERTIFICATE == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          file="$RUNNER_TEMP/certificate.p12" keychain="$RUNNER_TEMP/signing.keychain-db"
          key=$(openssl rand -hex 16)
          base64 --decode <<<"$CERTIFICATE" >"$file"
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          security import "$file" -P "$PASSWORD" -f pkcs12 -k "$keychain" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain" login.keychain
          rm "$file"
          xcrun notarytool store-credentials discern \
            --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM" --password "$APPLE_PASSWORD"
          printf '%s\n' "DISCERN_MACOS_IDENTITY=Developer ID Application" \
            "DISCERN_NOTARY_PROFILE=discern" >>"$GITHUB_ENV"
      - run: uv run --locked --isolated --no-dev --group build python -m build_spec
      - uses: actions/upload-artifact@v5
        with: { name: packages-macos, path: dist/, if-no-files-found: error }
      - uses: actions/upload-artifact@v5
        if: always()
        with: { name: screenshots-macos, path: build/macos/screenshots/ }

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with: { pattern: packages-*, merge-multiple: true }
      - run: sha256sum --check ./*.sha256
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --generate-notes
