name: Test and publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Run the tests
        run: python3 tools/run.py test -q -m 'not on_target'
      - name: Build the page
        run: |
          games=(examples/*.toml)
          python3 tools/run.py web --out site "${games[@]/#/--rules=}"
      - name: Pack a bundle for each board
        run: |
          mkdir bundles
          for file in boards/*.py; do
            board=$(basename "$file" .py)
            games=(examples/*.toml)
            if [ "$board" = raspberry_pi_pico_w ]; then games=(); fi  # Its drive has no room.
            python3 tools/run.py flash --board "$board" --pack "bundles/pocketpig-$board.zip" \
              "${games[@]/#/--rules=}"
          done
      - name: Pack the case for each build
        run: |
          for build in wired neokey gamepad; do
            python3 tools/run.py case --build "$build" --out "case-$build"
            python3 -m zipfile -c "bundles/case-$build.zip" "case-$build"
          done
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/upload-artifact@v7
        with:
          name: bundles
          path: bundles

  pages:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: bundles
      - name: Attach the bundles and cases
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber ./*.zip
