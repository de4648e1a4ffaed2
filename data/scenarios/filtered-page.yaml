version: 1
description: The server filters out all of page 2, whenever it is asked for.
class: legal
paging: offset
rules:
  - {when: {page: 2}, quirk: empty-page}
