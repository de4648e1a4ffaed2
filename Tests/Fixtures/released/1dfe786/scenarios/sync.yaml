version: 1
description: A sync is killed, the next one fails, and the third meets a late commit.
runs:
  - kill_at_page: 2
  - before: {touch: {count: 2, at: head}}
    may_fail: true
    rules:
      - {when: {page: 1}, fail: 403}
  - race: late-commit
