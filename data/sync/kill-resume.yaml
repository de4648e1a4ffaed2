version: 1
description: Run 1 is killed while it waits for its third page. Two of its first rows change before the next.
runs:
  - kill_at_page: 3
  - before: {touch: {count: 2, at: 2}}
