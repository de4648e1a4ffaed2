version: 1
description: Page 2 of the parents is always a 500.
class: broken
for_parents: true
builds_on: outage
pages: 1.5
rules:
  - {when: {page: 2}, fail: 500}
