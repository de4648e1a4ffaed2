version: 1
description: Run 1 is killed while it waits for its third page. A row near each end changes before the next.
runs:
  - kill_at_page: 3
  - before:
      - touch: {count: 1, at: 2}
      - touch: {count: 1, at: tail}
