version: 1
description: Page 3 is always an error inside a 200.
class: broken
rules:
  - {when: {page: 3}, fail: 200}
