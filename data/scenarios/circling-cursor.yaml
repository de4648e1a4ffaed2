version: 1
description: Page 3 names page 2 as the next.
class: broken
builds_on: stuck-cursor
rules:
  - {when: {page: 3}, quirk: circling-cursor}
