version: 1
description: 2 parents arrive at the head after page 1 of the parents.
class: legal
for_parents: true
builds_on: insert-few
pages: 1.5
rules:
  - {when: {page: 1}, times: 1, insert: 2}
