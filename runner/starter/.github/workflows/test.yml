name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # To check your recorded answers here too, see "Keeping inputs private" in the manual.
      - uses: actions/checkout@v7
      - run: rustup update stable --no-self-update
      - run: cargo test
      - run: cargo clippy --no-deps --tests
