# Tests every change, and publishes main to GitHub Pages (Settings > Pages > Source: GitHub Actions).
name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  render:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: quarto-dev/quarto-actions/setup@v2
        with:
          version: 1.9.38
      - name: Download the study's file, which the tests use too
        run: make setup && .venv/bin/firereport tidy > /dev/null
      - run: bash .ci/run
      # Not `make report`, which would fall back on simulated data.
      - run: source .venv/bin/activate && quarto render
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _book

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: render
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
