version: 1
description: Ids are large, and an item arrives behind the reader.
class: legal
past_end_class: transient
pages: 2.5
extra: 1
data: big-ids
paging: [page, offset]
tests_stamina: true
builds_on: insert-few
rules:
  - {when: {nth_page: 1}, times: 1, insert: {count: 1, at: head, fit: true}}
