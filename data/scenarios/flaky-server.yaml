version: 1
description: The first try at each of pages 2 to 7 is a 503.
class: transient
builds_on: server-error
pages: 7
rules:
  - {when: {page: [2, 3, 4, 5, 6, 7], attempt: 1}, fail: 503}
