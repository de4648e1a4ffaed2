name: Paging
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    container: swift:6.3-bookworm
    steps:
      - run: apt-get update && apt-get install -y make python3
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: your-org/mockpager # where you keep mockpager's source
          path: mockpager
      - run: make -C mockpager install
      - run: mockpager check --endpoint users --format junit --output paging.xml -- python3 users_client.py
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: paging-report
          path: paging.xml
