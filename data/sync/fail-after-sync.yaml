version: 1
description: After run 1, 2.5 pages of rows change. Run 2 gets only 403s from its second page on.
runs:
  - {}
  - before: {touch: 2.5 pages}
    may_fail: true
    rules:
      - {when: {page: 2}, fail: 403}
