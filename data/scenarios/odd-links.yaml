version: 1
description: Each relation has a Link line of its own, with rel unquoted and not last.
class: legal
builds_on: relative-links
rules:
  - {quirk: odd-links}
