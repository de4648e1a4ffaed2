version: 1
description: A row is touched before run 1, so that the bookmark is recent, and three more after it.
runs:
  - before: {touch: {count: 1, at: tail}}
  - before: {touch: {count: 3, at: 2}}
