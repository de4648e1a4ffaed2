version: 1
description: The token expires at each of pages 2 to 4.
class: transient
builds_on: token-expiry
rules:
  - {when: {page: [2, 3, 4], attempt: 1}, expire_tokens: true}
