# Publishes the site on GitHub Pages. docs/site.md says how to switch it on.
name: Publish the site

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    # A copy of the repository publishes nothing until its owner asks.
    if: github.event_name == 'workflow_dispatch' || vars.PUBLISH_ON_PUSH == 'true'
    runs-on: ubuntu-latest
    env:
      UV_LOCKED: "1"
      LOGITLAB_LESSONS_DIR: ${{ vars.LOGITLAB_LESSONS_DIR }}
      LOGITLAB_PULSAR_FILE: ${{ vars.LOGITLAB_PULSAR_FILE }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: pipx install uv
      - run: uv run --no-dev logitlab lessons check
      - run: uv run --no-dev logitlab site "$RUNNER_TEMP/site"
      # It leaves out hidden files. The site's own matter only when it is published by a branch.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
