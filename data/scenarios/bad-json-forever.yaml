version: 1
description: Page 3 is always a 200 with broken JSON.
class: broken
builds_on: bad-json
rules:
  - {when: {page: 3}, fault: bad-json}
