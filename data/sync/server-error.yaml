version: 1
description: In run 1, page 3 is a 500, once.
runs:
  - may_fail: true
    rules:
      - {when: {page: 3}, times: 1, fail: 500}
