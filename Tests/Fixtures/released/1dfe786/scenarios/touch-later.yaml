version: 1
description: A second into the first sync, a row that it has yet to read changes.
runs:
  - rules:
      - {when: {page: 1}, times: 1, touch: {at: ahead, after: 1s}}
