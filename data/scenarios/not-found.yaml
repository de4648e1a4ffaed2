version: 1
description: Page 3 is always a 404.
class: broken
rules:
  - {when: {page: 3}, fail: 404}
