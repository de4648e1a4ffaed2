version: 1
description: Each page of the parents starts with the last one of the page before.
class: legal
for_parents: true
builds_on: overlap
pages: 1.5
rules:
  - {quirk: overlap}
