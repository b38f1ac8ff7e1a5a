name: kind

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  crossplane:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - uses: actions/setup-go@v6
        with:
          go-version-file: interop/patch-and-transform/go.mod
          cache-dependency-path: interop/patch-and-transform/go.sum
      - name: Show the runner's own tools
        run: |
          docker version
          kind version
          kubectl version --client
          helm version
          skopeo --version
      - run: npm run test:kind
